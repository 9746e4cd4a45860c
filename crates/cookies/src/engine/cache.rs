//! What the search has worked out, kept from line to line and from move to move.
//!
//! A cut's gain, and the good cuts near it, depend almost wholly on the dough around it. So that
//! window is their key, and they are worked out again only after a cut lands in it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use lionshare_core::Seat;
use lionshare_solving::hash;

use super::board::Candidate;
use crate::layout::{Layout, Placement};
use crate::{Cut, Grid};

/// A cut's window reaches this far beyond its bounding box. A wider one has fewer hits, and a
/// narrower one has more gains that are wrong.
const MARGIN: usize = 6;
/// Each shard has its own lock, so that threads seldom wait.
const SHARDS: usize = 16;
/// The entries that a shard holds before it is emptied. The whole cache takes about 20 MB.
const GAINS_PER_SHARD: usize = 28_000;
const SHORTLISTS_PER_SHARD: usize = 3500;

/// All threads of one game share it.
#[derive(Debug, Default)]
pub struct Cache {
    gains: Shards<i32>,
    shortlists: Shards<Arc<[Candidate]>>,
}

/// A hash of a cut, and of the dough around it.
#[derive(Clone, Copy)]
pub struct Window(u64);

impl Window {
    pub fn around(placement: Placement, layout: &Layout, dough: &Grid) -> Window {
        let Cut { shape, corner } = layout.cut(placement);
        let (row, column) = (usize::from(corner.row), usize::from(corner.column));
        let rows = &dough.0[row.saturating_sub(MARGIN)..row + shape.height() + MARGIN];
        let left = column.saturating_sub(MARGIN);
        let columns = !(u64::MAX << (column + shape.width() + MARGIN - left)) << left;
        let cut = [placement.rotation.into(), placement.corner.into()];
        Window(hash(rows.iter().map(|row| row & columns).chain(cut)) as u64)
    }

    pub fn whole(dough: &Grid) -> Window {
        Window(hash(dough.rows().iter().copied()) as u64)
    }
}

impl Cache {
    pub fn gain(&self, Window(key): Window, find: impl FnOnce() -> i32) -> i32 {
        self.gains.get(key, GAINS_PER_SHARD, find)
    }

    pub fn shortlist(
        &self,
        Window(window): Window,
        seat: Seat,
        count: usize,
        find: impl FnOnce() -> Vec<Candidate>,
    ) -> Arc<[Candidate]> {
        let key = hash([window, seat as u64, count as u64]) as u64;
        self.shortlists.get(key, SHORTLISTS_PER_SHARD, || find().into())
    }
}

#[derive(Debug, Default)]
struct Shards<V>([Mutex<HashMap<u64, V>>; SHARDS]);

impl<V: Clone> Shards<V> {
    fn get(&self, key: u64, capacity: usize, find: impl FnOnce() -> V) -> V {
        let shard = || self.0[(key % SHARDS as u64) as usize].lock().expect("no thread panics");
        let known = shard().get(&key).cloned();
        known.unwrap_or_else(|| {
            let (found, mut shard) = (find(), shard());
            if shard.len() >= capacity {
                shard.clear();
            }
            shard.insert(key, found.clone());
            found
        })
    }
}
