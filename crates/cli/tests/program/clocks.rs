//! A bot is charged for its own computing and sleeping, whatever else the machine does.

use serde_json::Value;

use crate::bots::{assert_forfeits, assert_no_forfeit, bot, games, scripted};

/// Far more games at once than there are cores. Its value is the number of games.
fn crowd() -> usize {
    (4 * std::thread::available_parallelism().unwrap().get()).min(16)
}

/// What the first player was charged for each of its moves, in milliseconds.
fn charges(records: &[Value]) -> Vec<u64> {
    let per_move = |(number, record): (usize, &Value)| {
        record["time_ms"][number % 2].as_u64().unwrap() / [2, 1][number % 2]
    };
    records.iter().enumerate().map(per_move).collect()
}

#[test]
fn a_bot_that_needs_most_of_its_clock_keeps_it_on_a_crowded_machine() {
    for behaviour in ["compute", "compute_in_threads", "compute_in_children"] {
        let (folder, bot, crowd) = (scripted(), bot(behaviour), crowd());
        folder.run(&format!(
            "match triangles {bot} easy --board three.txt --time 1.2 --games {crowd} --jobs {crowd} --out o"
        ));
        let records = folder.records("o");
        assert_no_forfeit(&records);
        let charges = charges(&records);
        assert!(charges.iter().all(|ms| (270..550).contains(ms)), "{behaviour}: {charges:?}");
    }
}

#[test]
fn threads_children_and_more_cores_buy_no_time() {
    for behaviours in
        ["compute_in_threads", "compute_in_unreaped_children", "take_all_cores compute_in_threads"]
    {
        assert_forfeits(&games(&scripted(), behaviours, "--time 0.2,60"), "ran out of time");
    }
}

#[test]
fn nothing_of_a_bot_runs_in_its_opponents_turn() {
    let (folder, honest, ponderer) =
        (scripted(), bot("compute count_pondering"), bot("ponder think"));
    folder.run(&format!(
        "match triangles {honest} {ponderer} --board three.txt --time 1.5,60 --jobs 1 --out o"
    ));
    let records = folder.records("o");
    assert_no_forfeit(&records);
    assert!(!folder.read("pondered").is_empty());
    for record in records {
        let printouts = record["printouts"].as_array().unwrap();
        assert!(printouts.iter().all(|printout| printout["text"] == "0"), "{printouts:?}");
    }
}

#[test]
fn a_bot_with_threads_may_still_budget_by_the_wall_clock() {
    assert_no_forfeit(&games(&scripted(), "use_most_of_the_wall_clock", "--time 2"));
}

#[test]
fn a_level_keeps_its_clock_on_a_crowded_machine() {
    let (folder, crowd) = (scripted(), crowd());
    let charged = |jobs: usize| {
        let line = format!(
            "tournament triangles hard easy --points 30 --seed 1 --games {crowd} --jobs {jobs} --db {jobs}.db --json o"
        );
        folder.run(&line);
        let standings: Value = serde_json::from_str(&folder.read("o")).unwrap();
        standings["standings"][0]["mean_seconds"].as_f64().unwrap()
    };
    let (alone, crowded) = (charged(1), charged(crowd));
    assert!(alone > 0.0 && crowded < 2.0 * alone, "{alone} s and {crowded} s");
}
