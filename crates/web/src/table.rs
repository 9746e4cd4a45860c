//! One game in play, whichever game it is.

use std::time::{Duration, Instant};

use lionshare_arena::{Hosted, Referee, RuleOptions};
use lionshare_core::{BySeat, Clock, Score, Seat, Seed, Turn};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::boards::Board;
use crate::error::ApiError;
use crate::saved::{Occupant, Saved};

/// A move, with the step that it answers, so that sending it twice plays it once.
#[derive(Debug, Deserialize)]
pub struct Submission {
    pub seat: Seat,
    pub step: usize,
    #[serde(rename = "move")]
    pub text: String,
}

/// All that one seat may know of a game.
#[derive(Debug, Serialize)]
pub struct Scene {
    id: String,
    game: &'static str,
    step: usize,
    seat: Seat,
    players: BySeat<Occupant>,
    names: Option<BySeat<String>>,
    awaited: Vec<Seat>,
    score: BySeat<Score>,
    result: Option<Value>,
    board: Value,
}

/// A stored game, with the referee that its record replays to.
pub struct Table<G> {
    referee: Referee<G>,
    saved: Saved,
}

impl<G: Hosted + Board> Table<G> {
    pub fn start(
        players: BySeat<Occupant>,
        options: &RuleOptions,
        seed: Seed,
    ) -> Result<Saved, ApiError> {
        let rules = G::rules_for(options, seed.child("board", 0)).map_err(ApiError::refused)?;
        let mut record = Referee::<G>::new(rules, seed).record();
        record.players = Some(players.map(String::from));
        Ok(Saved { record, players, seed, sealed: BySeat::default() })
    }

    pub fn resume(saved: Saved) -> Result<Self, ApiError> {
        let mut referee = Referee::resume(&saved.record, saved.seed).map_err(ApiError::damaged)?;
        for seat in Seat::BOTH {
            if let Some(offer) = &saved.sealed[seat] {
                referee.submit_text(seat, offer).map_err(ApiError::damaged)?;
            }
        }
        Ok(Table { referee, saved })
    }

    pub fn submit(
        mut self,
        Submission { seat, step, text }: Submission,
    ) -> Result<Saved, ApiError> {
        let current = self.saved.step();
        if step != current {
            return Err(ApiError::Stale(format!("the game is at step {current}, not {step}")));
        } else if !self.referee.turn().awaits(seat) {
            return Err(ApiError::Stale(format!("the game is not waiting for seat {seat}")));
        }
        self.referee.submit_text(seat, &text).map_err(ApiError::refused)?;
        let mut saved = self.save();
        if saved.step() == step {
            saved.sealed[seat] = Some(text);
        } else {
            saved.sealed = BySeat::default();
        }
        Ok(saved)
    }

    pub fn resign(mut self, seat: Seat) -> Result<Saved, ApiError> {
        if self.referee.turn() == Turn::Over {
            return Err(ApiError::Stale("the game is already over".to_owned()));
        }
        self.referee.forfeit(seat, "resigned".to_owned());
        Ok(self.save())
    }

    /// The computer's next move, unless the game is over or waits for a person.
    pub fn think(&self) -> Option<Submission> {
        let awaits_person =
            |seat| self.referee.turn().awaits(seat) && self.saved.players[seat] == Occupant::Human;
        let seat = self.referee.awaited().filter(|_| !Seat::BOTH.into_iter().any(awaits_person))?;
        let Occupant::Computer(level) = self.saved.players[seat] else { return None };
        let step = self.saved.step();
        // A player lives for one move, so each move needs a seed of its own.
        let mut player =
            G::player(level, self.referee.player_seed(seat).child("step", step as u64), 1);
        let chosen = player.choose(&self.referee.view(seat), &Patience(Instant::now()))?;
        Some(Submission { seat, step, text: chosen.to_string() })
    }

    pub fn scene(&self, id: String, seat: Seat) -> Scene {
        let (view, record) = (self.referee.view(seat), &self.saved.record);
        let over = self.referee.turn() == Turn::Over;
        Scene {
            id,
            game: G::NAME,
            step: self.saved.step(),
            seat,
            players: self.saved.players,
            names: record.players.clone(),
            awaited: Seat::BOTH
                .into_iter()
                .filter(|&any| !over && view.turn().awaits(any))
                .collect(),
            score: view.score(),
            result: over.then(|| json!({ "winner": record.winner(), "forfeit": record.forfeit })),
            board: G::describe(&view),
        }
    }

    fn save(self) -> Saved {
        let mut record = self.referee.record();
        record.players = self.saved.record.players;
        Saved { record, ..self.saved }
    }
}

/// The computer's clock for one move: no game is lost on time here, but a person is waiting.
struct Patience(Instant);

impl Clock for Patience {
    /// Enough that a player who budgets for a whole game still uses the time that it is given.
    fn left(&self) -> Duration {
        Duration::from_secs(60).saturating_sub(self.0.elapsed())
    }

    fn stopped(&self) -> bool {
        self.0.elapsed() > Duration::from_millis(800)
    }
}
