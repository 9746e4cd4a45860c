//! The options that matches and tournaments share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use lionshare_arena::bots::Confinement;
use lionshare_arena::{Entrant, GameKind, RuleOptions, Setup, cores, files, random_seed};
use lionshare_core::Seed;
use lionshare_triangles::Scoring;

use crate::usage;

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArguments {
    /// Cookies: the dough's side, up to 64 [default: 50]
    #[arg(long)]
    side: Option<usize>,
    /// Cookies: the cutters' sizes, in the order of the draft [default: 11,8,5]
    #[arg(long, value_delimiter = ',')]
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
    pub fn options(&self) -> RuleOptions {
        let CaptureArguments { scoring, clearance, extra_move } = *self;
        RuleOptions { scoring, clearance, extra_move, ..Default::default() }
    }
}

impl RuleArguments {
    pub fn setup(&self, game: GameKind, seed: Seed) -> Result<Setup> {
        let options = RuleOptions {
            side: self.side,
            sizes: self.sizes.clone(),
            points: self.points,
            board: self.board.as_deref().map(files::read_points).transpose()?,
            ..self.captures.options()
        };
        let setup = Setup { game, options, seed };
        setup.check().map_err(usage)?;
        Ok(setup)
    }
}

#[derive(Args)]
pub struct RunArguments {
    /// Games between two players. They come in pairs, with the seats swapped [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    pub games: Option<u64>,
    /// The same seed gives the same boards, and for fixed levels the same games [default: random]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Each player's clock for a whole game, or one for each player: 10,300 [default: 300, and 10 for engine]
    #[arg(long, value_name = "SECONDS", value_delimiter = ',', value_parser = seconds)]
    time: Vec<Duration>,
    /// Games played at once [default: the cores, divided by --threads]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The threads that each engine searches on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    pub threads: u16,
    /// Write the records to this file, one on each line, in game order
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Bots")]
pub struct BotArguments {
    /// Keep each game's transcripts and the bots' own output in this folder
    #[arg(long, value_name = "DIR")]
    pub logs: Option<PathBuf>,
    /// A bot's time to answer "ready", off its clock
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    startup: Duration,
    /// Cap a bot's memory, with its children's: 512, 512M or 2G (Linux)
    #[arg(long, value_name = "MB", value_parser = megabytes)]
    pub memory: Option<u64>,
    /// Keep bots from TCP, and from all files but the system's and their own (Linux)
    #[arg(long)]
    pub sandbox: bool,
}

impl BotArguments {
    /// The bots' limits, in a run that writes `results`.
    pub fn confinement<'a>(
        &'a self,
        results: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Confinement {
        let results = results.into_iter().chain(&self.logs).cloned().collect();
        Confinement {
            startup: self.startup,
            memory_mb: self.memory,
            sandbox: self.sandbox,
            results,
        }
    }
}

impl RunArguments {
    pub fn seed_or_random(&self) -> Seed {
        self.seed.map_or_else(random_seed, Seed)
    }

    /// Only one player of a game thinks at a time, so a core can carry a game.
    pub fn jobs(&self) -> usize {
        self.jobs.map_or((cores() / usize::from(self.threads)).max(1), usize::from)
    }

    /// Gives the entrants their clocks and threads.
    pub fn equip(&self, entrants: &mut [Entrant]) -> Result<()> {
        let (clocks, players) = (self.time.len(), entrants.len());
        if clocks > 1 && clocks != players {
            return Err(usage(format!("--time has {clocks} clocks for {players} players")));
        }
        entrants.iter_mut().for_each(|entrant| entrant.threads = self.threads.into());
        for (entrant, &clock) in entrants.iter_mut().zip(self.time.iter().cycle()) {
            entrant.clock = clock;
        }
        Ok(())
    }
}

pub fn seconds(text: &str) -> Result<Duration> {
    lionshare_arena::seconds(text.trim().parse().unwrap_or(f64::NAN))
}

pub fn megabytes(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let text = text.trim_end_matches('B').trim_end_matches('I');
    let (number, unit) = text
        .strip_suffix('G')
        .map_or((text.trim_end_matches('M'), 1.0), |gigabytes| (gigabytes, 1024.0));
    let megabytes = number.trim().parse().map_or(f64::NAN, |number: f64| number * unit);
    match (1.0..=1e7).contains(&megabytes) {
        true => Ok(megabytes as u64),
        false => Err("memory is a number of megabytes, such as 512, or of gigabytes, such as 2G"),
    }
}
