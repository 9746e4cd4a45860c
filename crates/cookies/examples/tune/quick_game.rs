//! A game at one ply, by which a set of cutters is judged.

use fearless_simd::Level;
use lionshare_cookies::Shape;
use lionshare_cookies::lab::*;
use lionshare_core::{BySeat, Rng, Seat};

/// So many cuts are picked at random among the good ones, so that no two games are alike.
const RANDOM_CUTS: usize = 3;
const SHORTLIST: usize = 6;

/// Seat 0's lead in points.
pub fn quick_game(
    side: usize,
    cutters: BySeat<&[Shape]>,
    weights: &GeneralWeights,
    rng: &mut Rng,
) -> f64 {
    let mut board =
        Board::new(Level::new(), side, cutters, &weights.for_game(&Layout::new(side, cutters)));
    let mut lead = 0;
    for (ply, seat) in Seat::BOTH.into_iter().cycle().enumerate() {
        // Once little is contested, the evaluation knows the rest.
        if board.contested() <= side * side / 20 {
            break;
        }
        let cuts = board.best_cuts(seat, SHORTLIST);
        let cut = cuts[if ply < RANDOM_CUTS { rng.below(cuts.len()) } else { 0 }].placement;
        board.play(cut);
        lead += sign(seat) * board.layout().cells(cut).count() as i32;
    }
    f64::from(lead) + f64::from(board.position.evaluation(Seat::First)) / f64::from(POINT)
}
