//! Where a site's files go, and their names.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lionshare_page::SitePages;
use lionshare_system::file_names::is_device_name;
use lionshare_system::outputs::append_output;
use sha2::{Digest, Sha256};

/// All that a site has at its top.
const OWN_NAMES: [&str; 4] = ["index.html", "assets", "players", "rounds"];
/// This file shows that those are a site's, and may be replaced.
const MARKER: &str = ".lionshare-site";

pub trait Files {
    /// Adds text to a file, which need not exist yet.
    fn append(&mut self, path: &str, text: &str) -> Result<()>;
}

impl Files for SitePages {
    fn append(&mut self, path: &str, text: &str) -> Result<()> {
        self.entry(path.to_owned()).or_default().push_str(text);
        Ok(())
    }
}

/// Checks, before any game is played, that a site may be written in a folder.
pub fn check_site_folder(folder: &Path) -> Result<()> {
    let shown = folder.display();
    ensure!(!folder.exists() || folder.is_dir(), "a site needs a folder, and {shown} is a file");
    for name in OWN_NAMES.iter().filter(|_| !folder.join(MARKER).exists()) {
        ensure!(
            !folder.join(name).exists(),
            "the site would replace {name} in {shown}, which Lionshare did not write"
        );
    }
    Ok(())
}

pub struct SiteFolder<'a>(&'a Path);

impl SiteFolder<'_> {
    pub fn clear(folder: &Path) -> Result<SiteFolder<'_>> {
        check_site_folder(folder)?;
        for path in OWN_NAMES.map(|name| folder.join(name)).iter().filter(|path| path.exists()) {
            let removed =
                if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
            removed.with_context(|| format!("cannot replace {}", path.display()))?;
        }
        let mut site = SiteFolder(folder);
        site.append(MARKER, "").map(|()| site)
    }
}

impl Files for SiteFolder<'_> {
    fn append(&mut self, path: &str, text: &str) -> Result<()> {
        append_output(&self.0.join(path), text)
    }
}

/// A name as part of an address that means the same to every host and disk. One that has to change
/// gets a hash, to stay distinct.
pub fn slug(name: &str) -> String {
    let plain = format!("{:.40}", slug::slugify(name));
    if plain == name && !is_device_name(name) {
        plain
    } else {
        format!("{plain}_{}", hex::encode(&Sha256::digest(name)[..4]))
    }
}
