use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use lionshare_core::{Actor, Game, Record, Seat, Seed};
use lionshare_games::{Cookies, Triangles};
use serde_json::Value;

use super::puzzles::puzzles;

/// By the sum of the hashes of the moves so far, the mover and the lead.
type Known = HashMap<(u64, Seat, i64), bool>;

/// Whether `seat` wins after the move, by plain minimax.
fn wins_after<G: Game>(game: &G, played: G::Move, seat: Seat, sum: u64, known: &mut Known) -> bool {
    let mut game = game.clone();
    game.play(game.turn().next_actor().unwrap(), played).unwrap();
    let lead = game.score().margin(seat).halves();
    let Some(Actor::Seat(mover)) = game.turn().next_actor() else { return lead > 0 };
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(played.to_string());
    let key = (sum.wrapping_add(hash), mover, lead);
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let moves = game.legal_moves(mover.into()).into_iter();
    let mut results = moves.map(|next| wins_after(&game, next, seat, key.0, known));
    let wins = if mover == seat { results.any(|wins| wins) } else { results.all(|wins| wins) };
    known.insert(key, wins);
    wins
}

fn check_puzzle<G: Game>(line: &str, grade: usize) {
    let json: Value = line.parse().unwrap();
    let game: G = Record::try_from(json.clone()).unwrap().replay().unwrap();
    let Some(Actor::Seat(seat)) = game.turn().next_actor() else { panic!("{line} has no mover") };
    let (moves, mut known) = (game.legal_moves(seat.into()), Known::new());
    let wins = |&&played: &&G::Move| wins_after(&game, played, seat, 0, &mut known);
    let answers = Vec::from_iter(moves.iter().filter(wins).map(ToString::to_string));
    assert!(!answers.is_empty() && 3 * answers.len() <= moves.len(), "{line}");
    assert_eq!(
        (&json["answers"], &json["grade"]),
        (&answers.clone().into(), &grade.into()),
        "{line}"
    );

    let score = |&played: &G::Move| {
        let mut after = game.clone();
        after.play(seat.into(), played).unwrap();
        after.score()[seat]
    };
    let (least, most) = (moves.iter().map(score).min(), moves.iter().map(score).max());
    for greedy in moves.iter().filter(|played| least < most && Some(score(played)) == most) {
        assert_eq!(answers.contains(&greedy.to_string()), grade == 1, "{line}");
    }
}

fn check_puzzles<G: Game>(file: &str) {
    assert!(BTreeSet::from_iter(file.lines()).len() >= 183, "two games make a year");
    for (index, line) in file.lines().enumerate() {
        check_puzzle::<G>(line, 1 + index % 4);
    }
}

#[test]
fn the_puzzles_of_cookies_agree_with_a_plain_solver() {
    check_puzzles::<Cookies>(include_str!("../../exercises/cookies-puzzles.jsonl"));
}

#[test]
fn the_puzzles_of_triangles_agree_with_a_plain_solver() {
    check_puzzles::<Triangles>(include_str!("../../exercises/triangles-puzzles.jsonl"));
}

#[test]
fn new_puzzles_agree_with_a_plain_solver() {
    for (index, puzzle) in puzzles::<Cookies>(Seed(2)).take(2).enumerate() {
        check_puzzle::<Cookies>(&serde_json::to_string(&puzzle).unwrap(), 1 + index);
    }
}
