//! The files that `--logs` keeps.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use lionshare_bots::Bot;
use lionshare_core::Seat;
use sha2::{Digest, Sha256};

use crate::ScheduledGame;

const MAX_NAME_LENGTH: usize = 40;

/// Writes a bot's transcript and log, with names such as `mine-easy-game1-seat0.log`.
pub fn write(folder: &Path, game: ScheduledGame, seat: Seat, bot: &Bot) -> Result<()> {
    let [first, second] = game.players.map(|player| safe_name(&player.label));
    let stem = format!("{first}-{second}-game{}-seat{seat}", game.number + 1);
    for (extension, text) in [("transcript", bot.transcript()), ("log", bot.log())] {
        let path = folder.join(format!("{stem}.{extension}"));
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// A label as part of a file's name. One that has to change gets a hash, to stay distinct.
fn safe_name(label: &str) -> String {
    let safe = label.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if safe == label && safe.len() <= MAX_NAME_LENGTH {
        return safe;
    }
    format!("{safe:.MAX_NAME_LENGTH$}_{}", hex::encode(&Sha256::digest(label)[..2]))
}
