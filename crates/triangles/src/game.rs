use std::borrow::Cow;
use std::hint::black_box;
use std::sync::Arc;

use lionshare_core::{Actor, BySeat, Game, Rng, Score, Seat, Step, Turn, View};

use crate::board::{Board, obstacle};
use crate::position::{Capture, Position};
use crate::{Line, MoveError, Rules, picture};

/// A game of triangles. Play it through [`Game`]. Its copies share the board's geometry.
///
/// ```
/// use lionshare_core::{Game, Score, Seat};
/// use lionshare_triangles::{Line, Rules, Triangles};
///
/// let mut game = Triangles::new(Rules::new([[0, 0], [4, 0], [0, 4], [4, 4]].map(Into::into).to_vec())?);
/// game.play_text(Seat::First.into(), "0-1")?;
/// game.play_text(Seat::Second.into(), "0-2")?;
/// // Seat 1 has left a triangle one side short.
/// assert_eq!(Vec::from_iter(game.open_captures()), [(Line::new(1, 2), Score::whole(1))]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Triangles {
    pub(crate) board: Arc<Board>,
    pub(crate) position: Position,
    pub(crate) mover: Seat,
    score: BySeat<Score>,
    history: Vec<Step<Line>>,
    captures: Vec<Capture>,
}

impl Triangles {
    /// The triangles captured so far, in order.
    pub fn captures(&self) -> &[Capture] {
        &self.captures
    }

    /// The legal lines in batches: for each point, the set of those that it can still be joined
    /// to, with point 0 in the lowest bit.
    #[inline]
    pub fn legal_ends(&self) -> &[u64] {
        &self.position.free[..self.rules().points().len()]
    }

    /// The legal lines that would capture, in no order, and what each would score.
    #[inline]
    pub fn open_captures(&self) -> impl Iterator<Item = (Line, Score)> {
        self.position.open.iter().map(|&(line, gain)| (line, Score::from_halves(gain)))
    }

    /// Reads what drawing a legal line will. Done for many games in a row, it overlaps their waits
    /// for memory.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch(&self, line: Line) {
        for row in line.ends().map(|end| self.board.row(end)) {
            black_box(row[0] ^ row[row.len() / 3] ^ row[row.len() * 2 / 3] ^ row[row.len() - 1]);
        }
        let (step, capture) = (self.history.last(), self.captures.last());
        black_box((step.copied(), capture.copied(), self.position.open.first().copied()));
    }

    /// Why `line` can't be drawn now by anyone, or `None` if it can.
    pub fn refusal(&self, line: Line) -> Option<MoveError> {
        if self.position.allows(line) {
            return None;
        }
        obstacle(self.rules(), line).or_else(|| {
            let mut drawn = self.history.iter().map(|step| step.played);
            let crossed = drawn.find(|&drawn| drawn != line && self.board.forbids(drawn, line));
            Some(crossed.map_or(MoveError::Repeated, MoveError::Crosses))
        })
    }
}

impl Game for Triangles {
    const NAME: &'static str = "triangles";

    type Rules = Rules;
    type Move = Line;
    type MoveError = MoveError;

    fn new(rules: Rules) -> Triangles {
        let (board, joinable) = Board::new(rules);
        // Euler's formula bounds the numbers of lines and of triangles.
        Triangles {
            history: Vec::with_capacity(3 * board.rules.points().len()),
            captures: Vec::with_capacity(2 * board.rules.points().len()),
            board: Arc::new(board),
            position: Position::empty(joinable),
            mover: Seat::First,
            score: BySeat::default(),
        }
    }

    fn rules(&self) -> &Rules {
        &self.board.rules
    }

    fn turn(&self) -> Turn {
        if self.position.count == 0 { Turn::Over } else { Turn::Seat(self.mover) }
    }

    fn score(&self) -> BySeat<Score> {
        self.score
    }

    fn history(&self) -> &[Step<Line>] {
        &self.history
    }

    fn view(&self, seat: Seat) -> View<'_, Triangles> {
        View::new(Cow::Borrowed(self), seat)
    }

    fn parse_move(&self, text: &str) -> Result<Line, MoveError> {
        text.parse()
    }

    fn play(&mut self, actor: Actor, line: Line) -> Result<(), MoveError> {
        if !self.turn().awaits(actor) {
            return Err(MoveError::OutOfTurn);
        }
        self.refusal(line).map_or(Ok(()), Err)?;
        let (seat, captured_before) = (self.mover, self.captures.len());
        for corners in self.position.captures(&self.board, line) {
            let worth = Score::from_halves(self.board.worth(corners));
            self.score[seat] += worth;
            self.captures.push(Capture { seat, corners, worth });
        }
        self.position.draw(&self.board, line);
        self.history.push(Step { actor, played: line });
        if !self.rules().extra_move() || self.captures.len() == captured_before {
            self.mover = seat.other();
        }
        Ok(())
    }

    fn legal_moves(&self, actor: Actor) -> Vec<Line> {
        self.position.legal().take(self.count_legal(actor)).collect()
    }

    fn count_legal(&self, actor: Actor) -> usize {
        if actor == self.mover.into() { self.position.count } else { 0 }
    }

    fn random_move(&self, actor: Actor, rng: &mut Rng) -> Option<Line> {
        let index = rng.below(self.count_legal(actor));
        self.position.nth_legal(index).filter(|_| actor == self.mover.into())
    }

    fn picture(&self) -> String {
        picture::draw(self.rules().points(), &self.history, &self.captures, self.score)
    }
}
