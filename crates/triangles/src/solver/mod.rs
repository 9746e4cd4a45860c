//! The exact solver. `docs/triangles.md` explains it.

mod bounds;
mod cache;
mod moves;
mod node;
mod outline;
mod parity;
mod prover;
mod regions;
mod remainder;
mod search;
mod set;
mod summary;
mod table;

use lionshare_core::{Budget, Clock, Game, Score};

use self::prover::{Fitted, Prover, Test};
use self::remainder::{SPARES, open_triangles};
use self::table::Memory;
use crate::geometry::hull;
use crate::{Line, Scoring, Triangles};

const MAX_TRIANGLES: usize = 1024;
/// For each thread's summaries of regions.
const MAX_CACHE_BYTES: u64 = 2 << 20;

/// What is proved about a value: the mover's future score less the opponent's, under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The value is at least this.
    pub lower: Score,
    /// The value is at most this.
    pub upper: Score,
    /// A line that achieves at least `lower`, unless the game is over.
    pub best: Option<Line>,
}

impl Proof {
    /// The value, if the bounds have met.
    pub fn value(&self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

/// What to prove.
///
/// ```
/// use lionshare_core::{Game, Score, Unlimited};
/// use lionshare_triangles::{Question, Rules, Solver, Triangles};
///
/// let square = Triangles::new(Rules::new([[0, 0], [0, 4], [4, 0], [4, 4]].map(Into::into).to_vec())?);
/// let mut solver = Solver::new(&square, 1, 64);
/// let proof = solver.solve(Question::Winner, &Unlimited, |_| ());
/// assert!(proof.lower > Score::whole(0));
/// let best = solver.solve(Question::Value, &Unlimited, |_| ());
/// let line = solver.solve(Question::Line(best.best.unwrap()), &Unlimited, |_| ());
/// assert_eq!(line.value(), best.value());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// The position's value.
    Value,
    /// Only enough of it to tell who wins, with the score so far. This is several times quicker.
    Winner,
    /// The value of drawing this line, with what it captures included.
    Line(Line),
}

/// An exact solver for one position. What it proves for one question speeds up the next.
///
/// ```
/// use lionshare_core::{Game, Score, Unlimited};
/// use lionshare_triangles::{Question, Rules, Solver, Triangles};
///
/// let square = Triangles::new(Rules::new([[0, 0], [0, 1], [1, 0], [1, 1]].map(Into::into).to_vec())?);
/// let proof = Solver::new(&square, 1, 64).solve(Question::Value, &Unlimited, |_| ());
/// assert_eq!(proof.value(), Some(Score::whole(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    /// `None` for a position beyond its limits.
    prover: Option<Box<dyn Prover>>,
    lines: Vec<Line>,
    /// The most that is left to score. This and the rest are in halves.
    left: i64,
    /// The mover's lead so far.
    lead: i64,
    /// The least difference between two values.
    grain: i64,
    /// How far beyond a bound the next test goes at first.
    step: i64,
}

impl Solver {
    /// Positions with more legal lines than this, which would take ages, get only trivial bounds.
    pub const MAX_LINES: usize = 256;

    /// A solver that searches on `threads` threads, within `megabytes` of memory (at least 8 for each).
    pub fn new(game: &Triangles, threads: usize, megabytes: usize) -> Solver {
        Solver::with_table(game, threads, megabytes, true)
    }

    pub(crate) fn with_table(
        game: &Triangles,
        threads: usize,
        megabytes: usize,
        may_stall: bool,
    ) -> Solver {
        let lines = Vec::from_iter(game.position.legal());
        let open = if lines.len() <= Solver::MAX_LINES { open_triangles(game) } else { Vec::new() };
        let (left, threads) = (if lines.is_empty() { 0 } else { most_left(game) }, threads.max(1));
        let is_area = game.rules().scoring() == Scoring::Area;
        // A larger table than the position needs would cost more to clear than it saves.
        let needed = 1 << (17 + lines.len() * if is_area { 26 } else { 17 } / 100).min(40);
        let cache = (needed / 16).min(MAX_CACHE_BYTES) as usize;
        let allowed =
            (megabytes as u64).saturating_mul(1 << 20).saturating_sub((threads * cache) as u64);
        let bytes = usize::try_from(allowed.min(needed)).unwrap_or(usize::MAX);
        let table = || {
            (0..)
                .find_map(|halvings| Memory::new(bytes >> halvings, may_stall))
                .expect("one bucket fits")
        };
        let prover = match (lines.len() + SPARES, open.len() + SPARES) {
            _ if lines.len() > Solver::MAX_LINES || open.len() > MAX_TRIANGLES => None,
            (..=64, ..=128) => Some(Fitted::<1, 2>::boxed(game, &open, table(), cache, threads)),
            (..=128, ..=256) => Some(Fitted::<2, 4>::boxed(game, &open, table(), cache, threads)),
            (..=128, ..=512) => Some(Fitted::<2, 8>::boxed(game, &open, table(), cache, threads)),
            _ => Some(Fitted::<5, 17>::boxed(game, &open, table(), cache, threads)),
        };
        let lead = game.score().margin(game.mover).halves();
        let step = if is_area { (left / (4 * lines.len().max(1) as i64)).max(1) } else { 0 };
        Solver { prover, lines, left, lead, grain: if is_area { 1 } else { 2 }, step }
    }

    /// Whether the position is within the limits of 256 legal lines and 1,024 open triangles.
    pub fn can_search(&self) -> bool {
        self.prover.is_some()
    }

    /// The positions that it has searched, for all questions.
    pub fn nodes(&self) -> u64 {
        self.prover.as_ref().map_or(0, |prover| prover.nodes())
    }

    /// Narrows the bounds until they answer `question`, or `clock` runs out or is stopped.
    /// `progress` sees each step. An illegal line gets the trivial bounds and no best line.
    pub fn solve(
        &mut self,
        question: Question,
        clock: &dyn Clock,
        mut progress: impl FnMut(&Proof),
    ) -> Proof {
        let budget = Budget::whole(clock);
        // A search looks at its clock only now and then, which adds up over many questions.
        if budget.used() >= 1.0 && self.nodes() > 0 {
            let (lower, upper) = (Score::from_halves(-self.left), Score::from_halves(self.left));
            return Proof { lower, upper, best: self.first_line(question).1 };
        }
        self.solve_within(question, &budget, &mut progress)
    }

    /// As [`Solver::solve`]. A unit of the budget is a node.
    pub(crate) fn solve_within(
        &mut self,
        question: Question,
        budget: &Budget,
        progress: &mut dyn FnMut(&Proof),
    ) -> Proof {
        let (only, mut best) = self.first_line(question);
        let (mut lower, mut upper, draw) = (-self.left, self.left, -self.lead);
        let (mut beta, mut step, mut has_bounds) = (draw + self.grain, self.step, [false; 2]);
        loop {
            let proof =
                Proof { lower: Score::from_halves(lower), upper: Score::from_halves(upper), best };
            progress(&proof);
            let is_decided = question == Question::Winner && (lower > draw || upper < draw);
            let prover =
                self.prover.as_mut().filter(|_| lower < upper && !is_decided && best.is_some());
            beta = beta.max(lower + self.grain).min(upper);
            let test = Test { only, beta, left: self.left };
            let Some((bound, line)) = prover.and_then(|prover| prover.test(test, budget)) else {
                return proof;
            };
            has_bounds[usize::from(bound >= beta)] = true;
            // Counts go from bound to bound. Areas gallop until they have both, and then bisect.
            if bound >= beta {
                (lower, best, beta) =
                    (bound, line.map(|line| self.lines[line]), bound + self.grain + step);
            } else {
                (upper, beta) = (bound, bound - step);
            }
            step = (2 * step).min(self.left);
            if question == Question::Winner {
                beta = draw;
            } else if has_bounds == [true; 2] && self.step > 0 {
                beta = lower + (upper - lower + 1) / 2;
            }
        }
    }

    /// The place of the only line that a question allows, and the first legal line that it allows.
    fn first_line(&self, question: Question) -> (Option<usize>, Option<Line>) {
        match question {
            Question::Line(line) => self
                .lines
                .binary_search(&line)
                .map_or((None, None), |place| (Some(place), Some(line))),
            _ => (None, self.lines.first().copied()),
        }
    }

    /// A solved position's best line, and as many others of its value as the budget can prove.
    pub(crate) fn lines_as_good(&mut self, proof: &Proof, budget: &Budget) -> Vec<Line> {
        let (Some(value), Some(prover)) = (proof.value(), &mut self.prover) else {
            return Vec::new();
        };
        let (beta, left) = (value.halves(), self.left);
        let mut reaches = |place: usize| {
            let test = Test { only: Some(place), beta, left };
            budget.used() < 1.0 && prover.test(test, budget).is_some_and(|(bound, _)| bound >= beta)
        };
        let good = self
            .lines
            .iter()
            .enumerate()
            .filter(|&(place, &line)| Some(line) == proof.best || reaches(place));
        good.map(|(_, &line)| line).collect()
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Solver").field("lines", &self.lines).finish_non_exhaustive()
    }
}

/// What a full triangulation would score, less what is scored.
fn most_left(game: &Triangles) -> i64 {
    let (points, scored) = (game.rules().points(), game.score().0[0] + game.score().0[1]);
    let (on_hull, double_area) = hull(points);
    let whole = match game.rules().scoring() {
        Scoring::Count => 2 * (2 * points.len() - 2 - on_hull) as i64,
        Scoring::Area => double_area,
    };
    whole - scored.halves()
}
