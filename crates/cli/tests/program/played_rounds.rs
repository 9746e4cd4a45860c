//! What later settings, late work and corrections do to a class's played rounds.

use std::fs;

use crate::class::{
    TINY_BOT, TINY_ROUND, add_round, add_settings, all_bytes, all_text, assert_plays, class,
    crashing_bot, edit_settings, players, results,
};
use crate::folder::{Folder, assert_says};

/// A played round in which `red` has 75 and `blue` has 0.
fn red_and_blue(more_settings: &str) -> Folder {
    let folder = class(more_settings, &["red"]);
    folder.write("c/submissions/blue.py", crashing_bot());
    folder.run("class run c");
    folder
}

#[track_caller]
fn assert_grades(folder: &Folder, rows: &str) {
    assert_eq!(Vec::from_iter(folder.read("c/grades.csv").lines().skip(1)).join(" "), rows);
}

const TWO_TEAMS: &str =
    "[[team]]\nname = 'Red'\nmembers = ['s1', 's2']\n[[team]]\nname = 'Blue'\nmembers = ['s3']";

#[test]
fn a_members_total_follows_the_member_and_a_correction_is_deliberate() {
    let folder = red_and_blue(TWO_TEAMS);
    edit_settings(&folder, "['s1', 's2']", "['s1']");
    edit_settings(&folder, "['s3']", "['s3', 'S2']");
    assert_says(&folder.notes("class run c"), "count from the round after \"one\"");
    add_round(&folder, "two");
    assert!(!folder.run("class run c").contains("Changed"));
    assert_grades(&folder, "Blue,S2,75.0,0.0,37.5 Blue,s3,0.0,0.0,0.0 Red,s1,75.0,75.0,75.0");
    let printed = folder.run("class members c red s1 s3 s2 --round one");
    assert_says(
        &printed,
        "Changed grades:\n  s3 (Blue): one from 0.0 to 75.0, total from 0.0 to 37.5\n  Blue: one from none to 0.0, two from none to 0.0, total from none to 0.0\nThe site",
    );
    folder.refuses("class members c rde s1", 1, "there is no team \"rde\"; the nearest is \"Red\"");
}

#[test]
fn a_member_stands_for_the_team_in_an_appeal() {
    let folder = red_and_blue(&TWO_TEAMS.replace("'s1', 's2'", "'s1, s2'"));
    assert_says(&folder.run("class appeal c S2 s3"), "Blue-Red-game1");
    folder.refuses("class appeal c s1 s2", 1, "both names mean \"Red\"");
    folder.refuses("class appeal c s2 s3 --game 3", 1, "each pair of players played 2 games");
}

#[test]
fn late_work_names_a_left_out_teams_grade_and_the_log_of_a_crash() {
    let folder = red_and_blue("");
    folder.write("green.py", "import nothing");
    let printed = folder.run("class run c --from green.py");
    assert_says(&printed, "Changed grades:\n  green: one from none to 0.0");
    folder.refuses("class appeal c green red", 1, "since it could not be started");
    folder.write("grey.py", TINY_BOT);
    let notes = folder.notes("class run c --from grey.py");
    assert_says(&notes, "with exit status 1; its log goes to c/private/blue/one/games.log\n");
    assert_says(&notes, "\"grey\" is a new team");
    let log = folder.read("c/private/blue/one/games.log");
    assert_says(&log, "File \"blue.py\", line");
    assert!(!log.contains("sandbox"), "{log}");
    assert_eq!(log.matches("Traceback").count(), log.matches("Your bot forfeited").count());
}

#[test]
fn a_team_that_is_listed_after_its_first_round_keeps_that_grade() {
    let folder = red_and_blue("");
    add_settings(
        &folder,
        "[[team]]\nname = 'Red'\nmembers = ['s1']\n[[team]]\nname = 'Navy'\nfiles = ['bl*']\nmembers = ['s2']",
    );
    assert_says(&folder.run("class report c"), "s1 (Red): one from none to 75.0");
    assert_grades(&folder, "Navy,s2,0.0,0.0 Red,s1,75.0,75.0");
    assert_plays(&folder, "class run c", "0 of 6");
    assert!(
        folder.path("c/private/Navy/one/games.log").exists()
            && !folder.path("c/private/blue").exists()
    );
    assert!(!all_text(&folder.path("c/site")).contains("blue\""));
}

#[test]
fn an_earlier_round_keeps_its_code_and_its_references_but_takes_late_work() {
    let folder = class("", &["red"]);
    folder.write("c/ta.py", TINY_BOT);
    edit_settings(&folder, "'easy'", "'ta.py'");
    folder.write("c/submissions/blue.py", crashing_bot());
    folder.run("class run c");
    add_round(&folder, "two");
    folder.write("c/ta.py", crashing_bot());
    folder.write("c/submissions/red.py", crashing_bot());
    folder.run("class run c");
    assert_plays(&folder, "class run c --round one", "0 of 6");
    assert_grades(&folder, "blue,,0.0,25.0,12.5 red,,75.0,25.0,50.0");

    folder.write("mail/bot.py", TINY_BOT);
    let printed = folder.run("class run c --round one --from mail/bot.py --team Blue");
    assert_says(&printed, "blue  resubmitted  LATE, Python");
    assert_says(
        &printed,
        "  blue: one from 0.0 to 50.0, total from 12.5 to 37.5\n  red: one from 75.0 to 50.0",
    );
    assert_says(&folder.run("class appeal c red ta --round one"), "the same");

    folder.write("mail/green.py", TINY_BOT);
    folder.run("class run c --from mail/green.py");
    assert_plays(&folder, "class run c", "0 of 12");
    folder.run("class code c all --round one");
    assert_eq!(folder.read("all/blue/bot.py"), TINY_BOT);
}

#[test]
fn settings_that_contradict_the_record_are_refused_before_anything_is_built() {
    let folder = red_and_blue(TWO_TEAMS);
    add_round(&folder, "two");
    folder.run("class run c");
    folder.write("c/submissions/new.py", TINY_BOT);
    let (settings, before) = (folder.read("c/class.toml"), all_bytes(&folder));
    let swapped =
        settings.replace("'one'", "'x'").replace("'two'", "'one'").replace("'x'", "'two'");
    let in_two = |more: &str| settings.replace("'two'", &format!("'two'\n{more}"));
    let in_red = |more: &str| settings.replace("'Red'", &format!("'Red'\n{more}"));
    for (changed, message) in [
        (
            settings.replace("'one'", "'Week 1'"),
            "such as \"Week 1\", give that round earlier_names = [\"one\"]",
        ),
        (swapped, "\"one\" was played before \"two\""),
        (
            format!("[[round]]\nname = 'three'\n{TINY_ROUND}{settings}"),
            "say which is meant with --round",
        ),
        (
            in_two("withdraw = ['RED', 'bleu']"),
            "there is no team \"bleu\"; the nearest is \"Blue\"",
        ),
        (in_two("replay = ['esay']"), "the nearest is \"easy\""),
        (in_two("earlier_names = ['tow']"), "there is no played round \"tow\""),
        (in_two("db = 'other.db'"), "was played with another db"),
        (in_two("time = 5"), "it was started with time = 300, and can't go on with time = 5"),
        (in_two("gauntlet = true"), "has begun with other settings"),
        (in_two("due = 'soon'"), "not a date such as"),
        (in_red("earlier_names = ['bleu']"), "the nearest is \"Blue\""),
        (in_red("earlier_names = ['blue']"), "which is still a [[team]]"),
        (
            in_red("earlier_names = ['blue']")
                .replace("[[team]]\nname = 'Blue'\nmembers = ['s3']", ""),
            "both played \"one\"",
        ),
        (settings.replace("'s3'", "'S1'"), "the member \"s1\" is listed twice"),
        (
            settings.replace("'Red'", "'Zoë'").replace("'Blue'", "'ZOE\u{308}'"),
            "two [[team]] tables have the name",
        ),
        (
            settings.clone()
                + &String::from_iter((0..999).map(|it| format!("[[team]]\nname = '{it}'\n"))),
            "at most 1000 teams, not 1001",
        ),
    ] {
        folder.write("c/class.toml", changed);
        folder.refuses("class run c", 1, message);
    }
    folder.write("c/class.toml", &settings);
    assert!(all_bytes(&folder) == before);

    folder.write(
        "c/class.toml",
        settings
            .replace("'one'", "'Week 1'\nearlier_names = ['one']")
            .replace("'Blue'", "'Navy'\nearlier_names = ['Blue']"),
    );
    assert_says(
        &folder.run("class report c"),
        "The round \"one\" is now \"Week 1\".\nThe team \"Blue\" is now \"Navy\".\nNo earlier grade has changed.",
    );
    assert_eq!(players(&results(&folder, "Week 1")["standings"]), ["Navy", "Red", "easy"]);
    assert!(
        folder.path("c/private/Navy/Week 1/games.log").exists()
            && !folder.path("c/results/one.json").exists()
    );
}

#[test]
fn a_round_that_nobody_has_handed_in_counts_for_nothing() {
    let folder = red_and_blue(TWO_TEAMS);
    let grades = folder.read("c/grades.csv");
    fs::remove_dir_all(folder.path("c/submissions")).unwrap();
    fs::create_dir(folder.path("c/submissions")).unwrap();
    folder.refuses("class run c", 1, "every team would leave \"one\"");
    add_settings(
        &folder,
        "[[round]]\nname = 'two'\ngame = 'triangles'\nreferences = ['easy', 'random']",
    );
    folder.run("class run c");
    assert_eq!(folder.read("c/grades.csv"), grades);
}

#[test]
fn a_team_can_be_renamed_twice() {
    let folder = red_and_blue("");
    add_settings(&folder, "[[team]]\nname = 'Lions'\nearlier_names = ['red']");
    folder.run("class report c");
    edit_settings(
        &folder,
        "'Lions'\nearlier_names = ['red']",
        "'Cats'\nearlier_names = ['red', 'Lions']",
    );
    folder.run("class report c");
    assert_says(&folder.read("c/grades.csv"), "Cats,,75.0,75.0");
}

#[test]
fn a_new_weight_prints_the_totals_that_it_changed() {
    let folder = red_and_blue("[[team]]\nname = 'Red'\nmembers = ['=s1']");
    add_round(&folder, "two");
    fs::remove_file(folder.path("c/submissions/blue.py")).unwrap();
    folder.run("class run c");
    add_settings(&folder, "weight = 3");
    assert_says(
        &folder.run("class report c"),
        "Changed grades:\n  =s1 (Red): total from 62.5 to 56.2\nThe site",
    );
}
