//! Matches and tournaments: Python's keywords fill in the arena's settings.

use anyhow::{Context, ensure};
use lionshare::Progress;
use lionshare_arena::tournament::{
    Cluster, ReportFiles, TournamentEvent, TournamentSettings, run_tournament,
};
use lionshare_arena::units::{parse_megabytes, parse_seconds};
use lionshare_arena::{
    MatchEvent, MatchSettings, PlayerKind, PlayerSpec, RunSettings, Verdict, run_match,
};
use lionshare_core::Seed;
use lionshare_system::check_engine_allowed;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments;
use crate::cluster::PythonCluster;
use crate::error::Result;
use crate::interrupts::WaitingThread;
use crate::json::to_python;
use crate::keywords::Keywords;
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
    game: &str,
    a: Entry,
    b: Entry,
    options: Bound<'py, PyDict>,
) -> Result<(Bound<'py, PyAny>, Option<&'static str>)> {
    let (py, keywords, thread) = (options.py(), Keywords::new(&options)?, WaitingThread::new());
    let (sprt, margin) = (keywords.flag("sprt")?, keywords.parsed("margin")?);
    if margin.is_some() && !sprt {
        Err(anyhow::anyhow!("margin needs sprt=True"))?;
    }
    let run = run_settings(game, [&a, &b], &keywords)?;
    let settings = MatchSettings {
        players: [player(a, &thread, &run)?, player(b, &thread, &run)?],
        run,
        sprt_margin: sprt.then(|| margin.unwrap_or(MatchSettings::DEFAULT_MARGIN)),
    };
    keywords.refuse_unread()?;

    let (mut records, mut progress) = (Vec::new(), Progress::default());
    let on_event = |event: MatchEvent| {
        progress.on_match_event(event);
        if let MatchEvent::GameEnded { record, .. } = event {
            progress.show_first_forfeit(record);
            records.push(record.clone());
        }
    };
    let result = thread.wait_for(py, |stop| run_match(settings, stop, on_event))?;
    let (distinct, games) = (result.score.distinct, records.len() as u64);
    if sprt && result.score.verdict.is_none() && distinct < games {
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
    game: &str,
    players: Vec<Entry>,
    options: Bound<'py, PyDict>,
    cluster: Option<Py<PyAny>>,
) -> Result<Bound<'py, PyAny>> {
    let (py, keywords, thread) = (options.py(), Keywords::new(&options)?, WaitingThread::new());
    let run = run_settings(game, &players, &keywords)?;
    let players = players.into_iter().map(|entry| player(entry, &thread, &run));
    let players = players.collect::<anyhow::Result<_>>()?;
    let settings = TournamentSettings {
        players_file: keywords.path("players")?,
        gauntlet: keywords.flag("gauntlet")?,
        replay: keywords.several("replay")?,
        withdraw: keywords.several("withdraw")?,
        references: Vec::new(),
        database: keywords.path("db")?.context("a tournament needs a db")?,
        run,
        players,
        reports: ReportFiles {
            html: keywords.path("html")?.or(keywords.path("report")?),
            csv: keywords.path("csv")?,
            json: keywords.path("json")?,
        },
    };
    keywords.refuse_unread()?;

    let mut cluster = cluster.map(|object| PythonCluster { object, convert_error: Into::into });
    let cluster = cluster.as_mut().map(|cluster| cluster as &mut dyn Cluster);
    let mut progress = Progress::default();
    let on_event = |event: TournamentEvent| progress.on_tournament_event(event);
    let standings =
        thread.wait_for(py, |stop| run_tournament(&settings, cluster, stop, on_event))?;
    to_python(py, &standings.rows)
}

fn player(entry: Entry, thread: &WaitingThread, run: &RunSettings) -> anyhow::Result<PlayerSpec> {
    match entry {
        Entry::Name(name) => name
            .parse::<PlayerSpec>()
            .with_context(|| format!("invalid value {name:?} for a player")),
        Entry::Policy(label, policy) => {
            let function = player_function(&policy, thread.caller(), run.limits_hiding([]).cores)?;
            Ok(PlayerSpec::new(&label, PlayerKind::Function(function)))
        }
    }
}

fn run_settings<'a>(
    game: &str,
    players: impl IntoIterator<Item = &'a Entry<'a>>,
    keywords: &Keywords,
) -> anyhow::Result<RunSettings> {
    check_engine_allowed()?;
    let mut run = RunSettings::new(game.parse()?);
    run.games = keywords.parsed("games")?;
    run.seed = keywords.parsed("seed")?.map(Seed);
    run.clocks = keywords.list("time", parse_seconds)?.unwrap_or_default();
    // A policy with a memory or a generator needs its games one after another.
    let has_policy = players.into_iter().any(|player| matches!(player, Entry::Policy(..)));
    run.jobs = keywords.parsed("jobs")?.or(has_policy.then_some(1));
    run.threads = keywords.parsed("threads")?.unwrap_or(run.threads);
    run.openings_file = keywords.path("openings")?;
    run.random_opening = keywords.parsed("random_opening")?.unwrap_or(0);
    run.out = keywords.path("out")?;
    run.logs = keywords.path("logs")?;
    run.limits.startup = keywords.value("startup", parse_seconds)?.unwrap_or(run.limits.startup);
    run.limits.memory_mb = keywords.value("memory", parse_megabytes)?;
    run.limits.sandbox = keywords.flag("sandbox")?;
    run.limits.allowed_paths = keywords.several("allow_read")?;
    run.limits.environment = keywords.several("env")?;

    run.rules.side = keywords.parsed("side")?;
    run.rules.sizes = keywords.list("sizes", str::parse)?;
    run.rules.scoring = keywords.parsed("scoring")?;
    run.rules.clearance = keywords.parsed("clearance")?;
    run.rules.extra_move = keywords.flag("extra_move")?;
    match keywords.peek("points")? {
        Some(pairs) if !pairs.is_instance_of::<PyString>() && pairs.len().is_ok() => {
            keywords.take("points")?;
            run.rules.board = Some(arguments::board(&pairs)?);
        }
        _ => run.rules.points = keywords.parsed("points")?,
    }
    let board = keywords.path("board");
    ensure!(
        board.is_ok(),
        PyTypeError::new_err("board is the path of a file; give a list of (x, y) as points")
    );
    run.board_file = board?;
    Ok(run)
}
