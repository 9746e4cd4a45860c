//! Taking in a run's bots, and noticing an edit to one that Lionshare doesn't copy.

use std::collections::HashMap;

use anyhow::Result;
use lionshare_bots::{BotLimits, FileWatch, Fingerprint, code_changes};
use lionshare_system::StopSignal;

use crate::{PlayerKind, PlayerSpec};

/// Watches the files of a run's `cmd:` bots.
#[derive(Debug)]
pub struct CodeWatch(HashMap<String, FileWatch>);

impl CodeWatch {
    /// Takes in each player that is a submission, and fingerprints each bot.
    pub fn start<'a>(
        players: impl IntoIterator<Item = &'a mut PlayerSpec>,
        limits: &BotLimits,
        stop: &StopSignal,
    ) -> Result<CodeWatch> {
        let mut watches = HashMap::new();
        for player in players {
            player.take_in(limits, stop)?;
            if let Some(files) = player.command_files()? {
                let watch;
                (watch, player.code) = FileWatch::start(files, limits);
                watches.insert(player.label.clone(), watch);
            }
        }
        Ok(CodeWatch(watches))
    }

    /// Fails if a bot has been edited. It marks the files that the bot has written in `code`.
    pub fn check(&self, label: &str, code: &mut Fingerprint, was_starting: bool) -> Result<()> {
        let Some(watch) = self.0.get(label) else { return Ok(()) };
        watch.check(code, was_starting).map_err(|changes| edited(label, changes))
    }
}

/// Readies a player that another machine or an earlier run has fingerprinted, and fails if it is
/// another version here.
pub fn restore(player: &mut PlayerSpec, limits: &BotLimits, stop: &StopSignal) -> Result<()> {
    let (earlier, folder) = (player.code.clone(), player.working_folder()?);
    let changes = match player.kind {
        PlayerKind::Command(_) => code_changes(&earlier, &folder),
        _ => {
            player.built.take_if(|built| !built.folder.is_dir());
            player.take_in(limits, stop)?;
            earlier.changes(&player.code)
        }
    };
    changes.map_or(Ok(()), |changes| Err(edited(&player.label, changes)))
}

fn edited(label: &str, changes: impl std::fmt::Display) -> anyhow::Error {
    anyhow::anyhow!(
        "the code of {label:?} is not what the run began with: {changes}; start again to play it as it is now. \
         A bot that is named by its folder, without cmd:, plays from a copy, and may be edited meanwhile"
    )
}
