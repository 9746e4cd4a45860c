//! Searches all the cutters of size 11 for the first offers.

use lionshare_cookies::Shape;
use lionshare_cookies::lab::{Judge, Round, Weights, slim_cutters};
use lionshare_core::{Budget, BySeat, Seat, Seed, Unlimited, cores};

/// The dough's side, the quick games to play, and the cutters that go on to the next stage. The
/// first stage gives every cutter a game in each seat.
const STAGES: [(usize, u64, usize); 4] =
    [(26, 2 * 33_896, 3000), (31, 24_000, 150), (40, 6000, 16), (50, 4000, 16)];

/// A line for each of the best, and for the slimmest: its lead over their mean, and its cells.
pub fn search(weights: &Weights, seed: Seed) -> String {
    let (mut judge, mut kept) = (Judge::default(), Shape::all(11).to_vec());
    for (stage, (side, games, keep)) in (0..).zip(STAGES) {
        eprintln!("{games} games among {} cutters", kept.len());
        let round = Round { side, settled: BySeat([&[]; 2]), later: &[8, 5], weights };
        let all = Vec::from_iter(0..kept.len());
        judge = Judge::new(kept);
        judge.study(
            &round,
            &all,
            cores(),
            &Budget::work(&Unlimited, games),
            seed.child("stage", stage),
        );
        let best = judge.ranked(Seat::First, &all).into_iter().take(keep);
        kept = best
            .map(|index| judge.candidates[index])
            .chain(slim_cutters(11).into_iter().take(3))
            .collect();
        kept.sort();
        kept.dedup();
    }
    let all = Vec::from_iter(0..judge.candidates.len());
    let leads = &judge.strengths[Seat::First];
    let mean = leads.iter().sum::<f64>() / all.len() as f64;
    let line = |index: usize| format!("{:4.0} {}\n", leads[index] - mean, judge.candidates[index]);
    judge.ranked(Seat::First, &all).into_iter().map(line).collect()
}

/// The book as an SVG picture, for the manual.
pub fn picture(book: &str) -> String {
    let mut parts = String::new();
    for (index, (lead, cells)) in
        book.lines().filter_map(|line| line.trim().split_once(' ')).enumerate()
    {
        let cutter: Shape = cells.parse().expect("the book holds cutters");
        let squares =
            cutter.cells().iter().map(|cell| format!("M{} {}h1v1h-1z", cell.column, cell.row));
        let (left, top, path) = (1 + index % 6 * 13, 3 + index / 6 * 9, String::from_iter(squares));
        parts += &format!(
            r##"<g transform="translate({left} {top})"><text y="-.6">{lead}</text><path fill="#f3b63f" stroke="#a9650f" stroke-width=".08" d="{path}"/></g>"##
        );
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 79 28" font-size="1.4" font-family="sans-serif"><rect width="79" height="28" rx="1" fill="#fffaf0"/>{parts}</svg>"##
    ) + "\n"
}
