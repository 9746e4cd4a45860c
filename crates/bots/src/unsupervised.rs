//! What stands in for the supervisor on systems other than Linux, where a bot is started directly.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::{BotCommand, BotLimits};

/// Does nothing, since no supervisor is started.
pub fn set_program_command(_: Vec<OsString>) {}

pub fn check_limits(limits: &BotLimits) -> Result<()> {
    ensure!(
        !limits.sandbox && limits.memory_mb.is_none(),
        "the sandbox and a cap on memory are available on Linux only"
    );
    Ok(())
}

pub(crate) fn process_for(bot: &BotCommand) -> Result<Command> {
    Ok(bot.to_process())
}

pub(crate) fn sandbox_hint(_: &BotLimits) -> String {
    String::new()
}

pub fn run_supervisor(_: &str) -> Result<u8> {
    bail!("bots have supervisors on Linux only")
}
