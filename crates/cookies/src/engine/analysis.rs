//! The engine's opinion of a position.

use fearless_simd::Level;
use lionshare_core::{Analysis, Budget, Clock, Game, Outlook, Seat, Seed, Turn, View};

use super::cutting::Boards;
use super::draft::Round;
use super::weights::Weights;
use crate::{Cookies, Move};

/// The engine's opinion of a position, and up to `count` of the seat's best moves. It may use all
/// of `clock`, and answers at once when that is stopped. Late in a game, its values are proved.
///
/// ```
/// use lionshare_cookies::{Cookies, Rules, analyse};
/// use lionshare_core::{Game, Seat, Unlimited};
///
/// let game = Cookies::new(Rules::default());
/// let analysis = analyse(&game.view(Seat::First), 3, &Unlimited);
/// assert_eq!(analysis.moves.len(), 3);
/// assert!(!analysis.outlook.is_exact);
/// ```
pub fn analyse(view: &View<Cookies>, count: usize, clock: &dyn Clock) -> Analysis<Move> {
    let (seat, budget) = (view.seat(), Budget::whole(clock));
    let lead = view.score().margin(seat).to_f64();
    let mut moves = match view.turn() {
        Turn::Over | Turn::Chance => Vec::new(),
        Turn::Offers(_) => rated_offers(view, &budget),
        Turn::Seat(mover) => rated_cuts(view, mover, count.max(1), &budget),
    };
    moves.iter_mut().for_each(|(_, outlook)| outlook.margin += lead);
    let as_it_stands = Outlook { margin: lead, is_exact: view.turn() == Turn::Over };
    let outlook = moves.first().map_or(as_it_stands, |&(_, outlook)| outlook);
    moves.truncate(if view.turn().awaits(seat) { count } else { 0 });
    Analysis { outlook, moves }
}

/// The view's offers from the best, each with the lead that it is expected to bring.
fn rated_offers(view: &View<Cookies>, budget: &Budget) -> Vec<(Move, Outlook)> {
    let mut round = Round::new(view, budget);
    round.correct(view, 1, budget, Seed(0));
    let rated = |(cutter, margin)| (Move::Offer(cutter), Outlook { margin, is_exact: false });
    round.rated_offers(view, view.seat()).into_iter().map(rated).collect()
}

/// `mover`'s cuts from the best, each with the lead that the view's seat gains from here on.
fn rated_cuts(
    view: &View<Cookies>,
    mover: Seat,
    count: usize,
    budget: &Budget,
) -> Vec<(Move, Outlook)> {
    let mut boards = Boards::new(Level::new(), view, &Weights::shipped(view), 1);
    let cuts = boards.best_cuts(mover, count, budget).into_iter();
    let sign = if mover == view.seat() { 1.0 } else { -1.0 };
    cuts.map(|rated| {
        (Move::Cut(rated.cut), Outlook { margin: sign * rated.lead, is_exact: rated.is_exact })
    })
    .collect()
}
