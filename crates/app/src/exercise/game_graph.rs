//! Every way in which a small position can go on, for either game.
//!
//! It says what a player sees who looks only a few moves ahead, which grades a puzzle.

use std::collections::HashMap;

use lionshare_core::{Game, Score, Seat};

/// It bounds the time of a search, and the difficulty of an exercise.
const MAX_POSITIONS: usize = 2500;

/// The positions that can follow one. Each comes after all those that it leads to.
pub struct GameGraph<G: Game> {
    positions: Vec<Position<G::Move>>,
}

struct Position<M> {
    /// `None` once the game is over.
    mover: Option<Seat>,
    edges: Vec<Edge<M>>,
}

struct Edge<M> {
    played: M,
    gain: Score,
    /// The index of the position that it leads to.
    next: usize,
}

/// Lines and cuts commute, so a position is known by its mover and the set of the moves to it.
struct Explorer<G: Game> {
    positions: Vec<Position<G::Move>>,
    indexes: HashMap<(u128, Option<Seat>), usize>,
    /// Each move's index here is its bit in a set of moves.
    moves: Vec<G::Move>,
}

impl<G: Game> GameGraph<G> {
    /// `None` if it is too large. The game must be past any draft.
    pub fn of(game: &G) -> Option<Self> {
        let mut explorer =
            Explorer { positions: Vec::new(), indexes: HashMap::new(), moves: Vec::new() };
        explorer.explore(game, 0)?;
        Some(GameGraph { positions: explorer.positions })
    }

    /// Each first move with the lead that it gains, by a search of depth 1, then of depth 2, and so on.
    pub fn values_by_depth(&self) -> impl Iterator<Item = Vec<(G::Move, Score)>> {
        let deeper = |leads: &Vec<Score>| {
            Some(self.positions.iter().map(|position| self.best(position, leads)).collect())
        };
        let blind = vec![Score::default(); self.positions.len()];
        std::iter::successors(Some(blind), deeper).map(|leads| self.first_values(&leads))
    }

    fn first_values(&self, leads: &[Score]) -> Vec<(G::Move, Score)> {
        let first = self.positions.last().expect("it has the position that it was made of");
        first.edges.iter().map(|edge| (edge.played, self.value(first, edge, leads))).collect()
    }

    fn best(&self, position: &Position<G::Move>, leads: &[Score]) -> Score {
        let values = position.edges.iter().map(|edge| self.value(position, edge, leads));
        values.max().unwrap_or_default()
    }

    fn value(&self, from: &Position<G::Move>, edge: &Edge<G::Move>, leads: &[Score]) -> Score {
        match self.positions[edge.next].mover == from.mover {
            true => edge.gain + leads[edge.next],
            false => edge.gain - leads[edge.next],
        }
    }
}

impl<G: Game> Explorer<G> {
    fn explore(&mut self, game: &G, made: u128) -> Option<usize> {
        let mover = game.turn().mover();
        if let Some(&index) = self.indexes.get(&(made, mover)) {
            return Some(index);
        }
        let mut edges = Vec::new();
        if let Some(seat) = mover {
            for played in game.legal_moves(seat.into()) {
                let (mut after, made) = (game.clone(), made | self.bit(played)?);
                after.play(seat.into(), played).expect("it is legal");
                let gain = after.score()[seat] - game.score()[seat];
                edges.push(Edge { played, gain, next: self.explore(&after, made)? });
            }
        }
        self.indexes.insert((made, mover), self.positions.len());
        self.positions.push(Position { mover, edges });
        (self.positions.len() <= MAX_POSITIONS).then(|| self.positions.len() - 1)
    }

    fn bit(&mut self, played: G::Move) -> Option<u128> {
        let index = self.moves.iter().position(|&known| known == played).unwrap_or_else(|| {
            self.moves.push(played);
            self.moves.len() - 1
        });
        1_u128.checked_shl(index as u32)
    }
}
