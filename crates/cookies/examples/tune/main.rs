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

mod picture;
mod ranking;
mod shared;

use std::error::Error;
use std::fs;
use std::path::Path;

use lionshare_cookies::lab::{DraftWeights, Hypernetwork, table};
use lionshare_core::Seed;

use crate::shared::mean_lead;

/// The games that the best list plays at full strength.
const EXPLOIT_GAMES: usize = 60;

fn main() -> Result<(), Box<dyn Error>> {
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [tool, seed] if tool == "learn" => learn(Seed(seed.parse()?))?,
        [tool, seed] if tool == "exploit" => exploit(Seed(seed.parse()?)),
        [tool, seed] if tool == "rank" => rank(Seed(seed.parse()?))?,
        _ => return Err("give a tool (learn, exploit or rank), and then a seed".into()),
    }
    Ok(())
}

fn exploit(seed: Seed) {
    let list = exploit::best_list(seed);
    print!("{list}");
    println!("It leads by {}.", mean_lead(&exploit::full_games(&list, EXPLOIT_GAMES, seed)));
}

fn rank(seed: Seed) -> std::io::Result<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/pictures/cutters.svg");
    fs::write(path, picture::picture(&ranking::ranking(seed)))
}

fn learn(seed: Seed) -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engine/learned");

    let learned = cutting::learn(seed);
    let weights = Hypernetwork {
        encoder: save(&learned.encoder, &folder.join("encoder.txt"))?,
        network: save(&learned.network, &folder.join("network.txt"))?,
        policy: save(&learned.policy, &folder.join("policy.txt"))?,
    };
    let model = DraftWeights(save(&drafting::learn(&weights, seed).0, &folder.join("draft.txt"))?);
    fs::write(folder.join("book.txt"), book::text(&book::book(&model)))
}

/// Writes a table, and gives it rounded as the engine will read it.
fn save<const N: usize>(rows: &[[f32; N]], path: &Path) -> std::io::Result<Vec<[f32; N]>> {
    let text = table::to_text(rows);
    fs::write(path, &text)?;
    table::parse(&text, rows.len()).map_err(std::io::Error::other)
}
