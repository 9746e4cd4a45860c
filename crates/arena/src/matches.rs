//! A match: games between two players.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lionshare_core::{Record, Seed};
use lionshare_system::StopSignal;
use lionshare_system::options::whole_number;

use crate::code_watch::CodeWatch;
use crate::jobs::play_in_parallel;
use crate::record_file::{RecordFile, for_export};
use crate::statistics::{Scorer, Sprt};
use crate::{GameRunner, MatchScore, PlayerSpec, RunSettings, ScheduledGame, SettingsError, Tally};

/// In Elo.
const DEFAULT_SPRT_MARGIN: u64 = 30;
/// The limit on a sequential test's games. It is several times what the default margin needs.
const DEFAULT_SPRT_GAMES: u64 = 20_000;
/// A sequential test gives up after so many repeated pairs in a row, plus the number of openings.
const MOST_REPEATED_PAIRS: u64 = 20;

#[derive(Clone, Debug, clap::Args)]
pub struct MatchSettings {
    /// Stop as soon as the games show who is better. --games is then a limit [default: 20000]
    #[arg(long)]
    sprt: bool,
    /// The smallest difference that --sprt must find [default: 30]
    #[arg(long, value_name = "ELO", value_parser = whole_number::<u64>(1..=800))]
    margin: Option<u64>,
    #[command(flatten)]
    pub run: RunSettings,
}

impl MatchSettings {
    /// That of the sequential test, if there is one.
    pub fn sprt_margin(&self) -> Option<u64> {
        self.sprt.then(|| self.margin.unwrap_or(DEFAULT_SPRT_MARGIN))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum MatchEvent<'a> {
    /// The players are known to start, and the first game is next.
    Started {
        seed: Seed,
        /// The most games that it will play.
        games: u64,
    },
    /// A game is over. These come in game order, with gaps only if the match is cut short.
    GameEnded {
        /// Which game it is, from 0.
        number: u64,
        record: &'a Record,
        /// The players' results so far, with this game.
        tallies: &'a [Tally; 2],
    },
}

#[derive(Clone, Debug)]
pub struct MatchResult {
    pub score: MatchScore,
    /// Whether it was stopped before its last game, or before its test ended.
    pub was_interrupted: bool,
    /// Where an interrupted match's records are. They never replace an earlier file.
    pub unfinished_records: Option<PathBuf>,
}

/// Plays a match, in whose first game the first player has seat 0. An interrupted match writes
/// all the games that it finished.
///
/// # Errors
/// A [`SettingsError`](crate::SettingsError), a bot that can't start or whose code changes, or a
/// file that can't be used. An earlier file of records is then unchanged.
pub fn run_match(
    mut players: [PlayerSpec; 2],
    settings: &MatchSettings,
    stop: &StopSignal,
    mut on_event: impl FnMut(MatchEvent) + Send,
) -> Result<MatchResult> {
    let (run, sprt_margin) = (&settings.run, settings.sprt_margin());
    let [sprt, margin] = ["sprt", "margin"].map(|name| run.option(name));
    ensure!(
        settings.sprt || settings.margin.is_none(),
        SettingsError(format!("{margin} is for a sequential test, so give {sprt} too"))
    );
    run.set_clocks_and_threads(&mut players)?;
    let ((setup, openings), limits) = (run.checked_setup()?, run.limits_hiding([]));
    run.check_outputs(run.out.as_deref().as_slice(), &players, &[])?;
    let [first, second] =
        players.each_mut().map(|player| CodeWatch::start([player], &limits, stop));
    // The two players may have the same label, so each has a watch of its own.
    let watches = [first?, second?];
    run.check_players(&players, &openings)?;
    let seed = setup.seed;
    let runner = GameRunner::new(setup, &players, &limits, run.logs.clone(), stop)?;
    let mut code = players.each_ref().map(|player| player.code.clone());
    let mut check_code = |was_starting| {
        (0..2).try_for_each(|it| watches[it].check(&players[it].label, &mut code[it], was_starting))
    };
    check_code(true)?;
    let default_games = sprt_margin.map_or(RunSettings::DEFAULT_GAMES, |_| DEFAULT_SPRT_GAMES);
    let games = run.games.unwrap_or(default_games);
    on_event(MatchEvent::Started { seed, games });

    let mut recorder = MatchRecorder {
        waiting: BTreeMap::new(),
        scorer: Scorer::new(sprt_margin.map(|margin| Sprt::new(margin as f64))),
        most_repeats: 2 * (MOST_REPEATED_PAIRS + openings.count() as u64),
        out: run.out.as_deref().map(RecordFile::new),
        on_event,
    };
    let are_all_fixed_levels = players.iter().all(|player| player.kind.is_fixed_level());
    let play = |number| {
        let opening = openings.for_game(number);
        runner.play(ScheduledGame { players: players.each_ref(), number, opening }, stop)
    };
    let played = play_in_parallel(run.jobs(), stop, 0..games, play, |number, game| {
        check_code(false)?;
        recorder.add(number, for_export(game.record, are_all_fixed_levels))?;
        if recorder.has_test_ended() {
            stop.raise();
        }
        Ok(())
    });
    recorder.finish(games, played)
}

/// Scores, reports and writes the games in their order.
struct MatchRecorder<F> {
    /// The games that ended before an earlier one, by their numbers.
    waiting: BTreeMap<u64, Record>,
    scorer: Scorer,
    /// A test gives up after so many repeated games in a row.
    most_repeats: u64,
    out: Option<RecordFile>,
    on_event: F,
}

impl<F: FnMut(MatchEvent)> MatchRecorder<F> {
    fn add(&mut self, number: u64, record: Record) -> Result<()> {
        self.waiting.insert(number, record);
        // Other jobs may finish games after the one that ends the test.
        while !self.has_test_ended()
            && let Some((number, record)) =
                self.waiting.remove_entry(&self.scorer.score.tallies[0].games())
        {
            self.count(number, &record)?;
        }
        Ok(())
    }

    fn count(&mut self, number: u64, record: &Record) -> Result<()> {
        self.scorer.add(number, record);
        (self.on_event)(MatchEvent::GameEnded {
            number,
            record,
            tallies: &self.scorer.score.tallies,
        });
        self.out.as_mut().map_or(Ok(()), |out| out.write(record))
    }

    fn has_test_ended(&self) -> bool {
        let Scorer { score, test, repeats_in_a_row, .. } = &self.scorer;
        score.verdict.is_some() || test.is_some() && *repeats_in_a_row >= self.most_repeats
    }

    /// Counts the games that wait behind an unfinished one, and closes the file of records.
    fn finish(mut self, games: u64, played: Result<()>) -> Result<MatchResult> {
        let (has_test_ended, mut counted) = (self.has_test_ended(), Ok(()));
        if !has_test_ended {
            // These are the quicker games, which a test must not take for a fair sample.
            self.scorer.test = None;
            let waiting = std::mem::take(&mut self.waiting);
            counted = waiting.iter().try_for_each(|(&number, record)| self.count(number, record));
        }
        let (score, outcome) = (self.scorer.score, played.and(counted));
        let was_interrupted = score.tallies[0].games() < games && !has_test_ended;
        let unfinished_records = match self.out {
            Some(out) if outcome.is_ok() && !was_interrupted => out.finish().map(|()| None)?,
            out => out.and_then(RecordFile::keep_unfinished),
        };
        match &unfinished_records {
            Some(path) => outcome.with_context(|| {
                format!("the match stopped, and its records so far are in {}", path.display())
            })?,
            None => outcome?,
        }
        Ok(MatchResult { score, was_interrupted, unfinished_records })
    }
}
