//! Works out the standard game's first round from the draft's model.

use std::collections::HashSet;

use lionshare_cookies::lab::*;
use lionshare_cookies::{Rules, Shape};
use lionshare_core::BySeat;

use crate::drafting::best_elevens;
use crate::shared::{no_limit, parallel_map};

/// This many cutters are tried against a few of the best, with the later rounds solved.
const TRIED: usize = 160;
const RIVALS: usize = 3;
/// The more good cutters the engine draws from, the less an opponent can prepare for them.
const KEPT: usize = 32;

pub fn book(weights: &DraftWeights) -> Matchups {
    // Many players offer these, so the book should know the answers to them.
    let usual = pool(11, 6);
    let mut tried = best_elevens(weights, TRIED);
    tried.retain(|cutter| !usual.contains(cutter));
    let totals = parallel_map(tried.len(), |index| {
        tried[..RIVALS].iter().map(|&rival| lead(weights, tried[index], rival)).sum::<f64>()
    });
    let best = from_the_greatest(&totals).into_iter().map(|index| tried[index]);
    let mut seen = HashSet::new();
    let mirrored = best.flat_map(|cutter| [cutter, cutter.mirrored().canonical()]);
    let all = usual.iter().copied().chain(mirrored).filter(|&cutter| seen.insert(cutter));
    let cutters = Vec::from_iter(all.take(KEPT));

    let half = parallel_map(KEPT, |row| {
        Vec::from_iter((0..row).map(|column| lead(weights, cutters[row], cutters[column])))
    });
    let antisymmetric = |BySeat([row, column]): BySeat<usize>| {
        if column < row { half[row][column] } else { -half[column][row] }
    };
    let unordered = Matchups::new(cutters, antisymmetric);
    let order =
        from_the_greatest(&Vec::from_iter(unordered.leads.iter().map(|row| row.iter().sum())));
    let cutters = order.iter().map(|&index| unordered.cutters[index]).collect();
    Matchups::new(cutters, |held| unordered.lead(held.map(|index| order[index])))
}

/// The book as the engine reads it.
pub fn text(book: &Matchups) -> String {
    let line = |(cutter, leads): (&Shape, &Vec<f64>)| {
        let leads =
            String::from_iter(leads.iter().map(|lead| format!("{:5}", lead.round() as i32)));
        format!("{cutter} {leads}\n")
    };
    book.cutters.iter().zip(&book.leads).map(line).collect()
}

/// The indexes of some numbers.
fn from_the_greatest(numbers: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..numbers.len());
    order.sort_by(|&a, &b| numbers[b].total_cmp(&numbers[a]));
    order
}

/// One cutter's lead over another, with the best draft after them.
fn lead(weights: &DraftWeights, own: Shape, other: Shape) -> f64 {
    if own == other {
        return 0.0;
    }
    let mut forecaster = Forecaster::new(&Rules::default(), weights);
    let holdings = forecaster.with_both(&Holdings::default(), BySeat([own, other]));
    forecaster.matchups(&holdings, &[], &no_limit()).value()
}
