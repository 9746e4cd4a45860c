//! `lionshare check`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use lionshare_arena::{
    Arena, Entrant, Fixture, GameKind, ILLEGAL_MOVE, Kind, OUT_OF_TIME, RuleOptions, Setup,
};
use lionshare_core::{Level, Seed};
use lionshare_triangles::Scoring;

use crate::options::{BotArguments, seconds};
use crate::output::{self, counted, printable};

#[derive(clap::Args)]
pub struct Arguments {
    /// The bot: cmd:COMMAND or cc2:FOLDER
    player: Entrant,
    /// Try only cookies, or only triangles
    #[arg(long)]
    game: Option<GameKind>,
    /// Its clock for each game [default: 30, or 300 for cc2:]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Other seeds give other trials
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    bots: BotArguments,
}

struct Trial {
    title: &'static str,
    game: GameKind,
    options: RuleOptions,
    seat: u64,
    /// Two copies of a bot tend to offer the same cutters, which shows how it takes a clash.
    meets_itself: bool,
}

fn trials() -> [Trial; 6] {
    let trial =
        |title, game, options, seat| Trial { title, game, options, seat, meets_itself: false };
    let standard = RuleOptions::default;
    let by_area = RuleOptions { scoring: Some(Scoring::Area), extra_move: true, ..standard() };
    let lattice = (0..12).map(|point| [point % 4, point / 4].into()).collect();
    let lattice = RuleOptions { board: Some(lattice), ..standard() };
    [
        trial("triangles, moving first", GameKind::Triangles, standard(), 0),
        trial("triangles by area, with the extra move", GameKind::Triangles, by_area, 1),
        trial("triangles, with points in a row", GameKind::Triangles, lattice, 1),
        trial("cookies, moving first", GameKind::Cookies, standard(), 0),
        trial("cookies, moving second", GameKind::Cookies, standard(), 1),
        Trial {
            meets_itself: true,
            ..trial("cookies, against itself", GameKind::Cookies, standard(), 0)
        },
    ]
}

pub fn run(Arguments { mut player, game, time, seed, bots }: Arguments) -> Result<()> {
    let is_course = matches!(player.kind, Kind::Course(_));
    let only = game.or(is_course.then_some(GameKind::Cookies));
    let quick = if is_course { player.clock } else { player.clock.min(Duration::from_secs(30)) };
    player.clock = time.unwrap_or(quick);
    let (stop, mut stdout) = (output::stop_on_interrupt()?, io::stdout());
    let mut failed = Vec::new();
    for (round, Trial { title, game, options, seat, meets_itself }) in (0..).zip(trials()) {
        if only.is_some_and(|only| only != game) || failed.contains(&game) {
            continue;
        }
        let easy = Entrant::new("easy", Kind::Level(Level::Easy));
        let pair = [player.clone(), if meets_itself { player.clone() } else { easy }];
        let setup = Setup { game, options, seed: Seed(seed) };
        let arena = Arena::prepare(setup, &pair, &bots.confinement([]), bots.logs.clone(), stop)?;
        let fixture = Fixture { pair: pair.each_ref(), number: 2 * round + seat };
        let record = arena.play(fixture, stop)?.context("interrupted")?;
        let seat = fixture.first_entrants_seat();
        if let Some(forfeit) = &record.forfeit {
            let moves = counted(record.moves.len() as u64, "move");
            let reason = printable(&forfeit.reason).replace('\n', "\n      ");
            writeln!(
                stdout,
                "FAULT {title}: after {moves}, it {reason}\n      {}",
                advice(&forfeit.reason)
            )?;
            failed.push(game);
        } else {
            let (score, used) =
                (record.score.unwrap_or_default(), record.time_ms.unwrap_or_default());
            let (own, other, used) = (score[seat], score[seat.other()], used[seat] as f64 / 1e3);
            writeln!(stdout, "ok    {title}: scored {own} to {other}, in {used:.1} s")?;
        }
    }
    match failed[..] {
        [] => Ok(writeln!(stdout, "No faults.")?),
        _ => bail!(
            "the bot has a fault; --logs DIR keeps all that it was told, and all that it printed"
        ),
    }
}

fn advice(reason: &str) -> &'static str {
    if reason.starts_with(OUT_OF_TIME) {
        "If it isn't just slow (--time gives it longer): answer each pick and go with a line that starts with \"move\", and flush."
    } else if reason.starts_with(ILLEGAL_MOVE) {
        "A line that starts with \"move\" is taken as its answer. Does it follow every played and clash line, its own moves included?"
    } else {
        "It must keep reading and answering until it is sent \"end\". The cause is often at the end of its log."
    }
}
