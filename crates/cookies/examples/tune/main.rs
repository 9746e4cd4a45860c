//! Makes the engine's weights and its book again, from a seed:
//!
//!     cargo run --release -p lionshare-cookies --features lab --example tune -- [SEED]
//!
//! The shipped files are from seed 1. The number of cores changes only the time that it takes.

mod book;
mod evolve;
mod styles;

use std::error::Error;
use std::fs;
use std::path::Path;

use lionshare_cookies::lab::Weights;
use lionshare_core::{Seed, cores, map_parallel};

fn main() -> Result<(), Box<dyn Error>> {
    let seed = Seed(std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?);
    let engine = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engine");
    let [own, other] = evolve::evolve(Weights::parse(include_str!("first_guess.txt")), seed);
    let text = format!("{own}{other}");
    fs::write(engine.join("weights.txt"), &text)?;
    let book = book::search(&Weights::parse(&text)[0], seed);
    fs::write(engine.join("../../../../docs/pictures/book.svg"), book::picture(&book))?;
    fs::write(engine.join("book.txt"), book)?;
    Ok(())
}

fn parallel_map<R: Send>(count: usize, task: impl Fn(usize) -> R + Sync) -> Vec<R> {
    map_parallel(&mut vec![(); cores()], count, |(), index| Some(task(index)))
}
