//! Playing many games at once.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::Result;
use lionshare_core::{Record, for_each_parallel};
use lionshare_system::StopSignal;

/// Plays up to `jobs` of the games at once, until `stop` is raised. `collect` gets each record as
/// its game ends, one at a time. `play` gives `None` for a game that was stopped.
///
/// # Errors
/// An error of `play` or `collect`, which raises `stop`.
pub fn play_in_parallel<T: Copy>(
    jobs: usize,
    stop: &StopSignal,
    games: impl Iterator<Item = T> + Send,
    play: impl Fn(T) -> Result<Option<Record>> + Sync,
    collect: impl FnMut(T, Record) -> Result<()> + Send,
) -> Result<()> {
    let collect = Mutex::new(collect);
    let play_and_collect = |game| match play(game)? {
        Some(record) => collect.lock().expect("no job panics")(game, record),
        None => Ok(()),
    };
    let games = games.take_while(|_| !stop.is_raised());
    for_each_parallel(&mut vec![(); jobs], games, |(), game| {
        play_and_collect(game).inspect_err(|_| stop.raise())
    })
}

/// Wraps `collect` so that it sees games 0, 1, 2… in that order, in whatever order they end.
pub fn in_game_order(
    mut collect: impl FnMut(u64, Record) -> Result<()>,
) -> impl FnMut(u64, Record) -> Result<()> {
    let (mut early, mut next) = (BTreeMap::new(), 0);
    move |number, record| {
        early.insert(number, record);
        while let Some(record) = early.remove(&next) {
            collect(next, record)?;
            next += 1;
        }
        Ok(())
    }
}
