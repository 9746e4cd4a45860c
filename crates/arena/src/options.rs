//! The options of matches and tournaments, with their defaults, help and limits. The command line
//! parses them, and `class.toml` and Python [fill them in](crate::fill_in) by name.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use lionshare_bots::BotLimits;
use lionshare_core::Seed;
use lionshare_games::{GameKind, RuleOptions};
use lionshare_triangles::Scoring;

use crate::tournament::{ReportFiles, TournamentSettings};
use crate::units::{parse_megabytes, parse_seconds};
use crate::{MatchSettings, PlayerSpec, RunSettings};

/// Those of `match`.
#[derive(Args)]
pub struct MatchArguments {
    /// Stop as soon as the games show who is better. --games is then a limit [default: 20000]
    #[arg(long)]
    sprt: bool,
    /// The smallest difference that --sprt must find
    #[arg(long, value_name = "ELO", default_value_t = MatchSettings::DEFAULT_MARGIN, requires = "sprt", value_parser = value_parser!(u64).range(1..=800))]
    margin: u64,
    #[command(flatten)]
    run: RunArguments,
}

impl MatchArguments {
    /// A match's settings, and its [`MatchSettings::sprt_margin`].
    pub fn settings(self, game: GameKind) -> (RunSettings, Option<u64>) {
        (self.run.settings(game), self.sprt.then_some(self.margin))
    }
}

/// Those of `tournament`, apart from where it is kept and played.
#[derive(Args)]
pub struct TournamentArguments {
    /// A TOML file of more players
    #[arg(long = "players", value_name = "FILE")]
    players_file: Option<PathBuf>,
    /// Only the first player meets each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Play this player's games again, as it is now. It may be given many times
    #[arg(long, value_name = "NAME")]
    replay: Vec<String>,
    /// Leave this player and its games out, until a command lists it without this option. It may be given many times
    #[arg(long, value_name = "NAME")]
    withdraw: Vec<String>,
    #[command(flatten)]
    reports: ReportFiles,
    #[command(flatten)]
    run: RunArguments,
}

impl TournamentArguments {
    /// A tournament among these players, and those of any file.
    pub fn settings(
        self,
        game: GameKind,
        players: Vec<PlayerSpec>,
        database: PathBuf,
    ) -> TournamentSettings {
        let TournamentArguments { players_file, gauntlet, replay, withdraw, reports, run } = self;
        let (run, references) = (run.settings(game), Vec::new());
        TournamentSettings {
            players,
            players_file,
            gauntlet,
            replay,
            withdraw,
            references,
            database,
            run,
            reports,
        }
    }
}

/// The rules of either game.
#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArguments {
    /// Cookies: the dough's side, up to 64 [default: 50]
    #[arg(long)]
    side: Option<usize>,
    /// Cookies: the cutters' sizes, in the order of the draft [default: 11,8,5]
    #[arg(long, value_delimiter = ',', value_parser = |size: &str| size.trim().parse::<usize>())]
    sizes: Option<Vec<usize>>,
    /// Triangles: the number of random points, 3 to 64 [default: 12 to 30, at random]
    #[arg(long, value_name = "N")]
    points: Option<usize>,
    /// Triangles: a file of your own points
    #[arg(long, value_name = "FILE", conflicts_with = "points")]
    board: Option<PathBuf>,
    #[command(flatten)]
    captures: CaptureArguments,
}

impl RuleArguments {
    /// The default settings of a game, with these rules.
    pub fn settings(&self, game: GameKind) -> RunSettings {
        let (side, sizes, points) = (self.side, self.sizes.clone(), self.points);
        let rules = RuleOptions { side, sizes, points, ..self.captures.options() };
        RunSettings { rules, board_file: self.board.clone(), ..RunSettings::new(game) }
    }

    /// The game that the options are for, if any is given.
    pub fn game(&self) -> Option<GameKind> {
        let RunSettings { rules, board_file, .. } = self.settings(GameKind::Cookies);
        let is_cookies = rules.side.is_some() || rules.sizes.is_some();
        let is_given = rules != RuleOptions::default() || board_file.is_some();
        is_given.then_some(if is_cookies { GameKind::Cookies } else { GameKind::Triangles })
    }
}

/// The rules of triangles that don't choose its points.
#[derive(Args)]
pub struct CaptureArguments {
    /// Triangles: count or area [default: count]
    #[arg(long)]
    scoring: Option<Scoring>,
    /// Triangles: how close a line may pass to a point [default: 5, or 0 with your own points]
    #[arg(long)]
    clearance: Option<u32>,
    /// Triangles: a capture obliges the player to move again
    #[arg(long)]
    extra_move: bool,
}

impl CaptureArguments {
    /// These, and the other rules' defaults.
    pub fn options(&self) -> RuleOptions {
        let CaptureArguments { scoring, clearance, extra_move } = *self;
        RuleOptions { scoring, clearance, extra_move, ..Default::default() }
    }
}

#[derive(Args)]
struct RunArguments {
    /// Games between two players. They come in pairs, with the seats swapped [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    games: Option<u64>,
    /// The same seed gives the same boards, and for fixed levels the same games [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Each player's clock for a whole game, or one for each player: 10,300 [default: 300, and 10 for engine]
    #[arg(long, value_name = "SECONDS", value_delimiter = ',', value_parser = parse_seconds)]
    time: Vec<Duration>,
    /// Games played at once [default: the cores, divided by --threads]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(RunSettings::JOBS))]
    jobs: Option<u64>,
    /// The cores that each player has, and so the threads that each engine searches on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=256))]
    threads: u64,
    /// Start each pair of games from the next record in this file, with that record's rules
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The referee makes the first N cuts or lines of each pair of games at random
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    random_opening: u32,
    /// Write the records to this file, one on each line, in game order
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    bots: BotArguments,
}

/// The bots' limits and logs.
#[derive(Args)]
#[command(next_help_heading = "Bots")]
pub struct BotArguments {
    /// Keep each game's transcripts and the bots' own output in this folder
    #[arg(long, value_name = "DIR")]
    pub logs: Option<PathBuf>,
    /// A bot's time to answer "ready", off its clock
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    startup: Duration,
    /// Cap a bot's memory, with its children's: 512, 512M or 2G (Linux)
    #[arg(long, value_name = "MB", value_parser = parse_megabytes)]
    memory: Option<u64>,
    /// Keep bots from the network, and from all files but the system's and their own (Linux)
    #[arg(long)]
    sandbox: bool,
    /// Let sandboxed bots read this folder or file too. It may be given many times
    #[arg(long, value_name = "DIR")]
    allow_read: Vec<PathBuf>,
    /// Give bots this variable, even in the sandbox. Without a value it has yours. It may be given many times
    #[arg(long, value_name = "NAME[=VALUE]")]
    env: Vec<String>,
}

impl BotArguments {
    /// Those that are given, and the defaults.
    pub fn limits(&self) -> BotLimits {
        let BotArguments { startup, memory: memory_mb, sandbox, .. } = *self;
        let (allowed_paths, environment) = (self.allow_read.clone(), self.env.clone());
        BotLimits {
            startup,
            memory_mb,
            sandbox,
            allowed_paths,
            environment,
            ..BotLimits::default()
        }
    }
}

impl RunArguments {
    fn settings(self, game: GameKind) -> RunSettings {
        RunSettings {
            openings_file: self.openings,
            random_opening: self.random_opening,
            games: self.games,
            seed: self.seed.map(Seed),
            clocks: self.time,
            jobs: self.jobs.map(|jobs| jobs as usize),
            threads: self.threads as usize,
            out: self.out,
            limits: self.bots.limits(),
            logs: self.bots.logs,
            ..self.rules.settings(game)
        }
    }
}
