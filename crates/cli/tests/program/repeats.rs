//! A repeated game is no new evidence, and openings vary the games.

use serde_json::{Value, json};

use crate::bots::assert_no_forfeit;
use crate::folder::{Folder, PROGRAM, assert_says};

const SMALL: &str = "--side 10 --sizes 5,4 --seed 1";

/// Three bots, `1.py` to `3.py`, that ignore the referee's seed. They are the first release's
/// starter, whose offers differ by seed, so that no draw varies their games.
fn fixed_bots() -> (Folder, [String; 3]) {
    let folder = Folder::new();
    let starter = include_str!("../data/first-release/bot.py");
    let bots = [1, 2, 3].map(|seed| {
        let fixed = starter.replace("int(values[\"seed\"])", &seed.to_string());
        folder.write(&format!("{seed}.py"), fixed);
        format!("'b{seed}=cmd:python3 {seed}.py'")
    });
    (folder, bots)
}

fn moves(record: &Value) -> &[Value] {
    record["moves"].as_array().unwrap()
}

#[test]
fn a_sequential_test_gives_up_on_two_games_that_repeat() {
    let (folder, [a, b, _]) = fixed_bots();
    let summary = folder.run(&format!("match cookies {a} {b} {SMALL} --sprt"));
    assert_says(&summary, "The test is undecided after 42 games.");
    assert_says(&summary, "Distinct games: 2 of 42.");
    assert_says(&summary, "--random-opening");
    assert!(!summary.contains('±'), "{summary}");

    let varied = folder.run(&format!("match cookies {a} {b} {SMALL} --games 8 --random-opening 3"));
    assert_says(&varied, "Distinct games: 8 of 8.");
}

#[test]
fn more_of_the_same_games_change_no_rating() {
    let (folder, bots) = fixed_bots();
    let [two, eight] = [2, 8].map(|games| {
        let line = format!("tournament cookies {} {SMALL} --db t.db --json t.json", bots.join(" "));
        let table = folder.run(&format!("{line} --games {games} --html t.html"));
        assert_says(&table, &format!("Distinct games: 6 of {}.", 3 * games));
        let json: Value = serde_json::from_str(&folder.read("t.json")).unwrap();
        let rating = |row: &Value| json!([row["elo_low"], row["elo_high"], row["distinct_games"]]);
        Vec::from_iter(json["standings"].as_array().unwrap().iter().map(rating))
    });
    assert_eq!(two, eight);
    assert_says(&folder.read("t.html"), "Some games were repeats");
}

#[test]
fn a_loss_that_is_the_same_each_time_still_counts_against_a_player() {
    let folder = Folder::new();
    // It plays as `medium`, but for two seeds in three it exits before its first offer.
    let script = "read greeting; echo ready; read game; seed=${game#*seed=}\n\
        [ $((${seed%% *} % 3)) = 0 ] && { echo $game; cat; } | \"$1\" bot medium";
    folder.write("flaky.sh", script);
    let players = format!(
        "cookies \"flaky=cmd:sh flaky.sh '{PROGRAM}'\" random --side 12 --sizes 5,4 --seed 1 --jobs 8"
    );
    assert_says(&folder.run(&format!("match {players} --sprt")), "random is stronger");
    let table = folder.run(&format!("tournament {players} --games 40 --db t.db"));
    assert_says(&table, "  1  random");
}

#[test]
fn the_margin_has_the_interval_of_its_pairs() {
    let folder = Folder::new();
    let summary = folder.run("match cookies medium random --side 20 --games 20 --seed 4 --out o");
    let lead = |record: &Value| {
        record["score"][0].as_f64().unwrap() - record["score"][1].as_f64().unwrap()
    };
    let pairs =
        Vec::from_iter(folder.records("o").chunks(2).map(|it| (lead(&it[0]) - lead(&it[1])) / 2.0));
    let mean = pairs.iter().sum::<f64>() / 10.0;
    let variance = pairs.iter().map(|pair| (pair - mean).powi(2)).sum::<f64>() / 9.0;
    let error = 2.262 * (variance / 10.0).sqrt();
    assert_says(
        &summary,
        &format!("over 10 pairs of games is {mean:+.1} ± {error:.1} (95% interval)"),
    );
}

#[test]
fn pairs_go_round_the_openings_and_bots_follow_as_levels_do() {
    let (folder, bot) = (Folder::new(), format!("\"cmd:'{PROGRAM}' bot medium\""));
    // Two mediums clash five times, so these end in a round, before a draw, after it, and in the cutting.
    folder.run("match cookies medium medium --side 12 --sizes 6,4 --games 1 --seed 3 --out whole");
    let whole = folder.records("whole").remove(0);
    let openings = [4, 10, 22, 25].map(|length| {
        json!({"format": 1, "game": "cookies", "rules": whole["rules"], "moves": moves(&whole)[..length]})
    });
    folder.write("openings", openings.each_ref().map(Value::to_string).join("\n"));
    let options = "--openings openings --games 10 --seed 5";
    folder.run(&format!("match cookies a=medium b=medium {options} --out direct"));
    folder.run(&format!("tournament cookies a={bot} b={bot} {options} --db t.db --out as_bots"));
    let (direct, as_bots) = (folder.records("direct"), folder.records("as_bots"));
    assert_no_forfeit(&as_bots);
    for (number, (game, as_bots)) in direct.iter().zip(&as_bots).enumerate() {
        assert!(moves(game).starts_with(moves(&openings[number / 2 % 4])));
        assert_eq!((&game["rules"], &game["moves"]), (&whole["rules"], &as_bots["moves"]));
        assert_eq!(game["players"][number % 2], "a");
    }

    folder.write("openings", openings[0].to_string());
    folder.refuses(
        &format!("tournament cookies a={bot} b={bot} {options} --db t.db"),
        1,
        "other openings",
    );
    folder.refuses(&format!("match cookies easy easy {options} --side 12"), 2, "own rules");
    folder.refuses(
        "match triangles easy easy --openings openings",
        1,
        "openings, record 1: it is a game of \"cookies\"",
    );
    folder.refuses("match cookies easy easy --openings whole", 1, "record 1: its game is over");
    folder.write("empty", "");
    folder.refuses("match cookies easy easy --openings empty", 1, "empty has no record");
}

#[test]
fn a_random_opening_is_shared_by_a_pair_and_no_other() {
    let folder = Folder::new();
    folder.write("board", String::from_iter((0..12).map(|n| format!("{n} {}\n", n * n % 13))));
    folder.run(
        "match triangles hard medium --board board --random-opening 4 --games 4 --seed 1 --out o",
    );
    let games = folder.records("o");
    let [first, second, third] = [0, 1, 2].map(|number| &moves(&games[number])[..4]);
    assert!(first == second && first != third);
    assert_no_forfeit(&games);
    for game in ["triangles --points 8", "cookies --side 11"] {
        folder.refuses(&format!("match {game} easy easy --random-opening 30"), 2, "give a smaller");
    }
}
