//! `lionshare tournament`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use lionshare_arena::tournament::{self, Brief, Cluster, Database, Plan, Settings, Standings};
use lionshare_arena::{Arena, Entrant, GameKind, Stop, read_roster};

use crate::options::{BotArguments, RuleArguments, RunArguments};
use crate::output::{self, counted};
use crate::report::{self, Outputs};
use crate::{Connect, usage};

#[derive(clap::Args)]
pub struct Arguments {
    /// cookies or triangles
    game: GameKind,
    /// Levels, cmd:COMMAND or cc2:FOLDER, each with any label= before it
    #[arg(value_name = "PLAYER", required_unless_present = "players")]
    entrants: Vec<Entrant>,
    /// A TOML file of more players
    #[arg(long, value_name = "FILE")]
    players: Option<PathBuf>,
    /// Where the games are kept. The same command resumes from it
    #[arg(long, value_name = "FILE")]
    db: PathBuf,
    /// Only the first player meets each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Play the games on Dask: a scheduler's address, or its .json file. It needs the Python package
    #[arg(long, value_name = "SCHEDULER", conflicts_with = "jobs")]
    dask: Option<String>,
    #[command(flatten)]
    run: RunArguments,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    bots: BotArguments,
}

impl Arguments {
    /// A clock in the file of players overrides `--time`.
    fn all_entrants(&self) -> Result<Vec<Entrant>> {
        let roster = self.players.as_deref().map(read_roster).transpose()?.unwrap_or_default();
        let (listed, clocks): (Vec<_>, Vec<_>) = roster.into_iter().unzip();
        let mut entrants = [self.entrants.clone(), listed].concat();
        self.run.equip(&mut entrants)?;
        for (entrant, clock) in entrants[self.entrants.len()..].iter_mut().zip(clocks) {
            entrant.clock = clock.unwrap_or(entrant.clock);
        }
        Ok(entrants)
    }
}

pub fn run(arguments: Arguments, connect: Connect) -> Result<()> {
    let mut cluster = arguments.dask.as_deref().map(connect).transpose()?;
    let cluster = cluster.as_mut().map(|cluster| &mut **cluster as &mut dyn Cluster);
    report::print(&play(&arguments, cluster, output::stop_on_interrupt()?)?)
}

/// Plays the games that the database lacks, and writes the files that are asked for.
pub fn play(
    arguments: &Arguments,
    cluster: Option<&mut dyn Cluster>,
    stop: &Stop,
) -> Result<Standings> {
    let entrants = arguments.all_entrants()?;
    let Arguments { game, db, gauntlet, run, outputs, rules, bots, .. } = arguments;
    let settings = Settings {
        setup: rules.setup(*game, run.seed_or_random())?,
        games: run.games.unwrap_or(2),
        gauntlet: *gauntlet,
        memory_mb: bots.memory,
        sandbox: bots.sandbox,
        threads: run.threads.into(),
    };
    let plan = Plan::new(settings, &entrants).map_err(usage)?;
    outputs.check(db, run.out.as_ref())?;
    let confinement = bots.confinement(outputs.paths().chain(&run.out).chain([db]));
    let keep_seed = run.seed.is_none();
    let database = if let Some(cluster) = cluster {
        let (database, brief) = Database::start(db, plan, keep_seed, |plan| {
            let brief = Brief::new(plan, &entrants, &confinement, bots.logs.as_ref())?;
            eprintln!("Waiting for a worker to try the players.");
            brief.try_out(cluster, stop).map(|()| brief)
        })?;
        let bar = announce(&database)?;
        brief.run(&database, cluster, stop, || bar.inc(1))?;
        database
    } else {
        let (mut database, arena) = Database::start(db, plan, keep_seed, |plan| {
            let setup = plan.settings.setup.clone();
            Arena::prepare(setup, &entrants, &confinement, bots.logs.clone(), stop)
        })?;
        let bar = announce(&database)?;
        tournament::run(&mut database, &arena, &entrants, run.jobs(), stop, || bar.inc(1))?;
        database
    };

    let (played, total) = (database.count()?, database.plan().total_games());
    ensure!(
        played >= total,
        "interrupted after {played} of {total} games; the same command resumes"
    );
    outputs.write(&database, run.out.as_ref())
}

/// Says what is left to play, and gives a bar for it.
fn announce(database: &Database) -> Result<ProgressBar> {
    let (total, seed) = (database.plan().total_games(), database.plan().settings.setup.seed.0);
    let left = total.saturating_sub(database.count()?);
    eprintln!("Playing {left} of {}, with seed {seed}.", counted(total, "game"));
    Ok(output::progress(left))
}
