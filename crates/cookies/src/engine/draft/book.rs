//! The standard game's first round, worked out beforehand.

use std::sync::LazyLock;

use lionshare_learning::learned;

use super::quick_game::QUICK_SIDE;
use crate::solver::matchups::Matchups;
use crate::{Rules, Shape};

/// The best cutters of size 11, and their leads over each other, if the rules are like the standard's.
pub fn first_round(rules: &Rules) -> Option<Matchups> {
    static BOOK: LazyLock<Matchups> = LazyLock::new(|| parse(learned!("book.txt")));
    let standard = Rules::default();
    let scale = (rules.side() as f64 / standard.side() as f64).powi(2);
    (rules.sizes() == standard.sizes() && rules.side() >= QUICK_SIDE)
        .then(|| Matchups::new(BOOK.cutters.clone(), |held| scale * BOOK.lead(held)))
}

/// Each line has a cutter, and then its leads.
fn parse(text: &str) -> Matchups {
    let entry = |line: &str| {
        let (cells, leads) = line.split_once(' ').expect("a cutter is followed by its leads");
        let leads = leads.split_whitespace().map(|lead| lead.parse::<f64>().expect("a number"));
        (cells.parse::<Shape>().expect("it is a cutter"), leads.collect())
    };
    let (cutters, leads) = text.lines().map(entry).unzip();
    Matchups { cutters, leads }
}
