//! From a team's submission to a bot that is known to start.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use lionshare_arena::{PlayerKind, PlayerSpec, RunSettings};
use lionshare_bots::{BotLimits, Rejection, Submission};
use lionshare_games::GameKind;
use lionshare_system::StopSignal;

use crate::Class;
use crate::names::file_name;
use crate::record::{ClassRecord, RoundRecord};

/// A submission that is built, and has started.
#[derive(Debug)]
pub struct Prepared {
    /// What kind of submission it is, such as "Python".
    pub kind: &'static str,
    /// The start of the hash of its files.
    pub version: String,
    /// Whether its games so far were another submission's, and are played again.
    pub is_resubmitted: bool,
    pub(crate) player: PlayerSpec,
    /// What its build printed.
    pub(crate) log: String,
    pub(crate) code_hash: String,
    pub(crate) own_name: Option<String>,
}

/// Checks that a submission can play games with these settings.
pub fn check_fits_round(submission: &Submission, run: &RunSettings) -> Result<(), Rejection> {
    let cause = match (submission.is_course_player(), run.game, &run.openings_file) {
        (true, game, _) if game != GameKind::Cookies => "the 2015 interface is for cookies only",
        (true, _, Some(_)) => "the 2015 interface can't be told of given openings",
        _ => return Ok(()),
    };
    Err(Rejection::new("cannot play this round", cause))
}

impl Class {
    /// Keeps a team's submission in the round's folder, and builds it there. It is started once,
    /// unless it is the version that has `played`.
    pub(crate) fn prepare(
        &self,
        round: &RoundRecord,
        (label, submission): (&str, &Submission),
        played: Option<&str>,
        run: &RunSettings,
        stop: &StopSignal,
    ) -> Result<Prepared> {
        check_fits_round(submission, run)?;
        let (version, limits) = (submission.fingerprint().version(), run.limits_hiding([]));
        let (built, log) = submission.build_in(
            &self.folder.join(round.version_path(label, &version)),
            &limits,
            stop,
        )?;
        if played != Some(&version)
            && let Err(error) = built.check_starts(&limits, stop)
        {
            let rejection: Rejection = error.downcast()?;
            bail!(Rejection { log: log + &rejection.log, ..rejection });
        }
        let player = PlayerSpec {
            base_folder: Some(self.folder.clone()),
            folder: Some(built.folder.strip_prefix(&self.folder)?.to_owned()),
            is_folder_its_own: true,
            built: Some(built.clone()),
            has_started: true,
            ..PlayerSpec::new(label, PlayerKind::Command(built.run))
        };
        Ok(Prepared {
            kind: submission.kind(),
            is_resubmitted: played.is_some_and(|played| played != version),
            version,
            player,
            log,
            code_hash: submission.code_hash(),
            own_name: submission.own_name().map(|name| name.trim().to_owned()),
        })
    }

    /// A version of a team's code, as the round keeps it.
    pub(crate) fn kept_submission(
        &self,
        round: &RoundRecord,
        label: &str,
        version: &str,
    ) -> Result<Submission> {
        let source = self.folder.join(round.version_path(label, version)).join("source");
        let kept = Submission::read(&source, &BotLimits::default()).ok();
        let kept = kept.filter(|kept| kept.fingerprint().version() == version);
        kept.with_context(|| {
            format!("the code that {label:?} handed in is gone or altered: {}", source.display())
        })
    }

    /// Writes the code that plays a round, with a folder for each team, and gives the number of teams.
    pub fn write_code(&self, round: Option<&str>, folder: &Path) -> Result<usize> {
        let record = ClassRecord::open(self)?;
        let round = &record.rounds[record.played_round(self, round)?];
        let is_empty =
            folder.read_dir().map_or(!folder.exists(), |mut entries| entries.next().is_none());
        ensure!(is_empty, "{} is in use; name a new folder", folder.display());
        let playing =
            Vec::from_iter(round.entries.iter().filter_map(|it| Some((it, it.playing_version()?))));
        for (entry, version) in &playing {
            let own = folder.join(file_name(&record.teams[entry.team].name));
            self.kept_submission(round, &entry.label, version)?.write(&own)?;
        }
        Ok(playing.len())
    }
}
