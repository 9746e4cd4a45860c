//! The process that stands between the referee and each bot on Linux.
//!
//! It adopts whatever the bot leaves behind, watches its memory, and ends all of it when the bot,
//! the game or the referee ends. Setting a process up between fork and exec would need `unsafe`,
//! so a second stage of the same command does that, and then becomes the bot.

use std::fs::{self, File};
use std::os::unix::process::{CommandExt, parent_id};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustix::process::{self, Pid, Signal, WaitOptions};

use super::launch::{OVER_MEMORY, Orders};
use super::sandbox;

const MEMORY_CHECK: Duration = Duration::from_millis(10);

pub(super) fn obey(orders: Orders) -> Result<u8> {
    if orders.is_last_stage { become_bot(&orders) } else { guard(&orders) }
}

fn die_with_parent(orders: &Orders, signal: Signal) -> Result<()> {
    process::set_parent_process_death_signal(Some(signal))?;
    ensure!(parent_id() == orders.parent, "the referee has gone");
    Ok(())
}

fn become_bot(orders: &Orders) -> Result<u8> {
    die_with_parent(orders, Signal::KILL)?;
    if let Some(scratch) = &orders.scratch {
        sandbox::enter(&orders.launch, scratch)?;
    }
    let error = orders.launch.bare_command(orders.scratch.as_deref()).exec();
    Err(error).context(format!(
        "cannot run {}; if it is a script, check its #! line",
        orders.launch.program.display()
    ))
}

fn guard(orders: &Orders) -> Result<u8> {
    let (ended, ending) = mpsc::channel();
    let signalled = ended.clone();
    ctrlc::set_handler(move || _ = signalled.send(128 + Signal::TERM.as_raw() as u8))?;
    die_with_parent(orders, Signal::TERM)?;
    process::set_child_subreaper(Some(process::getpid()))?;

    let stage = Orders::new(&orders.launch, orders.scratch.as_deref());
    let bot = Pid::from_child(&Orders { is_last_stage: true, ..stage }.command()?.spawn()?);
    // The referee must notice when the bot closes these pipes.
    let null = File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&null)?;
    rustix::stdio::dup2_stdout(&null)?;

    let (has_children, childless) = mpsc::channel::<()>();
    thread::spawn(move || {
        while let Some(reaped) =
            rustix::io::retry_on_intr(|| process::wait(WaitOptions::empty())).ok().flatten()
        {
            if let (true, status) = (reaped.0 == bot, reaped.1) {
                let code = status.exit_status().or(status.terminating_signal().map(|n| 128 + n));
                let _ = ended.send(code.unwrap_or(1) as u8);
            }
        }
        drop(has_children);
    });

    let status = match orders.launch.confinement.memory_mb {
        None => ending.recv()?,
        Some(cap) => loop {
            match ending.recv_timeout(MEMORY_CHECK) {
                Ok(status) => break status,
                Err(_) if resident_bytes() >> 20 >= cap => break OVER_MEMORY,
                Err(_) => {}
            }
        },
    };
    loop {
        for descendant in descendants() {
            let _ = process::kill_process(descendant, Signal::KILL);
        }
        if childless.recv_timeout(MEMORY_CHECK) != Err(mpsc::RecvTimeoutError::Timeout) {
            break;
        }
    }
    // A referee that was killed can't do this.
    if let Some(scratch) = &orders.scratch {
        let _ = fs::remove_dir_all(scratch);
    }
    Ok(status)
}

fn descendants() -> Vec<Pid> {
    let mut family = vec![process::getpid()];
    let mut visited = 0;
    while let Some(member) = family.get(visited) {
        let threads = fs::read_dir(format!("/proc/{}/task", member.as_raw_pid()));
        for thread in threads.into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            let ids = children.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?));
            family.extend(ids);
        }
        visited += 1;
    }
    family.split_off(1)
}

fn resident_bytes() -> u64 {
    let pages = |pid: Pid| {
        let sizes = fs::read_to_string(format!("/proc/{}/statm", pid.as_raw_pid())).ok()?;
        sizes.split(' ').nth(1)?.parse::<u64>().ok()
    };
    descendants().into_iter().filter_map(pages).sum::<u64>() * rustix::param::page_size() as u64
}
