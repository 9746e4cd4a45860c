//! What a match's games show so far.

use lionshare_core::{Record, Seat};

use super::{DistinctGames, PairedMargin, Sprt, Tally, Verdict};
use crate::schedule::{by_seat, first_players_seat};

/// What a match has shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct MatchScore {
    /// Each player's results in all the games.
    pub tallies: [Tally; 2],
    /// The first player's results in the distinct games.
    pub distinct: Tally,
    /// Over the pairs of two distinct games without a forfeit.
    pub margin: PairedMargin,
    /// What a sequential test found.
    pub verdict: Option<Verdict>,
}

impl MatchScore {
    /// The player, 0 or 1, with too many more wins for luck. This is a sign test on the distinct
    /// games: equal players' wins differ by under 1.96 √n in 95% of matches.
    pub fn leader_by_wins(&self) -> Option<usize> {
        let Tally { wins, losses, .. } = self.distinct;
        let luck = 1.96 * ((wins + losses) as f64).sqrt();
        (wins.abs_diff(losses) as f64 - 1.0 >= luck).then_some(usize::from(losses > wins))
    }
}

/// Keeps a match's score, from its games in their order.
#[derive(Debug, Default)]
pub struct Scorer {
    pub score: MatchScore,
    /// Without a test, there is no verdict.
    pub test: Option<Sprt>,
    /// The number of games since the last pair that was new evidence.
    pub games_without_evidence: u64,
    seen: DistinctGames,
    /// The number of a distinct game that began a pair, and the first player's result in it.
    first_of_pair: Option<(u64, Tally)>,
}

impl Scorer {
    pub fn new(test: Option<Sprt>) -> Scorer {
        Scorer { test, ..Scorer::default() }
    }

    pub fn add(&mut self, number: u64, record: &Record) {
        let seat = first_players_seat(number);
        self.score.tallies[0].add(record, seat);
        self.score.tallies[1].add(record, seat.other());
        self.games_without_evidence += 1;
        if !self.seen.insert(by_seat([0, 1], number), record) {
            return;
        }
        self.score.distinct.add(record, seat);
        // Half a pair would favour one seat, so a pair counts only if both its games are new.
        let mut pair = match self.first_of_pair {
            _ if seat == Seat::First => Tally::default(),
            Some((first, pair)) if first + 1 == number => pair,
            _ => return,
        };
        pair.add(record, seat);
        match seat {
            Seat::First => self.first_of_pair = Some((number, pair)),
            Seat::Second => self.add_pair(pair),
        }
    }

    fn add_pair(&mut self, pair: Tally) {
        self.games_without_evidence = 0;
        if let Some(margin) = pair.mean_margin().filter(|_| pair.played_out == 2) {
            self.score.margin.add_pair(margin);
        }
        self.score.verdict = self.test.as_mut().and_then(|test| test.add_pair(pair.points()));
    }
}
