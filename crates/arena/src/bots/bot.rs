//! The referee's side of the conversation with one bot, in one game.

use std::fmt::{self, Write};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use lionshare_core::{BySeat, Seed, View};
use tempfile::TempDir;
use tokio::time::{sleep, timeout};

use super::launch::OVER_MEMORY;
use super::process::Process;
use super::{Launch, Log, Spoken};

/// The time that a bot gets to exit by itself.
const GRACE: Duration = Duration::from_secs(1);
/// A signal that ends the whole run may reach a bot before it reaches the referee.
const SIGNAL_SPREAD: Duration = Duration::from_millis(50);

/// Why a bot gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It didn't say `ready` within this allowance.
    NotReady(Duration),
    /// Its clock ran out.
    OutOfTime,
    /// It passed its cap, in megabytes.
    OutOfMemory(u64),
    /// It ended.
    Exited(ExitStatus),
    /// It runs on, but has closed its stdin or its stdout.
    ClosedPipe,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::NotReady(allowed) => {
                write!(f, "did not answer \"ready\" within {} s", allowed.as_secs_f64())
            }
            Fault::OutOfTime => f.write_str(crate::OUT_OF_TIME),
            Fault::OutOfMemory(cap) => write!(f, "used more than its {cap} MB of memory"),
            Fault::Exited(status) => match status.code() {
                Some(0) => write!(f, "exited without answering"),
                // A keeper reports a signal as a shell does.
                Some(code @ 129..160) => write!(f, "crashed with signal {}", code - 128),
                Some(code) => write!(f, "crashed with exit status {code}"),
                None => write!(f, "crashed with {status}"),
            },
            Fault::ClosedPipe => write!(f, "closed its stdin or stdout without answering"),
        }
    }
}

/// A running bot. It needs a Tokio runtime, on a thread that outlives it.
#[derive(Debug)]
pub struct Bot {
    process: Process,
    startup: Duration,
    memory_mb: Option<u64>,
    /// How many steps of the game it has been told, once it has been told the rules.
    told: Option<usize>,
    seed: Seed,
    transcript: Log,
    _scratch: Option<TempDir>,
}

impl Bot {
    /// Starts the program, which is to be told `seed`.
    ///
    /// # Errors
    /// If the system won't start a process, which is no fault of the bot's.
    pub fn spawn(launch: &Launch, seed: Seed) -> Result<Bot> {
        let (command, scratch) = launch.command()?;
        Ok(Bot {
            process: Process::spawn(command.into()).context("cannot start a process")?,
            startup: launch.confinement.startup,
            memory_mb: launch.confinement.memory_mb,
            told: None,
            seed,
            transcript: Log::default(),
            _scratch: scratch,
        })
    }

    /// Waits for it to be ready.
    ///
    /// # Errors
    /// The bot's fault, after which it has been ended.
    pub async fn greet(&mut self) -> Result<(), Fault> {
        let answer = self.exchange("lionshare 1\n", self.startup).await;
        answer.0.map(drop).map_err(|fault| match fault {
            Fault::OutOfTime => Fault::NotReady(self.startup),
            other => other,
        })
    }

    /// Tells it what is new, and asks for its move. Gives the move's text and the time it took.
    pub async fn ask<G: Spoken>(
        &mut self,
        view: &View<'_, G>,
        left: Duration,
    ) -> (Result<String, Fault>, Duration) {
        let mut text = self.news(view);
        let _ = writeln!(text, "{} time={}", view.question(), left.as_millis());
        let (answer, took) = self.exchange(&text, left).await;
        (answer.map(|line| line["move".len()..].trim().to_owned()), took)
    }

    /// Tells it the result, and lets it exit.
    pub async fn finish<G: Spoken>(&mut self, view: &View<'_, G>) {
        let (mut text, BySeat([first, second])) = (self.news(view), view.score());
        let _ = writeln!(text, "end {first} {second}");
        if let Ok(Ok(())) = timeout(GRACE, self.process.send(&text)).await {
            self.note('>', &text);
        }
        self.process.close_stdin();
        self.process.end(GRACE).await;
    }

    /// Ends it now.
    pub async fn dismiss(&mut self) {
        self.process.end(Duration::ZERO).await;
        self.process.close_stdin();
    }

    /// A fault in words, followed by the end of the bot's own output.
    pub fn with_log_ending(&self, fault: impl fmt::Display) -> String {
        match self.process.log.ending() {
            ending if ending.is_empty() => fault.to_string(),
            ending => format!("{fault}\nThe end of its log:\n{ending}"),
        }
    }

    /// What it was sent and what it answered, and its own output.
    pub(crate) fn logs(&self) -> [&Log; 2] {
        [&self.transcript, &self.process.log]
    }

    fn news<G: Spoken>(&mut self, view: &View<G>) -> String {
        let mut text = String::new();
        if self.told.is_none() {
            let (seat, seed) = (view.seat(), self.seed.0);
            let _ = writeln!(text, "game {} seat={seat} seed={seed} {}", G::NAME, view.settings());
        }
        view.write_news(self.told.replace(view.history().len()).unwrap_or(0), &mut text);
        text
    }

    async fn exchange(
        &mut self,
        text: &str,
        allowed: Duration,
    ) -> (Result<String, Fault>, Duration) {
        self.note('>', text);
        let (process, asked) = (&mut self.process, Instant::now());
        let reply = timeout(allowed, async {
            match process.send(text).await {
                Ok(()) => process.answers.recv().await,
                // It may have answered before it closed its stdin.
                Err(_) => timeout(SIGNAL_SPREAD, process.answers.recv()).await.ok()?,
            }
        });
        let (reply, took) = (reply.await, asked.elapsed());
        let fault = match reply {
            Ok(Some(answer)) => {
                self.note('<', &answer.line);
                return (Ok(answer.line), answer.at.saturating_duration_since(asked));
            }
            Ok(None) => self.cause_of_silence().await,
            Err(_) => Fault::OutOfTime,
        };
        self.dismiss().await;
        (Err(fault), took)
    }

    async fn cause_of_silence(&mut self) -> Fault {
        sleep(SIGNAL_SPREAD).await;
        match (self.process.end(GRACE).await, self.memory_mb) {
            (Some(status), Some(cap)) if status.code() == Some(OVER_MEMORY.into()) => {
                Fault::OutOfMemory(cap)
            }
            (Some(status), _) => Fault::Exited(status),
            (None, _) => Fault::ClosedPipe,
        }
    }

    fn note(&self, direction: char, text: &str) {
        for line in text.lines() {
            self.transcript.push(format!("{direction} {line}\n").as_bytes());
        }
    }
}
