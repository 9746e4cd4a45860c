//! From null-window searches to a value. Each game supplies the search.

use std::time::Duration;

use lionshare_core::{Budget, Clock, Game, Score};

/// What is proved about a value: the mover's future score less the opponent's, under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof<M> {
    /// The value is at least this.
    pub lower: Score,
    /// The value is at most this.
    pub upper: Score,
    /// A move that achieves at least `lower`, unless the game is over.
    pub best: Option<M>,
}

impl<M> Proof<M> {
    /// The value, if the bounds have met.
    pub fn value(&self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

/// What to prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question<M> {
    /// The position's value.
    Value,
    /// Only enough of it to tell who wins, with the score so far. This is several times quicker.
    Winner,
    /// The value of this line or cut, with what it scores included.
    Line(M),
}

/// The most of something that a position may have, if it is to be searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub most: usize,
    /// What is counted, in the plural.
    pub of: &'static str,
}

impl Limit {
    /// # Errors
    /// The limit, if `count` is beyond it.
    pub fn check(self, count: usize) -> Result<(), Limit> {
        if count <= self.most { Ok(()) } else { Err(self) }
    }
}

/// What a search may use.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub threads: usize,
    pub megabytes: usize,
    /// The most that its tables have the time to fill. More would cost more to clear than it saves.
    pub fillable_megabytes: usize,
    /// Huge pages are quicker, but not for a player on a clock.
    pub huge_pages: bool,
}

impl Resources {
    /// For a search that is not a player's, and that lasts up to `time`.
    pub fn within(threads: usize, megabytes: usize, time: Duration) -> Resources {
        let threads = threads.max(1);
        let fillable_megabytes = (threads as f64 * (8.0 + 64.0 * time.as_secs_f64())) as usize;
        Resources { threads, megabytes, fillable_megabytes, huge_pages: true }
    }

    /// The most bytes that its tables should take.
    pub fn table_bytes(&self) -> u64 {
        (self.megabytes.min(self.fillable_megabytes) as u64).saturating_mul(1 << 20)
    }
}

/// A game that has an exact search.
pub trait Solvable: Game {
    /// A position with more legal moves is not searched.
    const MAX_MOVES: usize;

    fn problem(&self, resources: Resources) -> Problem<Self::Move>;
}

/// A position as its game hands it to the [`Solver`]. Scores are in halves.
pub struct Problem<M> {
    /// The limit that the position is beyond, if any. It then has no prover.
    pub exceeded: Option<Limit>,
    pub prover: Option<Box<dyn Prover>>,
    /// The legal moves.
    pub moves: Vec<M>,
    /// The mover's lead so far.
    pub lead: i64,
    /// The most that is left to score.
    pub left: i64,
    /// The least difference between two values.
    pub granularity: i64,
    /// How far the second search's `beta` is from the first one's bound.
    pub step: i64,
}

/// A bound on a value, and the index of the move that reaches it if it is a lower bound.
pub type Answer = (i64, Option<usize>);

/// A game's null-window search of one position.
pub trait Prover: Send {
    /// Is the position, or the legal move at the index `only`, worth at least `beta`? The answer is
    /// a lower bound of at least `beta` or an upper bound below it, unless the budget runs out.
    fn test(&mut self, only: Option<usize>, beta: i64, budget: &Budget) -> Option<Answer>;
    /// The positions that it has searched.
    fn nodes(&self) -> u64;
}

/// An exact solver for one position. What it proves for one question speeds up the next.
pub struct Solver<G: Game>(Problem<G::Move>);

impl<G: Solvable> Solver<G> {
    /// Positions with more legal lines or cuts than this, which would take ages, get only trivial bounds.
    pub const MAX_LINES: usize = G::MAX_MOVES;

    /// A solver that searches on `threads` threads, within `megabytes` of memory (at least 8 for each).
    pub fn new(game: &G, threads: usize, megabytes: usize) -> Self {
        Solver::with_resources(game, Resources::within(threads, megabytes, Duration::MAX))
    }

    #[doc(hidden)]
    pub fn with_resources(game: &G, resources: Resources) -> Self {
        Solver(game.problem(resources))
    }

    /// Whether the position is within the game's limits.
    pub fn can_search(&self) -> bool {
        self.0.prover.is_some()
    }

    /// The limit that keeps the position from being searched.
    pub fn exceeded_limit(&self) -> Option<Limit> {
        self.0.exceeded
    }

    /// The positions that it has searched, for all questions.
    pub fn nodes(&self) -> u64 {
        self.0.prover.as_ref().map_or(0, |prover| prover.nodes())
    }

    /// Narrows the bounds until they answer `question`, or `clock` runs out or is stopped.
    /// `progress` sees each step. An illegal move gets the trivial bounds and no best move.
    pub fn solve(
        &mut self,
        question: Question<G::Move>,
        clock: &dyn Clock,
        mut progress: impl FnMut(&Proof<G::Move>),
    ) -> Proof<G::Move> {
        let (budget, problem) = (Budget::whole(clock), &self.0);
        // A search looks at its clock only now and then, which adds up over many questions.
        if budget.used() >= 1.0 && self.nodes() > 0 {
            let [lower, upper] = [-problem.left, problem.left].map(Score::from_halves);
            return Proof { lower, upper, best: problem.first_move(question).1 };
        }
        self.0.solve(question, &budget, &mut progress)
    }
}

impl<G: Game> std::fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Solver").field("moves", &self.0.moves).finish_non_exhaustive()
    }
}

impl<M: Copy + Eq> Problem<M> {
    /// As [`Solver::solve`]. A unit of the budget is a node.
    pub fn solve(
        &mut self,
        question: Question<M>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Proof<M>),
    ) -> Proof<M> {
        let (only, mut best) = self.first_move(question);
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
            let Some((bound, index)) = prover.and_then(|prover| prover.test(only, beta, budget))
            else {
                return proof;
            };
            has_bounds[usize::from(bound >= beta)] = true;
            // With no step, this is MTD(f). A step doubles until there are both bounds, and then
            // the search bisects.
            if bound >= beta {
                best = index.map(|index| self.moves[index]);
                (lower, beta) = (bound, bound + self.granularity + step);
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

    /// Whether the move at `index` is worth at least `value`, unless the budget runs out.
    pub fn reaches(&mut self, index: usize, value: Score, budget: &Budget) -> Option<bool> {
        let prover = self.prover.as_mut().filter(|_| budget.used() < 1.0)?;
        Some(prover.test(Some(index), value.halves(), budget)?.0 >= value.halves())
    }

    /// The index of the only move that a question allows, and the first legal move that it allows.
    fn first_move(&self, question: Question<M>) -> (Option<usize>, Option<M>) {
        match question {
            Question::Line(wanted) => {
                let index = self.moves.iter().position(|&legal| legal == wanted);
                (index, index.and(Some(wanted)))
            }
            _ => (None, self.moves.first().copied()),
        }
    }
}
