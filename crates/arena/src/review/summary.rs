//! Adding up the reviews of a player's games.

use std::collections::{BTreeMap, BTreeSet};

use lionshare_app::{GameReview, Mistake, Stage};
use lionshare_cookies::{BetterOffer, Shape};
use lionshare_core::{BySeat, Record, Seat};
use serde::{Serialize, Serializer};

use super::games::seat_names;
use crate::statistics::{DistinctGames, Mean};

/// Only the worst mistakes are kept, so that memory stays flat. All count in the stages and the kinds.
const MISTAKES_OF_A_GAME: usize = 10;
const MISTAKES_IN_ALL: usize = 2000;

/// Losses are in points, and an error is half the width of a 95% interval. The three leads are means
/// over the games that were played to the end.
#[derive(Debug, Default, Serialize)]
pub struct Review {
    pub player: String,
    /// The number of games that were reviewed.
    pub games: u64,
    /// The number of all its games, which is greater for a sample.
    pub all_games: u64,
    pub played_out: u64,
    /// Its own, in all its games.
    pub forfeits: u64,
    pub first_forfeit: Option<NumberedForfeit>,
    pub margin: Option<f64>,
    pub margin_error: Option<f64>,
    /// The part of the margin that the cutters explain.
    pub draft: Option<f64>,
    pub draft_error: Option<f64>,
    /// The rest of the margin.
    pub cutting: Option<f64>,
    pub cutting_error: Option<f64>,
    /// From the one that cost most in all.
    pub offers: Vec<CostlyOffer>,
    pub stages: BTreeMap<Stage, Losses>,
    pub kinds: BTreeMap<&'static str, Losses>,
    /// From the worst.
    pub mistakes: Vec<NumberedMistake>,
    #[serde(skip)]
    pub(super) game_names: BTreeSet<String>,
    /// The number of games in which both seats have its name.
    #[serde(skip)]
    pub(super) against_itself: u64,
    /// How to name a player, if none was named.
    #[serde(skip)]
    pub(super) player_option: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct CostlyOffer {
    #[serde(serialize_with = "as_text")]
    pub offer: Shape,
    /// The better offer of the game in which it cost most.
    #[serde(serialize_with = "as_text")]
    pub better: Shape,
    /// The number of clashes before it, which is its place in a bot's list of offers, from 0.
    pub clashes: usize,
    /// The number of games in which it cost something.
    pub games: u64,
    /// The mean in those games.
    pub loss: f64,
    #[serde(skip)]
    greatest_loss: f64,
}

/// Some mistakes, as means for a game.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Losses {
    pub mistakes: f64,
    pub loss: f64,
}

#[derive(Debug, Serialize)]
pub struct NumberedMistake {
    /// From 1.
    pub record: u64,
    pub seat: Seat,
    #[serde(flatten)]
    pub mistake: Mistake,
}

#[derive(Debug, Serialize)]
pub struct NumberedForfeit {
    pub record: u64,
    pub seat: Seat,
    /// Without its log.
    pub reason: String,
}

fn as_text<S: Serializer>(shape: &Shape, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(shape)
}

/// Until it is finished, its review has sums in place of means.
#[derive(Default)]
pub struct Summary {
    review: Review,
    seen: DistinctGames,
    /// A player that meets itself has two in a game.
    seats: u64,
    /// The margin, the draft's part, and the rest.
    leads: [Mean; 3],
    offers: BTreeMap<(Shape, usize), CostlyOffer>,
}

impl Summary {
    pub fn new(player: &str, all_games: u64) -> Summary {
        let stages = Stage::ALL.map(|stage| (stage, Losses::default())).into();
        let review = Review { player: player.to_owned(), all_games, stages, ..Review::default() };
        Summary { review, ..Summary::default() }
    }

    /// Counts the player's forfeit, if a game has one. A sample could miss them.
    pub fn note_forfeit(&mut self, number: u64, record: &Record) {
        if let Some(forfeit) =
            record.forfeit.as_ref().filter(|it| seat_names(record)[it.seat] == self.review.player)
        {
            let reason = forfeit.reason.lines().next().unwrap_or_default().to_owned();
            self.review.forfeits += 1;
            self.review.first_forfeit.get_or_insert(NumberedForfeit {
                record: number,
                seat: forfeit.seat,
                reason,
            });
        }
    }

    /// Adds a game, with the review of each seat that the player had.
    pub fn add(&mut self, number: u64, record: &Record, seats: Vec<(Seat, GameReview)>) {
        self.review.games += 1;
        self.review.played_out += u64::from(seats.iter().any(|(_, it)| it.margin.is_some()));
        self.review.against_itself += u64::from(seats.len() > 1);
        self.review.game_names.insert(record.game.clone());
        for (seat, GameReview { margin, draft, offers, mistakes }) in seats {
            self.seats += 1;
            if let Some(margin) = margin {
                let is_new = self.seen.insert(BySeat([seat as usize; 2]), record);
                for (mean, lead) in self.leads.iter_mut().zip([margin, draft, margin - draft]) {
                    mean.add(lead, f64::from(is_new));
                }
            }
            offers.into_iter().for_each(|offer| self.add_offer(offer));
            self.add_mistakes(number, seat, mistakes);
        }
    }

    fn add_offer(&mut self, BetterOffer { offered, better, clashes, loss, .. }: BetterOffer) {
        let new = CostlyOffer {
            offer: offered,
            better,
            clashes,
            games: 0,
            loss: 0.0,
            greatest_loss: loss,
        };
        let offer = self.offers.entry((offered, clashes)).or_insert(new);
        offer.games += 1;
        offer.loss += loss;
        if loss > offer.greatest_loss {
            (offer.better, offer.greatest_loss) = (better, loss);
        }
    }

    fn add_mistakes(&mut self, record: u64, seat: Seat, mut mistakes: Vec<Mistake>) {
        let Review { stages, kinds, mistakes: kept, .. } = &mut self.review;
        for mistake in &mistakes {
            for losses in
                [stages.entry(mistake.stage).or_default(), kinds.entry(mistake.kind).or_default()]
            {
                losses.mistakes += 1.0;
                losses.loss += mistake.loss;
            }
        }
        mistakes.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        mistakes.truncate(MISTAKES_OF_A_GAME);
        kept.extend(mistakes.into_iter().map(|mistake| NumberedMistake { record, seat, mistake }));
        kept.sort_by(|a, b| b.mistake.loss.total_cmp(&a.mistake.loss));
        kept.truncate(MISTAKES_IN_ALL);
    }

    pub fn finish(self) -> Review {
        let Summary { mut review, seats, leads, offers, .. } = self;
        [
            (review.margin, review.margin_error),
            (review.draft, review.draft_error),
            (review.cutting, review.cutting_error),
        ] = leads.map(|lead| ((lead.count() > 0).then_some(lead.mean), lead.error()));
        review.offers = offers.into_values().collect();
        review.offers.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        review.offers.iter_mut().for_each(|offer| offer.loss /= offer.games as f64);
        for losses in review.stages.values_mut().chain(review.kinds.values_mut()) {
            losses.mistakes /= seats as f64;
            losses.loss /= seats as f64;
        }
        review
    }
}
