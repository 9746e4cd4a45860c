//! The gradients against finite differences, and learning against no learning.

use fearless_simd::Level;
use lionshare_core::{Budget, BySeat, Rng, Seat, Seed, Unlimited};

use super::super::board::Board;
use super::super::features::BUCKETS;
use super::super::hypernetwork::*;
use super::super::network::POINT;
use super::super::weights::{OUTPUT_WEIGHT, Weights};
use super::descent::{Learner, POLICY_SHARE, backpropagate, zeros};
use super::fine_tuning::fine_tune;
use super::gradient::{SEARCH_WEIGHT, gradient};
use super::self_play::{Buckets, Examples, self_play};
use crate::layout::Layout;
use crate::slim_cutters::slim_cutters;
use crate::testing::Stopped;
use crate::{Cookies, Rules, Shape};

type Played = (CutterInputs, Examples);

/// Games in which some position was searched.
fn games(hypernetwork: &Hypernetwork) -> impl Iterator<Item = Played> {
    let cutters =
        BySeat::from_fn(|seat| [8, 5].map(|size| slim_cutters(size)[seat as usize]).to_vec());
    let game = move |seed| {
        let board = Board::new(Level::new(), Layout::new(24, &cutters), hypernetwork);
        (CutterInputs::of(&board.layout), self_play(board, true, &mut Seed(seed).rng()))
    };
    (0..).map(game).filter(|(_, examples)| !examples.searches.is_empty())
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
fn losses(hypernetwork: &Hypernetwork, (inputs, game): &Played) -> [f64; 2] {
    let weights = hypernetwork.weights(inputs);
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
    let hypernetwork = &Learner::new(&mut Seed(1).rng()).hypernetwork;
    let game @ (inputs, examples) = &games(hypernetwork).next().unwrap();
    let (weights, mut total) = (hypernetwork.weights(inputs), zeros());
    let of_weights =
        gradient(&weights, &examples.cells[..500], &examples.cuts[5], &examples.searches[0]);
    backpropagate(hypernetwork, inputs, &of_weights, &mut total);

    type Part = fn(&mut Hypernetwork) -> &mut [f32];
    let parts: [(Part, f32); 4] = [
        (|it| it.network.as_flattened_mut(), 0.0),
        (|it| it.encoder[..OUTPUT_ROWS].as_flattened_mut(), POLICY_SHARE),
        (|it| it.encoder[OUTPUT_ROWS..].as_flattened_mut(), POLICY_SHARE),
        (|it| it.policy.as_flattened_mut(), 1.0),
    ];
    for (part, policy_share) in parts {
        let direction = part(&mut total);
        let length = direction.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        let [below, above] = [-0.001, 0.001].map(|step| {
            let mut moved = hypernetwork.clone();
            for (weight, slope) in part(&mut moved).iter_mut().zip(&*direction) {
                *weight += step * slope / length;
            }
            let [network, policy] = losses(&moved, game);
            network + f64::from(policy_share) * policy
        });
        let slope = (above - below) / 0.002;
        assert!((slope / f64::from(length) - 1.0).abs() < 0.03, "{slope} is not {length}");
    }
}

#[test]
fn learning_lowers_the_loss_on_another_game_and_is_the_same_each_time() {
    let games = Vec::from_iter(games(Hypernetwork::shipped()).take(4));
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

fn drafted(side: usize, cutters: [&str; 2]) -> Cookies {
    let cutters = cutters.map(|own| Vec::from_iter(own.split(' ').map(|it| it.parse().unwrap())));
    let sizes = Vec::from_iter(cutters[0].iter().map(Shape::size));
    Cookies::drafted(&Rules::new(side, &sizes).unwrap(), &BySeat(cutters))
}

/// Seat 0's lead in a game at one ply, after two random cuts.
fn lead(mut boards: BySeat<Board>, rng: &mut Rng) -> i32 {
    let mut score = 0;
    for (ply, seat) in Seat::BOTH.into_iter().cycle().enumerate() {
        if boards[seat].contested() == 0 {
            break;
        }
        let cuts = boards[seat].best_cuts(seat, 8);
        let cut = cuts[if ply < 2 { rng.below(cuts.len()) } else { 0 }].placement;
        score += seat.sign() * POINT * boards[seat].layout.cells(cut).count() as i32;
        boards.0.iter_mut().for_each(|board| board.play(cut));
    }
    score + boards.0.iter().map(|board| board.evaluation(Seat::First)).sum::<i32>() / 2
}

#[test]
fn fine_tuned_weights_beat_those_that_they_came_from() {
    let cutters = [
        "0,0;0,1;0,2;0,3;0,4;1,0;1,2;1,4;2,2 0,0;0,1;1,1;1,2",
        "0,0;0,1;0,2;1,2;2,2;2,3;2,4;3,4;4,4 0,0;0,1;0,2;1,1",
    ];
    let game = drafted(20, cutters);
    let weights = fine_tune(&game, 1, &Budget::work(&Unlimited, 300_000), Seed(1));
    let tuned = Board::with_weights(Level::new(), Layout::of(&game), &weights);
    let untuned = Board::new(Level::new(), Layout::of(&game), Hypernetwork::shipped());
    let pair = |seed| {
        let lead =
            |boards: [&Board; 2]| lead(BySeat(boards.map(Board::clone)), &mut Seed(seed).rng());
        f64::from(lead([&tuned, &untuned]) - lead([&untuned, &tuned]))
    };
    let leads = Vec::from_iter((0..200).map(pair));
    let total = leads.iter().sum::<f64>();
    let error = squares_about_the_mean(leads).sqrt();
    assert!(total > 2.0 * error, "{total} ± {error}");
}

#[test]
fn fine_tuning_ends_with_its_budget_and_is_the_same_each_time() {
    let game = drafted(4, ["0,0;0,1;0,2;0,3", "0,0;0,1;1,0;1,1"]);
    let tuned = |budget| fine_tune(&game, 1, &budget, Seed(1));
    let untuned = Hypernetwork::shipped().weights(&CutterInputs::of(&Layout::of(&game)));
    assert!(tuned(Budget::work(&Stopped, 1 << 40)) == untuned);
    let [first, again] = [3000; 2].map(|units| tuned(Budget::work(&Unlimited, units)));
    assert!(first != untuned && first == again);
    assert!(first.network.as_flattened().iter().all(|weight| weight.is_finite()));
}
