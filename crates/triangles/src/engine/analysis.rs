//! The engine's opinion of a position, and of a move that was played.

use lionshare_core::{Analysis, Budget, Clock, Comparison, Game, Outlook, Seed, View};
use lionshare_solving::Problem;

use super::proofs::solver_in_reach;
use super::search::{Goal, Search};
use super::tree::Tree;
use crate::{Line, Question, Triangles};

/// What a comparison may spend on its proofs.
const COMPARISON_NODES: u64 = 1 << 19;
/// Each of a comparison's two searches has this many visits, divided by the number of points.
const COMPARISON_VISITS: u64 = 12_000;
/// A best reply only serves to explain a mistake, so its work is divided by this.
const REPLY_DIVISOR: u64 = 3;

/// For each unit of an analysis's work: the solver's nodes, and the search's visits times the number of points.
const NODES_PER_UNIT: f64 = 10.0;
const VISITS_PER_UNIT: f64 = 2.5;

/// A position's value, and up to `count` of the seat's best lines. Each is marked exact if the
/// solver proved it within `clock`, and is otherwise an estimate.
///
/// ```
/// use lionshare_core::{Game, Seat, Seed, Unlimited};
/// use lionshare_triangles::{Rules, Triangles, analyse};
///
/// let game = Triangles::new(Rules::standard(6, Seed(1))?);
/// let analysis = analyse(&game.view(Seat::First), 3, &Unlimited);
/// assert!(analysis.outlook.is_exact);
/// assert_eq!(analysis.moves[0].1, analysis.outlook);
/// # Ok::<(), lionshare_triangles::RulesError>(())
/// ```
pub fn analyse(view: &View<Triangles>, count: usize, clock: &dyn Clock) -> Analysis<Line> {
    analyse_within(view, count, &Budget::whole(clock))
}

/// As [`analyse`], with a budget of work or of time.
pub fn analyse_within(view: &View<Triangles>, count: usize, budget: &Budget) -> Analysis<Line> {
    let wants_others = view.mover == view.seat() && count > 1;
    let lines = view.turn().mover().map(|_| rated_lines(view, wants_others, budget));
    Analysis::new(view, count, lines.unwrap_or_default())
}

/// A line, and the lead that its maker gains from here to the end.
type RatedLine = (Line, Outlook);

/// The mover's best line, and then any others from the best.
fn rated_lines(game: &Triangles, wants_others: bool, whole: &Budget) -> Vec<RatedLine> {
    let (budget, mut proved) = (whole.part(0.7).converted(NODES_PER_UNIT), Vec::new());
    if let Some(mut solver) = solver_in_reach(game, 1, &budget)
        && let Some(best) = prove(&mut solver, Question::Value, &budget)
    {
        let others = game.position.legal().filter(|&line| wants_others && line != best.0);
        proved.push(best);
        proved.extend(others.map_while(|line| prove(&mut solver, Question::Line(line), &budget)));
    }
    let mut rated = proved.clone();
    if proved.is_empty() || wants_others && proved.len() < game.position.count {
        // No line is shown as better than the proved best, or than one that was searched more.
        let mut ceiling = proved.first().map_or(f64::MAX, |(_, best)| best.margin);
        let budget = whole.converted(VISITS_PER_UNIT / game.rules().points().len() as f64);
        for (line, outlook) in estimates(game, Goal::Analysis, &[], &budget) {
            if proved.iter().all(|&(known, _)| known != line) {
                ceiling = ceiling.min(outlook.margin);
                rated.push((line, Outlook { margin: ceiling, ..outlook }));
            }
        }
    }
    if !proved.is_empty() {
        rated.sort_by(|a, b| b.1.margin.total_cmp(&a.1.margin));
    }
    rated
}

/// A legal line, or else the best, beside the best. The work is fixed, so the answer is always the
/// same unless `clock` is stopped. `None` if the game is over.
pub fn compare(
    game: &Triangles,
    played: Option<Line>,
    clock: &dyn Clock,
) -> Option<Comparison<Line>> {
    let lead = game.score().margin(game.turn().mover()?);
    let work =
        |units| Budget::work(clock, if played.is_some() { units } else { units / REPLY_DIVISOR });
    let (best, played) = proved_pair(game, played, &work(COMPARISON_NODES)).or_else(|| {
        let visits = COMPARISON_VISITS / game.rules().points().len() as u64;
        let best = *estimates(game, Goal::Analysis, &[], &work(visits)).first()?;
        let Some(played) = played.filter(|&line| line != best.0) else { return Some((best, best)) };
        let pair = [best.0, played];
        let compared = estimates(game, Goal::Comparison, &pair, &work(visits));
        let rated = |line| compared.iter().copied().find(|&(other, _)| other == line);
        rated(pair[0]).zip(rated(pair[1]))
    })?;
    Some(Comparison::new(lead, best, played))
}

/// The best line and the played one, if the solver can do both.
fn proved_pair(
    game: &Triangles,
    played: Option<Line>,
    budget: &Budget,
) -> Option<(RatedLine, RatedLine)> {
    let mut solver = solver_in_reach(game, 1, budget)?;
    let best = prove(&mut solver, Question::Value, budget)?;
    let Some(line) = played else { return Some((best, best)) };
    Some((best, prove(&mut solver, Question::Line(line), budget)?))
}

fn prove(solver: &mut Problem<Line>, question: Question, budget: &Budget) -> Option<RatedLine> {
    let proof = solver.solve(question, budget, &mut |_| ());
    Some((proof.best?, Outlook { margin: proof.value()?.to_f64(), is_exact: true }))
}

/// The lines that a search tried, from the most visited.
fn estimates(
    game: &Triangles,
    goal: Goal,
    first_lines: &[Line],
    budget: &Budget,
) -> Vec<RatedLine> {
    let search = Search { game, goal, first_lines, threads: 1 };
    let tried = search.run(&mut Tree::default(), budget, &mut Seed(0).rng());
    let outlook = |halves| Outlook { margin: f64::from(halves) / 2.0, is_exact: false };
    tried.into_iter().map(|(line, value)| (line, outlook(value))).collect()
}
