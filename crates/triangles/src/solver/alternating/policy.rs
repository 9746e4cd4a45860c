//! The network's policy as a part of the move ordering. It is slow, so it is only asked in positions
//! whose searches are far slower.

use lionshare_core::Game;

use super::super::search::Child;
use super::super::subgame::{State, Subgame};
use super::node::Move;
use crate::network::evaluator::{Evaluated, Evaluator};
use crate::network::root_geometry::RootGeometry;
use crate::network::weights::Network;
use crate::{Line, Triangles};

/// It orders the moves of positions that have a region of at least this many lines.
pub const LINES_FOR_POLICY: usize = 30;
/// A smaller search does without it, so the proofs that the networks learn from don't depend on them.
const NODES_FOR_POLICY: u64 = 1 << 11;
/// What a logit takes off a move's cost, as a multiple of a triangle's mean worth.
const LOGIT_WEIGHT: f32 = 25.0;

/// The threads share it, and each brings its own evaluator.
#[derive(Debug)]
pub struct Policy {
    root: Triangles,
    /// The root's legal lines, as the subgame numbers them.
    lines: Vec<Line>,
    geometry: RootGeometry,
}

impl Policy {
    /// There is none if the search of `root`, which is likely to take so many `nodes`, has no use for it.
    pub fn new(root: &Triangles, nodes: u64) -> Option<Policy> {
        let is_large = root.position.count >= LINES_FOR_POLICY && nodes >= NODES_FOR_POLICY;
        (is_large && !root.rules().extra_move()).then(|| Policy {
            root: root.clone(),
            lines: root.position.legal().collect(),
            geometry: RootGeometry::new(root),
        })
    }

    /// Lowers the costs of the likely moves of `state`.
    #[inline(never)]
    pub fn adjust_costs<const L: usize, const T: usize>(
        &self,
        evaluator: &mut Evaluator,
        game: &Subgame<L, T>,
        state: &State<L, T>,
        children: &mut [Child<Move>],
    ) {
        let Evaluated { inputs, lines: logits, .. } = self.evaluate(evaluator, game, state);
        for child in children {
            let line = child.played.line.and_then(|index| self.lines.get(index));
            let own = logits.iter().find(|&&(index, _)| Some(&inputs.graph.lines[index]) == line);
            let logit = own.map_or(0.0, |&(_, logit)| logit);
            child.cost -= (LOGIT_WEIGHT * logit * game.mean_worth as f32) as i64;
        }
    }

    /// The network sees no stand-in and no pass.
    fn evaluate<const L: usize, const T: usize>(
        &self,
        evaluator: &mut Evaluator,
        game: &Subgame<L, T>,
        state: &State<L, T>,
    ) -> Evaluated {
        let (mut position, sides) = (self.root.position.clone(), game.sides(state.lacking[0]));
        for (index, &line) in self.lines.iter().enumerate() {
            match (state.legal.contains(index), sides.contains(index)) {
                (true, _) => {}
                (false, true) => position.draw(&self.root.board, line),
                (false, false) => position.forbid(line),
            }
        }
        evaluator.evaluate(Network::of(self.root.rules()), &self.geometry, &position)
    }
}

#[cfg(test)]
mod tests {
    use lionshare_core::Seed;

    use super::*;
    use crate::solver::{most_left, open_triangles};
    use crate::{Rules, Scoring};

    #[test]
    fn a_state_is_evaluated_as_its_position_is() {
        for seed in 0..10 {
            let rules = Rules::standard(12, Seed(seed)).unwrap().with_scoring(Scoring::Area);
            let (mut game, rng) = (Triangles::new(rules), &mut Seed(seed).rng());
            let subgame = Subgame::<2, 8>::new(&game, &open_triangles(&game), most_left(&game));
            let (policy, mut state) = (Policy::new(&game, u64::MAX).unwrap(), subgame.start);
            while let Some(&index) = rng.pick(&Vec::from_iter(state.legal.members())) {
                let network = Network::of(game.rules());
                let real = Evaluator::default().evaluate(network, &policy.geometry, &game.position);
                let rebuilt = policy.evaluate(&mut Evaluator::default(), &subgame, &state);
                assert_eq!(rebuilt.lines, real.lines, "{seed}");
                state = subgame.play(&state, index);
                game.play(game.mover.into(), policy.lines[index]).unwrap();
            }
        }
    }
}
