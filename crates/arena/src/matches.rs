//! A match: games between two players.

use std::ops::RangeInclusive;

use anyhow::Result;
use lionshare_core::{Record, Seat, Seed};
use lionshare_system::StopSignal;

use crate::jobs::{in_game_order, play_in_parallel};
use crate::record_file::{RecordFile, for_export};
use crate::settings::check_range;
use crate::statistics::Sprt;
use crate::{GameRunner, PlayerSpec, RunSettings, ScheduledGame, Tally, Verdict};

/// The limit on a sequential test's games. It is several times what the default margin needs.
const DEFAULT_SPRT_GAMES: u64 = 20_000;

/// What a match is to play.
#[derive(Clone, Debug)]
pub struct MatchSettings {
    /// The first has seat 0 in the first game.
    pub players: [PlayerSpec; 2],
    /// The game, and how to play it.
    pub run: RunSettings,
    /// With this, a sequential test stops the match once it shows who is better, or that neither
    /// is better by this many Elo.
    pub sprt_margin: Option<u64>,
}

impl MatchSettings {
    /// The limits of [`MatchSettings::sprt_margin`].
    pub const MARGINS: RangeInclusive<u64> = 1..=800;
    /// The margin of a user who gave none.
    pub const DEFAULT_MARGIN: u64 = 30;
}

/// What happens in a match.
#[derive(Clone, Copy, Debug)]
pub enum MatchEvent<'a> {
    /// The players are known to start, and the first game is next.
    Started {
        /// The run's seed.
        seed: Seed,
        /// The most games that it will play.
        games: u64,
    },
    /// A game is over. These come in game order.
    GameEnded {
        /// Its record.
        record: &'a Record,
        /// The first player's seat in it.
        first_players_seat: Seat,
        /// The players' results so far, with this game.
        tallies: &'a [Tally; 2],
    },
}

/// How a match ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct MatchResult {
    /// Each player's results.
    pub tallies: [Tally; 2],
    /// What a sequential test found.
    pub verdict: Option<Verdict>,
    /// Whether it was stopped before its last game or a verdict.
    pub was_interrupted: bool,
}

/// Plays a match, and writes its records if the settings name a file.
///
/// # Errors
/// A [`SettingsError`](crate::SettingsError), a bot that can't start, a file that can't be used,
/// or an error of `on_event`.
pub fn run_match(
    MatchSettings { mut players, run, sprt_margin }: MatchSettings,
    stop: &StopSignal,
    mut on_event: impl FnMut(MatchEvent) -> Result<()> + Send,
) -> Result<MatchResult> {
    check_range("--margin", sprt_margin, MatchSettings::MARGINS)?;
    run.set_clocks_and_threads(&mut players)?;
    let setup = run.checked_setup()?;
    let seed = setup.seed;
    let runner = GameRunner::new(setup, &players, &run.limits_hiding([]), run.logs.clone(), stop)?;
    let mut out = run.out.as_deref().map(RecordFile::create).transpose()?;
    let default_games = sprt_margin.map_or(RunSettings::DEFAULT_GAMES, |_| DEFAULT_SPRT_GAMES);
    let games = run.games.unwrap_or(default_games);
    on_event(MatchEvent::Started { seed, games })?;

    let scheduled = |number| ScheduledGame { players: players.each_ref(), number };
    let are_all_fixed_levels = players.iter().all(|player| player.kind.is_fixed_level());
    let mut score = MatchScore::new(sprt_margin);
    let collect = in_game_order(|number, record| {
        // Other jobs may finish games after the one that decides the test.
        if score.verdict.is_some() {
            return Ok(());
        }
        let record = &for_export(record, are_all_fixed_levels);
        let first_players_seat = scheduled(number).first_players_seat();
        score.add(record, first_players_seat);
        if score.verdict.is_some() {
            stop.raise();
        }
        on_event(MatchEvent::GameEnded { record, first_players_seat, tallies: &score.tallies })?;
        out.as_mut().map_or(Ok(()), |out| out.write(record))
    });
    let play = |number| runner.play(scheduled(number), stop);
    play_in_parallel(run.jobs(), stop, 0..games, play, collect)?;

    let MatchScore { tallies, verdict, .. } = score;
    let was_interrupted = tallies[0].games() < games && verdict.is_none();
    Ok(MatchResult { tallies, verdict, was_interrupted })
}

/// The results so far, and any sequential test on them.
struct MatchScore {
    tallies: [Tally; 2],
    test: Option<Sprt>,
    /// The first player's points in the pairs that the test has seen.
    tested_points: f64,
    verdict: Option<Verdict>,
}

impl MatchScore {
    fn new(sprt_margin: Option<u64>) -> MatchScore {
        let test = sprt_margin.map(|margin| Sprt::new(margin as f64));
        MatchScore { tallies: Default::default(), test, tested_points: 0.0, verdict: None }
    }

    fn add(&mut self, record: &Record, first_players_seat: Seat) {
        let [first, second] = &mut self.tallies;
        first.add(record, first_players_seat);
        second.add(record, first_players_seat.other());
        let ends_pair = first.games().is_multiple_of(2);
        if let Some(test) = self.test.as_mut().filter(|_| ends_pair) {
            self.verdict = test.add_pair(first.points() - self.tested_points);
            self.tested_points = first.points();
        }
    }
}
