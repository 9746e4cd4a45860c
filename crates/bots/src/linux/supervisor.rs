//! The process that stands between the referee and each bot on Linux: `lionshare supervisor`.
//!
//! It adopts whatever the bot leaves behind, watches its limits, and ends all of it when the bot,
//! the game or the referee ends. Setting a process up between fork and exec would need `unsafe`,
//! so a second stage of the same command does that, and then becomes the bot.

use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::process::{CommandExt, parent_id};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{LazyLock, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lionshare_system::on_termination;
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitOptions};
use rustix::thread::sched_setaffinity;
use serde::{Deserialize, Serialize};

use super::processes::{descendants, nearby_cores};
use super::resources::{check_measurable, overused};
use super::sandbox;
use crate::limits::Resource;
use crate::{BotCommand, BotLimits};

const POLL_INTERVAL: Duration = Duration::from_millis(10);
const LONGEST_POLL_INTERVAL: Duration = Duration::from_millis(500);

static PROGRAM_COMMAND: OnceLock<Vec<OsString>> = OnceLock::new();
/// A process that tries this in vain can't go back, so one tries it for all.
static CAN_REPLACE_SHARED_MEMORY: LazyLock<bool> = LazyLock::new(|| {
    let trial = stage_process(Stage::TrySharedMemory);
    trial.is_ok_and(|mut it| it.stderr(Stdio::null()).status().is_ok_and(|it| it.success()))
});

/// Says how to run `lionshare`, if this process is another program.
pub fn set_program_command(words: Vec<OsString>) {
    let _ = PROGRAM_COMMAND.set(words);
}

pub fn check_limits(limits: &BotLimits) -> Result<()> {
    if limits.memory_mb.is_some() || limits.sandbox {
        check_measurable(Path::new("/proc"))?;
    }
    if limits.sandbox { sandbox::check_available(limits) } else { Ok(()) }
}

/// What may have made a sandboxed bot crash.
pub(crate) fn sandbox_hint(limits: &BotLimits) -> String {
    let [allow_read, env] = ["allow-read", "env"].map(|option| limits.spelling.of(option));
    let shared_memory = match *CAN_REPLACE_SHARED_MEMORY {
        true => "",
        false => {
            " The sandbox denies /dev/shm too, which multiprocessing needs, as this system allows no user namespaces."
        }
    };
    format!(
        "(If it was denied a file, a variable or the network, the sandbox did that. It can write only in \
         $TMPDIR, and {allow_read} or {env} lets it read more.{shared_memory})"
    )
}

/// The supervisor's one argument, as JSON.
#[derive(Debug, Serialize, Deserialize)]
enum Stage {
    Supervise(Launch),
    BecomeBot(Launch),
    TrySharedMemory,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Launch {
    bot: BotCommand,
    has_shared_memory: bool,
    /// The process that started this one, with which it must die.
    parent: u32,
}

/// The process that runs `bot` under a supervisor.
pub(crate) fn process_for(bot: &BotCommand) -> Result<Command> {
    let has_shared_memory = bot.limits.sandbox && *CAN_REPLACE_SHARED_MEMORY;
    let launch = Launch { bot: bot.clone(), has_shared_memory, parent: std::process::id() };
    stage_process(Stage::Supervise(launch))
}

fn stage_process(stage: Stage) -> Result<Command> {
    // This path holds even if the program's file is replaced during a long tournament.
    let words = PROGRAM_COMMAND.get_or_init(|| vec!["/proc/self/exe".into()]);
    let mut process = Command::new(&words[0]);
    process.args(&words[1..]).arg("supervisor").arg(serde_json::to_string(&stage)?);
    Ok(process)
}

/// Runs `lionshare supervisor ARGUMENTS`, and gives its exit status.
pub fn run_supervisor(arguments: &str) -> Result<u8> {
    match serde_json::from_str(arguments)? {
        Stage::Supervise(launch) => supervise(&launch),
        Stage::BecomeBot(launch) => become_bot(launch),
        Stage::TrySharedMemory => sandbox::replace_shared_memory(Path::new("/usr")).map(|_| 0),
    }
}

fn become_bot(Launch { mut bot, has_shared_memory, parent }: Launch) -> Result<u8> {
    // A bot that stays on all the cores is charged for all that it uses.
    let _ = nearby_cores(bot.limits.cores).map(|cores| sched_setaffinity(None, &cores));
    if let Some(scratch) = bot.scratch.as_mut().filter(|_| has_shared_memory) {
        *scratch = sandbox::replace_shared_memory(scratch)?;
    }
    die_with_parent(parent, Signal::KILL)?;
    if bot.limits.sandbox {
        sandbox::enter(&bot)?;
    }
    let (error, program) = (bot.to_process().exec(), bot.program.display());
    Err(error).context(format!("cannot run {program}; if it is a script, check its #! line"))
}

fn supervise(launch @ Launch { bot, parent, .. }: &Launch) -> Result<u8> {
    let (status_sender, statuses) = mpsc::channel();
    let on_signal = status_sender.clone();
    on_termination(move |_| _ = on_signal.send(128 + Signal::TERM.as_raw() as u8))?;
    die_with_parent(*parent, Signal::TERM)?;
    process::set_child_subreaper(Some(process::getpid()))?;

    let second_stage = Stage::BecomeBot(Launch { parent: std::process::id(), ..launch.clone() });
    let bot_pid = Pid::from_child(&stage_process(second_stage)?.spawn()?);
    release_pipes()?;
    let (while_children_live, children_gone) = mpsc::channel::<()>();
    thread::spawn(move || {
        reap_children(bot_pid, &status_sender);
        drop(while_children_live);
    });

    let status = wait_for_status(&statuses, bot)?;
    kill_descendants(&children_gone);
    // A referee that was killed can't do this.
    if let Some(scratch) = &bot.scratch {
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

/// Waits until the bot ends, passes a limit, or is told to end.
fn wait_for_status(statuses: &Receiver<u8>, bot: &BotCommand) -> Result<u8> {
    if Resource::ALL.iter().all(|&resource| bot.limit(resource).is_none()) {
        return Ok(statuses.recv()?);
    }
    let mut pause = POLL_INTERVAL;
    loop {
        if let Ok(status) = statuses.recv_timeout(pause) {
            return Ok(status);
        }
        let started = Instant::now();
        if let Some(resource) = overused(bot) {
            return Ok(resource as u8);
        }
        // Shared memory is slow to measure, and measuring must not take the bot's core.
        pause = (10 * started.elapsed()).clamp(POLL_INTERVAL, LONGEST_POLL_INTERVAL);
    }
}

/// It repeats, since a process may fork while it is being killed.
fn kill_descendants(children_gone: &Receiver<()>) {
    loop {
        for descendant in descendants().into_iter().filter_map(Pid::from_raw) {
            let _ = process::kill_process(descendant, Signal::KILL);
        }
        if children_gone.recv_timeout(POLL_INTERVAL) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}
