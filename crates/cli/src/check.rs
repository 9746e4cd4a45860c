//! `lionshare check`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use lionshare_arena::{
    GameRunner, PlayerKind, PlayerSpec, RuleSettings, RunSettings, RunSetup, ScheduledGame,
    fill_in, first_players_seat,
};
use lionshare_bots::{BotLimits, Rejection, Submission, check_limits};
use lionshare_class::{Class, check_fits_round, default_limits};
use lionshare_core::{Forfeit, ForfeitKind, Level, Record, Seat, Seed};
use lionshare_games::{GameKind, RuleOptions};
use lionshare_system::StopSignal;
use lionshare_system::options::{parse_seconds, whole_number};
use lionshare_triangles::Scoring;

use crate::output::{self, counted, printable};

const QUICK_CLOCK: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Arguments {
    /// A bot's folder, zip or source file, which is tried as a class would; or cmd:COMMAND or cc2:FOLDER
    player: PlayerSpec,
    /// Try only cookies, or only triangles
    #[arg(long)]
    game: Option<GameKind>,
    /// Its clock for each game [default: 30, or 300 for a 2015 player]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Other seeds give other trials
    #[arg(long, default_value_t = 1, value_parser = whole_number::<u64>(0..))]
    seed: u64,
    /// Take the rules, the clock and the limits from a class.toml
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "game", "side", "sizes", "points", "board_file", "scoring", "clearance", "extra_move",
        "startup", "memory_mb", "sandbox", "allowed_paths", "environment",
    ])]
    class: Option<PathBuf>,
    /// The class's round [default: the last]
    #[arg(long, value_name = "NAME", requires = "class")]
    round: Option<String>,
    /// Keep each game's transcripts and the bot's own output in this folder
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleSettings,
    #[command(flatten)]
    limits: BotLimits,
}

struct Trial {
    title: String,
    game: GameKind,
    options: RuleOptions,
    seat: u64,
    /// Two copies of a bot tend to offer the same cutters, which shows how it takes a clash.
    meets_itself: bool,
}

impl Trial {
    fn new(game: GameKind, manner: &str, options: RuleOptions, seat: u64) -> Trial {
        Trial { title: format!("{game}{manner}"), game, options, seat, meets_itself: false }
    }
}

fn trials_of(game: GameKind, options: &RuleOptions) -> [Trial; 3] {
    let trial = |manner, seat| Trial::new(game, manner, options.clone(), seat);
    let against_itself = Trial { meets_itself: true, ..trial(", against itself", 0) };
    [trial(", moving first", 0), trial(", moving second", 1), against_itself]
}

/// Those of the starter bots' games, unless `only` names another.
fn standard_trials(only: Option<GameKind>) -> Vec<Trial> {
    let standard = RuleOptions::default;
    let by_area = RuleOptions { scoring: Some(Scoring::Area), extra_move: true, ..standard() };
    let lattice = (0..12).map(|point| [point % 4, point / 4].into()).collect();
    let lattice = RuleOptions { board: Some(lattice), ..standard() };
    let triangles = [
        Trial::new(GameKind::Triangles, ", moving first", standard(), 0),
        Trial::new(GameKind::Triangles, " by area, with the extra move", by_area, 1),
        Trial::new(GameKind::Triangles, ", with points in a row", lattice, 1),
    ];
    let other = only.filter(|&game| game != GameKind::Triangles).unwrap_or(GameKind::Cookies);
    triangles.into_iter().chain(trials_of(other, &standard())).collect()
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (settings, stop) = (arguments.settings()?, output::stop_on_interrupt()?);
    let mut player = arguments.player.clone();
    player.check_spared_by(settings.logs.as_deref().as_slice())?;
    match &arguments.player.kind {
        PlayerKind::Submission(path) => take_in_as_a_class(&mut player, path, &settings, stop)?,
        _ => player.take_in(&settings.limits, stop)?,
    }
    let is_course = player.is_course_player();
    let is_quick = !is_course && arguments.class.is_none();
    let default_clock = if is_quick { player.clock.min(QUICK_CLOCK) } else { player.clock };
    player.clock = arguments.time.or(settings.clocks.first().copied()).unwrap_or(default_clock);

    let has_own_rules = arguments.class.is_some() || arguments.rules.game()?.is_some();
    let trials = match has_own_rules {
        true => trials_of(settings.game, &settings.rules.options()?).into(),
        false => standard_trials(arguments.game),
    };
    let only = arguments.game.or(is_course.then_some(GameKind::Cookies)).filter(|_| !has_own_rules);
    let mut faults: Vec<(GameKind, Forfeit)> = Vec::new();
    for (round, Trial { title, game, options, seat, meets_itself }) in (0..).zip(trials) {
        if only.is_some_and(|only| only != game) || faults.iter().any(|it| it.0 == game) {
            continue;
        }
        let easy = PlayerSpec::new("easy", PlayerKind::Level(Level::Easy));
        let players = [player.clone(), if meets_itself { player.clone() } else { easy }];
        let (seed, random_opening) = (Seed(arguments.seed), settings.random_opening);
        let setup = RunSetup { game, options, seed, random_opening };
        let logs = settings.logs.clone();
        let runner = GameRunner::new(setup, &players, &settings.limits, logs, stop)?;
        let scheduled = ScheduledGame::new(players.each_ref(), 2 * round + seat);
        let record = runner.play(scheduled, stop)?.context("interrupted")?.record;
        let is_known = |new: &Forfeit| faults.iter().any(|(_, old)| is_same_fault(old, new));
        output::print(match record.forfeit.as_ref().is_some_and(is_known) {
            true => format!("FAULT {title}: the same fault as above"),
            false => trial_result(&title, &record, first_players_seat(scheduled.number)),
        });
        faults.extend(record.forfeit.map(|forfeit| (game, forfeit)));
    }
    ensure!(
        faults.is_empty(),
        "the bot has a fault; --logs DIR keeps all that it was told, and all that it printed"
    );
    output::print("No faults.");
    Ok(())
}

impl Arguments {
    fn settings(&self) -> Result<RunSettings> {
        let mut settings = match &self.class {
            Some(path) => {
                let class = Class::open(path)?;
                let mut settings = class.round(self.round.as_deref())?.run_settings(&class)?;
                settings.limits.hidden_paths.clear();
                settings
            }
            None => {
                let game = self.game.or(self.rules.game()?).unwrap_or(GameKind::Cookies);
                RunSettings {
                    rules: self.rules.clone(),
                    limits: self.limits(),
                    ..fill_in(game, [], &[], Path::new(""))?
                }
            }
        };
        settings.check()?;
        (settings.out, settings.logs) = (None, self.logs.clone());
        settings.limits = settings.limits_hiding([]);
        // The code is the user's own, so it needs no sandbox that they didn't ask for.
        let is_asked_for = self.limits.sandbox || self.limits.memory_mb.is_some();
        if !is_asked_for && let Err(error) = check_limits(&settings.limits) {
            output::note(format!(
                "Checking without a class's sandbox and cap on memory: {error:#}."
            ));
            settings.limits = BotLimits { sandbox: false, memory_mb: None, ..settings.limits };
        }
        Ok(settings)
    }

    fn limits(&self) -> BotLimits {
        let (given, class) = (self.limits.clone(), default_limits());
        let PlayerKind::Submission(_) = self.player.kind else { return given };
        let memory_mb = given.memory_mb.or(class.memory_mb);
        BotLimits { memory_mb, sandbox: class.sandbox, is_own_work: class.is_own_work, ..given }
    }
}

fn take_in_as_a_class(
    player: &mut PlayerSpec,
    path: &Path,
    run: &RunSettings,
    stop: &StopSignal,
) -> Result<()> {
    let take_in = || {
        let submission = Submission::read(path, &run.limits)?;
        check_fits_round(&submission, run)?;
        let built = submission.build_in_cache(&run.limits, stop)?;
        built.check_starts(&run.limits, stop)?;
        let (kind, version) = (submission.kind(), submission.fingerprint().version());
        output::print(format!("ok    taken in: {kind}, version {version}"));
        anyhow::Ok(built)
    };
    match take_in() {
        Ok(built) => {
            (player.built, player.has_started) = (Some(built), true);
            Ok(())
        }
        Err(error) => {
            let report = format!("FAULT {}", error.downcast::<Rejection>()?);
            output::print(printable(&report).replace('\n', "\n      "));
            bail!("the bot can't play, so a class would leave this submission out")
        }
    }
}

/// A log's earlier lines may be about the game. The last two are its error and any hint after it.
fn is_same_fault(one: &Forfeit, other: &Forfeit) -> bool {
    let [one, other] = [one, other].map(|it| it.reason.lines());
    one.clone().next() == other.clone().next() && one.rev().take(2).eq(other.rev().take(2))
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
            "Look for an endless loop. If it is just slow, --time gives it longer. Without a starter, it must flush each answer."
        }
        Some(ForfeitKind::IllegalMove) => {
            "Does it undo every move that it tries? Without a starter, it must follow every played and clash line, its own moves included."
        }
        _ => {
            "The cause is often at the end of its log. A bot must keep running until the game ends."
        }
    }
}
