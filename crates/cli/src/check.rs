//! `lionshare check`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lionshare_arena::units::parse_seconds;
use lionshare_arena::{
    GameRunner, PlayerKind, PlayerSpec, RunSetup, ScheduledGame, first_players_seat,
};
use lionshare_core::{ForfeitKind, Level, Record, Seat, Seed};
use lionshare_games::{GameKind, RuleOptions};
use lionshare_triangles::Scoring;

use crate::options::BotArguments;
use crate::output::{self, counted, printable};

#[derive(clap::Args)]
pub struct Arguments {
    /// The bot: cmd:COMMAND or cc2:FOLDER
    player: PlayerSpec,
    /// Try only cookies, or only triangles
    #[arg(long)]
    game: Option<GameKind>,
    /// Its clock for each game [default: 30, or 300 for cc2:]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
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
    let is_course = matches!(player.kind, PlayerKind::Course(_));
    let only = game.or(is_course.then_some(GameKind::Cookies));
    let quick = if is_course { player.clock } else { player.clock.min(Duration::from_secs(30)) };
    player.clock = time.unwrap_or(quick);
    let stop = output::stop_on_interrupt()?;
    let mut failed = Vec::new();
    for (round, Trial { title, game, options, seat, meets_itself }) in (0..).zip(trials()) {
        if only.is_some_and(|only| only != game) || failed.contains(&game) {
            continue;
        }
        let easy = PlayerSpec::new("easy", PlayerKind::Level(Level::Easy));
        let players = [player.clone(), if meets_itself { player.clone() } else { easy }];
        let setup = RunSetup::new(game, options, Seed(seed));
        let runner = GameRunner::new(setup, &players, &bots.limits(), bots.logs.clone(), stop)?;
        let scheduled = ScheduledGame::new(players.each_ref(), 2 * round + seat);
        let record = runner.play(scheduled, stop)?.context("interrupted")?.record;
        output::print(trial_result(title, &record, first_players_seat(scheduled.number)));
        failed.extend(record.forfeit.map(|_| game));
    }
    ensure!(
        failed.is_empty(),
        "the bot has a fault; --logs DIR keeps all that it was told, and all that it printed"
    );
    output::print("No faults.");
    Ok(())
}

fn trial_result(title: &str, record: &Record, seat: Seat) -> String {
    if let Some(forfeit) = &record.forfeit {
        let moves = counted(record.moves.len() as u64, "move");
        let reason = printable(&forfeit.reason).replace('\n', "\n      ");
        let advice = advice(record.forfeit_kind());
        return format!("FAULT {title}: after {moves}, it {reason}\n      {advice}");
    }
    let score = record.score.unwrap_or_default();
    let seconds = record.time_ms.unwrap_or_default()[seat] as f64 / 1e3;
    format!("ok    {title}: scored {} to {}, in {seconds:.1} s", score[seat], score[seat.other()])
}

fn advice(kind: Option<ForfeitKind>) -> &'static str {
    match kind {
        Some(ForfeitKind::OutOfTime) => {
            "If it isn't just slow (--time gives it longer): answer each pick and go with a line that starts with \"move\", and flush."
        }
        Some(ForfeitKind::IllegalMove) => {
            "A line that starts with \"move\" is taken as its answer. Does it follow every played and clash line, its own moves included?"
        }
        _ => {
            "It must keep reading and answering until it is sent \"end\". The cause is often at the end of its log."
        }
    }
}
