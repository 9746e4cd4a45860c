//! The second release's tournaments and classes go on.

use crate::folder::{Folder, assert_says};

const TOURNAMENT: &str = "tournament triangles 'shared=cmd:python3 shared/bot.py' easy \
    --players players.toml --points 3 --clearance 0 --db bots.db";

#[test]
fn its_tournament_resumes_says_once_that_the_clocks_differ_and_then_watches_data() {
    let folder = Folder::copy_of("second-release");
    let notes = folder.notes(&format!("{TOURNAMENT} --games 4"));
    assert_eq!(notes.matches("under wall clocks").count(), 1, "{notes}");
    assert_says(&notes, "Playing 6 of 12 games");
    assert!(folder.notes(&format!("{TOURNAMENT} --games 6")).starts_with("Playing 6 of 18 games"));
    folder.write("own/weights.json", "{}");
    folder.refuses(&format!("{TOURNAMENT} --games 6"), 1, "weights.json has changed");
}

#[test]
fn an_edit_since_that_release_is_noticed() {
    let folder = Folder::copy_of("second-release");
    folder.write("shared/bot.py", folder.read("shared/bot.py") + "# Better.");
    folder.refuses(TOURNAMENT, 1, "shared/bot.py has changed");
}

#[test]
fn its_class_keeps_its_games_and_grades_and_goes_on() {
    let folder = Folder::copy_of("second-release");
    let grades = folder.read("class/grades.csv");
    assert_says(&folder.run("class appeal class red blue"), "It came out the same");
    assert_says(&folder.notes("class run class"), "Playing 0 of 6 games");
    assert_eq!(folder.read("class/grades.csv"), grades);
    folder.write("class/submissions/late.py", folder.read("shared/bot.py"));
    assert_says(&folder.notes("class run class"), "Playing 6 of 12 games");
}

#[test]
fn its_class_keeps_the_members_that_it_graded_and_its_rounds_old_name() {
    let folder = Folder::copy_of("second-release");
    let (settings, grades) = (folder.read("class/class.toml"), folder.read("class/grades.csv"));
    folder.write("class/grades.csv", grades.replace("red,,50.0", "red,s1,50.0"));
    let moved = "[[team]]\nname = 'blue'\nmembers = ['s1', 's2']";
    folder.write("class/class.toml", settings.replace("\"one\"", "'first'") + moved);
    folder.refuses("class report class", 1, "the round \"one\" has been played");
    folder.write(
        "class/class.toml",
        settings.replace("\"one\"", "'first'\nearlier_names = ['one']") + moved,
    );
    folder.run("class report class");
    let record: serde_json::Value =
        serde_json::from_str(&folder.read("class/record.json")).unwrap();
    let members = record["rounds"][0]["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["label"], it["members"]));
    assert_eq!(Vec::from_iter(members), [r#""blue" ["s2"]"#, r#""red" ["s1"]"#]);
}

#[test]
fn its_code_is_found_under_a_name_that_windows_forbids() {
    let folder = Folder::copy_of("second-release");
    let code = folder.path("class/rounds/one/code");
    std::fs::rename(code.join("red"), code.join("con")).unwrap();
    let rename = r#"UPDATE tournament SET plan = replace(replace(plan, '"red"', '"con"'), '/red/', '/con/')"#;
    let database = rusqlite::Connection::open(folder.path("class/rounds/one/games.db")).unwrap();
    database.execute(rename, []).unwrap();
    assert_says(&folder.run("class code class code"), "the code of 2 teams");
}

#[test]
fn its_private_folders_get_the_opponents_public_names() {
    let folder = Folder::copy_of("second-release");
    let (settings, log) = (folder.read("class/class.toml"), "class/private/blue/one/games.log");
    folder.write(log, "== Game 1 against red");
    folder
        .write("class/class.toml", settings + "[[team]]\nname = 'Lions'\nearlier_names = ['red']");
    folder.run("class report class");
    assert_says(&folder.read(log), "against Lions");
    assert!(!folder.read(log).contains("against red"));
}
