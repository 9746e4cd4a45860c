//! The user's cache of built bots.

use std::fs::{self, File};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use directories::ProjectDirs;
use lionshare_system::StopSignal;

use super::{BUILD_LOG, BuiltBot, Submission};
use crate::BotLimits;
use crate::fingerprint::hash_of;

/// A build that nothing has asked for in this time is removed.
const LIFETIME: Duration = Duration::from_secs(14 * 24 * 3600);
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(20);

impl Submission {
    /// Builds it in the cache, unless that has been done.
    ///
    /// # Errors
    /// A [`Rejection`](super::Rejection), a failure of the system, or an interruption.
    pub fn build_in_cache(&self, limits: &BotLimits, stop: &StopSignal) -> Result<BuiltBot> {
        let own = ProjectDirs::from("", "", "lionshare").context("you have no cache folder")?;
        let cache = own.cache_dir().join("bots");
        let folder = cache.join(self.cache_key(limits)?);
        let lock =
            fs::create_dir_all(&cache).and_then(|()| File::create(folder.with_extension("lock")));
        let lock =
            lock.with_context(|| format!("cannot write to the cache {}", cache.display()))?;
        // Another run may be building the same bot.
        while let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            ensure!(!stop.is_raised(), "interrupted");
            sleep(LOCK_RETRY_INTERVAL);
        }
        lock.set_modified(SystemTime::now())?;
        if !folder.exists() {
            remove_unused(&cache);
        }
        Ok(self.build_in(&folder, limits, stop)?.0)
    }

    /// A hash of all that decides what a build makes.
    fn cache_key(&self, limits: &BotLimits) -> Result<String> {
        let (files, build) = (&self.recipe.files, &self.recipe.build);
        let compiler =
            build.first().and_then(|name| which::which_global(name).ok()?.canonicalize().ok());
        let compiler =
            compiler.map(|path| (path.metadata().and_then(|it| it.modified()).ok(), path));
        let BotLimits { sandbox, environment, is_own_work, .. } = limits;
        let inputs = (
            self.fingerprint(),
            files.fingerprint(),
            files.by_age(),
            build,
            compiler,
            sandbox,
            environment,
            is_own_work,
        );
        Ok(hash_of(&*serde_json::to_vec(&inputs)?)?[..24].to_owned())
    }
}

fn remove_unused(cache: &Path) {
    let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
    for lock in fs::read_dir(cache).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if lock.extension() == Some("lock".as_ref()) && age(&lock) > Some(LIFETIME) {
            // Without its log, a folder that is only half removed counts as not built.
            let folder = lock.with_extension("");
            let _ = fs::remove_file(folder.join(BUILD_LOG));
            let _ = fs::remove_dir_all(folder);
            let _ = fs::remove_file(lock);
        }
    }
}
