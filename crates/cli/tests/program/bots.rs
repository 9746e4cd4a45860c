//! A bot's fault forfeits its game, and the run goes on.

use serde_json::Value;

use crate::folder::{Folder, PROGRAM, assert_says};

/// A folder with a board of three points, and the scripted bot in a path with a space.
pub fn scripted() -> Folder {
    let folder = Folder::new();
    folder.write("my bots/scripted.py", include_str!("../bots/scripted.py"));
    folder.write("three.txt", "0 0\n4 0\n0 4");
    folder
}

pub fn bot(behaviours: &str) -> String {
    format!("\"cmd:python3 'my bots/scripted.py' {behaviours}\"")
}

/// The records of the scripted bot's two games against `easy`.
pub fn games(folder: &Folder, behaviours: &str, options: &str) -> Vec<Value> {
    let bot = bot(behaviours);
    folder.run(&format!(
        "match triangles b={bot} easy --board three.txt --out games.jsonl {options}"
    ));
    folder.run("replay games.jsonl");
    let records = folder.records("games.jsonl");
    assert_eq!(records.len(), 2);
    records
}

#[track_caller]
pub fn assert_forfeits(records: &[Value], reason: &str) {
    for (seat, record) in records.iter().enumerate() {
        assert_eq!(record["forfeit"]["seat"], seat, "{record}");
        assert_says(record["forfeit"]["reason"].as_str().unwrap(), reason);
    }
}

#[track_caller]
pub fn assert_no_forfeit(records: &[Value]) {
    assert!(!records.is_empty());
    for record in records {
        assert_eq!(record.get("forfeit"), None);
    }
}

#[test]
fn each_fault_is_a_forfeit_with_its_kind_and_reason() {
    for (behaviour, clock, kind, reason) in [
        ("crash", 60.0, "crash", "crashed with exit status 1\nThe end of its log:"),
        ("crash", 60.0, "crash", "RuntimeError: my last words"),
        ("close", 60.0, "crash", "closed its stdin or stdout"),
        ("illegal", 60.0, "illegal_move", "made the illegal move \"0-7\": there is no point 7"),
        ("malformed", 60.0, "illegal_move", "not a line"),
        ("stall", 0.3, "out_of_time", "ran out of time (0.3 s)"),
        ("deaf", 0.3, "out_of_time", "ran out of time"),
        ("think", 0.1, "out_of_time", "ran out of time"),
        ("endless", 0.3, "out_of_time", "ran out of time"),
    ] {
        let records = games(&scripted(), behaviour, &format!("--time {clock},60"));
        assert_forfeits(&records, reason);
        assert_eq!(records[0]["forfeit"]["kind"], kind);
        let mut record = records[0].clone();
        let printouts = record.as_object_mut().unwrap().remove("printouts").unwrap_or_default();
        assert!(record.to_string().len() < 3000 && printouts.to_string().len() < 9000);
    }
}

#[test]
fn floods_lose_nothing_and_the_log_is_capped() {
    let folder = scripted();
    assert_no_forfeit(&games(&folder, "flood", "--logs logs"));
    let log = folder.read("logs/b-easy-game1-seat0.log");
    assert_says(&log, "bytes left out");
    assert!(log.len() < 1 << 20);
    let transcript = folder.read("logs/b-easy-game1-seat0.transcript");
    assert!(transcript.starts_with("> lionshare 1\n< ready\n> game triangles seat=0 seed="));
    assert_says(
        &transcript,
        " scoring=count clearance=0 extra_move=false points=0,0;4,0;0,4\n> go time=300000\n< move 0-1\n> played 0 0-1\n",
    );
    assert!(transcript.ends_with("> end 1 0\n"));
}

#[test]
fn an_answer_is_found_after_output_without_a_line_end() {
    for (behaviour, printed) in [
        ("half_line", "thinking..."),
        ("buffered_half_line", "move count"),
        ("keep_a_thread_busy half_line", "thinking..."),
    ] {
        let records = games(&scripted(), behaviour, "--time 20");
        assert_no_forfeit(&records);
        assert!(records[0]["time_ms"][0].as_u64() < Some(2000));
        assert_says(records[0]["printouts"][0]["text"].as_str().unwrap(), printed);
    }
}

#[test]
fn an_answer_without_a_line_end_is_explained_and_logged() {
    let records = games(&scripted(), "no_line_end", "--time 0.3,60");
    assert_forfeits(&records, "ran out of time (0.3 s)\nIt was waiting for input.");
    assert_forfeits(&records, "The end of its log:\nmove 0-");
}

#[test]
fn a_line_of_the_log_that_ends_with_a_legal_move_is_no_answer() {
    let folder = scripted();
    let records = games(&folder, "mention_moves", "");
    assert_no_forfeit(&records);
    assert_eq!(records[0]["moves"][0], "0-1");
    assert_eq!(records[0]["printouts"][0]["text"], "my last move 1-2");
    let records = games(&folder, "mention_moves stall", "--time 0.6,60");
    assert_forfeits(&records, "ran out of time");
    assert_eq!(records[0]["moves"], Value::Array(vec![]));
}

#[test]
fn a_bot_that_reads_on_another_thread_is_not_taken_to_have_finished() {
    let folder = scripted();
    let reads_apart = "import queue, sys, threading\nlines, stdin = queue.Queue(), sys.stdin\n\
        threading.Thread(target=lambda: [*map(lines.put, stdin), lines.put(None)], daemon=True).start()\n\
        sys.stdin = iter(lines.get, None)\n";
    folder
        .write("my bots/scripted.py", reads_apart.to_owned() + &folder.read("my bots/scripted.py"));
    assert_eq!(games(&folder, "mention_moves", "")[0]["moves"][0], "0-1");
    assert_no_forfeit(&games(&folder, "buffered_half_line", "--time 1"));
}

#[test]
fn a_bot_with_an_event_loop_may_leave_out_a_line_end_too() {
    let folder = scripted();
    let script = "let lines = ['0-1', '0-2', '1-2'];
        require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
          const [word, , move] = line.split(' ');
          if (word === 'lionshare') console.log('ready');
          if (word === 'played') lines = lines.filter((it) => it !== move);
          if (word === 'go') process.stdout.write(`thinking move ${lines[0]}\\n`);
        });";
    folder.write("bot.js", script);
    folder.run("match triangles 'cmd:node bot.js' easy --board three.txt --time 20 --out o");
    assert_no_forfeit(&folder.records("o"));
}

#[test]
fn start_up_is_off_the_clock_and_thinking_is_on_it() {
    let records = games(&scripted(), "slow_start think", "--time 0.95");
    assert_no_forfeit(&records);
    assert!(records[0]["time_ms"][0].as_u64().unwrap() >= 300);
}

#[test]
fn a_bot_that_cannot_start_is_an_error_before_any_game() {
    let folder = scripted();
    folder.write("typo.py", "prnit('ready')");
    for (player, message) in [
        ("cmd:pythno", "there is no program \"pythno\""),
        ("cmd:./typo.py", "is not executable"),
        ("'cmd:python3 typo.py'", "NameError"),
        ("'cmd:sleep 600' --startup 0.2", "did not answer \"ready\" within 0.2 s"),
        ("cc2:nowhere", "there is no Player.java"),
    ] {
        folder.refuses(&format!("match cookies easy {player} --out games.jsonl"), 1, message);
        folder.refuses(&format!("tournament cookies easy {player} --db games.db"), 1, message);
        assert!(!folder.path("games.jsonl").exists() && !folder.path("games.db").exists());
    }
}

#[test]
fn when_both_offers_are_at_fault_seat_0_forfeits() {
    let (folder, bot) =
        (Folder::new(), "\"cmd:sh -c 'echo ready; echo move 0,0; cat >/dev/null'\"");
    folder.run(&format!("match cookies {bot} {bot} --out games.jsonl"));
    for record in folder.records("games.jsonl") {
        assert_eq!(
            (&record["forfeit"]["seat"], &record["moves"]),
            (&0.into(), &Value::Array(vec![]))
        );
    }
}

#[test]
fn a_level_plays_the_same_through_the_protocol() {
    let (folder, bot) = (Folder::new(), format!("\"cmd:'{PROGRAM}' bot medium\""));
    // Two mediums clash five times over every size.
    for game in ["cookies --side 14 --sizes 6,4", "triangles --scoring area --extra-move"] {
        folder.run(&format!("match {game} a=medium b=medium --seed 3 --out direct.jsonl"));
        folder.run(&format!("match {game} a={bot} b={bot} --seed 3 --out as_bots.jsonl"));
        let mut as_bots = folder.records("as_bots.jsonl");
        as_bots.iter_mut().for_each(|record| _ = record.as_object_mut().unwrap().remove("time_ms"));
        assert_eq!(as_bots, folder.records("direct.jsonl"));
    }
}

#[test]
fn check_explains_a_fault() {
    let output =
        scripted().command(&format!("check {} --game triangles", bot("crash"))).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_says(
        &String::from_utf8_lossy(&output.stdout),
        "FAULT triangles, moving first: after 0 moves, it crashed",
    );
}
