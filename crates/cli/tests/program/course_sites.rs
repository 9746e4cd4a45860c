//! From a course site's downloads to its gradebook.

use std::collections::BTreeSet;
use std::fs;

use walkdir::WalkDir;

use crate::class::{
    TINY_BOT, add_round, add_settings, all_bytes, all_text, class, crashing_bot, zip,
};
use crate::folder::{Folder, assert_says};

type Files = Vec<(String, Vec<u8>)>;

fn files<const N: usize>(files: [(&str, &[u8]); N]) -> Files {
    files.map(|(path, content)| (path.to_owned(), content.to_vec())).into()
}

fn zip_of(files: &Files) -> Vec<u8> {
    zip(&Vec::from_iter(files.iter().map(|(path, content)| (&**path, &**content))))
}

/// A bot that works only with its helper beside it, under that name.
const MAIN: &[u8] = b"import helper";
const GOOD: &[u8] = TINY_BOT.as_bytes();

/// Jane Doe's bot works in both weeks, and Ravi Núñez's only in the second. The first download is a zip,
/// and the second is unpacked. So she gets 75 and 50, and he gets 0 and 50.
fn two_weeks(first: Files, second: Files) -> (Folder, String) {
    let folder = class("due = 2026-09-14T21:00:00", &[]);
    folder.write("c/submissions/download.zip", zip_of(&first));
    let table = folder.run("class run c");
    fs::remove_file(folder.path("c/submissions/download.zip")).unwrap();
    second
        .iter()
        .for_each(|(path, content)| folder.write(&format!("c/submissions/{path}"), content));
    add_round(&folder, "two");
    folder.run("class run c");
    assert_is_private(&folder);
    (folder, table)
}

/// Nothing that others see has a student's name, and each team has one alias throughout.
fn assert_is_private(folder: &Folder) {
    let paths = WalkDir::new(folder.path("c/site")).into_iter().flatten();
    let paths = String::from_iter(paths.map(|it| it.file_name().to_string_lossy().into_owned()));
    let site = paths
        + &all_text(&folder.path("c/site/rounds"))
        + &all_text(&folder.path("c/site/players"));
    let grades = folder.read("c/grades.csv");
    assert_eq!(fs::read_dir(folder.path("c/site/players")).unwrap().count(), 3);
    for row in grades.lines().skip(1).map(|row| Vec::from_iter(row.split(','))) {
        let own = all_text(&folder.path("c/private").join(row[0]));
        assert_says(&own, &format!("it is called {}.", row[5]));
        assert_says(&site, row[5]);
        let is_janes = row[2] == "75.0";
        assert!(!own.to_lowercase().contains(if is_janes { "ravi" } else { "doe" }), "{own}");
    }
    for word in ["jane", "jdoe", "ravi", "núñez", "4821"] {
        assert!(!site.to_lowercase().contains(word), "the site has {word}");
    }
}

/// The rows of `grades.csv`, without their aliases.
fn grades(folder: &Folder) -> Vec<String> {
    folder
        .read("c/grades.csv")
        .lines()
        .skip(1)
        .map(|row| row.rsplit_once(',').unwrap().0.to_owned())
        .collect()
}

fn late_teams(table: &str) -> Vec<&str> {
    table
        .lines()
        .filter(|line| line.contains("LATE"))
        .map(|line| line.split("  ").next().unwrap())
        .collect()
}

/// Checks that the only change to an export is a grade in each place marked `{grade|earlier text}`.
fn assert_fills(
    folder: &Folder,
    marked: &str,
    options: &str,
    encode: fn(&str) -> Vec<u8>,
) -> String {
    let [filled, export] = [0, 1].map(|side| {
        let parts = marked.split(['{', '}']).enumerate();
        encode(&String::from_iter(
            parts.map(|(at, it)| if at % 2 == 0 { it } else { it.split('|').nth(side).unwrap() }),
        ))
    });
    folder.write("export.csv", export);
    let printed = folder.run(&format!("class gradebook c export.csv --out filled.csv {options}"));
    let written = fs::read(folder.path("filled.csv")).unwrap();
    assert!(written == filled, "{printed}{}", String::from_utf8_lossy(&written));
    printed
}

fn utf8(text: &str) -> Vec<u8> {
    text.into()
}

#[test]
fn canvas() {
    let bad = crashing_bot().into_bytes();
    let (folder, table) = two_weeks(
        files([
            ("doejane_4821_501_bot.py", MAIN),
            ("doejane_4821_502_helper.py", GOOD),
            ("núñezravi_LATE_77_503_work.zip", &zip(&[("work/bot.py", &bad)])),
        ]),
        files([
            ("doejane_4821_777_bot-1.py", MAIN),
            ("doejane_4821_778_helper-2.py", GOOD),
            ("núñezravi_77_600_bot.py", &bad),
            ("núñezravi_77_779_bot-1.py", GOOD),
        ]),
    );
    assert_eq!(grades(&folder), ["doejane,4821,75.0,50.0,62.5", "núñezravi,77,0.0,50.0,25.0"]);
    assert_eq!(late_teams(&table), ["núñezravi"]);
    let export = "Student,ID,SIS User ID,Section,Bots 10 (55),Bots 1 (54),Current Score\r\n\
        \"    Points Possible\",,,,10.00,20.00,(read only)\r\n\
        \"Doe, Jane\",90,4821,A,,,\r\n\
        \"Doe, Jane\",4821,007,A,=1+1,{12.5|},\"3,5 of 4\"\r\n\
        \"Núñez, Ravi\",77.0,,B,,{5|1.00},";
    let printed = assert_fills(&folder, export, "--column 'bots 1' --points 20", utf8);
    assert_says(
        &printed,
        "2 grades out of 20 in \"Bots 1 (54)\".\nIn the gradebook, and left as they were:\n  Doe, Jane (90), on line 3\n",
    );
    let line = "class gradebook c export.csv --column";
    assert_says(&folder.notes(&format!("{line} 'Bots 10' --out o")), "add --points 10");
    folder.refuses(&format!("{line} Bots --out o"), 1, "several titles start with \"Bots\"");
    folder.refuses(&format!("{line} Current-Score --out o"), 1, "the nearest is \"Current Score\"");
    folder.refuses(&format!("{line} 'Bots 1' --out export.csv"), 2, "would overwrite");
}

#[test]
fn moodle() {
    let (folder, _) = two_weeks(
        files([
            ("Jane Doe_731_assignsubmission_file_/bot.py", MAIN),
            ("Jane Doe_731_assignsubmission_file_/helper.py", GOOD),
            ("Jane Doe_731_assignsubmission_onlinetext_/onlinetext.html", b"Hello"),
            ("Ravi Núñez_732_assignsubmission_file/bot.py", crashing_bot().as_bytes()),
        ]),
        files([
            ("Jane Doe_902_assignsubmission_file_bot.py", MAIN),
            ("Jane Doe_902_assignsubmission_file_helper.py", GOOD),
            ("Ravi Nu\u{301}n\u{303}ez_901_assignsubmission_file/mine.py", GOOD),
        ]),
    );
    assert_eq!(
        grades(&folder),
        ["Jane Doe,Jane Doe,75.0,50.0,62.5", "Ravi Núñez,Ravi Núñez,0.0,50.0,25.0"]
    );
    let titles = "\"First name\";\"Last name\";\"ID number\";\"Email address\";\"Assignment: Bots (Real)\";Quiz\n";
    let latin = |text: &str| text.chars().map(|c| c as u8).collect();
    let export = format!(
        "Week 2\n\n{titles}Jane;Doe;;jd@example.org;{{62,5|-}};7,50\nRavi;Núñez;2;rn@example.org;{{25|-}};-\n"
    );
    assert_fills(&folder, &export, "--column 'Assignment: Bots'", latin);
    let export = format!("{titles}Jane;Doe;1;;-;-\nJane;Doe;3;;-;-\nRavi;Núñez;;;-;-\n");
    let printed = assert_fills(&folder, &export, "--column Assignment", utf8);
    assert_says(
        &printed,
        "Jane Doe could be Jane Doe (1) or Jane Doe (3)\n  Ravi Núñez has no id in the gradebook",
    );
}

#[test]
fn blackboard() {
    let bad = crashing_bot().into_bytes();
    let receipt =
        b"Name: Jane Doe (j_doe)\nAssignment: Week_1\n\nFiles:\n\tOriginal filename: helper.py\n\
        \tFilename: Week_1_j_doe_attempt_2026-09-14-21-05-33_he_20lper.py\n";
    let (folder, table) = two_weeks(
        files([
            ("Week_1_j_doe_attempt_2026-09-13-08-00-00_bot.py", &bad),
            ("Week_1_j_doe_attempt_2026-09-14-21-05-33.txt", receipt),
            ("Week_1_j_doe_attempt_2026-09-14-21-05-33_bot.py", MAIN),
            ("Week_1_j_doe_attempt_2026-09-14-21-05-33_he_20lper.py", GOOD),
            ("Week_1_ravi_attempt_2026-09-14-20-59-00_bot.py", &bad),
        ]),
        files([
            ("Week 2_j_doe_attempt_2026-09-21-10-00-00_bot.py", GOOD),
            ("Week 2_j_doe_attempt_2026-09-21-11-00-00.txt", b"Only a comment"),
            ("Week 2_ravi_attempt_2026-09-21-09-00-00_bot.py", GOOD),
        ]),
    );
    assert_eq!(grades(&folder), ["j_doe,j_doe,75.0,50.0,62.5", "ravi,ravi,0.0,50.0,25.0"]);
    assert_eq!(late_teams(&table), ["j_doe"]);
    let export = "\u{feff}\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Week 1 [Total Pts: 100 Score] |81\"\r\n\
        \"Doe\"\t\"Jane\"\t\"J_Doe\"\t\"{75|Needs Grading}\"\r\n\"Núñez\"\t\"Ravi\"\t\"ravi\"\t\"{0|}\"\r\n";
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_fills(&folder, export, "--column 'Week 1' --round one", utf16);
}

#[test]
fn brightspace() {
    let bad = crashing_bot().into_bytes();
    let (folder, table) = two_weeks(
        files([
            ("index.html", b""),
            ("48213-77120 - Jane Doe - Sep 14, 2026 1005 AM/bot.py", &bad),
            ("48213-77120 - Jane Doe - Sep 14, 2026 105 PM/bot.py", MAIN),
            ("48213-77120 - Jane Doe - Sep 14, 2026 105 PM/helper.py", GOOD),
            ("48213-77120 - Jane Doe - Sep 14, 2026 106 PM/notes.txt", b""),
            ("77-77120 - Ravi Núñez - Sep 14, 2026 905 PM/bot.py", &bad),
        ]),
        files([
            ("index.html", b""),
            ("48213-80000 - Jane Doe - Sep 21, 2026 905 PM - bot.py", GOOD),
            ("77-80000 - Ravi Núñez - Sep 30, 2026 905 PM - bot.py", &bad),
            ("77-80000 - Ravi Núñez - Oct 1, 2026 905 AM - bot.py", GOOD),
        ]),
    );
    assert_eq!(grades(&folder), ["Jane Doe,48213,75.0,50.0,62.5", "Ravi Núñez,77,0.0,50.0,25.0"]);
    assert_eq!(late_teams(&table), ["Ravi Núñez"]);
    let export = "\u{feff}OrgDefinedId,Last Name,First Name,Bots Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator\n\
        #77,Doe,Jane,{62.5|},#\n#900,Nunez,Ravi,{25|},#\n";
    assert_fills(&folder, export, "--column Bots", utf8);
}

#[test]
fn gradescope() {
    let metadata = |jane: u32, ravi: u32| {
        let submission = |number, name, id| {
            format!(
                "submission_{number}:\n  :submitters:\n  - :name: {name}\n    :sid: {id}\n    :email: x@example.org\n  \
                 :created_at: &1 2026-09-14 2{number}:00:01.000000000 Z\n  :history: []\n"
            )
        };
        format!(
            "---\n{}{}",
            submission(jane, "Jane Doe", "'04821'"),
            submission(ravi, "Ravi Núñez", "77")
        )
    };
    let (folder, table) = two_weeks(
        files([
            ("assignment_5_export/submission_metadata.yml", metadata(0, 1).as_bytes()),
            ("assignment_5_export/submission_0/bot.py", MAIN),
            ("assignment_5_export/submission_0/helper.py", GOOD),
            ("assignment_5_export/submission_1/bot.py", crashing_bot().as_bytes()),
        ]),
        files([
            ("assignment_6_export/submission_metadata.yml", metadata(3, 2).as_bytes()),
            ("assignment_6_export/submission_2/bot.py", GOOD),
            ("assignment_6_export/submission_3/src/bot.py", GOOD),
        ]),
    );
    assert_eq!(grades(&folder), ["Jane Doe,04821,75.0,50.0,62.5", "Ravi Núñez,77,0.0,50.0,25.0"]);
    assert_eq!(late_teams(&table), ["Ravi Núñez"]);
}

#[test]
fn an_archive_of_several_bots_is_refused_and_one_teams_own_files_are_no_download() {
    let folder = class("", &["a"]);
    let before = all_bytes(&folder);
    let all = files([("all/ann/bot.py", GOOD), ("all/bo/src/bot.py", GOOD)]);
    for archive in [
        zip_of(&all),
        zip(&[("inner.zip", &zip_of(&all))]),
        zip(&[("ann/bot.py", GOOD), ("bo.zip", b"")]),
    ] {
        folder.write("c/submissions/submissions.zip", archive);
        folder.refuses("class run c", 1, "\"submissions.zip\" holds several bots");
    }
    fs::remove_file(folder.path("c/submissions/submissions.zip")).unwrap();
    assert!(all_bytes(&folder) == before);
    folder.write("c/submissions/b/mcts_2_1_final.py", GOOD);
    folder.write(
        "c/submissions/c.zip",
        zip(&[("bot.py", GOOD), ("old/bot.py", b""), ("run_1_2_log.txt", b"")]),
    );
    folder.run("class run c");
    assert_eq!(
        folder.read("c/grades.csv"),
        "team,member,one,total\na,,50.0,50.0\nb,,50.0,50.0\nc,,50.0,50.0\n"
    );
}

#[test]
fn a_chosen_name_is_public_and_a_listed_team_takes_its_members_last_upload() {
    let folder = class("", &[]);
    add_settings(&folder, "[[team]]\nname = 'Lions'\nmembers = ['11', '12']");
    for (name, content) in [
        ("ann_11_1_bot.py", &*crashing_bot()),
        ("bo_12_2_bot.py", TINY_BOT),
        ("cy_13_3_bot.py", TINY_BOT),
        ("cy_13_4_bot.toml", "name = 'Crumbs & Co'"),
        ("di_14_5_bot.py", TINY_BOT),
        ("di_14_6_bot.toml", "name = 'lions'"),
        ("ed_15_text.html", ""),
    ] {
        folder.write(&format!("c/submissions/{name}"), content);
    }
    assert_says(&folder.run("class run c"), "it has no submission: it handed in no file");
    let grades = folder.read("c/grades.csv");
    assert_says(
        &grades,
        "Lions,11,50.0,50.0,\nLions,12,50.0,50.0,\ncy,13,50.0,50.0,Crumbs & Co\ndi,14,50.0,50.0,",
    );
    assert!(!grades.contains("lions"));
    assert_says(&folder.read("c/site/index.html"), "Crumbs &#38; Co");
    assert_says(&folder.run("class appeal c 'crumbs & co' Lions"), "the same");
}

#[test]
fn moodles_namesakes_stay_apart() {
    let folder = class("", &[]);
    for name in ["Jane Doe_1", "Jane Doe_2"] {
        folder.write(&format!("c/submissions/{name}_assignsubmission_file/bot.py"), GOOD);
    }
    folder.run("class run c");
    assert_eq!(
        grades(&folder),
        ["Jane Doe (1),Jane Doe (1),50.0,50.0", "Jane Doe (2),Jane Doe (2),50.0,50.0"]
    );
    let printed =
        assert_fills(&folder, "Name,Email,Bots\nJane Doe,jd@example.org,\n", "--column Bots", utf8);
    assert_says(&printed, "Jane Doe (2) is one of several members");
    folder.write("late/Jane Doe_2_assignsubmission_file/bot.py", crashing_bot());
    folder.run("class run c --from late");
    assert_eq!(
        grades(&folder),
        ["Jane Doe (1),Jane Doe (1),75.0,75.0", "Jane Doe (2),Jane Doe (2),0.0,0.0"]
    );
}

/// Canvas's users 11 and 12 have bots that work, and that of 13 crashes.
fn three_students(teams: &str) -> Folder {
    let folder = class("", &[]);
    add_settings(&folder, teams);
    folder.write("c/submissions/ann_11_1_bot.py", GOOD);
    folder.write("c/submissions/bo_12_2_bot.py", GOOD);
    folder.write("c/submissions/cy_13_3_bot.py", crashing_bot());
    folder.run("class run c");
    folder
}

/// Each member's first grade, in the order of their ids.
fn first_grades(folder: &Folder) -> String {
    let file = folder.read("c/grades.csv");
    let rows = file.lines().skip(1).map(|row| Vec::from_iter(row.split(','))[1..3].join(":"));
    Vec::from_iter(BTreeSet::from_iter(rows)).join(" ")
}

#[test]
fn a_students_work_goes_to_the_team_that_the_student_had_in_that_round() {
    let red = "[[team]]\nname = 'Red'\nmembers = [11]\n";
    let moved = |folder: &Folder| {
        folder.write("c/class.toml", folder.read("c/class.toml").replace("[11]", "[11, 13, 14]"));
    };
    let formed = |folder: &Folder| add_settings(folder, &red.replace("11", "11, 13, 14"));
    for (teams, regroup) in [(red, &moved as &dyn Fn(&Folder)), ("", &formed)] {
        let folder = three_students(teams);
        regroup(&folder);
        assert_says(&folder.notes("class run c"), "count from the round after");
        assert_eq!(first_grades(&folder), "11:66.7 12:66.7 13:0.0 14:0.0");
        add_round(&folder, "two");
        let notes = folder.notes("class run c");
        assert_says(&notes, "Ignoring ann_11_1_bot.py, since a teammate handed in later.");
        assert_says(&notes, "The code of 1 team is the same as in one.");
        folder.write("late/cy_13_9_bot.py", GOOD);
        folder.write("late/di_14_10_bot.py", crashing_bot());
        folder.run("class run c --round one --from late");
        assert_eq!(first_grades(&folder), "11:62.5 12:62.5 13:62.5 14:0.0");
    }
}

#[test]
fn a_new_team_may_name_the_teammates_of_one_who_handed_in() {
    let folder = three_students("");
    add_settings(&folder, "[[team]]\nname = 'Red'\nmembers = [11, 14]");
    folder.run("class run c");
    assert_eq!(first_grades(&folder), "11:66.7 12:66.7 13:0.0 14:66.7");
}

#[test]
fn the_next_weeks_download_does_not_replace_a_played_round() {
    let folder = three_students("");
    fs::remove_dir_all(folder.path("c/submissions")).unwrap();
    folder.write("c/submissions/cy_13_7_bot-1.py", GOOD);
    let refusal = "other code, or none, for 3 of the 3 teams that have played \"one\"";
    folder.refuses("class run c", 1, refusal);
    add_round(&folder, "two");
    folder.refuses("class run c --round one", 1, refusal);
    assert_eq!(first_grades(&folder), "11:66.7 12:66.7 13:0.0");
    folder.run("class run c --round one --from c/submissions");
    assert_eq!(first_grades(&folder), "11:50.0 12:50.0 13:50.0");
}

#[test]
fn a_grade_that_another_member_may_have_a_part_of_is_not_filled_in() {
    let folder = three_students("");
    fs::remove_file(folder.path("c/submissions/bo_12_2_bot.py")).unwrap();
    add_round(&folder, "two");
    add_settings(&folder, "[[team]]\nname = 'Red'\nmembers = ['Ann Lee', 21]\nfiles = ['ann*']");
    folder.run("class run c");
    let export = "Student,ID,Bots\n\"Lee, Ann\",11,{A|}\n\"Oh, Bo\",12,{B|}\n\"Ng, Cy\",13,{0|}\n";
    let fills = |grade: &str, options: &str| {
        assert_fills(&folder, &export.replace("{A", "{B").replace("{B", grade), options, utf8)
    };
    let printed = fills("{", "--column Bots");
    assert_says(
        &printed,
        "11 (ann) is one of several members who could be Lee, Ann (11), as is Ann Lee (Red)",
    );
    assert_says(
        &printed,
        "12 (bo) is one of several members who could be Oh, Bo (12), as is 21 (Red)",
    );
    let settings = folder.read("c/class.toml").replace("'Ann Lee', 21", "11, 12");
    folder.write("c/class.toml", &settings);
    folder.run("class members c Red 11 12");
    fills("{70.8", "--column Bots");
    folder.write("c/class.toml", settings.replacen("[[round]]", "[[round]]\nwithdraw = ['cy']", 1));
    folder.refuses("class gradebook c export.csv --column Bots --out o", 1, "run that round first");
}

#[test]
fn a_moodle_namesake_who_comes_later_takes_nobodys_place() {
    let folder = class("", &[]);
    folder.write("c/submissions/Sam Lee_703_assignsubmission_file/bot.py", GOOD);
    folder.run("class run c");
    folder.run("class members c 'Sam Lee' s3");
    let other = "Sam Lee_704_assignsubmission_file/bot.py";
    folder.write(&format!("late/{other}"), crashing_bot());
    folder.refuses(
        "class run c --from late",
        1,
        "has another number than the student of that name",
    );
    folder.write(&format!("c/submissions/{other}"), crashing_bot());
    folder.run("class run c");
    assert_eq!(first_grades(&folder), "Sam Lee (704):0.0 s3:75.0");
}

#[test]
fn a_groups_teammates_may_be_listed_after_it_has_played() {
    let folder = three_students("");
    add_round(&folder, "two");
    folder.run("class run c");
    add_settings(&folder, "[[team]]\nname = 'Ann'\nmembers = [11, 14]\n");
    assert_says(&folder.run("class report c"), "14 (Ann): one from none to 66.7");
    folder.write("c/class.toml", folder.read("c/class.toml").replace("11, 14", "11, 15"));
    folder.run("class report c");
    assert_eq!(first_grades(&folder), "11:66.7 12:66.7 13:0.0 14:66.7 15:0.0");
}

#[test]
fn a_groups_upload_counts_only_for_the_team_that_it_is_named_for() {
    let folder = three_students("");
    add_round(&folder, "two");
    add_settings(&folder, "[[team]]\nname = 'Lions'\nmembers = ['Ann Lee', 'Di Ho']\n");
    let [solo, group] = ["ann_11_1", "lions_11_7"].map(|it| format!("c/submissions/{it}_bot.py"));
    fs::rename(folder.path(&solo), folder.path(&group)).unwrap();
    folder.run("class run c");
    assert_says(&folder.read("c/grades.csv"), "Lions,Di Ho,0.0,66.7");

    add_round(&folder, "three");
    add_settings(&folder, "[[team]]\nname = 'Tigers'\nmembers = [11]\n");
    folder.refuses(
        "class run c",
        1,
        "is named for the team \"Lions\", but its sender is in \"Tigers\"",
    );
}

#[test]
fn a_team_whose_member_played_under_an_id_is_not_given_a_zero() {
    let folder = three_students("[[team]]\nname = 'Lions'\nmembers = ['alee', 'dho']\n");
    let export =
        "Student,ID,SIS Login ID,Bots\nAnn Lee,11,alee,\nBo Oh,12,boh,{66.7|}\nDi Ho,14,dho,\n";
    let printed = assert_fills(&folder, export, "--column Bots", utf8);
    assert_says(&printed, "dho (Lions) may have a part in the grade of 11 (ann)");
}

#[test]
fn late_work_by_mail_goes_to_a_members_team_or_to_a_new_one_with_an_alias() {
    let folder = three_students("");
    folder.write("gusgray.py", GOOD);
    folder.refuses("class run c --from gusgray.py --team 'Gus Gray'", 1, "for a new student");
    folder.run("class run c --from gusgray.py --team 13");
    assert_eq!(first_grades(&folder), "11:50.0 12:50.0 13:50.0");
    folder.run("class run c --from gusgray.py");
    assert_says(&folder.read("c/grades.csv"), "gusgray,,50.0");
    assert!(!all_text(&folder.path("c/site")).contains("gusgray"));
}
