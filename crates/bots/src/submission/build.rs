//! Running a submission's build, under the limits that bots have.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use lionshare_core::cores;
use lionshare_system::StopSignal;

use super::{BuiltBot, Rejection};
use crate::fault::Fault;
use crate::process::Process;
use crate::{BotCommand, BotLimits, bot_runtime, unless_stopped};

const BUILD_TIME: Duration = Duration::from_secs(120);
/// A compiler may need more than the bot does.
const MIN_MEMORY_MB: u64 = 2048;
const SUMMARY: &str = "could not be built";

/// Runs a command that may write to its folder, even in the sandbox, and gives what it printed.
pub fn run(
    words: &[String],
    BuiltBot { folder, lone_file, .. }: &BuiltBot,
    limits: &BotLimits,
    stop: &StopSignal,
) -> Result<String> {
    let Some(program) = words.first() else { return Ok(String::new()) };
    let memory_mb = limits.memory_mb.map(|cap| cap.max(MIN_MEMORY_MB));
    let limits = BotLimits { memory_mb, cores: cores(), ..limits.clone() };
    let command = match BotCommand::find(words, folder.into(), Some(folder.into()), &limits) {
        Ok(command) => BotCommand { is_build: true, lone_file: lone_file.clone(), ..command },
        Err(_) if program == "javac" => {
            bail!(Rejection::new(SUMMARY, "Java players need a JDK, and javac is not on the PATH"))
        }
        Err(error) => bail!(Rejection::new(SUMMARY, format!("the build can't run: {error}"))),
    };
    let (ended, log) = bot_runtime()?.block_on(async {
        let mut process = Process::spawn(&command)?;
        process.close_stdin();
        let ended = unless_stopped(stop, process.run_to_exit(BUILD_TIME)).await;
        process.end(Duration::ZERO).await;
        anyhow::Ok((ended.context("interrupted")?, process.log.text()))
    })?;
    let failure = match ended.map(|status| Fault::of_exit(&command, status)) {
        Some(Fault::Exited(status)) if status.success() => return Ok(log),
        Some(Fault::Exited(status)) => format!("the build failed with {status}"),
        Some(fault) => format!("the build {fault}"),
        None => format!("the build took more than {} s", BUILD_TIME.as_secs()),
    };
    let quote = log.lines().find(|line| line.contains("error")).or(log.lines().last());
    let hint = command.hint_for(&log).unwrap_or_default();
    bail!(Rejection::quoting(SUMMARY, &failure, quote, &format!("{}\n{hint}", log.trim_end())))
}
