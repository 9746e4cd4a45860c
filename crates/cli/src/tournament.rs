//! `lionshare tournament`.

use std::path::PathBuf;

use anyhow::Result;
use lionshare_arena::PlayerSpec;
use lionshare_arena::tournament::{Cluster, TournamentEvent, TournamentSettings, run_tournament};
use lionshare_games::GameKind;

use crate::options::{BotArguments, RuleArguments, RunArguments};
use crate::report::{ReportArguments, print_standings};
use crate::{Connect, Progress, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// cookies or triangles
    game: GameKind,
    /// Levels, bots' folders, zips or source files, cmd:COMMAND or cc2:FOLDER, each with any label= before it
    #[arg(value_name = "PLAYER", required_unless_present = "players_file")]
    players: Vec<PlayerSpec>,
    /// A TOML file of more players
    #[arg(long = "players", value_name = "FILE")]
    players_file: Option<PathBuf>,
    /// Where the games are kept. The same command resumes from it
    #[arg(long, value_name = "FILE")]
    db: PathBuf,
    /// Only the first player meets each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Play this player's games again, as it is now. It may be given many times
    #[arg(long, value_name = "NAME")]
    replay: Vec<String>,
    /// Leave this player and its games out, until a command lists it without this option. It may be given many times
    #[arg(long, value_name = "NAME")]
    withdraw: Vec<String>,
    /// Play the games on Dask: a scheduler's address, or its .json file. It needs the Python package
    #[arg(long, value_name = "SCHEDULER", conflicts_with = "jobs")]
    dask: Option<String>,
    #[command(flatten)]
    run: RunArguments,
    #[command(flatten)]
    reports: ReportArguments,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    bots: BotArguments,
}

pub fn connect_to_dask(
    scheduler: Option<&str>,
    connect: Connect,
) -> Result<Option<Box<dyn Cluster>>> {
    let Some(scheduler) = scheduler else { return Ok(None) };
    output::note(format!("Connecting to Dask at {}.", output::printable(scheduler)));
    connect(scheduler).map(Some)
}

pub fn run(arguments: Arguments, connect: Connect) -> Result<()> {
    let mut cluster = connect_to_dask(arguments.dask.as_deref(), connect)?;
    let cluster = cluster.as_mut().map(|cluster| &mut **cluster as &mut dyn Cluster);
    let mut settings = TournamentSettings {
        players: arguments.players,
        players_file: arguments.players_file,
        gauntlet: arguments.gauntlet,
        replay: arguments.replay,
        withdraw: arguments.withdraw,
        references: Vec::new(),
        database: arguments.db,
        run: arguments.run.into_settings(arguments.game, arguments.rules, arguments.bots),
        reports: arguments.reports.files()?,
    };
    settings.run.limits.hidden_paths.extend(arguments.reports.site.clone());
    let (stop, mut progress) = (output::stop_on_interrupt()?, Progress::default());
    let on_event = move |event: TournamentEvent| progress.on_tournament_event(event);
    print_standings(&run_tournament(&settings, cluster, stop, on_event)?);
    arguments.reports.write_site(&settings.database)
}
