//! A player that looks one ply ahead, and the quick games by which cutters and weights are judged.

use fearless_simd::Level;
use lionshare_core::{BySeat, Rng, Seat};

use super::kit::{Kit, Spot};
use super::position::Position;
use super::search::Searcher;
use super::weights::{POINT, Weights};
use crate::{Grid, Shape};

/// So many cuts are picked at random among the good ones, so that no two games are alike.
const RANDOM_CUTS: usize = 4;

#[derive(Debug)]
pub struct Greedy {
    pub searcher: Searcher,
    pub position: Position,
    cuts_made: usize,
}

impl Greedy {
    /// On a whole dough. `weights` are for each seat's cutters.
    pub fn new(side: usize, cutters: BySeat<&[Shape]>, weights: BySeat<&Weights>) -> Greedy {
        let (level, kit) = (Level::new(), Kit::new(side, cutters, weights));
        let position = Position::new(level, &kit, &Grid::square(side), true);
        Greedy { searcher: Searcher::new(level, kit.into()), position, cuts_made: 0 }
    }

    /// The best of the policy's first `shortlist` cuts.
    pub fn choose(&mut self, seat: Seat, shortlist: usize, rng: &mut Rng) -> Option<Spot> {
        let cuts = self.searcher.cuts(&self.position, seat, shortlist, &[]);
        let chosen = if self.cuts_made < RANDOM_CUTS { rng.pick(&cuts) } else { cuts.first() };
        chosen.map(|cut| cut.spot)
    }

    /// Follows either seat's cut, and gives its score.
    pub fn follow(&mut self, spot: Spot) -> i32 {
        self.position.cut(self.searcher.level, &self.searcher.kit, spot);
        self.cuts_made += 1;
        self.searcher.kit.cut(spot).shape.size() as i32
    }
}

/// Seat 0's lead in points after a quick game with these cutters.
pub fn trial(side: usize, cutters: BySeat<&[Shape]>, weights: &Weights, rng: &mut Rng) -> f64 {
    let mut player = Greedy::new(side, cutters, BySeat([weights; 2]));
    let (mut lead, mut seat) = (0, Seat::First);
    // Once little is contested, the evaluation knows the rest.
    while player.position.contested(&player.searcher.kit) > side * side / 12
        && let Some(spot) = player.choose(seat, 16, rng)
    {
        lead += player.follow(spot) * if seat == Seat::First { 1 } else { -1 };
        seat = seat.other();
    }
    f64::from(lead) + f64::from(player.position.prospect()) / f64::from(POINT)
}
