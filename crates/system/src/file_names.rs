//! What Windows and macOS ask of a file's name.

use std::path::{MAIN_SEPARATOR, Path};

use lazy_regex::regex;

/// Whether this system's usual disks take `Red` and `red` for one name.
pub const IS_CASE_IGNORED: bool = cfg!(any(windows, target_os = "macos"));

/// Whether Windows takes a name for a device in every folder, as it does `CON` and `aux.py`.
pub fn is_device_name(name: &str) -> bool {
    regex!(r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)").is_match(name)
}

/// The nearest name that Windows can store. A name that it can store is unchanged.
pub fn windows_name(name: &str) -> String {
    let name = regex!(r#"[<>:"|?*\x00-\x1f]|[. ]$"#).replace_all(name, "_");
    if is_device_name(&name) { format!("_{name}") } else { name.into() }
}

/// A path to store. With `/`, it means the same on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_windows_forbids_changes() {
        for (name, expected) in [
            ("CON", "_CON"),
            ("aux.tar.gz", "_aux.tar.gz"),
            ("Com1 .py", "_Com1 .py"),
            ("nul.", "nul_"),
            ("why? a:b", "why_ a_b"),
            ("Icon\r", "Icon_"),
            ("red. ", "red._"),
            ("connie.con", "connie.con"),
            ("Zoë com10", "Zoë com10"),
        ] {
            assert_eq!([windows_name(name), windows_name(expected)], [expected; 2]);
        }
    }
}
