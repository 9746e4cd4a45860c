//! What the tools share.

use lionshare_cookies::{Cookies, Move, Rules, Shape};
use lionshare_core::{Actor, Budget, Game, Rng, Seat, Unlimited, cores, map_parallel};
use lionshare_learning::sampling::random_weight;

pub fn mean_lead(leads: &[f64]) -> String {
    let games = leads.len() as f64;
    let mean = leads.iter().sum::<f64>() / games;
    let variance = leads.iter().map(|lead| (lead - mean).powi(2)).sum::<f64>() / (games - 1.0);
    format!("{mean:.0} ± {:.0} (95% interval) in {games} games", 2.0 * (variance / games).sqrt())
}

/// Plays the standard game until it is over, or until `choose` gives no move for a seat.
pub fn play(
    rng: &mut Rng,
    mut choose: impl FnMut(&Cookies, Seat, &mut Rng) -> Option<Move>,
) -> Cookies {
    let mut game = Cookies::new(Rules::default());
    while let Some(actor) = game.turn().next_actor() {
        let played = match actor {
            Actor::Chance => game.random_move(actor, rng),
            Actor::Seat(seat) => choose(&game, seat, rng),
        };
        let Some(played) = played else { break };
        game.play(actor, played).expect("it is legal");
    }
    game
}

/// The standard game after a draft in which `offer` chooses for both seats.
pub fn draft(rng: &mut Rng, mut offer: impl FnMut(&Cookies, Seat, &mut Rng) -> Shape) -> Cookies {
    play(rng, |game, seat, rng| game.drafting().map(|_| Move::Offer(offer(game, seat, rng))))
}

pub fn no_limit() -> Budget<'static> {
    Budget::work(&Unlimited, u64::MAX)
}

pub fn parallel_map<R: Send>(count: usize, task: impl Fn(usize) -> R + Sync) -> Vec<R> {
    map_parallel(&mut vec![(); cores()], count, |(), index| Some(task(index)))
}

/// Numbers from `-spread` to `spread`.
pub fn random_table<const N: usize>(rows: usize, spread: f32, rng: &mut Rng) -> Vec<[f32; N]> {
    (0..rows).map(|_| std::array::from_fn(|_| random_weight(spread, rng))).collect()
}
