//! Works out the standard game's first round from the draft's model.

use lionshare_cookies::lab::*;
use lionshare_cookies::{Rules, Shape};
use lionshare_core::{Budget, BySeat, Unlimited};

use crate::drafting::best_elevens;
use crate::parallel_map;

/// So many cutters are tried against a few of the best, with the later rounds solved.
const TRIED: usize = 80;
const RIVALS: usize = 3;
const KEPT: usize = 16;

pub fn book(weights: &DraftWeights) -> Book {
    let mut tried = best_elevens(weights, TRIED);
    // Many players offer these, so the book should know the answers to them.
    let usual = pool(11, 6);
    tried.retain(|cutter| !usual.contains(cutter));
    let rivals = Drafter::new(&Rules::default(), weights, None).ranked(
        &Holdings::default(),
        &[&usual[..], &tried].concat(),
        1 + RIVALS,
    );
    // The best one nearly always clashes, so it is no one's rival.
    let totals = parallel_map(tried.len(), |index| {
        rivals[1..].iter().map(|&rival| lead(weights, tried[index], rival)).sum::<i32>()
    });
    let mut order = Vec::from_iter(0..tried.len());
    order.sort_by_key(|&index| -totals[index]);
    let cutters = Vec::from_iter(
        usual.iter().copied().chain(order.iter().map(|&index| tried[index])).take(KEPT),
    );

    let half = parallel_map(KEPT, |row| {
        Vec::from_iter((0..row).map(|column| lead(weights, cutters[row], cutters[column])))
    });
    let lead = |row: usize, column: usize| match half[row].get(column) {
        Some(&lead) => lead,
        None => half[column].get(row).map_or(0, |lead| -lead),
    };
    let mut order = Vec::from_iter(0..KEPT);
    order.sort_by_key(|&row| -(0..KEPT).map(|column| lead(row, column)).sum::<i32>());
    Book {
        cutters: order.iter().map(|&row| cutters[row]).collect(),
        leads: order
            .iter()
            .map(|&row| order.iter().map(|&column| lead(row, column)).collect())
            .collect(),
    }
}

/// One cutter's lead over another, with the best draft after them.
fn lead(weights: &DraftWeights, own: Shape, other: Shape) -> i32 {
    if own == other {
        return 0;
    }
    let mut drafter = Drafter::new(&Rules::default(), weights, None);
    let holdings = drafter.with_both(&Holdings::default(), BySeat([own, other]));
    drafter.lead(&holdings, &Budget::work(&Unlimited, u64::MAX)).round() as i32
}
