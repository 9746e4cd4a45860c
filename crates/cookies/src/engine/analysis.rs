//! The engine's opinion of a position, and of a cut that was played.

use fearless_simd::Level;
use lionshare_core::{Analysis, Budget, Clock, Comparison, Game, Outlook, Seed, Turn, View};

use super::cutting::Boards;
use super::draft::RoundPlan;
use super::endgame::RatedCut;
use crate::{Cookies, Move, Question};

/// The work that a comparison may spend on each of its two proofs, and else on its search.
const PROOF_UNITS: u64 = 4500;
const SEARCH_UNITS: u64 = 600;
/// A best reply only serves to explain a mistake, so its work is divided by this.
const REPLY_DIVISOR: u64 = 3;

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
    analyse_within(view, count, &Budget::whole(clock))
}

/// As [`analyse`], with a budget of work or of time.
pub fn analyse_within(view: &View<Cookies>, count: usize, budget: &Budget) -> Analysis<Move> {
    let moves = match view.turn() {
        Turn::Over | Turn::Chance => Vec::new(),
        Turn::Offers(_) => rated_offers(view, budget),
        Turn::Seat(_) => Boards::new(Level::new(), view, 1).best_cuts(count.max(1), budget),
    };
    Analysis::new(view, count, moves)
}

/// The view's offers from the best, each with the lead that it is expected to bring.
fn rated_offers(view: &View<Cookies>, budget: &Budget) -> Vec<(Move, Outlook)> {
    let mut round = RoundPlan::new(view, budget);
    round.correct(view, 1, budget, Seed(0));
    let rated = |(cutter, margin)| (Move::Offer(cutter), Outlook { margin, is_exact: false });
    round.rated_offers(view, view.seat()).into_iter().map(rated).collect()
}

/// A legal cut, or else the best, beside the best. The work is fixed, so the answer is always the
/// same unless `clock` is stopped. `None` unless a cut is to be made.
pub fn compare(
    game: &Cookies,
    played: Option<Move>,
    clock: &dyn Clock,
) -> Option<Comparison<Move>> {
    let (mover, mut boards) = (game.turn().mover()?, Boards::new(Level::new(), game, 1));
    let cut = match played {
        Some(Move::Cut(cut)) => Some(cut),
        _ => None,
    };
    let work =
        |units| Budget::work(clock, if cut.is_some() { units } else { units / REPLY_DIVISOR });
    let (best, played) =
        solved_pair(&mut boards, cut.map(Move::Cut), &work(PROOF_UNITS)).or_else(|| {
            let cuts = boards.searched_cuts(1, cut, &work(SEARCH_UNITS));
            let played =
                cuts.iter().find(|rated| cut.is_none_or(|cut| Move::Cut(cut) == rated.0))?;
            Some((cuts[0], *played))
        })?;
    Some(Comparison::new(game.score().margin(mover), best, played))
}

/// The best cut and the played one, if the solver can do both.
fn solved_pair(
    boards: &mut Boards,
    played: Option<Move>,
    each: &Budget,
) -> Option<(RatedCut, RatedCut)> {
    let mut endgame = boards.endgame(each)?;
    let best = endgame.prove(Question::Value, each)?;
    let Some(cut) = played.filter(|&cut| cut != best.0) else { return Some((best, best)) };
    Some((best, endgame.prove(Question::Line(cut), each)?))
}
