//! Matches and tournaments: Python's keywords fill in the arena's settings.

use anyhow::Context;
use lionshare::Progress;
use lionshare_arena::tournament::{Cluster, TournamentEvent, TournamentSettings, run_tournament};
use lionshare_arena::{
    MatchEvent, MatchSettings, PlayerKind, PlayerSpec, RunSettings, Verdict, run_match,
};
use lionshare_site::with_pages;
use lionshare_system::check_engine_allowed;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments;
use crate::cluster::PythonCluster;
use crate::error::Result;
use crate::interrupts::WaitingThread;
use crate::json::to_python;
use crate::keywords::read_keywords;
use crate::policy::player_function;

/// A player's name, or a label and a policy.
#[derive(FromPyObject)]
pub enum Entry<'py> {
    Name(String),
    Policy(String, Bound<'py, PyAny>),
}

/// Gives the records, and any verdict of a sequential test.
#[pyfunction]
pub fn play_match<'py>(
    game: &Bound<PyAny>,
    a: Entry,
    b: Entry,
    options: Bound<'py, PyDict>,
) -> Result<(Bound<'py, PyAny>, Option<&'static str>)> {
    check_engine_allowed()?;
    let (py, thread) = (options.py(), WaitingThread::new());
    let mut settings = read_keywords(game, &options, |it: &mut MatchSettings| &mut it.run)?;
    let players = [player(a, &thread, &mut settings.run)?, player(b, &thread, &mut settings.run)?];

    let (mut records, mut progress) = (Vec::new(), Progress::default());
    let on_event = |event: MatchEvent| {
        progress.on_match_event(event);
        if let MatchEvent::GameEnded { record, .. } = event {
            progress.show_first_forfeit(record);
            records.push(record.clone());
        }
    };
    let result = thread.wait_for(py, |stop| run_match(players, &settings, stop, on_event))?;
    let (distinct, games) = (result.score.distinct, records.len() as u64);
    if settings.sprt_margin().is_some() && result.score.verdict.is_none() && distinct < games {
        let warning = format!(
            "the test is undecided, and only {distinct} of its {games} games were distinct; \
             vary them with random_opening=N or openings=FILE"
        );
        py.import("warnings")?.call_method1("warn", (warning, py.None(), 2))?;
    }
    let verdict = result.score.verdict.map(|verdict| match verdict {
        Verdict::Better(player) => ["a", "b"][player],
        Verdict::Close => "close",
    });
    Ok((to_python(py, &records)?, verdict))
}

#[pyfunction]
pub fn play_tournament<'py>(
    game: &Bound<PyAny>,
    players: Vec<Entry>,
    db: &Bound<PyAny>,
    options: Bound<'py, PyDict>,
    cluster: Option<Py<PyAny>>,
) -> Result<Bound<'py, PyAny>> {
    check_engine_allowed()?;
    let (py, thread) = (options.py(), WaitingThread::new());
    let mut settings = read_keywords(game, &options, |it: &mut TournamentSettings| &mut it.run)?;
    settings.database = arguments::extract("db", db, "a path")?;
    for entry in players {
        settings.players.push(player(entry, &thread, &mut settings.run)?);
    }

    let mut cluster = cluster.map(|object| PythonCluster { object, convert_error: Into::into });
    let cluster = cluster.as_mut().map(|cluster| cluster as &mut dyn Cluster);
    let mut progress = Progress::default();
    let on_event = |event: TournamentEvent| progress.on_tournament_event(event);
    let standings = thread.wait_for(py, |stop| {
        with_pages(&settings.reports, &settings.database, || {
            run_tournament(&settings, cluster, stop, on_event)
        })
    })?;
    to_python(py, &standings.rows)
}

fn player(
    entry: Entry,
    thread: &WaitingThread,
    run: &mut RunSettings,
) -> anyhow::Result<PlayerSpec> {
    match entry {
        Entry::Name(name) => {
            name.parse::<PlayerSpec>().with_context(|| format!("the player {name:?}"))
        }
        Entry::Policy(label, policy) => {
            // A policy with a memory or a generator needs its games one after another.
            run.jobs.get_or_insert(1);
            let function = player_function(&policy, thread.caller(), run.limits_hiding([]).cores)?;
            Ok(PlayerSpec::new(&label, PlayerKind::Function(function)))
        }
    }
}
