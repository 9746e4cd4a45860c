use lionshare_core::{BySeat, ForfeitKind, Level, Referee, Score, Seat, Seed, Unlimited};
use lionshare_games::{Cookies, RuleOptions, Triangles};
use serde_json::{Value, json};

use super::format::{Link, Purpose, with_checksum};
use crate::AppGame;

/// The link to a whole game between two levels.
fn link_to<G: AppGame>(options: Value, levels: [Level; 2], seed: u64) -> Link {
    let options: RuleOptions = serde_json::from_value(options).unwrap();
    let mut referee = Referee::<G>::new(G::rules_for(&options, Seed(seed)).unwrap(), Seed(seed));
    let mut players =
        BySeat::from_fn(|seat| G::player(BySeat(levels)[seat], referee.player_seed(seat), 1));
    while let Some(seat) = referee.awaited() {
        referee
            .submit(seat, players[seat].choose(&referee.view(seat), &Unlimited).unwrap())
            .unwrap();
    }
    let mut record = referee.record();
    (record.seed, record.players) = (None, Some(BySeat(["Zoë <b>".into(), String::new()])));
    let purpose = Purpose::Review { step: record.moves.len() };
    Link { id: format!("{seed:024x}"), sender: Seat::Second, purpose, record, dealt_moves: 0 }
}

/// Gives the text's length.
fn round_trip(link: &Link) -> usize {
    let text = link.to_text().unwrap();
    assert!(text.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    assert_eq!(&Link::from_text(&text).unwrap(), link);
    text.len()
}

#[test]
fn a_full_game_of_cookies_comes_back_whole_from_under_a_thousand_characters() {
    use Level::*;
    for (seed, levels) in
        [[Random; 2], [Easy; 2], [Medium; 2], [Easy, Medium]].into_iter().enumerate()
    {
        let length = round_trip(&link_to::<Cookies>(json!({}), levels, seed as u64));
        assert!(length < 850, "{levels:?} took {length}, which leaves too little for the address");
    }
}

#[test]
fn the_largest_games_are_within_the_limit() {
    round_trip(&link_to::<Cookies>(json!({ "side": 64, "sizes": [4] }), [Level::Easy; 2], 1));
    let board =
        Vec::from_iter((0..64).map(|at| [31_250 * at - 1_000_000, 251 * at * at - 1_000_000]));
    round_trip(&link_to::<Triangles>(json!({ "board": board }), [Level::Random; 2], 1));
}

fn varied_link(seed: u64) -> Link {
    let mut rng = Seed(seed).rng();
    let mut link = match seed % 2 {
        0 => link_to::<Cookies>(
            json!({ "side": 8 + rng.below(6), "sizes": [6, 4] }),
            [Level::Random, Level::Easy],
            seed,
        ),
        _ => {
            let scoring = rng.pick(&["count", "area"]);
            let options = json!({ "points": 3 + rng.below(12), "scoring": scoring, "extra_move": seed % 4 == 1 });
            link_to::<Triangles>(options, [Level::Random; 2], seed)
        }
    };
    let answered = (rng.below(4) > 0).then(|| Score::from_halves(rng.below(99) as i64 - 50));
    let challenge =
        Purpose::Challenge { level: Level::Hard, seed: Seed(u64::MAX - seed), answered };
    link.purpose =
        *rng.pick(&[link.purpose, challenge, Purpose::Turn { is_finishing: seed < 9 }]).unwrap();
    let opening = Vec::from_iter((0..link.record.moves.len()).filter(|_| rng.below(3) == 0));
    link.record.opening = Some(opening).filter(|opening| !opening.is_empty());
    let kind = (rng.below(2) == 0).then_some(ForfeitKind::Resignation);
    let forfeit = lionshare_core::Forfeit { seat: Seat::First, reason: "left".into(), kind };
    link.record.forfeit = (rng.below(3) == 0).then_some(forfeit);
    link
}

#[test]
fn any_link_comes_back_whole() {
    (0..60).for_each(|seed| _ = round_trip(&varied_link(seed)));
}

#[test]
fn a_link_that_is_cut_short_or_altered_is_refused() {
    let text = varied_link(1).to_text().unwrap();
    for at in 0..text.len() {
        let other = if &text[at..=at] == "0" { "é" } else { "0" };
        for damaged in [&text[..at], &[&text[..at], other, &text[at + 1..]].concat()] {
            assert!(Link::from_text(damaged).unwrap_err().to_string().contains("altered"));
        }
    }
    let error = |text: &str| Link::from_text(text).unwrap_err().to_string();
    assert!(error(&with_checksum("2abc")).contains("in format 2"));
    assert!(error(&"1".repeat(4001)).contains("at most 4000"));
}

#[test]
fn a_forged_link_is_refused_or_is_a_legal_game() {
    let (mut rng, mut legal) = (Seed(1).rng(), 0);
    for seed in 0..40 {
        let text = varied_link(seed).to_text().unwrap();
        for _ in 0..50 {
            let mut body = text.as_bytes()[..text.len() - 8].to_vec();
            // The first characters hold the last moves.
            let reach = 1 + rng.below(body.len() - 1);
            body[1 + rng.below(reach)] = *rng.pick(b"019AZaz").unwrap();
            if let Ok(link) = Link::from_text(&with_checksum(str::from_utf8(&body).unwrap())) {
                crate::StoredGame::from_outside(link.record, 0).unwrap();
                legal += 1;
            }
        }
    }
    assert!((20..1980).contains(&legal), "{legal}");
}

/// People keep links, so these must always read the same. Never write this file again.
#[test]
fn links_of_the_first_format_read_as_they_did() {
    let lines = Vec::from_iter(include_str!("format-1.jsonl").lines());
    assert_eq!(lines.len(), 8);
    for line in lines {
        let stored: Value = line.parse().unwrap();
        assert_eq!(described(stored["link"].as_str().unwrap()), stored);
    }
}

fn described(text: &str) -> Value {
    let Link { id, sender, purpose, record, dealt_moves } = Link::from_text(text).unwrap();
    let purpose = match purpose {
        Purpose::Review { step } => json!(["review", step]),
        Purpose::Challenge { level, seed, answered } => {
            json!(["challenge", level.name(), seed, answered])
        }
        Purpose::Turn { is_finishing } => json!(["turn", is_finishing]),
    };
    json!({ "link": text, "id": id, "sender": sender, "purpose": purpose, "dealt_moves": dealt_moves, "record": record })
}
