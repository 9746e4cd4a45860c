//! Makes all that the engine has learned again, from a seed:
//!
//!     cargo run --release -p lionshare-cookies --features lab --example tune -- [SEED]
//!
//! The shipped files are from seed 1. The number of cores changes only the time that it takes.

mod book;
mod cutting;
mod drafting;
mod families;
mod quick_game;

use std::error::Error;
use std::fs;
use std::path::Path;

use lionshare_cookies::lab::{DraftWeights, GeneralWeights, Table};
use lionshare_core::{Rng, Seed, cores, map_parallel};

fn main() -> Result<(), Box<dyn Error>> {
    let seed = Seed(std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engine/learned");

    let learned = cutting::learn(seed, 200);
    let weights = GeneralWeights {
        network: save(&learned.network, &folder.join("network.txt"))?,
        policy: save(&learned.policy, &folder.join("policy.txt"))?,
    };
    let model = DraftWeights(save(&drafting::learn(&weights, seed).0, &folder.join("draft.txt"))?);
    fs::write(folder.join("book.txt"), book::book(&model).to_string())?;
    Ok(())
}

/// Writes a table, and gives it rounded as the engine will read it.
fn save<const N: usize>(table: &Table<N>, path: &Path) -> std::io::Result<Table<N>> {
    let text = table.to_string();
    fs::write(path, &text)?;
    Ok(Table::parse(&text))
}

fn parallel_map<R: Send>(count: usize, task: impl Fn(usize) -> R + Sync) -> Vec<R> {
    map_parallel(&mut vec![(); cores()], count, |(), index| Some(task(index)))
}

/// Numbers from `-spread` to `spread`.
fn random_table<const N: usize>(rows: usize, spread: f32, rng: &mut Rng) -> Table<N> {
    let mut number = |_| (rng.below(2001) as f32 / 1000.0 - 1.0) * spread;
    Table { rows: (0..rows).map(|_| std::array::from_fn(&mut number)).collect() }
}
