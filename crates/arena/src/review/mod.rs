//! Where a player's points went, over many games.

mod games;
mod summary;
mod text;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lionshare_app::review_game;
use lionshare_core::{Record, Seat, Seed, cores, map_parallel};
use lionshare_system::options::{Spelling, whole_number};
use lionshare_system::{StopSignal, WallClock};

pub use self::games::Games;
use self::games::seat_names;
pub use self::summary::Review;
use self::summary::Summary;

/// So many games for each core are in memory at once.
const GAMES_IN_A_BATCH: usize = 16;

/// One of a player's games, with its record's number, from 1.
type NumberedGame = (u64, Record);

#[derive(Clone, Debug, Default, clap::Args)]
pub struct ReviewSettings {
    /// Whose games to review [default: the first of those who have the most]
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// Review only so many of its games, spread over them [default: all]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(1..=1_000_000_000))]
    pub sample: Option<u64>,
    #[arg(skip)]
    pub spelling: Spelling,
}

/// Reviews on all cores. After each game, `on_progress` is told how many there are to review in all.
/// The same games always give the same review.
pub fn review(
    games: &Games,
    settings: &ReviewSettings,
    stop: &StopSignal,
    on_progress: &(dyn Fn(u64) + Sync),
) -> Result<Review> {
    let (player, total) =
        games.find_player(settings.player.as_deref(), settings.sample.is_none())?;
    let sample = settings.sample.unwrap_or(total).min(total);
    let (mut summary, mut batch, mut seen) = (Summary::new(&player, total), Vec::new(), 0);
    let review_batch = |batch: &mut Vec<NumberedGame>, summary: &mut Summary| {
        let reviews = map_parallel(&mut vec![(); cores()], batch.len(), |(), index| {
            let (record, clock) = (&batch[index].1, WallClock::start(Duration::MAX, stop));
            let seats = Seat::BOTH.into_iter().filter(|&seat| seat_names(record)[seat] == player);
            let reviews = seats.map(|seat| Ok((seat, review_game(record, seat, &clock)?)));
            let reviews: Result<Vec<_>> = reviews.collect();
            on_progress(sample);
            (!stop.is_raised()).then_some(reviews)
        });
        ensure!(!stop.is_raised(), "interrupted");
        for ((number, record), reviews) in batch.drain(..).zip(reviews) {
            summary.add(number, &record, reviews.with_context(|| games.place(number))?);
        }
        Ok(())
    };
    games.for_each(|number, record| {
        if seat_names(&record).0.contains(&player) {
            summary.note_forfeit(number, &record);
            batch.extend(is_in_sample(seen, total, sample).then_some((number, record)));
            seen += 1;
        }
        if batch.len() == GAMES_IN_A_BATCH * cores() {
            review_batch(&mut batch, &mut summary)
        } else {
            Ok(())
        }
    })?;
    review_batch(&mut batch, &mut summary)?;
    let player_option =
        settings.player.is_none().then(|| settings.spelling.with_value("player", "NAME"));
    Ok(Review { player_option, ..summary.finish() })
}

/// Whether a sample of `size` from `total` games has the one at `index`. It has one from each of
/// `size` equal stretches. A fixed place in them could always meet the same opponent, so that is
/// drawn. A match's seats alternate, so the sample's do too.
pub fn is_in_sample(index: u64, total: u64, size: u64) -> bool {
    let nth = (index * size + size - 1) / total;
    let (start, end) = (nth * total / size, (nth + 1) * total / size);
    let first = (start + (start + nth) % 2).min(end - 1);
    let drawn = Seed(nth).rng().below((end - first).div_ceil(2) as usize) as u64;
    nth < size && index == first + 2 * drawn
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_has_its_size_is_spread_and_has_both_seats() {
        for (total, size) in (1..60).flat_map(|total| (1..=total).map(move |size| (total, size))) {
            let sample =
                Vec::from_iter((0..total + 9).filter(|&index| is_in_sample(index, total, size)));
            assert_eq!(sample.len() as u64, size, "{size} of {total}");
            assert!(sample.windows(2).all(|pair| pair[1] - pair[0] <= 2 * total.div_ceil(size)));
            let second_seats = sample.iter().filter(|&index| index % 2 == 1).count() as u64;
            assert!(2 * size > total || second_seats == size / 2, "{size} of {total}");
        }
    }
}
