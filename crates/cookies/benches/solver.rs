//! The solver's speed and reach, on one thread: `cargo bench -p lionshare-cookies --bench solver`.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use lionshare_cookies::{Cookies, Move, Question, Rules, Shape, Solver, analyse, engine};
use lionshare_core::{Actor, BySeat, Clock, Game, Score, Seat, Seed, Unlimited};

/// The plain search is too slow for a larger side.
const PLAIN_SIDE: usize = 6;
const GAMES: u64 = 20;
const GAME_CLOCK: Duration = Duration::from_secs(1);
const ENDING_CLOCK: Duration = Duration::from_millis(200);

struct Deadline(Instant);

impl Clock for Deadline {
    fn left(&self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }
}

fn main() {
    for side in PLAIN_SIDE..=8 {
        time_tetrominoes(side);
    }
    let mut reaches = Vec::from_iter((0..GAMES).map(|seed| proved_cuts(&positions(Seed(seed)))));
    reaches.sort_unstable();
    println!("The contested cuts that are proved at the ends of 50×50 games: {reaches:?}");
}

fn time_tetrominoes(side: usize) {
    let (mut seconds, mut plain_seconds) = (Vec::new(), 0.0);
    for &first in Shape::all(4) {
        for &second in Shape::all(4).iter().filter(|&&second| second != first) {
            let mut game = Cookies::new(Rules::new(side, &[4]).unwrap());
            game.play(Seat::First.into(), Move::Offer(first)).unwrap();
            game.play(Seat::Second.into(), Move::Offer(second)).unwrap();
            let started = Instant::now();
            let proof = Solver::new(&game, 1, 2048).solve(Question::Value, &Unlimited, |_| ());
            seconds.push(started.elapsed().as_secs_f64());
            if side == PLAIN_SIDE {
                let started = Instant::now();
                let value = alpha_beta(&game, -100, 100, &mut HashMap::new());
                plain_seconds += started.elapsed().as_secs_f64();
                assert_eq!(proof.value(), Some(Score::whole(value)));
            }
        }
    }
    let (total, slowest) =
        (seconds.iter().sum::<f64>(), seconds.iter().copied().fold(0.0, f64::max));
    println!(
        "Side {side}: {total:.2} s for all {} pairs, and {slowest:.3} s for the slowest",
        seconds.len()
    );
    if side == PLAIN_SIDE {
        println!("  {:.0} times as fast as plain alpha-beta", plain_seconds / total);
    }
}

/// Bounds on the values of positions, by their doughs and movers.
type Known = HashMap<([u64; PLAIN_SIDE], Seat), (i64, i64)>;

/// The mover's lead, by the rules alone and a transposition table.
fn alpha_beta(game: &Cookies, alpha: i64, beta: i64, known: &mut Known) -> i64 {
    let Some(mover) = game.turn().mover() else { return 0 };
    let key = (game.dough().rows()[..PLAIN_SIDE].try_into().unwrap(), mover);
    let (lower, upper) = known.get(&key).copied().unwrap_or((-100, 100));
    if lower >= beta || lower == upper {
        return lower;
    } else if upper <= alpha {
        return upper;
    }
    let mut best = -100;
    for cut in game.legal_moves(mover.into()) {
        let (mut next, floor) = (game.clone(), alpha.max(best));
        next.play(mover.into(), cut).unwrap();
        best = best.max(match next.turn().mover() == Some(mover) {
            true => 4 + alpha_beta(&next, floor - 4, beta - 4, known),
            false => 4 - alpha_beta(&next, 4 - beta, 4 - floor, known),
        });
        if best >= beta {
            break;
        }
    }
    known.insert(
        key,
        (if best > alpha { best } else { lower }, if best < beta { best } else { upper }),
    );
    best
}

/// The positions of a standard game between two engines, while some dough is contested.
fn positions(seed: Seed) -> Vec<Cookies> {
    let (mut game, mut positions) = (Cookies::new(Rules::default()), Vec::new());
    let mut players =
        BySeat::from_fn(|seat| (engine(seed.child("seat", seat as u64), 1), GAME_CLOCK));
    while let Some(actor) = game.turn().next_actor() {
        let chosen = match actor {
            Actor::Chance => game.random_move(actor, &mut seed.rng()),
            Actor::Seat(seat) => {
                if game.usable(seat) != game.territory(seat) {
                    positions.push(game.clone());
                }
                let (player, left) = &mut players[seat];
                let clock = Deadline(Instant::now() + *left);
                let chosen = player.choose(&game.view(seat), &clock);
                *left = clock.left();
                chosen
            }
        };
        game.play(actor, chosen.unwrap()).unwrap();
    }
    positions
}

/// How many of the last positions an analysis proves, each on a new clock.
fn proved_cuts(positions: &[Cookies]) -> usize {
    let is_proved = |game: &&Cookies| {
        analyse(&game.view(Seat::First), 1, &Deadline(Instant::now() + ENDING_CLOCK))
            .outlook
            .is_exact
    };
    positions.iter().rev().take_while(is_proved).count()
}
