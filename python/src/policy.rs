//! A policy is a user's function from a game to a move. It plays as a bot, or in a match.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::anyhow;
use lionshare_arena::{Answer, Function, PlayerFunction, Question};
use lionshare_bots::{Fingerprint, Follower, Stopwatch, await_game};
use lionshare_core::ForfeitKind;
use lionshare_games::{GameKind, with_game};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::error::Result;
use crate::game::Game;
use crate::interrupts::Caller;
use crate::sequential::SequentialGame;

/// Plays one game as a bot. `on_start` gets the bot's seed.
#[pyfunction]
pub fn run_bot(
    policy: &Bound<PyAny>,
    lines: &Bound<PyAny>,
    answer: &Bound<PyAny>,
    on_start: &Bound<PyAny>,
) -> Result<()> {
    let mut lines = lines.try_iter()?.map(|line| Ok(line?.extract::<String>()?.trim().to_owned()));
    let answer = |line: &str| Ok(answer.call1((line,)).map(drop)?);
    let Some((kind, game_line)) = await_game(&mut lines, answer)? else { return Ok(()) };
    with_game!(kind, G => {
        let mut follower = Follower::<G>::new(&game_line)?;
        on_start.call1((follower.seed.0,))?;
        while let time_left @ Some(_) = follower.await_question(&mut lines)? {
            let seen = SequentialGame::seen_by(&follower.game, follower.seat, follower.seed, time_left);
            let game = Game(seen.into());
            let chosen = policy.call1((game.copy(policy.py())?,))?;
            let chosen = as_move(&game, &chosen).map_err(|fault| anyhow!("the policy {fault}"))?;
            answer(&format!("move {chosen}"))?;
        }
    });
    Ok(())
}

/// A policy as a player of a match or a tournament. It is called on the thread that made this.
pub fn player_function(
    policy: &Bound<PyAny>,
    caller: Caller,
    cores: usize,
) -> PyResult<PlayerFunction> {
    let interrupters = policy.py().import("lionshare._timeout")?.call_method0("interrupters")?;
    let (interrupt, cancel_interrupt) = interrupters.extract()?;
    let clock =
        Mutex::new(PolicyClock { stopwatch: Stopwatch::for_function(cores), allowed: None });
    let policy =
        TimedPolicy { function: policy.clone().unbind(), clock, interrupt, cancel_interrupt };
    Ok(PlayerFunction(Arc::new(PolicyPlayer { policy: Arc::new(policy), caller })))
}

struct PolicyPlayer {
    policy: Arc<TimedPolicy>,
    caller: Caller,
}

struct TimedPolicy {
    function: Py<PyAny>,
    /// Nothing waits for the GIL while it holds this.
    clock: Mutex<PolicyClock>,
    interrupt: Py<PyAny>,
    cancel_interrupt: Py<PyAny>,
}

struct PolicyClock {
    stopwatch: Stopwatch,
    /// The time that the policy had when it was called. It is `None` between calls.
    allowed: Option<Duration>,
}

impl Function for PolicyPlayer {
    fn ask(&self, Question { record, seat, seed, time_left }: Question) -> anyhow::Result<Answer> {
        let game = with_game!(record.game.parse::<GameKind>()?, G => {
            Game(SequentialGame::<G>::seen_by(&record.replay()?, seat, seed, Some(time_left)).into())
        });
        let policy = self.policy.clone();
        self.caller.call(move |py| policy.ask(py, &game, time_left), || self.policy.watch())
    }

    fn fingerprint(&self) -> anyhow::Result<Fingerprint> {
        Python::attach(|py| {
            let module = py.import("lionshare._fingerprint")?;
            let hashes = module.call_method1("fingerprint", (&self.policy.function,))?;
            Ok(hashes.extract::<BTreeMap<String, String>>()?.into_iter().collect())
        })
    }
}

impl TimedPolicy {
    /// Only an exception such as `KeyboardInterrupt` is an error. Any other is the policy's fault.
    fn ask(&self, py: Python, game: &Game, allowed: Duration) -> PyResult<Answer> {
        let own_game = game.copy(py)?;
        self.clock().start(allowed);
        let called = self.function.bind(py).call1((own_game,));
        let took = self.clock().stop();
        self.cancel_interrupt.call0(py)?;
        let chosen = match called {
            Ok(chosen) => as_move(game, &chosen).map_err(|fault| (ForfeitKind::IllegalMove, fault)),
            Err(error) if error.is_instance_of::<PyException>(py) => {
                let traceback = error.traceback(py).map(|it| it.format()).transpose()?;
                let reason = format!(
                    "raised {:.1000}\n{:.4000}",
                    error.to_string(),
                    traceback.unwrap_or_default()
                );
                Err((ForfeitKind::Crash, reason.trim_end().to_owned()))
            }
            Err(error)
                if error
                    .is_instance(py, &py.import("lionshare._timeout")?.getattr("OutOfTime")?) =>
            {
                let chosen = Err((ForfeitKind::OutOfTime, "ran out of time".to_owned()));
                return Ok(Answer { chosen, took: took.max(allowed) });
            }
            Err(error) => return Err(error),
        };
        Ok(Answer { chosen, took })
    }

    /// Samples a call from another thread, interrupts it if its time is up, and says when to look again.
    fn watch(&self) -> Duration {
        if self.clock().is_overrun() {
            // The call may have ended while this thread waited for the GIL.
            Python::attach(|py| {
                if self.clock().is_overrun() {
                    let _ = self.interrupt.call0(py);
                }
            });
        }
        let clock = self.clock();
        let next_sample = clock.allowed.map(|_| clock.stopwatch.next_sample() - Instant::now());
        next_sample.unwrap_or(Duration::from_millis(1))
    }

    fn clock(&self) -> MutexGuard<'_, PolicyClock> {
        self.clock.lock().expect("sampling doesn't panic")
    }
}

impl PolicyClock {
    fn start(&mut self, allowed: Duration) {
        self.allowed = Some(allowed);
        self.stopwatch.start();
    }

    fn is_overrun(&mut self) -> bool {
        self.allowed.is_some_and(|allowed| self.stopwatch.sample() > allowed)
    }

    fn stop(&mut self) -> Duration {
        self.allowed = None;
        self.stopwatch.stop()
    }
}

/// What a policy returned as a move's text, or else its fault.
fn as_move(game: &Game, chosen: &Bound<PyAny>) -> Result<String, String> {
    game.move_as_text(chosen).map_err(|error| {
        let cause = PyErr::from(error).value(chosen.py()).to_string();
        format!("returned no legal move: {cause:.300}")
    })
}
