//! The engine's tools. Each is seeded, and the number of cores changes only the time that it takes.
//!
//!     cargo run --release -p lionshare-cookies --features lab --example tune -- TOOL SEED
//!
//! - `learn` makes the files in `src/engine/learned/`.
//! - `exploit` searches for the fixed list of offers that does best against the engine.
//! - `rank` measures which cutters win, and draws them in `docs/pictures/cutters.svg`.

mod book;
mod cutting;
mod drafting;
mod exploit;
mod families;
mod nesting;
mod picture;
mod ranking;

use std::error::Error;
use std::fs;
use std::path::Path;

use lionshare_cookies::lab::{DraftWeights, GeneralWeights, Table, quick_game};
use lionshare_cookies::{Cookies, Move, Rules, Shape};
use lionshare_core::{
    Actor, Budget, BySeat, Game, Rng, Seat, Seed, Unlimited, cores, map_parallel,
};

/// The games that the best list plays at full strength.
const EXPLOIT_GAMES: usize = 60;

fn main() -> Result<(), Box<dyn Error>> {
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [tool, seed] if tool == "learn" => Ok(learn(Seed(seed.parse()?))?),
        [tool, seed] if tool == "exploit" => {
            exploit(Seed(seed.parse()?));
            Ok(())
        }
        [tool, seed] if tool == "rank" => Ok(rank(Seed(seed.parse()?))?),
        _ => Err("give a tool (learn, exploit or rank), and then a seed".into()),
    }
}

fn exploit(seed: Seed) {
    let list = exploit::best_list(seed);
    print!("{list}");
    println!("It leads by {}.", mean_lead(&exploit::full_games(&list, EXPLOIT_GAMES, seed)));
}

fn mean_lead(leads: &[f64]) -> String {
    let games = leads.len() as f64;
    let mean = leads.iter().sum::<f64>() / games;
    let variance = leads.iter().map(|lead| (lead - mean).powi(2)).sum::<f64>() / (games - 1.0);
    format!("{mean:.0} ± {:.0} (95% interval) in {games} games", 2.0 * (variance / games).sqrt())
}

fn rank(seed: Seed) -> std::io::Result<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/pictures/cutters.svg");
    fs::write(path, picture::picture(&ranking::ranking(seed)))
}

fn learn(seed: Seed) -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engine/learned");

    let learned = cutting::learn(seed);
    let weights = GeneralWeights {
        network: save(&learned.network, &folder.join("network.txt"))?,
        policy: save(&learned.policy, &folder.join("policy.txt"))?,
    };
    let model = DraftWeights(save(&drafting::learn(&weights, seed).0, &folder.join("draft.txt"))?);
    fs::write(folder.join("book.txt"), book::text(&book::book(&model)))?;
    Ok(())
}

/// Writes a table, and gives it rounded as the engine will read it.
fn save<const N: usize>(table: &Table<N>, path: &Path) -> std::io::Result<Table<N>> {
    let text = table.to_string();
    fs::write(path, &text)?;
    Table::parse(&text, table.rows.len()).map_err(std::io::Error::other)
}

/// The standard game after a draft in which `offer` chooses for both seats.
fn draft(rng: &mut Rng, mut offer: impl FnMut(&Cookies, Seat, &mut Rng) -> Shape) -> Cookies {
    let mut game = Cookies::new(Rules::default());
    while let Some(actor) = game.turn().next_actor().filter(|_| game.drafting().is_some()) {
        let played = match actor {
            Actor::Chance => game.random_move(actor, rng).expect("there is a draw"),
            Actor::Seat(seat) => Move::Offer(offer(&game, seat, rng)),
        };
        game.play(actor, played).expect("it is legal");
    }
    game
}

/// Seat 0's lead in a quick game.
fn quick_lead(
    side: usize,
    cutters: &BySeat<Vec<Shape>>,
    weights: &GeneralWeights,
    rng: &mut Rng,
) -> f64 {
    let cutters = BySeat::from_fn(|seat| &cutters[seat][..]);
    quick_game(side, cutters, weights, &no_limit(), rng).expect("it has no limit")
}

fn no_limit() -> Budget<'static> {
    Budget::work(&Unlimited, u64::MAX)
}

fn parallel_map<R: Send>(count: usize, task: impl Fn(usize) -> R + Sync) -> Vec<R> {
    map_parallel(&mut vec![(); cores()], count, |(), index| Some(task(index)))
}

/// Numbers from `-spread` to `spread`.
fn random_table<const N: usize>(rows: usize, spread: f32, rng: &mut Rng) -> Table<N> {
    let mut number = |_| (rng.below(2001) as f32 / 1000.0 - 1.0) * spread;
    Table { rows: (0..rows).map(|_| std::array::from_fn(&mut number)).collect() }
}
