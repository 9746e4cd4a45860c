//! `lionshare cc2`: the command line of the 2015 course's simulator.

use std::fs::File;
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use lionshare_arena::bots::Confinement;
use lionshare_arena::{Arena, Entrant, Fixture, GameKind, Kind, OUT_OF_TIME, Setup};
use lionshare_core::{Record, Seat};
use lionshare_web::Store;

use crate::{output, serve};

#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Arguments {
    /// The two players' folders in cc2/
    #[arg(short, long, num_args = 2, action = clap::ArgAction::Set, value_names = ["FIRST", "SECOND"], default_values = ["g0", "g0"], value_parser = group)]
    groups: Vec<String>,
    /// Show the game in the browser
    #[arg(long)]
    gui: bool,
    /// Show the game, at up to this many moves a second. 0 is no limit [default: 4]
    #[arg(long, value_name = "N")]
    gui_fps: Option<f64>,
    /// The same as --gui
    #[arg(long)]
    gui_mrc: bool,
    /// With --gui, only print the address
    #[arg(long)]
    no_open: bool,
    /// Append the result to this file, as in g1,894,no,g2,1188,no
    #[arg(long, value_name = "FILE")]
    tournament: Option<PathBuf>,
}

/// Such a name is also safe in a spreadsheet.
fn group(name: &str) -> Result<String, &'static str> {
    let is_package = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_package.then(|| name.to_owned()).ok_or("a group is a Java package's name, such as g7")
}

pub fn run(
    Arguments { groups, gui, gui_fps, gui_mrc, no_open, tournament }: Arguments,
) -> Result<()> {
    let entrant = |group: &String| Entrant::new(group, Kind::Course(Path::new("cc2").join(group)));
    let pair = [entrant(&groups[0]), entrant(&groups[1])];
    let setup = Setup {
        game: GameKind::Cookies,
        options: Default::default(),
        seed: lionshare_arena::random_seed(),
    };
    let stop = output::stop_on_interrupt()?;
    let arena = Arena::prepare(setup, &pair, &Confinement::default(), None, stop)?;
    let open = |path: &PathBuf| {
        let file = File::options().append(true).create(true).open(path);
        file.with_context(|| format!("cannot open {}", path.display()))
    };
    let results = tournament.as_ref().map(open).transpose()?;

    let mut screen = (gui || gui_mrc || gui_fps.is_some())
        .then(|| Screen::new(gui_fps, !no_open))
        .transpose()?;
    let mut show = |record: &dyn Fn() -> Record| {
        if let Some(Err(error)) = screen.as_mut().map(|screen| screen.show(&record())) {
            output::report(&error);
        }
    };
    let record =
        arena.play_observed(Fixture { pair: pair.each_ref(), number: 0 }, stop, &mut show)?;
    let record = record.context("interrupted")?;
    show(&|| record.clone());

    let score = record.score.unwrap_or_default();
    if let Some(mut results) = results {
        let timeout =
            record.forfeit.as_ref().filter(|forfeit| forfeit.reason.starts_with(OUT_OF_TIME));
        let [first, second] = Seat::BOTH.map(|seat| {
            let timed_out =
                if timeout.is_some_and(|forfeit| forfeit.seat == seat) { "yes" } else { "no" };
            format!("{},{},{timed_out}", groups[seat as usize], score[seat])
        });
        results
            .write_all(format!("{first},{second}\n").as_bytes())
            .context("cannot write the result")?;
    }
    for (group, seat) in groups.iter().zip(Seat::BOTH) {
        writeln!(io::stdout(), "Player {group} scored {}", score[seat])?;
    }
    if let Some(notice) = output::forfeit_notice(&record) {
        writeln!(io::stdout(), "{notice}")?;
    }
    if screen.is_some() {
        eprintln!("The page still shows the game. Press Ctrl-C to stop.");
        while !stop.is_raised() {
            thread::sleep(Duration::from_millis(50));
        }
    }
    Ok(())
}

/// The page, served while the game is played.
struct Screen {
    store: Arc<Store>,
    pause: Duration,
    opens: bool,
    is_serving: bool,
}

impl Screen {
    fn new(moves_a_second: Option<f64>, opens: bool) -> Result<Screen> {
        let pause = Duration::try_from_secs_f64(1.0 / moves_a_second.unwrap_or(4.0));
        Ok(Screen {
            store: Store::temporary()?.into(),
            pause: pause.unwrap_or_default(),
            opens,
            is_serving: false,
        })
    }

    fn show(&mut self, record: &Record) -> Result<()> {
        self.store.show("course", record.clone())?;
        if !std::mem::replace(&mut self.is_serving, true) {
            let (listener, store) =
                (serve::listen(Ipv4Addr::LOCALHOST.into(), 0)?, self.store.clone());
            serve::announce(
                &format!("http://{}/games/course", listener.local_addr()?),
                self.opens,
            )?;
            thread::spawn(|| lionshare_web::serve(listener, store, None, Vec::new()));
        }
        thread::sleep(self.pause);
        Ok(())
    }
}
