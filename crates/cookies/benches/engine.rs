//! The engine's speed: `cargo bench -p lionshare-cookies --features lab --bench engine`.

use std::hint::black_box;
use std::time::Instant;

use fearless_simd::Level;
use lionshare_cookies::lab::Boards;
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

/// The mean seconds of the policy over the whole dough, of one evaluation, and of a search.
fn measure(positions: &[(Cookies, Seat)], level: Level, threads: usize) -> [f64; 3] {
    let mut seconds = [0.0; 3];
    for (game, seat) in positions {
        let mut boards = Boards::new(level, game, threads);
        let (board, started) = (boards.first(), Instant::now());
        let mut cuts = board.shortlist(*seat, game.dough(), 100);
        seconds[0] += started.elapsed().as_secs_f64();

        let started = Instant::now();
        board.evaluate(black_box(&mut cuts));
        seconds[1] += started.elapsed().as_secs_f64() / cuts.len() as f64;

        let started = Instant::now();
        black_box(boards.best_cuts(1, &Budget::work(&Unlimited, 3000)));
        seconds[2] += started.elapsed().as_secs_f64();
    }
    seconds.map(|total| total / positions.len() as f64)
}

fn main() {
    let (positions, best) = (positions(), Level::new());
    let mut ways = vec![("scalar", Level::fallback(), 1)];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    ways.extend(best.as_sse4_2().map(|narrow| ("128-bit SIMD", Level::Sse4_2(narrow), 1)));
    ways.extend([("widest SIMD", best, 1), ("on two threads", best, 2)]);

    let run = |()| {
        Vec::from_iter(ways.iter().map(|&(_, level, threads)| measure(&positions, level, threads)))
    };
    let runs = [(); 3].map(run);
    let least =
        |way: usize, work: usize| runs.iter().map(|run| run[way][work]).fold(f64::MAX, f64::min);
    for (way, (name, ..)) in ways.iter().enumerate() {
        let [policy, evaluation, search] = [0, 1, 2].map(|work| {
            format!(
                "{:8.1} µs ({:4.1} times scalar's speed)",
                1e6 * least(way, work),
                least(0, work) / least(way, work)
            )
        });
        println!("{name:15} policy {policy}   evaluation {evaluation}   search {search}");
    }
}
