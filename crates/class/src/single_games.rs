//! One game between two teams' stored code, for an appeal or for a show. No result changes.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lionshare_arena::tournament::{Database, Pairing, Plan, StoredPair, StoredPlayer};
use lionshare_arena::{PlayerKind, PlayerSpec};
use lionshare_bots::BuiltBot;
use lionshare_core::{BySeat, Record, Seed};
use lionshare_system::outputs::{renew_folder, write_output};
use lionshare_system::text::counted;
use lionshare_system::{StopSignal, random_seed};

use crate::Class;
use crate::names::file_name;
use crate::record::{ClassRecord, RoundRecord};

/// A game as it is stored, and as it went when it was played again.
#[derive(Debug)]
pub struct Appeal {
    pub stored: Record,
    pub repeated: Record,
    /// It has both records, and each bot's transcript and log.
    pub folder: PathBuf,
}

/// A new game, whose players are ready.
#[derive(Debug)]
pub struct Show {
    pair: StoredPair,
    public_names: BySeat<String>,
    /// It picks one of any given openings.
    number: u64,
}

impl Show {
    pub fn clocks(&self) -> BySeat<Duration> {
        BySeat(self.pair.players.each_ref().map(|player| player.clock))
    }

    /// Gives `on_move` the game as anyone may see it, before each move and at the end.
    pub fn play(&self, stop: &StopSignal, mut on_move: impl FnMut(Record)) -> Result<Record> {
        let public = |mut record: Record| {
            record.players = Some(self.public_names.clone());
            record.without_logs(|_| true)
        };
        let record =
            public(self.pair.play(self.number, stop, &mut |record| on_move(public(record())))?);
        on_move(record.clone());
        Ok(record)
    }
}

impl Class {
    /// Plays a game again from the stored seed. `number` is from 1.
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
        let mut pair = indexes(&record, round, plan, players)?;
        let team = || record.private_name(round, &plan.players[pair[0]]);
        ensure!(pair[0] != pair[1], "both names mean {:?}; name its opponent too", team());
        pair.sort_unstable();
        let games = plan.settings.games;
        ensure!(
            (1..=games).contains(&number),
            "there is no game {number}: in {:?}, each pair of players played {}",
            round.name,
            counted(games, "game")
        );
        let stored = database.game(Pairing { pair, number: number - 1 })?;
        let stored = stored
            .context("that game has not been played, or one of its players is out of the round")?;

        let [first, second] = pair.map(|index| file_name(&plan.players[index].label));
        let folder = self.folder.join("appeals").join(file_name(&round.name));
        let folder = folder.join(format!("{first}-{second}-game{number}"));
        renew_folder(&folder)?;
        let pair = self.stored_pair(
            round,
            plan,
            pair,
            plan.settings.setup.seed,
            Some(folder.clone()),
            stop,
        )?;
        let repeated = pair.play(number - 1, stop, &mut |_| ())?;
        for (name, record) in [("stored.json", &stored), ("repeated.json", &repeated)] {
            write_output(&folder.join(name), &(serde_json::to_string(record)? + "\n"))?;
        }
        Ok(Appeal { stored, repeated, folder })
    }

    /// Readies a game with a new seed, in which the first of `players` has seat 0.
    pub fn show(&self, round: Option<&str>, players: [&str; 2], stop: &StopSignal) -> Result<Show> {
        let record = ClassRecord::open(self)?;
        let round = &record.rounds[record.played_round(self, round)?];
        let plan = Database::open(&round.database_path(self))?.plan().clone();
        let (pair, seed) = (indexes(&record, round, &plan, players)?, random_seed());
        for (index, name) in pair.into_iter().zip(players) {
            ensure!(!plan.players[index].is_withdrawn, "{name:?} is out of {:?}", round.name);
        }
        Ok(Show {
            public_names: BySeat(pair.map(|index| record.public_name(round, &plan.players[index]))),
            pair: self.stored_pair(round, &plan, pair, seed, None, stop)?,
            number: seed.0 & !1,
        })
    }

    fn stored_pair(
        &self,
        round: &RoundRecord,
        plan: &Plan,
        pair: [usize; 2],
        seed: Seed,
        logs: Option<PathBuf>,
        stop: &StopSignal,
    ) -> Result<StoredPair> {
        let mut settings = self.round(Some(&round.name))?.tournament(self, round)?;
        self.use_kept_references(round, &mut settings, Some(plan));
        settings.run.logs = logs;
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
                        lone_file: None,
                    });
                }
                (PlayerKind::Submission(_), _, Some(reference)) => {
                    player.kind = reference.kind.clone()
                }
                _ => {}
            }
        };
        StoredPair::new(plan, pair, seed, &settings.run, locate, stop)
    }
}

/// Where two teams or references are among a round's players.
fn indexes(
    record: &ClassRecord,
    round: &RoundRecord,
    plan: &Plan,
    names: [&str; 2],
) -> Result<[usize; 2]> {
    let [first, second] = names.map(|name| {
        let label = record.label_in(round, name, &plan.settings.references)?;
        plan.index_of(&label).with_context(|| {
            let reason =
                round.entries.iter().rfind(|it| it.label == label).and_then(|it| it.why_left_out());
            let reason = reason.map(|reason| format!(", since it {reason}"));
            format!("{name:?} did not play {:?}{}", round.name, reason.unwrap_or_default())
        })
    });
    Ok([first?, second?])
}
