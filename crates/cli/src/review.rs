//! `lionshare review`.

use std::path::PathBuf;

use anyhow::Result;
use lionshare_arena::review::{Games, Review, ReviewSettings, review};
use lionshare_system::StopSignal;

use crate::output;
use crate::progress::games_bar;

#[derive(clap::Args)]
pub struct Arguments {
    /// Records, or a tournament's database
    file: PathBuf,
    #[command(flatten)]
    settings: ReviewSettings,
    /// Print one object of JSON, with `games`, `margin`, `draft`, `mistakes` and more
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { file, settings, json }: Arguments) -> Result<()> {
    let games = Games::in_file(&file)?;
    let review = review_with_progress(&games, &settings, output::stop_on_interrupt()?)?;
    if json {
        output::print(serde_json::to_string(&review)?);
    } else {
        output::print(review.to_text(games.path()).trim_end());
    }
    Ok(())
}

/// Reviews with a bar on stderr.
pub fn review_with_progress(
    games: &Games,
    settings: &ReviewSettings,
    stop: &StopSignal,
) -> Result<Review> {
    let bar = games_bar(0);
    review(games, settings, stop, &|total| {
        bar.set_length(total);
        bar.inc(1);
    })
}
