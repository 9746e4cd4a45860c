//! A database is one whole file, which can be read anywhere.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rusqlite::Connection;
use serde_json::json;

use crate::bots::{bot, scripted};
use crate::first_release::released_files;
use crate::folder::{PROGRAM, Running, assert_says, wait_until};
use crate::serving::{get, post, serve};

const NOBODY: u32 = 65534;

#[test]
fn after_a_kill_a_copy_of_the_one_file_has_every_game() {
    let (folder, bot) = (scripted(), bot("stall"));
    let running = folder.start(&format!(
        "tournament triangles easy medium random {bot} --board three.txt --db t.db --jobs 1"
    ));
    let report = |db: &str| folder.command(&format!("report {db}")).output().unwrap().stdout;
    wait_until(|| report("t.db").starts_with(b"triangles: 3 of 12"));
    drop(running);
    fs::copy(folder.path("t.db"), folder.path("copy.db")).unwrap();
    assert_eq!(report("copy.db"), report("t.db"));
}

#[test]
fn after_ctrl_c_the_server_leaves_one_file_with_the_first_releases_games_too() {
    let folder = released_files();
    let (server, url) = serve(&folder, "serve --data .");
    post(&format!("{url}api/games"), json!({"game": "cookies", "players": ["human", "easy"]}));
    let games = get(&format!("{url}api/games"));
    server.signal("INT");
    server.finish();
    assert!(
        !["wal", "shm", "journal"]
            .iter()
            .any(|it| folder.path(&format!("games.sqlite-{it}")).exists())
    );
    folder.write("copy/games.sqlite", fs::read(folder.path("games.sqlite")).unwrap());
    let (_server, url) = serve(&folder, "serve --data copy");
    assert_eq!(get(&format!("{url}api/games")), games);
}

#[test]
fn any_database_is_read_in_a_folder_that_the_user_cannot_write_to() {
    let folder = released_files();
    folder.run("tournament triangles easy medium --games 300 --db new.db");
    // A small cache makes SQLite write part of this change, as a commit that is killed does.
    let writer = Connection::open(folder.path("new.db")).unwrap();
    writer.execute_batch("PRAGMA cache_size = 1; BEGIN; UPDATE games SET record = ''").unwrap();
    for ending in ["", "-journal"] {
        folder.write(
            &format!("killed.db{ending}"),
            fs::read(folder.path(&format!("new.db{ending}"))).unwrap(),
        );
    }
    drop(writer);

    // Root can write anywhere, so it reads as another user, with a program that this user can reach.
    let copied = Command::new("cp").arg(PROGRAM).arg(folder.path("program")).status();
    assert!(copied.unwrap().success());
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o555)).unwrap();
    let reader = |line: &str| {
        let mut command = Command::new(folder.path("program"));
        command.args(line.split(' ')).current_dir(folder.path("")).env_remove("TMPDIR");
        if folder.path("").metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    };
    for (db, games) in [
        ("new", "300 of 300"),
        ("killed", "300 of 300"),
        ("cookies", "12 of 12"),
        ("triangles", "5 of 12"),
    ] {
        let output = reader(&format!("report {db}.db")).output().unwrap();
        assert_says(&String::from_utf8_lossy(&[output.stdout, output.stderr].concat()), games);
    }
    let mut view =
        Running(reader("view triangles.db --no-open").stdout(Stdio::piped()).spawn().unwrap());
    let url = BufReader::new(view.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(get(&url.replace("history", "api/games"))["games"].as_array().unwrap().len(), 5);
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o755)).unwrap();
}
