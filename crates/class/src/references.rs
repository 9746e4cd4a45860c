//! A round's own copies of its references, so that late work meets the same ones.

use std::path::PathBuf;

use anyhow::{Context, Result};
use lionshare_arena::tournament::{Plan, TournamentSettings};
use lionshare_arena::{PlayerKind, PlayerSpec};
use lionshare_bots::Submission;

use crate::Class;
use crate::record::RoundRecord;

impl Class {
    /// Copies each reference that is a folder, zip or file.
    pub(crate) fn keep_references(
        &self,
        round: &RoundRecord,
        references: &[PlayerSpec],
        settings: &TournamentSettings,
    ) -> Result<()> {
        for player in references {
            if let PlayerKind::Submission(path) = &player.kind {
                let read =
                    Submission::read(&player.working_folder()?.join(path), &settings.run.limits);
                let submission = read.with_context(|| format!("the reference {}", player.label))?;
                let folder = self.kept_reference(round, &submission.fingerprint().version());
                submission.write(&folder)?;
            }
        }
        Ok(())
    }

    fn kept_reference(&self, round: &RoundRecord, version: &str) -> PathBuf {
        self.folder.join(round.path()).join("references").join(version)
    }

    pub(crate) fn use_kept_references(
        &self,
        round: &RoundRecord,
        settings: &mut TournamentSettings,
        stored: Option<&Plan>,
    ) {
        for player in settings.players.iter_mut().filter(|it| !settings.replay.contains(&it.label))
        {
            let code =
                stored.and_then(|plan| plan.players[plan.index_of(&player.label)?].code.as_ref());
            let kept = code
                .map(|code| self.kept_reference(round, &code.version()))
                .filter(|it| it.is_dir());
            if let (PlayerKind::Submission(path), Some(kept)) = (&mut player.kind, kept) {
                *path = kept;
            }
        }
    }
}
