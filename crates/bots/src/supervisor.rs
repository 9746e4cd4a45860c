//! The process that stands between the referee and each bot on Linux: `lionshare supervisor`.
//!
//! It adopts whatever the bot leaves behind, watches its memory, and ends all of it when the bot,
//! the game or the referee ends. Setting a process up between fork and exec would need `unsafe`,
//! so a second stage of the same command does that, and then becomes the bot.

use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::process::{CommandExt, parent_id};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lionshare_system::on_termination;
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitOptions};
use serde::{Deserialize, Serialize};

use crate::fault::OUT_OF_MEMORY_STATUS;
use crate::memory::{check_measurable, descendants, descendants_hold};
use crate::{BotCommand, BotLimits, sandbox};

const POLL_INTERVAL: Duration = Duration::from_millis(10);
const LONGEST_POLL_INTERVAL: Duration = Duration::from_millis(500);

static PROGRAM_COMMAND: OnceLock<Vec<OsString>> = OnceLock::new();

/// Says how to run `lionshare`, if this process is another program.
pub fn set_program_command(words: Vec<OsString>) {
    let _ = PROGRAM_COMMAND.set(words);
}

/// # Errors
/// If this system can't enforce the limits.
pub fn check_limits(limits: &BotLimits) -> Result<()> {
    if limits.memory_mb.is_some() {
        check_measurable(Path::new("/proc"))?;
    }
    if limits.sandbox { sandbox::check_available(limits) } else { Ok(()) }
}

/// The supervisor's one argument, as JSON.
#[derive(Debug, Serialize, Deserialize)]
struct Arguments {
    stage: Stage,
    bot: BotCommand,
    scratch: Option<PathBuf>,
    /// The process that started this one, with which it must die.
    parent: u32,
}

#[derive(Debug, Serialize, Deserialize)]
enum Stage {
    Supervise,
    BecomeBot,
}

/// The process that runs `bot` under a supervisor.
pub(crate) fn process_for(bot: &BotCommand, scratch: Option<&Path>) -> Result<Command> {
    stage_process(Stage::Supervise, bot, scratch)
}

fn stage_process(stage: Stage, bot: &BotCommand, scratch: Option<&Path>) -> Result<Command> {
    let (bot, scratch) = (bot.clone(), scratch.map(Path::to_owned));
    let arguments = Arguments { stage, bot, scratch, parent: std::process::id() };
    // This path holds even if the program's file is replaced during a long tournament.
    let words = PROGRAM_COMMAND.get_or_init(|| vec!["/proc/self/exe".into()]);
    let mut process = Command::new(&words[0]);
    process.args(&words[1..]).arg("supervisor").arg(serde_json::to_string(&arguments)?);
    Ok(process)
}

/// Runs `lionshare supervisor ARGUMENTS`, and gives its exit status.
///
/// # Errors
/// If the bot can't be started.
pub fn run_supervisor(arguments: &str) -> Result<u8> {
    let arguments: Arguments = serde_json::from_str(arguments)?;
    match arguments.stage {
        Stage::Supervise => supervise(&arguments),
        Stage::BecomeBot => become_bot(&arguments),
    }
}

fn become_bot(Arguments { bot, scratch, parent, .. }: &Arguments) -> Result<u8> {
    die_with_parent(*parent, Signal::KILL)?;
    if let Some(scratch) = scratch {
        sandbox::enter(bot, scratch)?;
    }
    let (error, program) = (bot.to_process(scratch.as_deref()).exec(), bot.program.display());
    Err(error).context(format!("cannot run {program}; if it is a script, check its #! line"))
}

fn supervise(Arguments { bot, scratch, parent, .. }: &Arguments) -> Result<u8> {
    let (status_sender, statuses) = mpsc::channel();
    let on_signal = status_sender.clone();
    on_termination(move |_| _ = on_signal.send(128 + Signal::TERM.as_raw() as u8))?;
    die_with_parent(*parent, Signal::TERM)?;
    process::set_child_subreaper(Some(process::getpid()))?;

    let mut second_stage = stage_process(Stage::BecomeBot, bot, scratch.as_deref())?;
    let bot_pid = Pid::from_child(&second_stage.spawn()?);
    release_pipes()?;
    let (while_children_live, children_gone) = mpsc::channel::<()>();
    thread::spawn(move || {
        reap_children(bot_pid, &status_sender);
        drop(while_children_live);
    });

    let status = wait_for_status(&statuses, bot.limits.memory_mb)?;
    kill_descendants(&children_gone);
    // A referee that was killed can't do this.
    if let Some(scratch) = scratch {
        let _ = fs::remove_dir_all(scratch);
    }
    Ok(status)
}

fn die_with_parent(parent: u32, signal: Signal) -> Result<()> {
    process::set_parent_process_death_signal(Some(signal))?;
    ensure!(parent_id() == parent, "the referee has gone");
    Ok(())
}

/// Leaves stdin and stdout to the bot alone, so that the referee notices when it closes them.
fn release_pipes() -> Result<()> {
    let null = File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&null)?;
    Ok(rustix::stdio::dup2_stdout(&null)?)
}

/// Returns when no child is left. It sends the bot's exit status as a shell would give it.
fn reap_children(bot: Pid, statuses: &Sender<u8>) {
    while let Ok(Some((child, status))) = retry_on_intr(|| process::wait(WaitOptions::empty())) {
        if child == bot {
            let code = status.exit_status().or(status.terminating_signal().map(|n| 128 + n));
            let _ = statuses.send(code.unwrap_or(1) as u8);
        }
    }
}

/// Waits until the bot ends, passes its cap on memory, or is told to end.
fn wait_for_status(statuses: &Receiver<u8>, memory_mb: Option<u64>) -> Result<u8> {
    let Some(cap) = memory_mb else { return Ok(statuses.recv()?) };
    let mut pause = POLL_INTERVAL;
    loop {
        if let Ok(status) = statuses.recv_timeout(pause) {
            return Ok(status);
        }
        let started = Instant::now();
        if descendants_hold(cap) {
            return Ok(OUT_OF_MEMORY_STATUS);
        }
        // Shared memory is slow to measure, and measuring must not take the bot's core.
        pause = (10 * started.elapsed()).clamp(POLL_INTERVAL, LONGEST_POLL_INTERVAL);
    }
}

/// It repeats, since a process may fork while it is being killed.
fn kill_descendants(children_gone: &Receiver<()>) {
    loop {
        for descendant in descendants() {
            let _ = process::kill_process(descendant, Signal::KILL);
        }
        if children_gone.recv_timeout(POLL_INTERVAL) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}
