//! The exact solver. `docs/triangles.md` explains it.

mod bounds;
mod hashing;
mod node;
mod parity;
mod prover;
mod regions;
mod search;
mod set;
mod subgame;
mod summary;
mod table;

use lionshare_core::{Budget, Clock, Game, Score};

use self::prover::{Prover, SizedProver};
use self::search::ThreadData;
use self::subgame::{STAND_IN_COUNT, open_triangles};
use self::table::Memory;
use crate::geometry::hull;
use crate::{Line, Scoring, Triangles};

const MAX_TRIANGLES: usize = 1024;
/// A position with fewer legal lines is searched on one thread.
const LINES_FOR_THREADS: usize = 24;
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
    granularity: i64,
    /// How far the second search's `beta` is from the first one's bound.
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
        huge_pages: bool,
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
        let is_within_limits = lines.len() <= Solver::MAX_LINES && open.len() <= MAX_TRIANGLES;
        let prover = is_within_limits.then(|| {
            let table = (0..).find_map(|halvings| Memory::new(bytes >> halvings, huge_pages));
            let threads = if lines.len() < LINES_FOR_THREADS { 1 } else { threads };
            let threads = (0..threads).map(|_| ThreadData::new(cache)).collect();
            let new_prover = match (lines.len() + STAND_IN_COUNT, open.len() + STAND_IN_COUNT) {
                (..=64, ..=128) => SizedProver::<1, 2>::boxed,
                (..=128, ..=256) => SizedProver::<2, 4>::boxed,
                (..=128, ..=512) => SizedProver::<2, 8>::boxed,
                _ => SizedProver::<5, 17>::boxed,
            };
            new_prover(game, &open, left, table.expect("one bucket fits"), threads)
        });
        let lead = game.score().margin(game.mover).halves();
        let step = if is_area { (left / (4 * lines.len().max(1) as i64)).max(1) } else { 0 };
        Solver { prover, lines, left, lead, granularity: if is_area { 1 } else { 2 }, step }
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
        let (mut beta, mut step, mut has_bounds) = (draw + self.granularity, self.step, [false; 2]);
        loop {
            let proof =
                Proof { lower: Score::from_halves(lower), upper: Score::from_halves(upper), best };
            progress(&proof);
            let is_decided = question == Question::Winner && (lower > draw || upper < draw);
            let prover =
                self.prover.as_mut().filter(|_| lower < upper && !is_decided && best.is_some());
            beta = beta.max(lower + self.granularity).min(upper);
            let Some((bound, line)) = prover.and_then(|prover| prover.test(only, beta, budget))
            else {
                return proof;
            };
            has_bounds[usize::from(bound >= beta)] = true;
            // By count, this is MTD(f). By area, the step doubles until there are both bounds, and
            // then it bisects.
            if bound >= beta {
                (lower, best, beta) =
                    (bound, line.map(|line| self.lines[line]), bound + self.granularity + step);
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

    /// The index of the only line that a question allows, and the first legal line that it allows.
    fn first_line(&self, question: Question) -> (Option<usize>, Option<Line>) {
        match question {
            Question::Line(line) => {
                let index = self.lines.binary_search(&line).ok();
                (index, index.and(Some(line)))
            }
            _ => (None, self.lines.first().copied()),
        }
    }

    /// A solved position's best line, and as many others of its value as the budget can prove.
    pub(crate) fn lines_as_good(&mut self, proof: &Proof, budget: &Budget) -> Vec<Line> {
        let (Some(value), Some(prover)) = (proof.value(), &mut self.prover) else {
            return Vec::new();
        };
        let beta = value.halves();
        let mut reaches = |index| {
            budget.used() < 1.0
                && prover.test(Some(index), beta, budget).is_some_and(|(bound, _)| bound >= beta)
        };
        let is_good = |&(index, &line): &(usize, &Line)| Some(line) == proof.best || reaches(index);
        self.lines.iter().enumerate().filter(is_good).map(|(_, &line)| line).collect()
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
