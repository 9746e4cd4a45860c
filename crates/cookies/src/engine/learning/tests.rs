//! The gradients against finite differences, and learning against no learning.

use lionshare_core::{BySeat, Seed};

use super::super::features::BUCKETS;
use super::super::hypernetwork::*;
use super::super::weights::{OUTPUT_WEIGHT, Weights};
use super::descent::{Learner, POLICY_SHARE, backpropagate, zeros};
use super::gradient::{SEARCH_WEIGHT, gradient};
use super::self_play::{Buckets, Examples, self_play};
use crate::layout::Layout;
use crate::slim_cutters::slim_cutters;

fn game(hypernetwork: &Hypernetwork, seed: u64) -> Examples {
    let cutters =
        BySeat::from_fn(|seat| [8, 5].map(|size| slim_cutters(size)[seat as usize]).to_vec());
    self_play(Layout::new(24, &cutters), hypernetwork, true, &mut Seed(seed).rng())
}

fn value(totals: &[[f32; 32]], buckets: &Buckets) -> f64 {
    let features = buckets.iter().take(totals.len() / 2 / BUCKETS).enumerate();
    let active = |seat, unit: usize| {
        let rows =
            features.clone().map(|(feature, &bucket)| Weights::row(feature, bucket.into(), seat));
        rows.map(|row| f64::from(totals[row][unit])).sum::<f64>().max(0.0)
    };
    let lead = |unit| BySeat::from_fn(|seat| active(seat, unit)).0;
    f64::from(OUTPUT_WEIGHT) * (0..32).map(lead).map(|[first, second]| first - second).sum::<f64>()
}

fn squares_about_the_mean(errors: Vec<f64>) -> f64 {
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    errors.iter().map(|error| (error - mean).powi(2)).sum()
}

/// Half the squared errors of the network and of the policy, on a game's first examples.
fn losses(hypernetwork: &Hypernetwork, game: &Examples) -> [f64; 2] {
    let weights = hypernetwork.weights(&game.inputs);
    let totals = weights.totals();
    let cells = game.cells[..500]
        .iter()
        .map(|cell| (value(&totals, &cell.buckets) - f64::from(cell.value)).powi(2));
    let sum = |cells: &[Buckets]| cells.iter().map(|cell| value(&totals, cell)).sum::<f64>();
    let searched = game.searches[0]
        .iter()
        .map(|cut| sum(&cut.after) - sum(&cut.before) - f64::from(cut.change));
    let rough = |[first, second]: [u8; 2]| {
        f64::from(weights.policy[usize::from(first)][usize::from(second)])
    };
    let cuts = game.cuts[5].iter().map(|cut| {
        cut.changes.iter().map(|&[before, after]| rough(after) - rough(before)).sum::<f64>()
            - f64::from(cut.gain)
    });
    let network =
        cells.sum::<f64>() + f64::from(SEARCH_WEIGHT) * squares_about_the_mean(searched.collect());
    [network / 2.0, squares_about_the_mean(cuts.collect()) / 2.0]
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let shipped = Hypernetwork::shipped();
    let game =
        (0..).map(|seed| game(shipped, seed)).find(|game| !game.searches.is_empty()).unwrap();
    let (weights, mut total) = (shipped.weights(&game.inputs), zeros());
    let of_weights = gradient(&weights, &game.cells[..500], &game.cuts[5], &game.searches[0]);
    backpropagate(shipped, &game.inputs, &of_weights, &mut total);

    type Part = fn(&mut Hypernetwork) -> &mut [f32];
    let parts: [(Part, f32); 4] = [
        (|it| it.network[..EMBEDDING_ROWS].as_flattened_mut(), 0.0),
        (|it| it.network[EMBEDDING_ROWS..INPUT_ROWS].as_flattened_mut(), POLICY_SHARE),
        (|it| it.network[INPUT_ROWS..].as_flattened_mut(), POLICY_SHARE),
        (|it| it.policy.as_flattened_mut(), 1.0),
    ];
    for (part, policy_share) in parts {
        let direction = part(&mut total);
        let length = direction.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        let [below, above] = [-0.001, 0.001].map(|step| {
            let mut moved = shipped.clone();
            for (weight, slope) in part(&mut moved).iter_mut().zip(&*direction) {
                *weight += step * slope / length;
            }
            let [network, policy] = losses(&moved, &game);
            network + f64::from(policy_share) * policy
        });
        let slope = (above - below) / 0.002;
        assert!((slope / f64::from(length) - 1.0).abs() < 0.03, "{slope} is not {length}");
    }
}

#[test]
fn learning_lowers_the_loss_on_another_game_and_is_the_same_each_time() {
    let games = (0..).map(|seed| game(Hypernetwork::shipped(), seed));
    let games = Vec::from_iter(games.filter(|game| !game.searches.is_empty()).take(4));
    let learned = |steps| {
        let mut rng = Seed(1).rng();
        let mut learner = Learner::new(&mut rng);
        for _ in 0..steps {
            learner.step(&Vec::from_iter(&games[1..]), 0.002, &mut rng);
        }
        learner.hypernetwork
    };
    let [before, after] = [0, 200].map(|steps| losses(&learned(steps), &games[0])[0]);
    assert!(after < 0.8 * before, "{before} to {after}");
    assert!(learned(3) == learned(3));
}
