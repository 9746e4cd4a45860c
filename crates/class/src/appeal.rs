//! Playing a disputed game again.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lionshare_arena::tournament::{Database, Pairing, RepeatedGame, StoredPlayer, repeat_game};
use lionshare_arena::{PlayerKind, PlayerSpec};
use lionshare_bots::BuiltBot;
use lionshare_system::StopSignal;
use lionshare_system::outputs::{renew_folder, write_output};

use crate::Class;
use crate::names::file_name;
use crate::record::ClassRecord;

#[derive(Debug)]
pub struct Appeal {
    pub game: RepeatedGame,
    /// It has both records, and each bot's transcript and log.
    pub folder: PathBuf,
}

impl Class {
    /// Plays a game again from the stored code and seed. No result changes. `number` is from 1.
    pub fn appeal(
        &self,
        round: Option<&str>,
        players: [&str; 2],
        number: u64,
        stop: &StopSignal,
    ) -> Result<Appeal> {
        let record = ClassRecord::open(self)?;
        let round = &record.rounds[record.played_round(self, round)?];
        let database = Database::open(&round.database_path(self))?;
        let plan = database.plan();
        let index = |name| {
            let label = record.label_in(round, name, &plan.settings.references)?;
            plan.index_of(&label).with_context(|| format!("{name:?} did not play {:?}", round.name))
        };
        let mut pair = [index(players[0])?, index(players[1])?];
        pair.sort_unstable();
        let games = plan.settings.games;
        ensure!((1..=games).contains(&number), "two players have games 1 to {games}, not {number}");

        let [first, second] = pair.map(|index| file_name(&plan.players[index].label));
        let folder = self.folder.join("appeals").join(file_name(&round.name));
        let folder = folder.join(format!("{first}-{second}-game{number}"));
        renew_folder(&folder)?;
        let mut settings = self.round(Some(&round.name))?.tournament(self, round)?;
        self.use_kept_references(round, &mut settings, Some(plan));
        settings.run.logs = Some(folder.clone());
        let locate = |player: &mut PlayerSpec, stored: &StoredPlayer| {
            let reference = settings.players.iter().find(|it| it.label == player.label);
            let base_folder = reference.and_then(|it| it.base_folder.clone());
            player.base_folder = base_folder.or(Some(self.folder.clone()));
            match (&player.kind, &stored.folder, reference) {
                (PlayerKind::Command(run), Some(folder), _)
                    if round.version_of(stored).is_some() =>
                {
                    player.built = Some(BuiltBot {
                        folder: self.folder.join(folder),
                        run: run.clone(),
                        is_course_player: stored.skips_random_opening,
                        is_own_work: settings.run.limits.is_own_work,
                    });
                }
                (PlayerKind::Submission(_), _, Some(reference)) => {
                    player.kind = reference.kind.clone()
                }
                _ => {}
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
