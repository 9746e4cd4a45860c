use std::time::Duration;

use lionshare_core::{Actor, BySeat, Forfeit, Game, Record, RecordError, Seat, Seed, Turn, View};

/// How the reason for a loss on time begins.
pub const OUT_OF_TIME: &str = "ran out of time";
/// How the reason for a loss by a malformed or illegal answer begins.
pub const ILLEGAL_MOVE: &str = "made the illegal move";

/// Keeps one game: whom it awaits, the clocks, chance's draws and any forfeit.
///
/// It never blocks. Whoever drives it asks the awaited seat, charges the time, and submits the move.
#[derive(Clone, Debug)]
pub struct Referee<G> {
    game: G,
    seed: Seed,
    clocks: BySeat<Duration>,
    used: BySeat<Duration>,
    forfeit: Option<Forfeit>,
}

impl<G: Game> Referee<G> {
    /// Starts a game without clocks. `seed` decides the draws, so keep it from the players.
    pub fn new(rules: G::Rules, seed: Seed) -> Self {
        let (used, forfeit) = Default::default();
        Referee { game: G::new(rules), seed, clocks: BySeat([Duration::MAX; 2]), used, forfeit }
    }

    /// Goes on from the end of a record, with the draws that an unbroken game would have had.
    ///
    /// # Errors
    /// If the record doesn't replay.
    pub fn resume(record: &Record, seed: Seed) -> Result<Self, RecordError> {
        let mut referee = Referee {
            game: record.replay()?,
            seed,
            clocks: BySeat([Duration::MAX; 2]),
            used: record.time_ms.unwrap_or_default().map(Duration::from_millis),
            forfeit: record.forfeit.clone(),
        };
        referee.draw_if_due();
        Ok(referee)
    }

    /// Gives each seat a clock for the whole game.
    #[must_use]
    pub fn with_clocks(self, clocks: BySeat<Duration>) -> Self {
        Referee { clocks, ..self }
    }

    /// What the game is waiting for. It is never chance, whose moves the referee makes at once.
    pub fn turn(&self) -> Turn {
        if self.forfeit.is_some() { Turn::Over } else { self.game.turn() }
    }

    /// The first seat that may move, or `None` when the game is over.
    pub fn awaited(&self) -> Option<Seat> {
        let turn = self.turn();
        Seat::BOTH.into_iter().find(|&seat| turn.awaits(seat))
    }

    /// All that `seat` may know.
    pub fn view(&self, seat: Seat) -> View<'_, G> {
        self.game.view(seat)
    }

    /// The seed of a seat's own randomness: below 2³¹, and never the same as the opponent's.
    pub fn player_seed(&self, seat: Seat) -> Seed {
        let bits = self.seed.child("player", u8::from(seat).into()).0;
        Seed((bits % (1 << 30)) << 1 | u64::from(u8::from(seat)))
    }

    /// What remains on a seat's clock.
    pub fn time_left(&self, seat: Seat) -> Duration {
        self.clocks[seat].saturating_sub(self.used[seat])
    }

    /// Takes thinking time from a seat's clock. If that is more than it had, the seat forfeits.
    pub fn charge(&mut self, seat: Seat, thought: Duration) {
        self.used[seat] += thought;
        if self.used[seat] > self.clocks[seat] {
            self.forfeit(seat, self.timeout_reason(seat));
        }
    }

    pub(crate) fn timeout_reason(&self, seat: Seat) -> String {
        format!("{OUT_OF_TIME} ({} s)", self.clocks[seat].as_secs_f64())
    }

    /// Makes a seat's move. After a forfeit, no move changes the game.
    ///
    /// # Errors
    /// If the move is illegal. Nothing changes: a person may try again, and a bot is forfeited.
    pub fn submit(&mut self, seat: Seat, played: G::Move) -> Result<(), G::MoveError> {
        if self.forfeit.is_none() {
            self.game.play(seat.into(), played)?;
            self.draw_if_due();
        }
        Ok(())
    }

    /// As [`Referee::submit`], for a move as text.
    ///
    /// # Errors
    /// If the text is malformed or the move illegal.
    pub fn submit_text(&mut self, seat: Seat, text: &str) -> Result<(), G::MoveError> {
        self.submit(seat, self.game.parse_move(text)?)
    }

    /// Ends the game with a loss for `seat`, unless it is already over.
    pub fn forfeit(&mut self, seat: Seat, reason: String) {
        if self.turn() != Turn::Over {
            self.forfeit = Some(Forfeit { seat, reason });
        }
    }

    /// The game so far, without any sealed offer. It shows the seed only once the game is over.
    pub fn record(&self) -> Record {
        let mut record = Record::of(&self.game);
        record.forfeit = self.forfeit.clone();
        record.seed = (self.turn() == Turn::Over).then_some(self.seed);
        let is_timed = self.used != BySeat::default();
        record.time_ms =
            is_timed.then(|| self.used.map(|used| (used.as_micros() as u64 + 500) / 1000));
        record
    }

    fn draw_if_due(&mut self) {
        if self.forfeit.is_none() {
            draw_if_due(&mut self.game, self.seed);
        }
    }
}

/// Makes any move that chance owes. It follows from the seed and the number of moves alone.
pub fn draw_if_due<G: Game>(game: &mut G, seed: Seed) {
    while game.turn() == Turn::Chance {
        let mut dice = seed.child("draw", game.history().len() as u64).rng();
        let drawn = game.random_move(Actor::Chance, &mut dice).expect("chance has a move");
        game.play(Actor::Chance, drawn).expect("a random move is legal");
    }
}

/// The reason for a loss by a bot's answer `text`.
pub fn illegal_move_reason(text: &str, error: impl std::fmt::Display) -> String {
    format!("{ILLEGAL_MOVE} \"{:.100}\": {error}", text.escape_debug().to_string())
}
