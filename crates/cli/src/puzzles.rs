//! `lionshare puzzles`.

use anyhow::Result;
use lionshare_app::puzzles;
use lionshare_core::Seed;
use lionshare_games::{GameKind, with_game};
use lionshare_system::options::whole_number;

use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// cookies or triangles
    game: GameKind,
    /// How many to print. Their grades go round from 1 to 4
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = whole_number::<usize>(0..))]
    count: usize,
    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_parser = whole_number::<u64>(0..))]
    seed: Option<u64>,
}

pub fn run(Arguments { game, count, seed }: Arguments) -> Result<()> {
    let seed = seed.map_or_else(lionshare_system::secret_seed, Seed);
    with_game!(game, G => {
        for puzzle in puzzles::<G>(seed).take(count).take_while(|_| output::is_stdout_open()) {
            output::print(serde_json::to_string(&puzzle)?);
        }
    });
    Ok(())
}
