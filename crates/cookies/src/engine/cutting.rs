//! The choice of a cut: by search while much is contested, then by the solver, and last by packing.

use fearless_simd::Level;
use lionshare_core::{Budget, Game, Outlook, Seat, Seed};

use super::board::Board;
use super::cache::Cache;
use super::endgame::{Endgame, RatedCut, SOLVER_CELLS};
use super::hypernetwork::Hypernetwork;
use super::network::points;
use super::search::search;
use super::tree::Node;
use crate::layout::Layout;
use crate::solver::{find_regions, pack};
use crate::work::UNIT;
use crate::{Cookies, Cut, Move};

/// The part of a move's budget that the solver may use before the search takes over.
const SOLVER_PART: f64 = 0.5;

/// With fewer units than this, the solver would hardly start.
const UNITS_TO_SOLVE: u64 = 100;
/// With fewer units than this, a move is chosen at one ply.
const UNITS_TO_SEARCH: u64 = 200;
/// With fewer than this, and more contested cells than that, the policy looks only near one random
/// cut. Choosing near the last cut would lose to any player that builds its territory elsewhere.
const UNITS_TO_LOOK_EVERYWHERE: u64 = 40;
/// It sets the strength of `hard`, midway between `medium` and the engine.
const CELLS_TO_LOOK_EVERYWHERE: usize = 1000;

/// A board for each thread, which follow one game from move to move, and choose its mover's cuts.
#[derive(Debug)]
pub struct Boards {
    boards: Vec<Board>,
    cache: Cache,
    game: Cookies,
}

impl Boards {
    /// For a game whose draft is over.
    pub fn new(level: Level, game: &Cookies, threads: usize) -> Boards {
        Boards::from_whole(
            Board::new(level, Layout::of(game), Hypernetwork::shipped()),
            game,
            threads,
        )
    }

    /// From a board of that game, with a whole dough.
    pub fn from_whole(mut board: Board, game: &Cookies, threads: usize) -> Boards {
        for (_, cut) in game.cuts() {
            board.play(board.layout.placement(&cut));
        }
        Boards { boards: vec![board; threads], cache: Cache::default(), game: game.clone() }
    }

    /// Moves on to `game`, unless it is not a continuation of the game so far.
    pub fn follow(mut self, game: &Cookies) -> Option<Boards> {
        if game.rules() != self.game.rules() || !game.history().starts_with(self.game.history()) {
            return None;
        }
        for (_, cut) in game.cuts().skip(self.game.cuts().count()) {
            for board in &mut self.boards {
                board.play(board.layout.placement(&cut));
            }
        }
        self.game = game.clone();
        Some(self)
    }

    pub fn first(&mut self) -> &mut Board {
        self.boards[0].undo_to(0);
        &mut self.boards[0]
    }

    /// `None` if the game is over.
    pub fn best_cut(&mut self, budget: &Budget) -> Option<Move> {
        let (mover, board) = (self.game.turn().mover()?, self.first());
        if board.contested() > 0 {
            return self.best_cuts(1, budget).first().map(|&(cut, _)| cut);
        }
        let regions = find_regions(&board.layout, &board.dough);
        let region = regions.iter().find(|region| region.owner == Some(mover))?;
        let packing = pack(&board.layout, region, budget);
        packing.placements.first().map(|&placement| Move::Cut(board.layout.cut(placement)))
    }

    /// The best `count` cuts, from the best.
    pub fn best_cuts(&mut self, count: usize, budget: &Budget) -> Vec<RatedCut> {
        let for_solver = &budget.part(SOLVER_PART);
        let solved =
            self.endgame(for_solver).and_then(|mut endgame| endgame.best_cuts(count, for_solver));
        solved.unwrap_or_else(|| {
            let mut cuts = self.searched_cuts(count, None, budget);
            cuts.truncate(count);
            cuts
        })
    }

    /// The solver, if it has a fair chance within the budget.
    pub fn endgame(&mut self, budget: &Budget) -> Option<Endgame> {
        let may_reach =
            self.first().contested() <= SOLVER_CELLS && budget.units(UNIT) >= UNITS_TO_SOLVE;
        may_reach.then(|| Endgame::in_reach(&self.game, self.boards.len(), budget))?
    }

    /// At least the best `count` cuts, from the best. With the budget for a search, the `kept` cut
    /// is among them.
    pub fn searched_cuts(
        &mut self,
        count: usize,
        kept: Option<Cut>,
        budget: &Budget,
    ) -> Vec<RatedCut> {
        let Some(mover) = self.game.turn().mover() else { return Vec::new() };
        let kept = kept.map(|cut| self.first().layout.placement(&cut));
        let nodes = match budget.units(UNIT) {
            UNITS_TO_SEARCH.. => search(&mut self.boards, &self.cache, mover, count, kept, budget),
            units => self.one_ply(mover, units, count),
        };
        let board = self.first();
        let evaluation = points(board.evaluation(mover));
        Vec::from_iter(nodes.iter().map(|node| {
            let outlook = Outlook { margin: f64::from(evaluation + node.value), is_exact: false };
            (Move::Cut(board.layout.cut(node.placement)), outlook)
        }))
    }

    fn one_ply(&mut self, mover: Seat, units: u64, count: usize) -> Vec<Node> {
        let looks_everywhere = units >= UNITS_TO_LOOK_EVERYWHERE
            || self.first().contested() <= CELLS_TO_LOOK_EVERYWHERE;
        let mut rng = Seed(self.game.history().len() as u64).rng();
        let random = self.game.random_move(mover.into(), &mut rng);
        let board = self.first();
        let area = match random {
            Some(Move::Cut(cut)) if !looks_everywhere => {
                board.near(&[board.layout.placement(&cut)])
            }
            _ => board.dough.clone(),
        };
        let mut cuts = board.shortlist(mover, &area, count.max(units as usize / 4));
        board.evaluate(&mut cuts);
        cuts.iter().map(Node::new).collect()
    }
}
