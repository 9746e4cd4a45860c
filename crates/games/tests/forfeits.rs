//! A forfeit's kind in a record.

use lionshare_core::{ForfeitKind, Record, Referee, Seat, Seed};
use lionshare_games::Cookies;
use serde_json::{Value, json};

fn with_forfeit(forfeit: Value) -> Record {
    let json =
        json!({"format": 1, "game": "cookies", "rules": {}, "moves": [], "forfeit": forfeit});
    json.try_into().unwrap()
}

#[test]
fn the_kind_is_stored_and_outranks_the_wording() {
    let mut referee = Referee::<Cookies>::new(Default::default(), Seed(1));
    referee.forfeit(Seat::Second, ForfeitKind::Crash, "ran out of time".to_owned());
    let forfeit = json!(referee.record())["forfeit"].clone();
    assert_eq!(forfeit, json!({"seat": 1, "reason": "ran out of time", "kind": "crash"}));
    let resumed = Referee::<Cookies>::resume(&with_forfeit(forfeit), Seed(1)).unwrap();
    assert_eq!(resumed.record().forfeit_kind(), Some(ForfeitKind::Crash));
}

#[test]
fn an_unknown_kind_is_ignored() {
    for kind in [json!("abducted"), json!(7), json!(null), json!({})] {
        let record = with_forfeit(json!({"seat": 0, "reason": "left", "kind": kind}));
        assert_eq!((record.winner(), record.forfeit_kind()), (Some(Seat::Second), None));
    }
}
