//! `lionshare cc2`: the command line of the 2015 course's simulator.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use lionshare_arena::{GameRunner, PlayerKind, PlayerSpec, RunSetup, ScheduledGame};
use lionshare_bots::BotLimits;
use lionshare_core::{ForfeitKind, Record, Seat};
use lionshare_games::GameKind;
use lionshare_system::outputs::check_overwrites_nothing;
use lionshare_system::random_seed;

use crate::live_view::LiveView;
use crate::output;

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
    let player =
        |group: &String| PlayerSpec::new(group, PlayerKind::Course(Path::new("cc2").join(group)));
    let mut players = [player(&groups[0]), player(&groups[1])];
    check_overwrites_nothing(tournament.as_deref().as_slice(), &[])?;
    let (limits, stop) = (BotLimits::default(), output::stop_on_interrupt()?);
    players.iter_mut().try_for_each(|player| player.take_in(&limits, stop))?;
    let setup = RunSetup::new(GameKind::Cookies, Default::default(), random_seed());
    let runner = GameRunner::new(setup, &players, &limits, None, stop)?;
    let open = |path: &PathBuf| {
        let file = File::options().append(true).create(true).open(path);
        file.with_context(|| format!("cannot open {}", path.display()))
    };
    let results = tournament.as_ref().map(open).transpose()?;

    let pause = Duration::try_from_secs_f64(1.0 / gui_fps.unwrap_or(4.0)).unwrap_or_default();
    let mut live_view = (gui || gui_mrc || gui_fps.is_some())
        .then(|| LiveView::new(pause, !no_open))
        .transpose()?;
    let mut show = |record: &dyn Fn() -> Record| {
        live_view.iter_mut().for_each(|view| view.show(record(), stop))
    };
    let record =
        runner.play_observed(ScheduledGame::new(players.each_ref(), 0), stop, &mut show)?;
    let record = record.context("interrupted")?.record;
    show(&|| record.clone());

    if let Some(mut results) = results {
        match result_line(&groups, &record) {
            Some(line) => results.write_all(line.as_bytes()).context("cannot write the result")?,
            None => {
                output::note("As in the course's simulator, a fault adds no line to --tournament.")
            }
        }
    }
    let score = record.score.unwrap_or_default();
    for (group, seat) in groups.iter().zip(Seat::BOTH) {
        output::print(format!("Player {group} scored {}", score[seat]));
    }
    if let Some(notice) = output::forfeit_notice(&record) {
        output::print(notice);
    }
    live_view.inspect(|view| view.stay_open(stop));
    Ok(())
}

/// A line such as `g1,894,no,g2,1188,no`, where `yes` marks a player that ran out of time.
/// Any other forfeit has none, since it would look like a game that was played out.
fn result_line(groups: &[String], record: &Record) -> Option<String> {
    let late_seat = record.forfeit.as_ref().map(|forfeit| forfeit.seat);
    if late_seat.is_some() && record.forfeit_kind() != Some(ForfeitKind::OutOfTime) {
        return None;
    }
    let score = record.score.unwrap_or_default();
    let [first, second] = Seat::BOTH.map(|seat| {
        let timed_out = if late_seat == Some(seat) { "yes" } else { "no" };
        format!("{},{},{timed_out}", groups[seat as usize], score[seat])
    });
    Some(format!("{first},{second}\n"))
}
