//! The options of a tournament.

use std::path::PathBuf;

use anyhow::Result;

use super::ReportFiles;
use crate::{PlayerSpec, RunSettings, read_players_file};

/// What a tournament is to play, and where it is kept.
#[derive(Clone, Debug, clap::Args)]
pub struct TournamentSettings {
    /// Apart from those in `players_file`.
    #[arg(skip)]
    pub players: Vec<PlayerSpec>,
    /// The labels of the players whose mean rating is 1000. Without any, that of all is 0.
    #[arg(skip)]
    pub references: Vec<String>,
    /// It is created or resumed.
    #[arg(skip)]
    pub database: PathBuf,
    /// A TOML file of more players
    #[arg(long = "players", value_name = "FILE")]
    pub players_file: Option<PathBuf>,
    /// Only the first player meets each of the others
    #[arg(long)]
    pub gauntlet: bool,
    /// Play this player's games again, as it is now. It may be given many times
    #[arg(long, value_name = "NAME")]
    pub replay: Vec<String>,
    /// Leave this player and its games out, until a command lists it without this option. It may be given many times
    #[arg(long, value_name = "NAME")]
    pub withdraw: Vec<String>,
    #[command(flatten)]
    pub reports: ReportFiles,
    #[command(flatten)]
    pub run: RunSettings,
}

impl TournamentSettings {
    /// The players that the command lists, each with its clock.
    pub fn all_players(&self) -> Result<Vec<PlayerSpec>> {
        let listed = self.players_file.as_deref().map(read_players_file).transpose()?;
        let (listed, listed_clocks): (Vec<_>, Vec<_>) = listed.into_iter().flatten().unzip();
        let mut players = [self.players.clone(), listed].concat();
        self.run.set_clocks_and_threads(&mut players)?;
        // A clock in the file overrides the run's.
        for (player, clock) in players[self.players.len()..].iter_mut().zip(listed_clocks) {
            player.clock = clock.unwrap_or(player.clock);
        }
        Ok(players)
    }
}
