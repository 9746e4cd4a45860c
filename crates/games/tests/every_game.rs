//! What every game must do, checked on random play.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use lionshare_core::{
    Actor, BySeat, Clock, ForfeitKind, Game, Level, Record, Referee, Seat, Seed, Turn, Unlimited,
};
use lionshare_games::{BuiltInGame, Cookies, GameKind, RuleOptions, with_game};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ACTORS: [Actor; 3] = [Actor::Seat(Seat::First), Actor::Seat(Seat::Second), Actor::Chance];

/// Small games, in which clashes, skipped turns and extra moves are common.
fn small_rules<G: BuiltInGame>(seed: Seed) -> G::Rules {
    let options = match G::KIND {
        GameKind::Cookies => {
            RuleOptions { side: Some(8), sizes: Some(vec![4, 6]), ..Default::default() }
        }
        GameKind::Triangles => RuleOptions {
            points: Some(9),
            extra_move: seed.0.is_multiple_of(2),
            ..Default::default()
        },
    };
    G::rules_for(&options, seed).unwrap()
}

/// Every position of a game between two random players or, to meet five clashes, two `medium`s.
fn positions<G: BuiltInGame>(seed: u64) -> Vec<G> {
    let level = if seed.is_multiple_of(3) { Level::Medium } else { Level::Random };
    let (mut player, mut rng) = (G::player(level, Seed(seed), 1), Seed(seed).rng());
    let start = G::new(small_rules::<G>(Seed(seed)));
    let next = |game: &G| {
        let actor = game.turn().next_actor()?;
        let chosen = match actor {
            Actor::Seat(seat) => player.choose(&game.view(seat), &Unlimited),
            Actor::Chance => game.random_move(actor, &mut rng),
        };
        let mut game = game.clone();
        game.play(actor, chosen.unwrap()).unwrap();
        Some(game)
    };
    std::iter::successors(Some(start), next).collect()
}

fn state<G: Game>(game: &G) -> String {
    format!("{game:?}")
}

fn moves_are_legal_distinct_and_spelt_one_way<G: BuiltInGame>(seed: u64) {
    for game in positions::<G>(seed) {
        for actor in ACTORS {
            let legal = game.legal_moves(actor);
            assert_eq!(game.turn().awaits(actor), !legal.is_empty());
            assert_eq!(game.count_legal(actor), legal.len());
            assert_eq!(
                legal.iter().map(G::Move::to_string).collect::<HashSet<_>>().len(),
                legal.len()
            );
            let random = game.random_move(actor, &mut Seed(seed).rng());
            assert!(random.map_or(legal.is_empty(), |random| legal.contains(&random)));
            for played in legal {
                assert_eq!(game.parse_move(&played.to_string()).unwrap(), played);
                for mover in ACTORS {
                    assert_eq!(game.clone().play(mover, played).is_ok(), game.turn().awaits(mover));
                }
            }
        }
    }
}

fn records_replay_to_the_same_game<G: BuiltInGame>(seed: u64) {
    for game in positions::<G>(seed) {
        let json = serde_json::to_string(&Record::of(&game)).unwrap();
        let replayed: G = serde_json::from_str::<Record>(&json).unwrap().replay().unwrap();
        // Seat 1's view, because only seat 0 can have an offer still sealed here.
        assert_eq!(state(&replayed), state(&*game.view(Seat::Second)));
        assert_eq!(replayed.picture(), game.picture());
    }
}

fn no_view_shows_a_sealed_offer<G: BuiltInGame>(seed: u64) -> usize {
    let mut offers = 0;
    for game in
        positions::<G>(seed).iter().filter(|game| game.turn() == Turn::Offers(BySeat([true; 2])))
    {
        for seat in Seat::BOTH {
            let mut after = game.clone();
            after
                .play(seat.into(), game.random_move(seat.into(), &mut Seed(seed).rng()).unwrap())
                .unwrap();
            assert_eq!(state(&*after.view(seat.other())), state(game));
            assert_ne!(state(&*after.view(seat)), state(game));
            assert_eq!(Record::of(&after), Record::of(game));
            offers += 1;
        }
    }
    offers
}

fn a_refused_move_changes_nothing<G: BuiltInGame>(seed: u64, text: &str) {
    for mut game in positions::<G>(seed) {
        let (before, actor) = (state(&game), game.turn().next_actor().unwrap_or(Actor::Chance));
        assert_eq!(game.play_text(actor, text).is_err(), state(&game) == before);
    }
}

struct Deadline(Instant);

impl Clock for Deadline {
    fn left(&self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }
}

fn every_level_finishes_a_game_that_resumes_alike<G: BuiltInGame>(seed: u64) {
    for &level in Level::ALL {
        let mut referee = Referee::<G>::new(small_rules::<G>(Seed(seed)), Seed(seed));
        let seeds = Seat::BOTH.map(|seat| referee.player_seed(seat));
        assert!(seeds[0] != seeds[1] && seeds.iter().all(|seed| seed.0 < 1 << 31));
        let (mut players, mut resumed) =
            (BySeat(seeds.map(|seed| G::player(level, seed, 2))), referee.clone());
        while let Some(seat) = referee.awaited() {
            if referee.turn() != Turn::Offers(BySeat([false, true])) {
                resumed = Referee::resume(&resumed.record(), Seed(seed)).unwrap();
            }
            let clock = Deadline(Instant::now() + Duration::from_millis(5));
            let chosen = players[seat].choose(&referee.view(seat), &clock).unwrap();
            referee.submit(seat, chosen).unwrap();
            resumed.submit_text(seat, &chosen.to_string()).unwrap();
        }
        assert_eq!(resumed.record(), referee.record());
        assert_eq!(players[Seat::First].choose(&referee.view(Seat::First), &Unlimited), None);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn both_games_pass(seed in 0..1000u64, text in "(draw )?[0-9]{1,2}([-,][0-9](;[0-9]{1,3},[0-9]){0,5})?é?") {
        for kind in GameKind::ALL {
            with_game!(kind, G => {
                moves_are_legal_distinct_and_spelt_one_way::<G>(seed);
                records_replay_to_the_same_game::<G>(seed);
                prop_assert_eq!(no_view_shows_a_sealed_offer::<G>(seed) > 0, kind == GameKind::Cookies);
                a_refused_move_changes_nothing::<G>(seed, &text);
                every_level_finishes_a_game_that_resumes_alike::<G>(seed);
            });
        }
    }
}

#[test]
fn a_seat_that_overruns_its_clock_forfeits() {
    let second = Duration::from_secs(1);
    let mut referee = Referee::<Cookies>::new(Default::default(), Seed(1));
    referee.set_clock(Seat::First, second);
    referee.set_clock(Seat::Second, 3 * second);
    referee.charge(Seat::First, second);
    referee.charge(Seat::Second, 2 * second);
    assert_eq!((referee.awaited(), referee.time_left(Seat::Second)), (Some(Seat::First), second));
    referee.charge(Seat::Second, 2 * second);
    let record = referee.record();
    assert_eq!(
        (referee.turn(), record.winner(), record.time_ms),
        (Turn::Over, Some(Seat::First), Some(BySeat([1000, 4000])))
    );
    assert_eq!(record.forfeit_kind(), Some(ForfeitKind::OutOfTime));
}

#[test]
fn the_list_has_every_game() {
    let listed = GameKind::ALL.map(|game| format!("{:?}", game.name())).join(" | ");
    assert_eq!(
        listed,
        <GameKind as ts_rs::TS>::inline(&Default::default()),
        "GameKind::ALL lacks one"
    );
}
