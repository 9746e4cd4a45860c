//! The engine's speed: `cargo bench -p lionshare-cookies --features lab --bench engine`.

use std::hint::black_box;
use std::time::Instant;

use fearless_simd::Level;
use lionshare_cookies::lab::{Carver, Weights};
use lionshare_cookies::{Cookies, Rules, player};
use lionshare_core::{Actor, Budget, BySeat, Game, Seat, Seed, Unlimited};

/// Every tenth position of the contested part of a game between two `hard` players.
fn positions() -> Vec<(Cookies, Seat)> {
    let (mut game, mut positions) = (Cookies::new(Rules::default()), Vec::new());
    let mut players =
        BySeat::from_fn(|seat| player(lionshare_core::Level::Hard, Seed(seat as u64)));
    while let Some(actor) = game.turn().next_actor().filter(|_| game.cuts().count() < 120) {
        let chosen = match actor {
            Actor::Chance => game.random_move(actor, &mut Seed(2).rng()),
            Actor::Seat(seat) => {
                positions.extend((game.cuts().count() % 10 == 5).then(|| (game.clone(), seat)));
                players[seat].choose(&game.view(seat), &Unlimited)
            }
        };
        game.play(actor, chosen.unwrap()).unwrap();
    }
    positions
}

/// Evaluations a second, and search nodes a second.
fn measure(positions: &[(Cookies, Seat)], level: Level, threads: usize) -> [f64; 2] {
    let (mut counts, mut seconds) = ([0.0; 2], [0.0; 2]);
    for (game, seat) in positions {
        let mut carver =
            Carver::new(level, game, *seat, BySeat(Weights::shipped().each_ref()), threads);
        let cuts = carver.searchers[0].cuts(&carver.position, *seat, 2000, &[]);
        let (spots, started) = (Vec::from_iter(cuts.iter().map(|cut| cut.spot)), Instant::now());
        counts[0] += black_box(carver.searchers[0].rate(&carver.position, &spots)).len() as f64;
        seconds[0] += started.elapsed().as_secs_f64();

        let started = Instant::now();
        black_box(carver.search(1, &Budget::work(&Unlimited, 700)));
        seconds[1] += started.elapsed().as_secs_f64();
        counts[1] += carver.searchers.iter().map(|searcher| searcher.nodes as f64).sum::<f64>();
    }
    [counts[0] / seconds[0], counts[1] / seconds[1]]
}

fn main() {
    let positions = positions();
    let ways = [
        ("scalar", Level::fallback(), 1),
        ("SIMD", Level::new(), 1),
        ("SIMD, two threads", Level::new(), 2),
    ];
    let runs =
        [(); 3].map(|()| ways.map(|(_, level, threads)| measure(&positions, level, threads)));
    let best = |way: usize, what: usize| runs.iter().map(|run| run[way][what]).fold(0.0, f64::max);
    for (way, (name, ..)) in ways.iter().enumerate() {
        let [evaluations, nodes] = [0, 1].map(|what| {
            format!(
                "{:9.0} ({:.2} times the line above)",
                best(way, what),
                best(way, what) / best(way.saturating_sub(1), what)
            )
        });
        println!("{name:18} evaluations/s {evaluations}   nodes/s {nodes}");
    }
}
