//! Playing many games at once.

use std::sync::Mutex;

use anyhow::Result;
use lionshare_core::for_each_parallel;
use lionshare_system::StopSignal;

use crate::FinishedGame;

/// Plays up to `jobs` of the games at once, until `stop` is raised. `collect` gets each game as it
/// ends, one at a time. `play` gives `None` for a game that was stopped.
///
/// # Errors
/// An error of `play` or `collect`, which raises `stop`.
pub fn play_in_parallel<T: Copy>(
    jobs: usize,
    stop: &StopSignal,
    games: impl Iterator<Item = T> + Send,
    play: impl Fn(T) -> Result<Option<FinishedGame>> + Sync,
    collect: impl FnMut(T, FinishedGame) -> Result<()> + Send,
) -> Result<()> {
    let collect = Mutex::new(collect);
    let play_and_collect = |game| match play(game)? {
        Some(finished) => collect.lock().expect("no job panics")(game, finished),
        None => Ok(()),
    };
    let games = games.take_while(|_| !stop.is_raised());
    for_each_parallel(&mut vec![(); jobs], games, |(), game| {
        play_and_collect(game).inspect_err(|_| stop.raise())
    })
}
