//! The network's weights, and their files.

use std::sync::LazyLock;

use lionshare_learning::{learned, table};

use super::features::FEATURES;
use crate::{Rules, Scoring};

pub const WIDTH: usize = 32;
pub const LAYERS: usize = 4;

pub type Vector = lionshare_learning::Vector<WIDTH>;
pub type Matrix = lionshare_learning::Matrix<WIDTH, WIDTH>;

/// For one kind of edge. An edge's message is the sum of its lines' embeddings, `bias`, and `worth`
/// times its own. The greatest of the messages to one place, lane by lane, goes through `matrix`.
#[derive(Clone, Debug, Default)]
pub struct Channel {
    pub bias: Vector,
    pub worth: Vector,
    pub matrix: Matrix,
}

#[derive(Clone, Debug, Default)]
pub struct Layer {
    pub own: Matrix,
    pub crossings: Channel,
    pub offers: Channel,
    pub untouched: Channel,
    pub regions: Channel,
    /// For the greatest of the regions' messages.
    pub global: Matrix,
    /// The first gives each region a sign in each lane, and the second takes their products. Maxima
    /// and sums can't tell whether the number of regions of some kind is odd, but a product can.
    pub to_signs: Matrix,
    pub from_signs: Matrix,
    pub bias: Vector,
    pub output: Matrix,
}

#[derive(Clone, Debug, Default)]
pub struct Heads {
    pub policy: Vector,
    /// Of the hidden layer.
    pub bias: Vector,
    /// For the sum of the lines' shares, the maximum of their embeddings, and the hidden layer.
    pub value: [Vector; 3],
    /// It gives the value's likely error, by which learning weighs an example.
    pub error: Vector,
}

#[derive(Clone, Debug, Default)]
pub struct Network {
    pub input: lionshare_learning::Matrix<FEATURES, WIDTH>,
    pub layers: [Layer; LAYERS],
    /// From the sum and the maximum to the heads' hidden layer.
    pub hidden: [Matrix; 2],
    /// For a mover who is not set to have the last turn, and for one who is.
    pub heads: [Heads; 2],
}

impl Network {
    /// The learned network for some rules.
    pub fn of(rules: &Rules) -> &'static Network {
        static NETWORKS: [LazyLock<Box<Network>>; 4] = [
            LazyLock::new(|| Network::parse(learned!("count.txt"))),
            LazyLock::new(|| Network::parse(learned!("area.txt"))),
            LazyLock::new(|| Network::parse(learned!("count-extra-move.txt"))),
            LazyLock::new(|| Network::parse(learned!("area-extra-move.txt"))),
        ];
        let is_area = rules.scoring() == Scoring::Area;
        &NETWORKS[usize::from(is_area) + 2 * usize::from(rules.extra_move())]
    }

    pub fn parse(text: &str) -> Box<Network> {
        let mut network = Box::<Network>::default();
        let rows = table::shipped(text, network.rows().count());
        network.rows().zip(rows).for_each(|(row, numbers)| row.0 = numbers);
        network
    }

    /// All its weights, in the order of its file.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut Vector> {
        let (matrices, others) = self.parts();
        matrices.into_iter().flat_map(|matrix| &mut matrix.0).chain(others)
    }

    /// Its square matrices, and all its other rows.
    pub fn parts(&mut self) -> (Vec<&mut Matrix>, Vec<&mut Vector>) {
        let (mut matrices, mut rows) =
            (Vec::from_iter(&mut self.hidden), Vec::from_iter(&mut self.input.0));
        for layer in &mut self.layers {
            let Layer { own, global, to_signs, from_signs, output, .. } = layer;
            matrices.extend([own, global, to_signs, from_signs, output]);
            let Layer { crossings, offers, untouched, regions, bias, .. } = layer;
            rows.push(bias);
            for Channel { bias, worth, matrix } in [crossings, offers, untouched, regions] {
                matrices.push(matrix);
                rows.extend([bias, worth]);
            }
        }
        for Heads { policy, bias, value, error } in &mut self.heads {
            rows.extend([policy, bias, error].into_iter().chain(value));
        }
        (matrices, rows)
    }
}
