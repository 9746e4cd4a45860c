//! Whether a review finds the known faults of three players, in games against the engine on the full
//! dough. Then how well it values the cutters, against games that are really played with them exchanged.
//!
//! `cargo bench -p lionshare-app --bench review -- GAMES SEED`

use std::time::{Duration, Instant};

use lionshare_app::{AppGame, GameReview, review_game};
use lionshare_cookies::{Cookies, Move, Rules, Shape};
use lionshare_core::{
    Actor, Budget, Clock, Game, Level, Record, Seat, Seed, Turn, Unlimited, cores, map_parallel,
};
use lionshare_games::BuiltInGame;

const ENGINE_CLOCK: Duration = Duration::from_secs(2);
const BLUNDERS: usize = 3;
/// The blunders are among so many of a player's first cuts.
const EARLY_CUTS: usize = 60;
/// A blunder's cost is the fall in the value of a search of this size, which is far above a review's.
const REFERENCE_WORK: u64 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    /// It offers random cutters.
    Cutters,
    /// It cuts as `easy` does.
    Cutting,
    /// A few of its cuts are random.
    Blunders,
}

struct Deadline(Instant);

impl Clock for Deadline {
    fn left(&self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }
}

/// A game in which `faulty` has a fault, and the step and cost of each blunder.
fn play(fault: Fault, faulty: Seat, seed: Seed) -> (Record, Vec<(usize, f64)>) {
    let (mut game, mut rng, mut blunders) =
        (Cookies::new(Rules::default()), seed.rng(), Vec::new());
    let mut engines = Seat::BOTH.map(|seat| {
        (Cookies::player(Level::Engine, seed.child("seat", seat as u64), 1), ENGINE_CLOCK)
    });
    let mut easy = Cookies::player(Level::Easy, seed, 1);
    let planted = [(); BLUNDERS].map(|()| 1 + rng.below(EARLY_CUTS));
    let value = |game: &Cookies| {
        Cookies::analyse(&game.view(faulty), 1, &Budget::work(&Unlimited, REFERENCE_WORK))
            .outlook
            .margin
    };
    while let Some(actor) = game.turn().next_actor() {
        let (before, cuts) = (game.clone(), game.cuts().filter(|cut| cut.0 == faulty).count());
        let (is_faulty, is_cutting) = (actor == faulty.into(), game.turn() == Turn::Seat(faulty));
        let is_blunder = fault == Fault::Blunders && is_cutting && planted.contains(&cuts);
        let chosen = match (actor, game.drafting()) {
            (_, Some(size)) if is_faulty && fault == Fault::Cutters => rng
                .pick(Shape::all(size))
                .copied()
                .filter(|it| !game.clashes().iter().any(|clash| clash.is_rotation_of(it)))
                .map(Move::Offer),
            _ if is_cutting && fault == Fault::Cutting => {
                easy.choose(&game.view(faulty), &Unlimited)
            }
            (Actor::Seat(seat), _) if !is_blunder => {
                let (engine, left) = &mut engines[seat as usize];
                let clock = Deadline(Instant::now() + *left);
                let chosen = engine.choose(&game.view(seat), &clock);
                *left = clock.left();
                chosen
            }
            _ => game.random_move(actor, &mut rng),
        };
        chosen.into_iter().for_each(|chosen| game.play(actor, chosen).expect("it is legal"));
        if is_blunder {
            blunders.push((before.history().len(), value(&before) - value(&game)));
        }
    }
    (Record::of(&game), blunders)
}

/// Goes on with a game among levels that need no clock, until it is over or `is_enough`.
fn play_levels(
    mut game: Cookies,
    levels: [Level; 2],
    seed: Seed,
    is_enough: fn(&Cookies) -> bool,
) -> Cookies {
    let mut players = levels.map(|level| Cookies::player(level, seed, 1));
    while let Some(actor) = game.turn().next_actor().filter(|_| !is_enough(&game)) {
        let chosen = match actor {
            Actor::Seat(seat) => players[seat as usize].choose(&game.view(seat), &Unlimited),
            Actor::Chance => game.random_move(actor, &mut seed.rng()),
        };
        game.play(actor, chosen.expect("it is awaited")).expect("it is legal");
    }
    game
}

/// What `easy`'s cutters against `hard`'s bring when two levels take turns to hold them, and the review's estimate.
fn compare_with_exchange([first, second]: [Level; 2], drafts: u64, seed: Seed) {
    let (mut truth, mut estimate) = (0.0, 0.0);
    for seed in (0..drafts).map(|number| seed.child("draft", number)) {
        let start = Cookies::new(Rules::default());
        let draft =
            play_levels(start, [Level::Easy, Level::Hard], seed, |game| game.drafting().is_none());
        for levels in [[first, second], [second, first]] {
            let game = play_levels(draft.clone(), levels, seed, |_| false);
            truth += game.score().margin(Seat::First).to_f64() / (2 * drafts) as f64;
            estimate += game.cutters_lead(Seat::First).unwrap_or(0.0) / (2 * drafts) as f64;
        }
    }
    println!(
        "{first} and {second}: the cutters bring {truth:+.0}, and the review says {estimate:+.0}."
    );
}

fn main() {
    let mut numbers = std::env::args().filter_map(|word| word.parse().ok());
    let (games, seed) = (numbers.next().unwrap_or(20), Seed(numbers.next().unwrap_or(1)));
    for fault in [Fault::Cutters, Fault::Cutting, Fault::Blunders] {
        let trials = map_parallel(&mut vec![(); cores()], games as usize, |(), number| {
            let seat = Seat::BOTH[number % 2];
            let (record, blunders) = play(fault, seat, seed.child("game", number as u64));
            let began = Instant::now();
            Some((review_game(&record, seat, &Unlimited).ok()?, began.elapsed(), blunders))
        });
        let mean = |figure: fn(&GameReview) -> f64| {
            trials.iter().map(|it| figure(&it.0)).sum::<f64>() / games as f64
        };
        let (margin, draft) = (mean(|it| it.margin.unwrap_or(0.0)), mean(|it| it.draft));
        let (offers, mistakes) = (
            mean(|it| it.offers.iter().map(|offer| offer.loss).sum()),
            mean(|it| it.mistakes.iter().map(|mistake| mistake.loss).sum()),
        );
        let slowest = trials.iter().map(|it| it.1).max().unwrap_or_default();
        println!(
            "{fault:?}: lead {margin:+.0}, of which the cutters explain {:.0}%.",
            100.0 * draft / margin
        );
        println!(
            "  Its offers cost {offers:.0}, and its mistakes {mistakes:.0}. The slowest review took {slowest:.2?}."
        );
        let (mut found, mut costly) = (0, 0);
        for (GameReview { mut mistakes, .. }, _, blunders) in trials {
            mistakes.sort_by(|a, b| b.loss.total_cmp(&a.loss));
            for (step, _) in blunders.into_iter().filter(|&(_, cost)| cost >= 8.0) {
                costly += 1;
                found += usize::from(mistakes.iter().take(5).any(|mistake| mistake.step == step));
            }
        }
        if costly > 0 {
            println!(
                "  Of {costly} blunders that cost 8 or more, {found} are among their game's five worst moves."
            );
        }
    }
    for levels in
        [[Level::Easy; 2], [Level::Medium; 2], [Level::Easy, Level::Hard], [Level::Hard; 2]]
    {
        compare_with_exchange(levels, games, seed);
    }
}
