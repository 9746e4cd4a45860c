//! Signals and closed streams lose no game, and make no false result.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::bots::{assert_no_forfeit, bot, scripted};
use crate::folder::{Folder, PROGRAM, Running, wait_until};

#[test]
fn a_suspension_is_on_no_bots_clock() {
    let (folder, bot) = (scripted(), bot("note_clock await_flood"));
    let running = folder
        .start(&format!("match triangles {bot} easy --board three.txt --games 1 --time 2 --out o"));
    wait_until(|| folder.path("clocks").exists());
    running.suspend_for(Duration::from_millis(2500));
    folder.write("flooded", "");
    assert_eq!(running.finish().0, Some(0));
    assert_no_forfeit(&folder.records("o"));
}

#[test]
fn a_suspension_is_on_no_levels_clock() {
    let folder = Folder::new();
    let mut running =
        folder.start("match triangles engine engine --points 30 --games 1 --time 2 --out o");
    BufReader::new(running.0.stdout.as_mut().unwrap()).lines().next();
    sleep(Duration::from_millis(100));
    running.suspend_for(Duration::from_millis(2500));
    assert_eq!(running.finish().0, Some(0));
    assert_no_forfeit(&folder.records("o"));
}

#[test]
fn a_hangup_stops_a_run_unless_it_is_under_nohup() {
    for (launcher, status) in [("nohup", 0), ("env", 1)] {
        let (folder, bot) = (scripted(), bot("note_clock await_flood"));
        let line = format!("tournament triangles {bot} easy --board three.txt --db t.db");
        let mut command = Command::new(launcher);
        command.arg(PROGRAM).args(shlex::split(&line).unwrap()).current_dir(folder.path(""));
        let running =
            Running(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        wait_until(|| folder.path("clocks").exists());
        running.signal("HUP");
        if status == 0 {
            sleep(Duration::from_millis(200));
            folder.write("flooded", "");
        }
        assert_eq!(running.finish().0, Some(status));
    }
}

#[test]
fn ctrl_c_writes_the_games_that_wait_behind_a_stalled_one() {
    let (folder, bot) = (scripted(), bot("stall_once"));
    let line = format!(
        "match triangles b={bot} easy --board three.txt --games 10 --jobs 2 --out o --logs logs"
    );
    folder.write("o", "earlier");
    let running = folder.start(&line);
    wait_until(|| folder.path("logs").read_dir().is_ok_and(|logs| logs.count() == 18));
    running.signal("INT");
    let (status, stderr) = running.finish();
    let records = stderr.strip_prefix("error: interrupted after 9 games; the records are in ");
    assert_eq!(folder.run(&format!("replay {}", records.unwrap())).lines().count(), 9);
    assert_eq!((status, &*folder.read("o")), (Some(1), "earlier"));
}

#[test]
fn a_closed_or_full_stream_changes_no_file_and_no_status() {
    let folder = scripted();
    folder.write("bad.jsonl", r#"{"format": 1, "game": "cookies", "rules": {}, "moves": []} {}"#);
    let closed = || Stdio::from(io::pipe().unwrap().1);
    let full = || Stdio::from(File::create("/dev/full").unwrap());
    let status = |line: &str, stdout: Stdio, stderr: Stdio| {
        folder.command(line).stdout(stdout).stderr(stderr).status().unwrap().code().unwrap()
    };
    assert_eq!(status("match triangles easy easy --games 6 --out a", closed(), closed()), 0);
    assert_eq!(status("match triangles easy easy --games 6 --out b", full(), full()), 1);
    assert_eq!(
        status("tournament triangles easy medium --games 6 --db t.db --out c", closed(), full()),
        0
    );
    assert_eq!(["a", "b", "c"].map(|name| folder.records(name).len()), [6; 3]);
    assert_eq!(status(&format!("check {} --game triangles", bot("crash")), closed(), closed()), 1);
    assert_eq!(status("replay bad.jsonl", closed(), full()), 1);
    assert_eq!(status("shapes 8", closed(), closed()), 0);
}
