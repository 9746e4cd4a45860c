//! The exact solver. `docs/cookies.md` explains it.

mod draft;
mod footprint;
#[allow(missing_docs, reason = "it is public only to the tuner")]
pub mod matchups;
mod matrix_game;
mod packing;
mod patch;
mod prover;
mod regions;
mod search;
mod sums;
mod symmetry;
#[cfg(test)]
mod tests;
mod whole;

use lionshare_core::{Game, Seat};
use lionshare_solving::{Problem, Resources, Solvable};

pub use self::draft::{DraftProof, solve_draft, solve_round};
pub use self::packing::pack;
pub use self::prover::problem;
#[cfg(test)]
pub use self::regions::find_placements;
pub use self::regions::{Region, find_regions};
use crate::layout::Layout;
use crate::{Cookies, Move};

/// What is proved about a value: the mover's future score less the opponent's, under best play.
pub type Proof = lionshare_solving::Proof<Move>;

/// What to prove.
pub type Question = lionshare_solving::Question<Move>;

/// An exact solver for one position of the cutting. For the draft there is [`solve_draft`].
///
/// ```
/// use lionshare_cookies::{Cookies, Question, Rules, Solver};
/// use lionshare_core::{Game, Score, Seat, Unlimited};
///
/// // Seat 0 has a bar and seat 1 a square, on a dough of 4×4.
/// let mut game = Cookies::new(Rules::new(4, &[4])?);
/// game.play_text(Seat::First.into(), "0,0;0,1;0,2;0,3")?;
/// game.play_text(Seat::Second.into(), "0,0;0,1;1,0;1,1")?;
/// let proof = Solver::new(&game, 1, 64).solve(Question::Value, &Unlimited, |_| ());
/// assert_eq!(proof.value(), Some(Score::whole(0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Solver = lionshare_solving::Solver<Cookies>;

impl Solvable for Cookies {
    const MAX_MOVES: usize = 4096;

    fn problem(&self, resources: Resources) -> Problem<Move> {
        let Some(mover) = self.turn().mover() else {
            // The solver has nothing to search in a draft, or after the end.
            let left = if self.drafting().is_some() { 2 * self.dough().count() as i64 } else { 0 };
            let lead = self.score().margin(Seat::First).halves();
            return Problem {
                exceeded: None,
                prover: None,
                moves: Vec::new(),
                lead,
                left,
                granularity: 2,
                step: 0,
            };
        };
        let layout = Layout::of(self);
        let regions = find_regions(&layout, self.dough());
        problem(self, layout, regions, mover, resources)
    }
}
