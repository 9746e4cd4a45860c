//! The files that `--logs` keeps.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use lionshare_bots::Bot;
use lionshare_core::Seat;
use lionshare_system::file_names::is_device_name;
use sha2::{Digest, Sha256};

use crate::ScheduledGame;

/// Two names this long leave room in a file's name, which has 255 bytes.
const MAX_NAME_BYTES: usize = 80;

/// Makes the folder, and checks that it takes files.
pub fn prepare(folder: &Path) -> Result<()> {
    let tried = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    tried.map(drop).with_context(|| cannot_write(folder))
}

/// Writes a bot's transcript and log, with names such as `mine-easy-game1-seat0.log`. If an earlier
/// run has that name, it is `mine-easy-game1-seat0.2.log`, and so on.
pub fn write(folder: &Path, game: ScheduledGame, seat: Seat, bot: &Bot) -> Result<()> {
    let [first, second] = game.players.map(|player| safe_name(&player.label));
    let stem = format!("{first}-{second}-game{}-seat{seat}", game.number + 1);
    for (extension, text) in [("transcript", bot.transcript()), ("log", bot.log())] {
        let file = create_unused(folder, &stem, extension);
        let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| cannot_write(folder))?;
    }
    Ok(())
}

fn create_unused(folder: &Path, stem: &str, extension: &str) -> io::Result<File> {
    let (mut name, mut run) = (format!("{stem}.{extension}"), 1);
    loop {
        match File::create_new(folder.join(name)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => run += 1,
            created => return created,
        }
        name = format!("{stem}.{run}.{extension}");
    }
}

/// A label as part of a file's name. One that has to change gets a hash, to stay distinct.
pub fn safe_name(label: &str) -> String {
    let is_accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
    let safe = label.replace(|c: char| !c.is_alphanumeric() && !is_accent(c), "_");
    if safe == label && safe.len() <= MAX_NAME_BYTES && !is_device_name(label) {
        return safe;
    }
    let start = &safe[..safe.floor_char_boundary(MAX_NAME_BYTES)];
    format!("{start}_{}", hex::encode(&Sha256::digest(label)[..2]))
}

fn cannot_write(folder: &Path) -> String {
    format!("cannot write logs in {}", folder.display())
}
