//! Looking back at a finished draft, for the offers that cost most.

use lionshare_core::{Budget, BySeat, Game, Seat, Unlimited};

use super::forecast::Forecaster;
use super::model::{DraftWeights, Holdings};
use super::settled;
use crate::{Cookies, Shape};

/// The work for the forecast of one round.
const ROUND_UNITS: u64 = 5000;
/// A gain below this part of the dough's area may be the model's error.
const NOISE: f64 = 0.02;

/// A cutter that a seat won, and one that it could have offered instead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BetterOffer {
    /// The index of the move that won the cutter.
    pub step: usize,
    /// The number of clashes before it, over its size.
    pub clashes: usize,
    pub offered: Shape,
    pub better: Shape,
    /// The points that the better one would add to the seat's lead.
    pub loss: f64,
}

/// Those of a seat's offers in a finished draft that are clearly worse than another. Each is judged
/// by what the seat knew then, against an opponent that drafts well.
pub fn better_offers(game: &Cookies, seat: Seat) -> Vec<BetterOffer> {
    let (cutters, area) = (settled(game), game.rules().side().pow(2) as f64);
    let mut forecaster = Forecaster::new(game.rules(), DraftWeights::shipped());
    let (mut offers, mut holdings, mut moves) = (Vec::new(), Holdings::default(), 0);
    for (index, round) in game.draft_rounds().enumerate() {
        let held = BySeat::from_fn(|owner| cutters[owner][index]);
        moves += 2 * round.clashes.len() + if round.is_drawn() { 1 } else { 2 };
        if !round.is_drawn() {
            let offered = held[seat];
            let known = Vec::from_iter(round.clashes.iter().map(Shape::canonical).chain([offered]));
            let matchups =
                forecaster.matchups(&holdings, &known, &Budget::work(&Unlimited, ROUND_UNITS));
            let rated = matchups.rated_offers((1 << round.clashes.len()) - 1, seat);
            let (better, best_lead) = rated[0];
            let own = rated.iter().find(|(cutter, _)| *cutter == offered).expect("it is known");
            let (step, loss) = (moves - 2 + seat as usize, best_lead - own.1);
            offers.extend((loss > NOISE * area).then_some(BetterOffer {
                step,
                clashes: round.clashes.len(),
                offered,
                better,
                loss,
            }));
        }
        holdings = forecaster.with_both(&holdings, held);
    }
    offers
}
