//! The built-in players' thinking, within the server's limits.

use std::sync::Arc;
use std::time::Duration;

use lionshare_arena::{Deadline, Hosted, Stop, cores};
use lionshare_core::{Clock, Level, Outlook, Seat};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::boards::Board;
use crate::error::ApiError;
use crate::off_thread;
use crate::saved::Occupant;
use crate::table::Table;

/// One search runs for each core, and the rest wait their turn.
#[derive(Debug)]
pub struct Searches {
    long: Arc<Semaphore>,
    /// The levels that answer at once have a queue of their own.
    short: Arc<Semaphore>,
}

struct StopOnDrop(Arc<Stop>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Searches {
    pub fn new() -> Searches {
        Searches { long: Semaphore::new(cores()).into(), short: Semaphore::new(cores()).into() }
    }

    /// Does a search, which is stopped if the request that waits for it goes away.
    pub async fn run<T: Send + 'static>(
        &self,
        level: Level,
        search: impl FnOnce(&Stop) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let queue = if level == Level::Engine { &self.long } else { &self.short };
        let turn = queue.clone().acquire_owned().await.map_err(ApiError::damaged)?;
        let guard = StopOnDrop(Arc::new(Stop::new()));
        let stop = guard.0.clone();
        off_thread(move || search(&stop).inspect(|_| drop(turn))).await
    }
}

impl<G: Hosted + Board> Table<G> {
    pub fn think(&self, seat: Seat, level: Level, stop: &Stop) -> Result<(Seat, String), ApiError> {
        // A player lives for one move, so each move needs a seed of its own.
        let view = self.referee.view(seat);
        let seed = self.referee.player_seed(seat).child("step", view.history().len() as u64);
        let chosen = G::player(level, seed, 1).choose(&view, &Deadline::start(G::PATIENCE, stop));
        Ok((
            seat,
            chosen.ok_or(ApiError::Stale("it is not that seat's turn".to_owned()))?.to_string(),
        ))
    }

    /// The moves of a settled game, for `seat` and any built-in opponent, until someone else is to move.
    pub fn finishing_moves(
        mut self,
        seat: Seat,
        stop: &Stop,
    ) -> Result<Vec<(Seat, String)>, ApiError> {
        if !self.referee.view(seat).is_settled() {
            return Err(ApiError::Forbidden("some dough is still contested"));
        }
        let mut moves = Vec::new();
        while let Some(mover) = self.referee.awaited().filter(|_| !stop.is_raised()) {
            let level = match self.saved.backstage.players[mover] {
                Occupant::Computer(level) => level.min(Level::Hard),
                ref same if *same == self.saved.backstage.players[seat] => Level::Hard,
                _ => break,
            };
            let (_, text) = self.think(mover, level, stop)?;
            self.referee.submit_text(mover, &text).map_err(ApiError::damaged)?;
            moves.push((mover, text));
        }
        Ok(moves)
    }

    /// The engine's opinion for `seat`, or else for whoever is to move, with margins for seat 0.
    pub fn analysis(&self, seat: Option<Seat>, count: usize, time: Duration, stop: &Stop) -> Value {
        let seat = seat.or(self.referee.awaited()).unwrap_or(Seat::First);
        let clock: &dyn Clock = &Deadline::start(time, stop);
        let analysis = G::analyse(&self.referee.view(seat), count, clock);
        let describe = |Outlook { margin, is_exact }| json!({ "margin": if seat == Seat::First { margin } else { 0.0 - margin }, "exact": is_exact });
        let moves = analysis.moves.iter().map(|&(played, outlook)| json!({ "move": played.to_string(), "outlook": describe(outlook) }));
        json!({ "seat": seat, "outlook": describe(analysis.outlook), "moves": Vec::from_iter(moves) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_abandoned_search_is_stopped() {
        let (searches, (stopped, was_stopped)) = (Searches::new(), std::sync::mpsc::channel());
        let endless = searches.run(Level::Engine, move |stop| {
            while !stop.is_raised() {
                std::thread::yield_now();
            }
            stopped.send(()).map_err(ApiError::damaged)
        });
        assert!(tokio::time::timeout(Duration::from_millis(20), endless).await.is_err());
        was_stopped.recv_timeout(Duration::from_secs(30)).unwrap();
    }
}
