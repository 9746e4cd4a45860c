//! What Linux lets us promise: no process outlives its game, a cap on memory, and the sandbox.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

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
fn the_cap_on_memory_counts_a_shared_page_once() {
    let folder = scripted();
    assert_no_forfeit(&games(&folder, "share", "--memory 200"));
    assert_forfeits(&games(&folder, "share", "--memory 50"), "used more than its 50 MB");
}

#[test]
fn the_sandbox_denies_what_is_allowed_without_it() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let log_of_probes = |players: &str, options: &str| {
        let folder = scripted();
        folder.write("my bots/book", "");
        folder.write("my bots/results.db-shm", "");
        folder.write("other/book", "");
        folder.write("all.toml", "[[player]]\nname = 'b'\nfolder = '.'\nrun = \"cmd:python3 'my bots/scripted.py' probe\"");
        let line = format!(
            "tournament triangles easy {players} --board three.txt --db 'my bots/results.db' --logs logs --env PORT {options}"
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

#[test]
fn the_sandbox_denies_what_landlock_lets_through() {
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let ports = [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port().to_string());
    let [free, sandboxed] = ["", "--sandbox"].map(|option| {
        let folder = Folder::new();
        folder.write("own/prober.py", include_str!("../bots/prober.py"));
        folder.write("other/book", "");
        folder.write(
            "all.toml",
            "[[player]]\nname = 'b'\nfolder = 'own'\nrun = 'cmd:python3 prober.py'",
        );
        let line =
            format!("tournament triangles easy --players all.toml --db t.db --logs logs --env PORTS {option}");
        assert!(
            folder.command(&line).env("PORTS", ports.join(" ")).output().unwrap().status.success()
        );
        folder.read("logs/easy-b-game1-seat1.log")
    });
    assert!(!free.contains("denied") && free.matches("allowed").count() >= 7, "{free}");
    assert_eq!(sandboxed.matches("denied").count(), 10, "{sandboxed}");
}

#[test]
fn a_sandboxed_bot_learns_nothing_of_its_referee_or_of_other_games() {
    let folder = Folder::new();
    folder.write("own/snoop.py", include_str!("../bots/snoop.py"));
    let mark = std::process::id();
    let line = format!(
        "match triangles 'b=cmd:python3 own/snoop.py {mark}' easy --seed 424242 --jobs 1 --sandbox --logs logs \
         --env SHARED --env GIVEN=by-hand"
    );
    let mut command = folder.command(&line);
    assert!(
        command
            .env("TOKEN", "secret")
            .env("SHARED", "on-purpose")
            .output()
            .unwrap()
            .status
            .success()
    );
    let log = folder.read("logs/b-easy-game2-seat1.log");
    assert_says(&log, " on-purpose by-hand\nfound False\nfound False\nqueue -1\n");
    assert!(!log.contains("TOKEN") && !log.contains("424242"), "{log}");
    assert!(!fs::exists(format!("/dev/shm/trace-of-{mark}-dev")).unwrap());
}

#[test]
fn the_sandbox_limits_threads_and_files() {
    let folder = scripted();
    assert_forfeits(
        &games(&folder, "many_threads", "--sandbox"),
        "more than 128 processes and threads",
    );
    for behaviour in ["many_files", "many_unnamed_files"] {
        assert_forfeits(&games(&folder, behaviour, "--sandbox"), "more than its 256 MB of files");
    }
}

#[test]
fn multiprocessing_works_in_the_sandbox() {
    assert_no_forfeit(&games(&scripted(), "multiprocess", "--sandbox"));
}

#[test]
fn the_sandbox_runs_modules_user_packages_and_scripts_in_a_virtual_environment() {
    let folder = Folder::new();
    folder.run("init python");
    let starter = folder.read("bot.py");
    let python = |arguments: &[&str]| {
        let mut python = Command::new("python3");
        python.args(arguments).env("PYTHONUSERBASE", folder.path("user"));
        let output = python.current_dir(folder.path("")).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    python(&["-m", "venv", "--without-pip", "venv"]);
    let user_packages = python(&["-c", "import site; print(site.getusersitepackages())"]);
    let packages = &user_packages[user_packages.rfind("/lib/").unwrap()..];
    folder.write(&format!("user{packages}/of_user.py"), "");
    folder.write(&format!("venv{packages}/of_venv.py"), "");
    folder.write("team/__main__.py", &starter);
    folder.write("own/user.py", format!("import of_user\n{starter}"));
    folder.write("own/script", format!("#!/usr/bin/env python3\nimport of_venv\n{starter}"));
    folder.write("own/reader.py", format!("open('shared/book').close()\n{starter}"));
    folder.write("shared/book", "");
    fs::set_permissions(folder.path("own/script"), fs::Permissions::from_mode(0o755)).unwrap();

    let path = std::env::var("PATH").unwrap();
    let in_venv = format!("{}:{path}", folder.path("venv/bin").display());
    let line = |bot| format!("match triangles 'cmd:{bot}' easy --points 6 --sandbox --out o");
    for (line, path) in [
        (line("python3 -m bot"), &path),
        (line("python3 -m team"), &path),
        (line("python3 own/user.py"), &path),
        (line("own/script"), &in_venv),
        (line("python3 own/reader.py") + " --allow-read shared", &path),
    ] {
        let mut command = folder.command(&line);
        let output =
            command.env("PYTHONUSERBASE", folder.path("user")).env("PATH", path).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        assert_no_forfeit(&folder.records("o"));
    }
    folder.refuses(
        &line("python3 own/reader.py"),
        1,
        "'shared/book'\n(If it was denied a file, a variable or the network, the sandbox did that.",
    );
}
