//! Noticing that a bot is edited during a run. Each game starts it anew, so later games would be
//! another version's.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Result, bail};
use lionshare_bots::BotCode;

use crate::PlayerSpec;

#[derive(Debug)]
pub struct CodeWatch {
    label: String,
    code: BotCode,
    working_folder: PathBuf,
    /// The files' sizes and dates when they were known to hold `code`.
    stamps: Vec<Option<(u64, SystemTime)>>,
}

impl CodeWatch {
    /// Fails if the player's code has changed since it was read, or differs on this machine.
    pub fn start(player: &PlayerSpec) -> Result<CodeWatch> {
        let (code, working_folder) = (player.code.clone(), player.working_folder()?);
        let stamps = code.stamps(&working_folder);
        let watch = CodeWatch { label: player.label.clone(), code, working_folder, stamps };
        watch.check_content().map(|()| watch)
    }

    pub fn check_unchanged(&self) -> Result<()> {
        if self.code.stamps(&self.working_folder) == self.stamps {
            Ok(())
        } else {
            self.check_content()
        }
    }

    fn check_content(&self) -> Result<()> {
        match self.code.changes(&self.working_folder) {
            Some(changes) => {
                bail!(
                    "the code of {:?} is not what the run began with: {changes}; start again to play it as it is now",
                    self.label
                )
            }
            None => Ok(()),
        }
    }
}
