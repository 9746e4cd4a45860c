//! The exact solver. `docs/triangles.md` explains it.

mod alternating;
mod canonical;
mod extra_move;
mod key;
mod prover;
mod regions;
mod search;
mod set;
mod subgame;

use lionshare_core::Game;
use lionshare_solving::{Limit, Problem, Resources, Solvable};

use self::prover::SizedProver;
use self::subgame::{STAND_IN_COUNT, open_triangles};
use crate::geometry::hull;
use crate::{Line, Rules, Scoring, Triangles};

const TRIANGLES: Limit = Limit { most: 1024, of: "open triangles" };
const LINES: Limit = Limit { most: Triangles::MAX_MOVES, of: "legal lines" };
/// A position with fewer legal lines is searched on one thread.
const LINES_FOR_THREADS: usize = 24;

/// What is proved about a value: the mover's future score less the opponent's, under best play.
pub type Proof = lionshare_solving::Proof<Line>;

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
pub type Question = lionshare_solving::Question<Line>;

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
pub type Solver = lionshare_solving::Solver<Triangles>;

impl Solvable for Triangles {
    const MAX_MOVES: usize = 256;

    fn problem(&self, resources: Resources) -> Problem<Line> {
        let lines = Vec::from_iter(self.position.legal());
        let open = if lines.len() <= Self::MAX_MOVES { open_triangles(self) } else { Vec::new() };
        let left = if lines.is_empty() { 0 } else { most_left(self) };
        let is_area = self.rules().scoring() == Scoring::Area;
        let exceeded = LINES.check(lines.len()).and(TRIANGLES.check(open.len())).err();
        let prover = exceeded.is_none().then(|| {
            let threads = if lines.len() < LINES_FOR_THREADS { 1 } else { resources.threads };
            let new_prover = match (lines.len() + STAND_IN_COUNT, open.len() + STAND_IN_COUNT) {
                (..=64, ..=128) => SizedProver::<1, 2>::boxed,
                (..=128, ..=256) => SizedProver::<2, 4>::boxed,
                (..=128, ..=512) => SizedProver::<2, 8>::boxed,
                _ => SizedProver::<5, 17>::boxed,
            };
            let nodes =
                likely_nodes(self.rules(), lines.len(), self.position.moves_left(&self.board));
            new_prover(self, &open, left, Resources { threads, ..resources }, nodes)
        });
        let lead = self.score().margin(self.mover).halves();
        let step = if is_area { (left / (4 * lines.len().max(1) as i64)).max(1) } else { 0 };
        Problem {
            exceeded,
            prover,
            moves: lines,
            lead,
            left,
            granularity: if is_area { 1 } else { 2 },
            step,
        }
    }
}

/// About how many nodes the value of a position takes, if it has so many legal `lines` and `moves` left.
/// This fits the logarithms for the engine's games, most of them to within a factor of four.
pub(crate) fn likely_nodes(rules: &Rules, lines: usize, moves: usize) -> u64 {
    let [constant, per_line, per_move] = match rules.scoring() {
        _ if rules.extra_move() => [3.6, 0.42, -0.3],
        Scoring::Count => [6.1, 0.245, -0.155],
        Scoring::Area => [3.7, 0.31, 0.0],
    };
    let doublings: f64 = constant + per_line * lines as f64 + per_move * moves as f64;
    1 << doublings.round().min(40.0) as u32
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
