//! The files that the engines have learned. They are built into every program except the offline
//! app, which fetches them after its first screen.

use std::collections::BTreeMap;
use std::sync::OnceLock;

pub const ARE_FETCHED: bool = cfg!(all(target_family = "wasm", feature = "fetched-files"));

static FETCHED: OnceLock<BTreeMap<String, String>> = OnceLock::new();

/// The text of a file in the calling crate's `src/engine/learned/`. No two crates may share a name.
#[macro_export]
macro_rules! learned {
    ($name:literal) => {
        if $crate::files::ARE_FETCHED {
            $crate::files::fetched($name)
        } else {
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/learned/", $name))
        }
    };
}

/// Takes the texts of all the files, by name. A second call changes nothing.
pub fn provide(files: BTreeMap<String, String>) {
    FETCHED.get_or_init(|| files);
}

/// # Panics
/// If it has not been provided.
pub fn fetched(name: &str) -> &'static str {
    FETCHED.get().and_then(|files| files.get(name)).expect("the learned files are provided first")
}
