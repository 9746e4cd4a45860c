//! A round's tournament, with a class's defaults, limits and references.

use anyhow::{Context, Result, ensure};
use lionshare_arena::tournament::TournamentSettings;
use lionshare_arena::{PlayerSpec, RunSettings};
use lionshare_bots::{BotLimits, check_limits};
use lionshare_system::options::Spelling;

use crate::record::RoundRecord;
use crate::{Class, Round};

const DEFAULT_MEMORY_MB: u64 = 1024;
/// One for each seat, so that even two bots without chance seldom repeat a game.
const DEFAULT_RANDOM_OPENING: u32 = 2;

/// The limits that submissions have where a round doesn't say.
pub fn default_limits() -> BotLimits {
    let memory_mb = cfg!(target_os = "linux").then_some(DEFAULT_MEMORY_MB);
    BotLimits { memory_mb, sandbox: true, is_own_work: true, ..BotLimits::default() }
}

impl Round {
    /// How its games are played.
    pub fn run_settings(&self, class: &Class) -> Result<RunSettings> {
        Ok(self.checked_settings(class).with_context(|| self.place())?.run)
    }

    /// Its options, with a class's defaults and limits. It has no players and no database yet.
    fn given_settings(&self, class: &Class) -> Result<TournamentSettings> {
        let mut settings = self.settings(&class.folder)?;
        let (limits, default) = (&mut settings.run.limits, default_limits());
        limits.memory_mb = limits.memory_mb.or(default.memory_mb);
        limits.sandbox = self.sandbox.or(class.sandbox).unwrap_or(default.sandbox);
        limits.hidden_paths = vec![
            class.submissions_folder(),
            class.folder.join("private"),
            class.settings_path.clone(),
        ];
        (limits.is_own_work, limits.spelling) = (!self.allow_engine, Spelling::ClassFile);
        Ok(settings)
    }

    fn checked_settings(&self, class: &Class) -> Result<TournamentSettings> {
        let mut settings = self.given_settings(class)?;
        let run = &settings.run;
        run.check()?;
        let varied = RunSettings { random_opening: DEFAULT_RANDOM_OPENING, ..run.clone() };
        // A tiny board has no room for a random opening.
        if run.has_one_start()? && !self.gives("random_opening") && varied.check().is_ok() {
            settings.run = varied;
        }
        Ok(settings)
    }

    /// Its tournament among the references alone.
    pub(crate) fn tournament(
        &self,
        class: &Class,
        kept: &RoundRecord,
    ) -> Result<TournamentSettings> {
        let settings = self.checked_settings(class).with_context(|| self.place())?;
        let run = &settings.run;
        check_limits(&BotLimits { memory_mb: None, ..run.limits.clone() }).context(
            "to run the students' code with no sandbox, and so with all your rights, put \
             sandbox = false at the top of class.toml",
        )?;
        check_limits(&run.limits)?;
        let players = self.references(class, &settings).with_context(|| self.place())?;
        ensure!(
            !settings.gauntlet || !players.is_empty(),
            "{}: in a gauntlet every team meets every reference, so it needs references",
            self.place()
        );
        Ok(TournamentSettings {
            references: players.iter().map(|player| player.label.clone()).collect(),
            players,
            players_file: None,
            database: kept.database_path(class),
            ..settings
        })
    }

    fn references(&self, class: &Class, settings: &TournamentSettings) -> Result<Vec<PlayerSpec>> {
        let parse = |text: &String| {
            PlayerSpec::parse(text.trim(), Some(&class.folder))
                .with_context(|| format!("references has {text:?}"))
        };
        let players = self.references.iter().map(parse).collect::<Result<_>>()?;
        TournamentSettings { players, ..settings.clone() }.all_players()
    }
}
