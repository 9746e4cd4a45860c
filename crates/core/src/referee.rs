use std::time::Duration;

use crate::{
    Actor, BySeat, Forfeit, ForfeitKind, Game, Printout, Record, RecordError, Seat, Seed, Turn,
    View,
};

/// A record keeps no more of what one seat printed, so that it stays within a record's limit.
const MAX_PRINTED_BYTES: usize = 64 * 1024;

/// Keeps one game: whose move it awaits, the clocks, chance's moves and any forfeit.
///
/// It never blocks, and reads no clock. Its caller asks the awaited seat for a move, charges the
/// time that this took, and submits the move.
#[derive(Clone, Debug)]
pub struct Referee<G> {
    game: G,
    seed: Option<Seed>,
    clocks: BySeat<Duration>,
    time_used: BySeat<Duration>,
    forfeit: Option<Forfeit>,
    printouts: Vec<Printout>,
}

impl<G: Game> Referee<G> {
    /// Starts a game without clocks. `seed` decides chance's moves, so keep it from the players.
    pub fn new(rules: G::Rules, seed: Seed) -> Self {
        Referee::from_position(G::new(rules), Some(seed))
    }

    /// Goes on from a position. Without a seed, the caller submits chance's moves too.
    pub fn from_position(game: G, seed: Option<Seed>) -> Self {
        let mut referee = Referee {
            game,
            seed,
            clocks: BySeat([Duration::MAX; 2]),
            time_used: BySeat::default(),
            forfeit: None,
            printouts: Vec::new(),
        };
        referee.play_chance();
        referee
    }

    /// Goes on from the end of a record, with its forfeit and the time that it has used. Chance
    /// moves as it would have in an unbroken game.
    ///
    /// # Errors
    /// If the record doesn't replay.
    pub fn resume(record: &Record, seed: Seed) -> Result<Self, RecordError> {
        let mut referee = Referee {
            seed: Some(seed),
            time_used: record.time_ms.unwrap_or_default().map(Duration::from_millis),
            forfeit: record.forfeit.clone(),
            printouts: record.printouts.clone(),
            ..Referee::from_position(record.replay()?, None)
        };
        referee.play_chance();
        Ok(referee)
    }

    /// Gives a seat a clock for the whole game. The time that it has already used stays used.
    pub fn set_clock(&mut self, seat: Seat, clock: Duration) {
        self.clocks[seat] = clock;
    }

    /// The game itself, with any sealed offer. A player is given [`Referee::view`] instead.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// All that `seat` may know.
    pub fn view(&self, seat: Seat) -> View<'_, G> {
        self.game.view(seat)
    }

    /// What the game is waiting for. With a seed that is never chance, which moves at once.
    pub fn turn(&self) -> Turn {
        if self.forfeit.is_some() { Turn::Over } else { self.game.turn() }
    }

    /// The first seat that may move, if any may.
    pub fn awaited(&self) -> Option<Seat> {
        let turn = self.turn();
        Seat::BOTH.into_iter().find(|&seat| turn.awaits(seat))
    }

    /// The seed of chance's moves.
    pub fn seed(&self) -> Option<Seed> {
        self.seed
    }

    /// The seed of a seat's own randomness: below 2³¹, and never the same as the opponent's.
    pub fn player_seed(&self, seat: Seat) -> Seed {
        let number = u64::from(u8::from(seat));
        let bits = self.seed.unwrap_or(Seed(0)).child("player", number).0;
        Seed((bits % (1 << 30)) << 1 | number)
    }

    /// What remains on a seat's clock.
    pub fn time_left(&self, seat: Seat) -> Duration {
        self.clocks[seat].saturating_sub(self.time_used[seat])
    }

    /// Takes thinking time from a seat's clock. If that is more than it had, the seat forfeits.
    pub fn charge(&mut self, seat: Seat, time: Duration) {
        self.time_used[seat] += time;
        if self.time_used[seat] > self.clocks[seat] {
            self.forfeit(seat, ForfeitKind::OutOfTime, self.out_of_time_reason(seat));
        }
    }

    /// The words for a seat's loss on time.
    pub fn out_of_time_reason(&self, seat: Seat) -> String {
        format!("ran out of time ({} s)", self.clocks[seat].as_secs_f64())
    }

    /// Makes a move. After a forfeit, no move changes the game.
    ///
    /// # Errors
    /// If the move is illegal. Nothing changes: a person may try again, and a bot is forfeited.
    pub fn submit(&mut self, actor: impl Into<Actor>, played: G::Move) -> Result<(), G::MoveError> {
        if self.forfeit.is_none() {
            self.game.play(actor.into(), played)?;
            self.play_chance();
        }
        Ok(())
    }

    /// As [`Referee::submit`], for a move as text.
    ///
    /// # Errors
    /// If the text is malformed or the move illegal.
    pub fn submit_text(&mut self, actor: impl Into<Actor>, text: &str) -> Result<(), G::MoveError> {
        self.submit(actor, self.game.parse_move(text)?)
    }

    /// Notes what a seat printed about the position at `step`, until it has printed too much.
    pub fn add_printout(&mut self, step: usize, seat: Seat, text: &str) {
        if text.is_empty() {
            return;
        }
        let own = self.printouts.iter().filter(|printout| printout.seat == seat);
        let earlier_bytes: usize = own.map(|printout| printout.text.len()).sum();
        if earlier_bytes > MAX_PRINTED_BYTES {
            return;
        }
        let mut text = text.to_owned();
        if earlier_bytes + text.len() > MAX_PRINTED_BYTES {
            text += "\n[No more of this game's output is kept.]";
        }
        self.printouts.push(Printout { step, seat, text });
    }

    /// Ends the game with a loss for `seat`, unless it is already over.
    pub fn forfeit(&mut self, seat: Seat, kind: ForfeitKind, reason: String) {
        if self.turn() != Turn::Over {
            self.forfeit = Some(Forfeit { seat, reason, kind: Some(kind) });
        }
    }

    /// The game so far, without any sealed offer. It shows the seed only once the game is over.
    pub fn record(&self) -> Record {
        let mut record = Record::of(&self.game);
        record.forfeit = self.forfeit.clone();
        record.printouts = self.printouts.clone();
        record.seed = self.seed.filter(|_| self.turn() == Turn::Over);
        if self.time_used != BySeat::default() {
            let nearest_ms = |time: Duration| (time.as_micros() as u64 + 500) / 1000;
            record.time_ms = Some(self.time_used.map(nearest_ms));
        }
        record
    }

    /// Chance's moves follow from the seed and the number of moves alone.
    fn play_chance(&mut self) {
        let Some(seed) = self.seed else { return };
        while self.turn() == Turn::Chance {
            let mut rng = seed.child("draw", self.game.history().len() as u64).rng();
            let drawn = self.game.random_move(Actor::Chance, &mut rng).expect("chance has a move");
            self.game.play(Actor::Chance, drawn).expect("a random move is legal");
        }
    }
}
