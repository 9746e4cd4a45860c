//! Evaluating the positions of one board.

use super::features::Inputs;
use super::inference::Evaluation;
use super::nimbers::Nimbers;
use super::root_geometry::RootGeometry;
use super::weights::Network;
use crate::position::Position;

/// One thread's memory for them.
#[derive(Debug, Default)]
pub struct Evaluator {
    nimbers: Nimbers,
    evaluation: Evaluation,
}

#[derive(Debug)]
pub struct Evaluated {
    pub inputs: Inputs,
    /// In halves.
    pub value: f32,
    /// Each line's index in the graph, and its logit, from the greatest.
    pub lines: Vec<(usize, f32)>,
}

impl Evaluator {
    pub fn with_cache(bytes: usize) -> Self {
        Evaluator { nimbers: Nimbers::with_cache(bytes), evaluation: Evaluation::default() }
    }

    pub fn evaluate(
        &mut self,
        network: &Network,
        geometry: &RootGeometry,
        position: &Position,
    ) -> Evaluated {
        let inputs = Inputs::new(geometry, position, &mut self.nimbers);
        network.evaluate(&inputs, &mut self.evaluation);
        let mut lines = Vec::from_iter(self.evaluation.logits.iter().copied().enumerate());
        lines.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        Evaluated { inputs, value: self.evaluation.value, lines }
    }
}

/// Keeps one of each set of lines that the network can't tell apart, such as equal lone moves.
pub fn merge_twins<L>(lines: &mut Vec<(L, f32)>) {
    lines.dedup_by_key(|&mut (_, logit)| logit);
}
