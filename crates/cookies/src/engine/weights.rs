//! The learned weights of the network and of the policy, for all cutters and for one game's.

use std::sync::LazyLock;

use lionshare_core::Seat;
use lionshare_learning::Table;

use super::features::GRADES;
use super::layout::Layout;
use super::policy::POLICY_GRADES;
use super::traits::{TRAITS, traits};
use crate::Cookies;

/// The units of the network's hidden layer.
pub const HIDDEN: usize = 32;
/// A feature is coverage or safety, by one's own cutter or by the opponent's.
const KINDS: usize = 4;

pub type Row = [f32; HIDDEN];

/// The weights for one game's cutters.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// What each grade of each feature adds to each seat's hidden layer, beyond the grade below it,
    /// so that rare grades learn from common ones. The last row is the output's.
    pub network: Vec<Row>,
    /// A cell's rough worth to seat 0, by each seat's grade.
    pub policy: Vec<[f32; POLICY_GRADES]>,
}

impl Weights {
    /// For a game whose draft is over.
    pub fn shipped(game: &Cookies) -> Weights {
        GeneralWeights::shipped().for_game(&Layout::of(game))
    }

    #[inline(always)]
    pub fn row(feature: usize, grade: usize, seat: Seat) -> usize {
        (feature * GRADES + grade) * 2 + seat as usize
    }

    /// The network's rows, with each grade's added to all those above it.
    #[inline(always)]
    pub fn totals(&self) -> Vec<Row> {
        let mut totals = self.network.clone();
        for feature in totals.chunks_exact_mut(2 * GRADES) {
            for row in 2..feature.len() {
                let below = feature[row - 2];
                add(&mut feature[row], &below, 1.0);
            }
        }
        totals
    }
}

/// The weights for any cutters of any sizes. Each row of a game's network is a blend of several of
/// these, by the traits of its cutter.
#[derive(Clone, Debug, PartialEq)]
pub struct GeneralWeights {
    /// A row for each kind of feature, grade and trait, and last the output's.
    pub network: Table<HIDDEN>,
    pub policy: Table<POLICY_GRADES>,
}

/// A row of a game's network gets this share of a general row.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub row: usize,
    pub general_row: usize,
    pub share: f32,
}

impl GeneralWeights {
    pub const ROWS: usize = KINDS * GRADES * TRAITS + 1;

    pub fn shipped() -> &'static GeneralWeights {
        static SHIPPED: LazyLock<GeneralWeights> = LazyLock::new(|| GeneralWeights {
            network: Table::shipped(include_str!("learned/network.txt"), GeneralWeights::ROWS),
            policy: Table::shipped(include_str!("learned/policy.txt"), POLICY_GRADES),
        });
        &SHIPPED
    }

    pub fn for_game(&self, layout: &Layout) -> Weights {
        self.blend(&GeneralWeights::terms(layout))
    }

    pub fn blend(&self, terms: &[Term]) -> Weights {
        let mut network = vec![[0.0; HIDDEN]; terms[terms.len() - 1].row + 1];
        for term in terms {
            add(&mut network[term.row], &self.network.rows[term.general_row], term.share);
        }
        Weights { network, policy: self.policy.rows.clone() }
    }

    /// The last is the output's.
    pub fn terms(layout: &Layout) -> Vec<Term> {
        let (mut terms, features) = (Vec::new(), 2 * layout.cutters.len());
        for feature in 0..features {
            let traits = traits(layout.shape(feature / 2));
            for seat in Seat::BOTH {
                let is_own = layout.cutters_of(seat).contains(&(feature / 2));
                let kind = 2 * usize::from(!is_own) + feature % 2;
                for grade in 0..GRADES {
                    let row = Weights::row(feature, grade, seat);
                    let shares = ((kind * GRADES + grade) * TRAITS..)
                        .zip(traits)
                        .filter(|(_, share)| *share != 0.0);
                    terms.extend(shares.map(|(general_row, share)| Term {
                        row,
                        general_row,
                        share,
                    }));
                }
            }
        }
        let row = Weights::row(features, 0, Seat::First);
        terms.push(Term { row, general_row: GeneralWeights::ROWS - 1, share: 1.0 });
        terms
    }
}

/// Adds a multiple of one row to another.
#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    for index in 0..N {
        sum[index] += factor * row[index];
    }
}
