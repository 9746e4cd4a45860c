//! Makes the engine's networks, in `src/engine/learned/`. A seed gives the same files on any machine.
//!
//!     cargo run --release -p lionshare-triangles --features lab --example learn -- SEED

use std::error::Error;
use std::fs;
use std::path::Path;

use lionshare_core::{Seed, cores, for_each_parallel};
use lionshare_triangles::Scoring;
use lionshare_triangles::learning::{Loss, learn};

const GAMES: usize = 50_000;
const NETWORKS: [(&str, Scoring, bool); 4] = [
    ("count", Scoring::Count, false),
    ("area", Scoring::Area, false),
    ("count-extra-move", Scoring::Count, true),
    ("area-extra-move", Scoring::Area, true),
];

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok());
    let seed = Seed(seed.ok_or("give a seed, such as 1")?);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engine/learned");
    let threads = &mut vec![(); cores()];
    for_each_parallel(threads, NETWORKS.into_iter(), |(), (name, scoring, extra_move)| {
        let report = |Loss { value, policy }| {
            println!("{name}: value loss {value:.3}, policy loss {policy:.3}")
        };
        let text = learn(scoring, extra_move, GAMES, seed.child(name, 0), report);
        fs::write(folder.join(format!("{name}.txt")), text)
    })?;
    Ok(())
}
