//! What the referee adds to a game: chance, seeds, clocks, forfeits and printouts.

use std::time::Duration;

use lionshare_cookies::{Cookies, MAX_CLASHES, Move, Rules, Shape};
use lionshare_core::{Actor, BySeat, ForfeitKind, Game, Referee, Seat, Seed, Turn};

fn start(seed: u64) -> Referee<Cookies> {
    Referee::new(Rules::new(6, &[4]).unwrap(), Seed(seed))
}

fn clash_until_the_draw(referee: &mut Referee<Cookies>) {
    for &cutter in &Shape::all(4)[..MAX_CLASHES] {
        for seat in Seat::BOTH {
            referee.submit(seat, Move::Offer(cutter)).unwrap();
        }
    }
}

#[test]
fn chance_moves_at_once_with_a_seed_and_waits_without_one() {
    let mut unseeded = Referee::from_position(start(1).game().clone(), None);
    clash_until_the_draw(&mut unseeded);
    assert_eq!((unseeded.turn(), unseeded.awaited(), unseeded.seed()), (Turn::Chance, None, None));

    let mut seeded = start(1);
    clash_until_the_draw(&mut seeded);
    assert_eq!((seeded.turn(), seeded.seed()), (Turn::Seat(Seat::First), Some(Seed(1))));
    let resumed = Referee::<Cookies>::resume(&unseeded.record(), Seed(1)).unwrap();
    assert_eq!(resumed.record(), seeded.record());

    unseeded.submit_text(Actor::Chance, "draw 0,1").unwrap();
    assert_eq!(unseeded.awaited(), Some(Seat::First));
}

#[test]
fn the_seats_seeds_stay_the_same_from_release_to_release() {
    let seeds = Seat::BOTH.map(|seat| start(7).player_seed(seat).0);
    assert_eq!(seeds, [109_546_676, 196_979_431]);
}

#[test]
fn a_record_shows_the_seed_only_once_the_game_is_over() {
    let mut referee = start(5);
    assert_eq!((referee.record().seed, referee.record().time_ms), (None, None));
    referee.forfeit(Seat::First, ForfeitKind::Resignation, "resigned".to_owned());
    assert_eq!(referee.record().seed, Some(Seed(5)));
}

#[test]
fn a_clock_may_be_used_up_but_not_overrun() {
    let mut referee = start(1);
    referee.set_clock(Seat::Second, Duration::from_millis(1500));
    referee.charge(Seat::Second, Duration::from_millis(1500));
    assert_eq!((referee.time_left(Seat::Second), referee.record().forfeit), (Duration::ZERO, None));
    referee.charge(Seat::Second, Duration::from_nanos(1));
    let forfeit = referee.record().forfeit.unwrap();
    assert_eq!((forfeit.seat, &*forfeit.reason), (Seat::Second, "ran out of time (1.5 s)"));
}

#[test]
fn time_is_recorded_to_the_nearest_millisecond() {
    let mut referee = start(1);
    referee.charge(Seat::First, Duration::from_micros(7499));
    referee.charge(Seat::Second, Duration::from_micros(7500));
    assert_eq!(referee.record().time_ms, Some(BySeat([7, 8])));
}

#[test]
fn nothing_changes_a_forfeited_game_even_after_it_is_resumed() {
    let mut referee = start(1);
    referee.charge(Seat::First, Duration::from_millis(30));
    referee.add_printout(0, Seat::First, "thinking");
    referee.forfeit(Seat::First, ForfeitKind::Crash, "crashed".to_owned());
    let record = referee.record();

    let mut resumed = Referee::<Cookies>::resume(&record, Seed(1)).unwrap();
    resumed.forfeit(Seat::Second, ForfeitKind::Resignation, "resigned".to_owned());
    clash_until_the_draw(&mut resumed);
    assert!(resumed.game().history().is_empty());
    assert_eq!((resumed.turn(), resumed.record()), (Turn::Over, record));
}

#[test]
fn each_seats_printouts_are_kept_until_they_pass_64_kib() {
    let (mut referee, half) = (start(1), "x".repeat(32 * 1024));
    for (step, text) in ["", &half, &half, "too much", "dropped"].into_iter().enumerate() {
        referee.add_printout(step, Seat::First, text);
    }
    referee.add_printout(5, Seat::Second, "its own");

    let printouts = referee.record().printouts;
    let kept = Vec::from_iter(printouts.iter().map(|it| (it.step, it.seat, &*it.text)));
    let expected = [
        (1, Seat::First, &*half),
        (2, Seat::First, &half),
        (3, Seat::First, "too much\n[No more of this game's output is kept.]"),
        (5, Seat::Second, "its own"),
    ];
    assert!(kept == expected, "the steps are {:?}", Vec::from_iter(kept.iter().map(|it| it.0)));
}
