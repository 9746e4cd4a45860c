use std::borrow::Cow;
use std::sync::Arc;

use lionshare_core::{Actor, BySeat, Game, Rng, Score, Seat, Step, Turn, View};

use crate::board::{Board, obstacle};
use crate::position::Position;
use crate::{Line, MoveError, Rules, picture};

/// A game of triangles. Play it through [`Game`]. Its copies share the board's geometry.
#[derive(Clone, Debug)]
pub struct Triangles {
    pub(crate) board: Arc<Board>,
    pub(crate) position: Position,
    pub(crate) mover: Seat,
    score: BySeat<Score>,
    history: Vec<Step<Line>>,
    captures: Vec<Capture>,
}

/// A captured triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capture {
    /// Who captured it.
    pub seat: Seat,
    /// Its points' indexes. The first two are the ends of the line that completed it.
    pub corners: [usize; 3],
    /// What it scored.
    pub worth: Score,
}

impl Triangles {
    /// The triangles captured so far, in order.
    pub fn captures(&self) -> &[Capture] {
        &self.captures
    }

    /// Why `line` can't be drawn now by anyone, or `None` if it can.
    pub fn refusal(&self, line: Line) -> Option<MoveError> {
        self.legal_number(line).err()
    }

    fn legal_number(&self, line: Line) -> Result<usize, MoveError> {
        let Some(number) = self.board.number(line) else {
            return Err(
                obstacle(self.rules(), line).expect("the board lists every line without one")
            );
        };
        if self.position.legal.contains(number) {
            return Ok(number);
        }
        let forbids = |drawn: &Line| {
            self.board.number(*drawn).is_some_and(|n| self.board.forbids[number].contains(n))
        };
        let culprit = self.history.iter().map(|step| step.played).find(forbids);
        Err(culprit.filter(|&drawn| drawn != line).map_or(MoveError::Repeated, MoveError::Crosses))
    }

    /// The numbers of the lines that `actor` may draw now.
    pub(crate) fn legal_numbers(&self, actor: Actor) -> impl Iterator<Item = usize> {
        self.position.legal.iter().take(self.count_legal(actor))
    }
}

impl Game for Triangles {
    const NAME: &'static str = "triangles";

    type Rules = Rules;
    type Move = Line;
    type MoveError = MoveError;

    fn new(rules: Rules) -> Triangles {
        let board = Arc::new(Board::new(rules));
        let (score, history, captures) = Default::default();
        Triangles {
            position: Position::empty(&board),
            board,
            mover: Seat::First,
            score,
            history,
            captures,
        }
    }

    fn rules(&self) -> &Rules {
        &self.board.rules
    }

    fn turn(&self) -> Turn {
        if self.position.legal.is_empty() { Turn::Over } else { Turn::Seat(self.mover) }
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
        let (number, seat, captured_before) =
            (self.legal_number(line)?, self.mover, self.captures.len());
        for corners in self.position.captures(&self.board, number) {
            let worth = Score::from_halves(self.board.worth(corners));
            self.score[seat] += worth;
            self.captures.push(Capture { seat, corners, worth });
        }
        self.position.draw(&self.board, number);
        self.history.push(Step { actor, played: line });
        if !self.rules().extra_move() || self.captures.len() == captured_before {
            self.mover = seat.other();
        }
        Ok(())
    }

    fn legal_moves(&self, actor: Actor) -> Vec<Line> {
        self.legal_numbers(actor).map(|number| self.board.lines[number]).collect()
    }

    fn count_legal(&self, actor: Actor) -> usize {
        if actor == self.mover.into() { self.position.legal.len() } else { 0 }
    }

    fn random_move(&self, actor: Actor, rng: &mut Rng) -> Option<Line> {
        let index = rng.below(self.count_legal(actor));
        self.legal_numbers(actor).nth(index).map(|number| self.board.lines[number])
    }

    fn picture(&self) -> String {
        picture::draw(self)
    }
}
