//! Makes the engine's networks, in `src/engine/learned/`. A seed gives the same files on any machine.
//!
//!     cargo run --release -p lionshare-triangles --features lab --example learn -- SEED [GAMES]

use std::error::Error;
use std::fs;
use std::path::Path;

use lionshare_core::{Seed, cores, for_each_parallel};
use lionshare_triangles::learning::{Loss, learn};

const GAMES: u64 = 90_000;
const USAGE: &str = "give a seed, such as 1, and perhaps a number of games";

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|it| it.parse()).collect();
    let (seed, games) = match numbers.as_deref() {
        Ok(&[seed]) => (Seed(seed), GAMES),
        Ok(&[seed, games]) => (Seed(seed), games),
        _ => return Err(USAGE.into()),
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engine/learned");
    let variants = [(false, ""), (true, "-extra-move")].into_iter();
    for_each_parallel(&mut vec![(); cores()], variants, |(), (extra_move, suffix)| {
        let seed = seed.child("extra move", extra_move.into());
        let texts = learn(extra_move, games as usize, seed, |scorings, progress, loss| {
            let (Loss { value, policy }, percent) = (loss, 100.0 * progress);
            println!(
                "{scorings:?}{suffix}, {percent:.0}%: value loss {value:.3}, policy loss {policy:.3}"
            );
        });
        let mut files = ["count", "area"].into_iter().zip(texts);
        files.try_for_each(|(name, text)| {
            fs::write(folder.join(format!("{name}{suffix}.txt")), text)
        })
    })?;
    Ok(())
}
