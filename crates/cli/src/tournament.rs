//! `lionshare tournament`.

use std::path::PathBuf;

use anyhow::Result;
use lionshare_arena::PlayerSpec;
use lionshare_arena::tournament::{Cluster, TournamentEvent, TournamentSettings, run_tournament};
use lionshare_site::with_pages;

use crate::report::print_standings;
use crate::{Connect, Progress, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// Levels, bots' folders, zips or source files, cmd:COMMAND or cc2:FOLDER, each with any label= before it
    #[arg(index = 2, value_name = "PLAYER", required_unless_present = "players_file")]
    players: Vec<PlayerSpec>,
    /// Where the games are kept. The same command resumes from it
    #[arg(long, value_name = "FILE")]
    db: PathBuf,
    /// Play the games on Dask: a scheduler's address, or its .json file. It needs the Python package
    #[arg(long, value_name = "SCHEDULER", conflicts_with = "jobs")]
    dask: Option<String>,
    #[command(flatten)]
    settings: TournamentSettings,
}

pub fn connect_to_dask(
    scheduler: Option<&str>,
    connect: Connect,
) -> Result<Option<Box<dyn Cluster>>> {
    let Some(scheduler) = scheduler else { return Ok(None) };
    output::note(format!("Connecting to Dask at {}.", output::printable(scheduler)));
    connect(scheduler).map(Some)
}

pub fn run(Arguments { players, db, dask, settings }: Arguments, connect: Connect) -> Result<()> {
    let mut cluster = connect_to_dask(dask.as_deref(), connect)?;
    let cluster = cluster.as_mut().map(|cluster| &mut **cluster as &mut dyn Cluster);
    let settings = TournamentSettings { players, database: db, ..settings };
    let (stop, mut progress) = (output::stop_on_interrupt()?, Progress::default());
    let on_event = move |event: TournamentEvent| progress.on_tournament_event(event);
    with_pages(&settings.reports, &settings.database, || {
        run_tournament(&settings, cluster, stop, on_event).map(|it| print_standings(&it))
    })
}
