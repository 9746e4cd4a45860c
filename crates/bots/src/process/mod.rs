//! A bot's process and its pipes, which tasks read whenever the runtime runs.

pub mod answers;
pub mod log;
pub mod runtime;
mod tree;

use std::io;
use std::pin::pin;
use std::process::{ExitStatus, Stdio};
use std::sync::Mutex;
use std::task::{Context, Waker};
use std::time::Duration;

use anyhow::{Context as _, Result};
use tempfile::TempDir;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStdin, Command};
use tokio::task::{JoinSet, yield_now};
use tokio::time::{timeout, timeout_at};

use self::answers::{Answers, read_stdout};
use self::log::Log;
use self::tree::ProcessTree;
use crate::clock::{Family, Stopwatch};
use crate::{BotCommand, supervisor};

/// The time that a supervisor gets to end its bot, and the pipes to empty.
const CLEAN_UP_TIME: Duration = Duration::from_secs(2);
/// A full pipe is read in fewer steps than this.
const MAX_READING_STEPS: usize = 32;

/// A child that is being started shares the referee's open files, and Linux won't run a program
/// that is open to write. So no child starts until those that may have seen it open have started.
static SPAWNING: Mutex<()> = Mutex::new(());

#[derive(Debug)]
pub struct Process {
    tree: ProcessTree,
    stdin: Option<ChildStdin>,
    unsent: Vec<u8>,
    readers: JoinSet<io::Result<()>>,
    pub answers: Answers,
    pub log: Log,
    pub stopwatch: Stopwatch,
    _scratch: Option<TempDir>,
}

impl Process {
    pub fn spawn(bot: &BotCommand) -> Result<Process> {
        let (bot, scratch) = bot.with_scratch_folder()?;
        let mut command = Command::from(supervisor::process_for(&bot)?);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let spawned = SPAWNING.lock().map(|_alone| ProcessTree::spawn(command));
        let mut tree =
            spawned.expect("spawning doesn't panic").context("cannot start a process")?;
        let (stdin, stdout, stderr) = tree.take_pipes().expect("they are piped");
        let (log, mut readers) = (Log::of(&bot), JoinSet::new());
        let (answers, reading) = read_stdout(stdout, log.clone());
        readers.spawn(reading);
        readers.spawn(read_stderr(stderr, log.clone()));
        let (id, cores) = (tree.id().expect("nothing has waited for it"), bot.limits.cores);
        Ok(Process {
            tree,
            stdin: Some(stdin),
            unsent: Vec::new(),
            readers,
            answers,
            log,
            stopwatch: Stopwatch::new(Family::of_bot(id, cores), cores),
            _scratch: scratch,
        })
    }

    /// Writes as much as the pipe takes now. The rest goes while an answer is awaited.
    pub fn send(&mut self, text: &str) {
        self.unsent.extend(text.as_bytes());
        let _ = pin!(self.flush()).poll(&mut Context::from_waker(Waker::noop()));
    }

    pub async fn flush(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty() {
            let stdin = self.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
            let count = stdin.write(&self.unsent).await?;
            self.unsent.drain(..count);
        }
        Ok(())
    }

    /// Its next answer that has a line to itself, or `None` once a pipe has closed.
    pub async fn next_answer(&mut self) -> Option<String> {
        if self.flush().await.is_err() {
            self.catch_up().await;
            return self.answers.lines.try_recv().ok();
        }
        self.answers.lines.recv().await
    }

    /// Whether it has printed an answer that is yet to be taken.
    pub async fn has_answered(&mut self) -> bool {
        self.catch_up().await;
        self.unsent.is_empty() && !self.answers.lines.is_empty()
    }

    /// Lets the readers empty the pipes.
    async fn catch_up(&mut self) {
        for _ in 0..MAX_READING_STEPS {
            let length = self.log.length();
            // The runtime learns in one step that a pipe is ready, and reads it in the next.
            for _ in 0..3 {
                yield_now().await;
            }
            if self.log.length() == length {
                return;
            }
        }
    }

    /// Whether it has read all that it was sent and waits for more, if that is clear.
    pub fn awaits_input(&self) -> Option<bool> {
        let stdin = self.stdin.as_ref().filter(|_| self.unsent.is_empty());
        stdin.map_or(Some(false), |stdin| self.stopwatch.family.awaits_input(stdin))
    }

    pub fn is_stdin_open(&self) -> bool {
        self.stdin.is_some()
    }

    pub fn close_stdin(&mut self) {
        self.stdin = None;
    }

    /// Lets it run until it exits, and gives its status, unless it uses up `allowed` first.
    pub async fn run_to_exit(&mut self, allowed: Duration) -> Option<ExitStatus> {
        self.stopwatch.start();
        loop {
            match timeout_at(self.stopwatch.next_sample().into(), self.tree.wait()).await {
                Ok(status) => return status.ok(),
                Err(_) if self.stopwatch.sample() > allowed => return None,
                Err(_) => {}
            }
        }
    }

    /// Ends it and all its children, and completes its log. Gives its status if it ends by itself
    /// within `grace`.
    pub async fn end(&mut self, grace: Duration) -> Option<ExitStatus> {
        if self.tree.id().is_some() {
            self.stopwatch.start();
        }
        let status = timeout(grace, self.tree.wait()).await.ok().and_then(Result::ok);
        if status.is_none() {
            self.tree.terminate();
            let _ = timeout(CLEAN_UP_TIME, self.tree.wait()).await;
        }
        self.tree.kill();
        let _ = timeout(CLEAN_UP_TIME, async { while self.readers.join_next().await.is_some() {} })
            .await;
        self.readers.detach_all();
        while let Ok(unasked) = self.answers.lines.try_recv() {
            self.log.push(format!("{unasked}\n").as_bytes());
        }
        status
    }
}

async fn read_stderr(mut pipe: impl AsyncRead + Unpin, log: Log) -> io::Result<()> {
    let mut buffer = vec![0; 64 * 1024];
    while let count @ 1.. = pipe.read(&mut buffer).await? {
        log.push(&buffer[..count]);
        // A flood must not hold up the clock.
        yield_now().await;
    }
    Ok(())
}
