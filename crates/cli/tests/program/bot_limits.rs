//! What Linux lets us promise: no process outlives its game, a cap on memory, and the sandbox.

use std::fs;
use std::net::TcpListener;

use crate::bots::{assert_forfeits, assert_no_forfeit, bot, games, scripted};
use crate::folder::{Folder, assert_says, wait_until};

/// Whether each process that the scripted bot has noted still runs.
fn running(folder: &Folder) -> Vec<bool> {
    let runs = |pid| fs::read(format!("/proc/{pid}/cmdline")).is_ok_and(|words| !words.is_empty());
    fs::read_to_string(folder.path("pids")).unwrap_or_default().lines().map(runs).collect()
}

#[test]
fn a_bots_children_die_with_the_game() {
    let folder = scripted();
    assert_no_forfeit(&games(&folder, "spawn", ""));
    assert_forfeits(&games(&folder, "spawn close", ""), "closed");
    assert_eq!(running(&folder), [false; 10]);
}

#[test]
fn a_bot_and_its_children_die_with_a_killed_referee() {
    let (folder, bot) = (scripted(), bot("spawn stall"));
    let referee = folder.start(&format!("match triangles {bot} easy --board three.txt --games 1"));
    wait_until(|| running(&folder) == [true; 2]);
    drop(referee);
    wait_until(|| running(&folder) == [false; 2]);
}

#[test]
fn the_cap_on_memory_counts_children() {
    let folder = scripted();
    assert_forfeits(&games(&folder, "hog", "--memory 150"), "used more than its 150 MB");
    assert_no_forfeit(&games(&folder, "", "--memory 150"));
}

#[test]
fn the_sandbox_denies_what_is_allowed_without_it() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let log_of_probes = |players: &str, options: &str| {
        let folder = scripted();
        folder.write("my bots/book", "");
        folder.write("other/book", "");
        folder.write("all.toml", "[[player]]\nname = 'b'\nfolder = '.'\nrun = \"cmd:python3 'my bots/scripted.py' probe\"");
        let line = format!(
            "tournament triangles easy {players} --board three.txt --db 'my bots/results.db' --logs logs {options}"
        );
        let mut command = folder.command(&line);
        command.env("PORT", listener.local_addr().unwrap().port().to_string()).env_remove("TMPDIR");
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        folder.read("logs/easy-b-game1-seat1.log")
    };
    let prober = format!("b={}", bot("probe"));
    let free = log_of_probes(&prober, "");
    assert_eq!((free.matches("allowed").count(), free.matches("denied").count()), (7, 0), "{free}");
    assert_eq!(
        log_of_probes(&prober, "--sandbox"),
        "tcp denied\nwrite-own denied\nwrite-scratch allowed\nread-own allowed\n\
         read-other denied\nread-results denied\nread-journal denied\n"
    );
    assert_says(
        &log_of_probes("--players all.toml", "--sandbox"),
        "read-other allowed\nread-results denied",
    );
}
