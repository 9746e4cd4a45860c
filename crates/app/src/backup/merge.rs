//! Merging a file's games with the stored ones. Nothing is lost, and a second merge changes nothing.

use std::collections::HashMap;
use std::io::{Read, Seek};

use lionshare_games::GameKind;
use serde::Serialize;
use ts_rs::TS;

use super::read::{Entry, for_each_batch};
use crate::error::Result;
use crate::ladder::Outcome;
use crate::stored_game::digest;
use crate::{App, AppError, Change, RatedGame, Role, Storage, StoredGame};

/// What became of a file's games.
#[derive(Debug, Default, Serialize, TS)]
pub struct Imported {
    /// Each one's id, in the file's order.
    pub ids: Vec<String>,
    added: usize,
    /// How many were here, and had been played further in the file or were here only as a copy.
    updated: usize,
}

impl<S: Storage> App<S> {
    /// Merges a backup or a file of records, once all of it has been checked.
    pub fn import(&self, mut file: impl Read + Seek, now_us: i64) -> Result<Imported> {
        for_each_batch(&mut file, now_us, |_| Ok(()))?;
        file.rewind().map_err(AppError::internal)?;
        let mut total = Imported::default();
        for_each_batch(file, now_us, |batch| {
            let Imported { ids, added, updated } = self.merge(&batch)?;
            total.ids.extend(ids);
            total.added += added;
            total.updated += updated;
            Ok(())
        })?;
        Ok(total)
    }

    /// Merges one of the batches of [`for_each_batch`].
    pub fn merge(&self, batch: &[Entry]) -> Result<Imported> {
        // If a move is stored meanwhile, the next pass sees it.
        loop {
            let mut merge = Merge::new(&self.storage)?;
            for entry in batch {
                match entry {
                    Entry::Rated(rated) => merge.add_outcome(rated),
                    Entry::Solution(solution) => merge.change.solutions.push(*solution),
                    Entry::Game(game) => merge.add_game(game)?,
                    Entry::Record(game) => merge.add_record(game)?,
                }
            }
            if self.storage.commit(&merge.change)? {
                return Ok(merge.imported);
            }
        }
    }
}

struct Merge<'a, S> {
    storage: &'a S,
    /// Of the stored ladders' games, by id.
    outcomes: HashMap<String, Outcome>,
    change: Change,
    imported: Imported,
}

impl<'a, S: Storage> Merge<'a, S> {
    fn new(storage: &'a S) -> Result<Self> {
        let mut outcomes = HashMap::new();
        for kind in GameKind::ALL {
            let ladder = storage.rated_games(kind)?.into_iter();
            outcomes.extend(ladder.map(|rated| (rated.id, rated.outcome)));
        }
        Ok(Merge { storage, outcomes, change: Change::default(), imported: Imported::default() })
    }

    fn add_outcome(&mut self, rated: &RatedGame) {
        if !self.outcomes.contains_key(&rated.id) {
            self.change.rated_games.push(rated.clone());
        }
    }

    fn add_record(&mut self, game: &StoredGame) -> Result<()> {
        self.add_game(&StoredGame { id: game.id_as_record(), ..game.clone() })
    }

    fn add_game(&mut self, game: &StoredGame) -> Result<()> {
        let own = self.load(&game.id)?;
        if own.is_none()
            && game.has(&Role::Outside)
            && let Some(id) = self.storage.id_with_digest(&game.digest())?
        {
            self.imported.ids.push(id);
            return Ok(());
        }
        self.imported.ids.push(game.id.clone());
        let Some(own) = own else {
            // A rated game that was finished and then deleted can't be played again.
            let was_decided =
                self.outcomes.get(&game.id).is_some_and(|&outcome| outcome != Outcome::Unfinished);
            return if was_decided && !game.is_over { Ok(()) } else { self.replace_copies(game) };
        };
        // Two devices that merge each other's backups must agree on which version goes on.
        let progress = |game: &StoredGame| (game.is_over, game.record.moves.len(), game.digest());
        if progress(game) <= progress(&own) {
            return self.keep_if_diverged(game, &own);
        }
        let mut further = game.clone();
        further.private.revision = game.private.revision.max(own.private.revision + 1);
        self.change.put(further)?;
        self.imported.updated += 1;
        self.keep_if_diverged(&own, game)
    }

    /// Adds a game, in the place of any copy of it that came as a record or in a link.
    fn replace_copies(&mut self, game: &StoredGame) -> Result<()> {
        let mut copies = Vec::new();
        if !game.has(&Role::Outside) {
            for id in [game.id_as_record(), game.id_as_link()] {
                copies.extend(self.load(&id)?.map(|copy| copy.id));
            }
        }
        if copies.is_empty() {
            return self.put_new(game.clone());
        }
        self.imported.updated += 1;
        self.change.deleted.extend(copies);
        self.change.put(game.clone())
    }

    /// If a game was played on differently in two places, the shorter version stays as an unrated copy.
    fn keep_if_diverged(&mut self, shorter: &StoredGame, further: &StoredGame) -> Result<()> {
        let (own, other) = (&shorter.record, &further.record);
        let is_part = own.rules == other.rules
            && other.moves.starts_with(&own.moves)
            && (own.forfeit.is_none() || own == other);
        if is_part {
            return Ok(());
        }
        let mut copy = shorter.clone();
        copy.id = format!("c{}", digest(&(shorter.digest() + &shorter.id)));
        copy.record.rated = None;
        if self.load(&copy.id)?.is_none() { self.put_new(copy) } else { Ok(()) }
    }

    fn put_new(&mut self, game: StoredGame) -> Result<()> {
        self.imported.added += 1;
        self.change.put(game)
    }

    /// The game with this id, as the merge so far leaves it.
    fn load(&mut self, id: &str) -> Result<Option<StoredGame>> {
        if let Some(merged) = self.change.games.iter().rfind(|game| game.id == id) {
            return Ok(Some(merged.clone()));
        }
        let stored = self.storage.load(id)?;
        self.change.expect(id, stored.as_ref().map(|game| &game.private));
        Ok(stored)
    }
}
