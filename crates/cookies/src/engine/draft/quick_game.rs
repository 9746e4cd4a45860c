//! A game at one ply, by which a set of cutters is judged.

use fearless_simd::Level;
use lionshare_core::{Budget, BySeat, Rng, Seat};

use super::super::board::Board;
use super::super::hypernetwork::Hypernetwork;
use super::super::network::points;
use crate::Shape;
use crate::layout::Layout;

/// A larger dough is played at this side, as leads grow with the area. On a smaller one they would
/// depend too much on its edges.
pub const QUICK_SIDE: usize = 32;
/// This many first cuts are random ones of the shortlist, so that no two games are alike.
const RANDOM_CUTS: usize = 3;
const SHORTLIST: usize = 6;
/// The units of a budget that a cut takes.
const CUT_COST: u64 = 30;

/// Seat 0's lead in points, unless the budget runs out first.
pub fn quick_game(
    side: usize,
    cutters: &BySeat<Vec<Shape>>,
    hypernetwork: &Hypernetwork,
    budget: &Budget,
    rng: &mut Rng,
) -> Option<f64> {
    let played = side.min(QUICK_SIDE);
    let (mut board, mut lead) =
        (Board::new(Level::new(), Layout::new(played, cutters), hypernetwork), 0);
    for (ply, seat) in Seat::BOTH.into_iter().cycle().enumerate() {
        // Once little is contested, the evaluation knows the rest.
        if board.contested() <= played * played / 20 {
            break;
        } else if budget.spend(CUT_COST) {
            return None;
        }
        let cuts = board.best_cuts(seat, SHORTLIST);
        let cut = cuts[if ply < RANDOM_CUTS { rng.below(cuts.len()) } else { 0 }].placement;
        board.play(cut);
        lead += seat.sign() * board.layout.cells(cut).count() as i32;
    }
    let rest = points(board.evaluation(Seat::First));
    Some((f64::from(lead) + f64::from(rest)) * (side as f64 / played as f64).powi(2))
}
