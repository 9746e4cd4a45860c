use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;

use same_file::Handle;

/// A file that one process at a time can hold. It goes when it is dropped.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// Gives `None` if another process holds it.
    pub fn take(path: PathBuf) -> io::Result<Option<Lock>> {
        // Windows won't lock a file that is open only to append.
        let file = File::options().write(true).create(true).truncate(false).open(&path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Its last holder may have removed it since it was opened.
            Ok(())
                if Handle::from_path(&path).ok() != Some(Handle::from_file(file.try_clone()?)?) =>
            {
                Ok(None)
            }
            locked => Ok(locked.map(|()| Some(Lock { path, _file: file }))?),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
