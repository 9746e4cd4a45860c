//! `lionshare tournament`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use lionshare_arena::tournament::{self, Database, Plan, Settings};
use lionshare_arena::{Arena, Entrant, GameKind, read_roster};

use crate::options::{BotArguments, RuleArguments, RunArguments};
use crate::output::{self, counted};
use crate::report::Outputs;
use crate::usage;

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

pub fn run(arguments: Arguments) -> Result<()> {
    let entrants = arguments.all_entrants()?;
    let Arguments { game, db, gauntlet, run, outputs, rules, bots, .. } = &arguments;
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
    let stop = output::stop_on_interrupt()?;
    let (mut database, arena) = Database::start(db, plan, run.seed.is_none(), |plan| {
        let setup = plan.settings.setup.clone();
        Arena::prepare(setup, &entrants, &confinement, bots.logs.clone(), stop)
    })?;

    let (total, seed) = (database.plan().total_games(), database.plan().settings.setup.seed.0);
    let left = total.saturating_sub(database.count()?);
    eprintln!("Playing {left} of {}, with seed {seed}.", counted(total, "game"));
    let bar = output::progress(left);
    tournament::run(&mut database, &arena, &entrants, run.jobs(), stop, || bar.inc(1))?;
    bar.finish_and_clear();

    let played = database.count()?;
    ensure!(
        played >= total,
        "interrupted after {played} of {total} games; the same command resumes"
    );
    outputs.write(&database, run.out.as_ref())
}
