//! What a match's games show so far.

use lionshare_core::Record;

use super::{DistinctGames, Mean, Sprt, Tally, Verdict};
use crate::schedule::{by_seat, first_players_seat};

#[derive(Clone, Copy, Debug, Default)]
pub struct MatchScore {
    /// Each player's results in all the games.
    pub tallies: [Tally; 2],
    /// How many of the games were no repeat of another.
    pub distinct: u64,
    /// Over the pairs without a forfeit.
    pub margin: Mean,
    pub verdict: Option<Verdict>,
}

impl MatchScore {
    /// The player, 0 or 1, with too many more wins for luck. This is a sign test: equal players'
    /// wins differ by under 1.96 √n in 95% of matches.
    pub fn leader_by_wins(&self) -> Option<usize> {
        let [first, second] = self.tallies.map(|tally| tally.wins as f64 * self.distinct_part());
        let luck = 1.96 * (first + second).sqrt();
        ((first - second).abs() - 1.0 >= luck).then_some(usize::from(second > first))
    }

    fn distinct_part(&self) -> f64 {
        self.distinct as f64 / self.tallies[0].games() as f64
    }
}

/// Keeps a match's score, from its games in their order.
#[derive(Debug, Default)]
pub struct Scorer {
    pub score: MatchScore,
    /// Without a test, there is no verdict.
    pub test: Option<Sprt>,
    /// The number of games since the last distinct one.
    pub repeats_in_a_row: u64,
    seen: DistinctGames,
    pair: Pair,
}

/// The games so far of the latest pair.
#[derive(Debug, Default)]
struct Pair {
    number: u64,
    /// The first player's results.
    tally: Tally,
    distinct: u64,
}

impl Scorer {
    pub fn new(test: Option<Sprt>) -> Scorer {
        Scorer { test, ..Scorer::default() }
    }

    pub fn add(&mut self, number: u64, record: &Record) {
        let seat = first_players_seat(number);
        let is_new = self.seen.insert(by_seat([0, 1], number), record);
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
        self.score.tallies[0].add(record, seat);
        self.score.tallies[1].add(record, seat.other());
        self.score.distinct += u64::from(is_new);

        if self.pair.number != number / 2 {
            self.pair = Pair { number: number / 2, ..Pair::default() };
        }
        self.pair.tally.add(record, seat);
        self.pair.distinct += u64::from(is_new);
        if self.pair.tally.games() == 2 {
            self.end_pair();
        }
    }

    fn end_pair(&mut self) {
        let Pair { tally, distinct, .. } = self.pair;
        if let Some(margin) = tally.mean_margin().filter(|_| tally.played_out == 2) {
            self.score.margin.add(margin, distinct as f64 / 2.0);
        }
        let distinct_part = self.score.distinct_part();
        self.score.verdict =
            self.test.as_mut().and_then(|test| test.add_pair(tally.points(), distinct_part));
    }
}
