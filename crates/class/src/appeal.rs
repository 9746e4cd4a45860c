//! Playing a disputed game again.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lionshare_arena::tournament::{Database, Pairing, RepeatedGame, StoredPlayer, repeat_game};
use lionshare_arena::{PlayerKind, PlayerSpec};
use lionshare_bots::BuiltBot;
use lionshare_system::StopSignal;
use lionshare_system::outputs::{renew_folder, write_output};

use crate::class::{code_folder, file_name};
use crate::{Class, Round};

/// A game that was played again.
#[derive(Debug)]
pub struct Appeal {
    /// How it went each time.
    pub game: RepeatedGame,
    /// It has both records, and each bot's transcript and log.
    pub folder: PathBuf,
}

impl Class {
    /// Plays a game again from the stored code and seed. No result changes. `number` is from 1.
    ///
    /// # Errors
    /// If there is no such game, its code is gone or altered, or the system fails.
    pub fn appeal(
        &self,
        round: &Round,
        players: [&str; 2],
        number: u64,
        stop: &StopSignal,
    ) -> Result<Appeal> {
        let database = Database::open_if_begun(&self.database_path(round))?;
        let database = database.with_context(|| format!("{:?} has not been played", round.name))?;
        let plan = database.plan();
        let index = |name| {
            plan.index_of(name).with_context(|| format!("{name:?} did not play {:?}", round.name))
        };
        let mut pair = [index(players[0])?, index(players[1])?];
        pair.sort_unstable();
        let games = plan.settings.games;
        ensure!((1..=games).contains(&number), "two players have games 1 to {games}, not {number}");

        let [first, second] = pair.map(|index| file_name(&plan.players[index].label));
        let folder = self.folder.join("appeals").join(file_name(&round.name));
        let folder = folder.join(format!("{first}-{second}-game{number}"));
        renew_folder(&folder)?;
        let mut settings = round.tournament(self)?;
        settings.run.logs = Some(folder.clone());
        let locate = |player: &mut PlayerSpec, stored: &StoredPlayer| {
            let reference = settings.players.iter().find(|it| it.label == player.label);
            let base_folder = reference.and_then(|it| it.base_folder.clone());
            player.base_folder = base_folder.or(Some(self.folder.clone()));
            let team_folder =
                stored.folder.as_ref().filter(|it| it.starts_with(code_folder(round)));
            if let (Some(folder), PlayerKind::Command(run)) = (team_folder, &player.kind) {
                let (folder, is_course_player) =
                    (self.folder.join(folder), stored.skips_random_opening);
                player.built = Some(BuiltBot { folder, run: run.clone(), is_course_player });
            }
        };
        let pairing = Pairing { pair, number: number - 1 };
        let game = repeat_game(&database, pairing, &settings.run, locate, stop)?;
        for (name, record) in [("stored.json", &game.stored), ("repeated.json", &game.repeated)] {
            write_output(&folder.join(name), &(serde_json::to_string(record)? + "\n"))?;
        }
        Ok(Appeal { game, folder })
    }
}
