//! From a team's submission to a bot that is known to start.

use std::path::Path;

use anyhow::{Result, bail};
use lionshare_arena::tournament::StoredPlayer;
use lionshare_arena::{PlayerKind, PlayerSpec, RunSettings};
use lionshare_bots::{Rejection, Submission};
use lionshare_games::GameKind;
use lionshare_system::StopSignal;

use crate::class::{code_folder, file_name};
use crate::{Class, Round};

/// A submission that is built, and has started.
#[derive(Debug)]
pub struct Prepared {
    /// What plays.
    pub player: PlayerSpec,
    /// What kind of submission it is, such as "Python".
    pub kind: &'static str,
    /// The start of the hash of its files.
    pub version: String,
    /// What its build printed.
    pub log: String,
}

/// Reads a submission, and checks that it can play games with these settings.
///
/// # Errors
/// If it can't.
pub fn read_submission(path: &Path, run: &RunSettings) -> Result<Submission, Rejection> {
    let submission = Submission::read(path, &run.limits_hiding([]))?;
    let cause = match (submission.is_course_player(), run.game, &run.openings_file) {
        (true, GameKind::Triangles, _) => "the 2015 interface is for cookies only",
        (true, _, Some(_)) => "the 2015 interface can't be told of given openings",
        _ => return Ok(submission),
    };
    Err(Rejection::new("cannot play this round", cause))
}

impl Class {
    /// Keeps a team's submission in the round's folder, and builds it there. It is started once,
    /// unless it is the version that `earlier` played with.
    pub(crate) fn prepare(
        &self,
        round: &Round,
        (team, path): (&str, &Path),
        earlier: Option<&StoredPlayer>,
        run: &RunSettings,
        stop: &StopSignal,
    ) -> Result<Prepared> {
        let (submission, limits) = (read_submission(path, run)?, run.limits_hiding([]));
        let version = submission.fingerprint().version();
        let version_folder =
            self.folder.join(code_folder(round)).join(file_name(team)).join(&version);
        let (built, log) = submission.build_in(&version_folder, &limits, stop)?;
        let folder = Some(built.folder.strip_prefix(&self.folder)?.to_owned());
        if earlier.is_none_or(|earlier| earlier.folder != folder)
            && let Err(error) = built.check_starts(&limits, stop)
        {
            let rejection: Rejection = error.downcast()?;
            bail!(Rejection { log: log + &rejection.log, ..rejection });
        }
        let player = PlayerSpec {
            base_folder: Some(self.folder.clone()),
            folder,
            is_folder_its_own: true,
            built: Some(built.clone()),
            has_started: true,
            ..PlayerSpec::new(team, PlayerKind::Command(built.run))
        };
        Ok(Prepared { player, kind: submission.kind(), version, log })
    }
}
