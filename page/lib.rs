//! The page's files, embedded for the server and the site.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use lazy_regex::{regex, regex_replace_all};

#[derive(rust_embed::Embed)]
#[folder = "assets"]
#[prefix = "assets/"]
struct Assets;

#[derive(rust_embed::Embed)]
#[folder = "site"]
#[prefix = "site/"]
struct Site;

/// The files of a static site, by path.
pub type SitePages = HashMap<String, String>;

/// A file, by its path from this folder.
pub fn file(path: &str) -> Option<Cow<'static, [u8]>> {
    Some(Assets::get(path).or_else(|| Site::get(path))?.data)
}

/// The text of a file.
///
/// # Panics
/// If there is no such file.
pub fn text(path: &str) -> String {
    String::from_utf8_lossy(&file(path).unwrap_or_else(|| panic!("{path} is missing"))).into()
}

/// A module and all that it imports as one classic script, since a page on the disk may not load modules.
/// The modules may use only named imports, and export only declarations.
pub fn classic_script(path: &str) -> String {
    let mut script = "\"use strict\";\nconst modules = {};\n".to_owned();
    link(path, &mut HashSet::new(), &mut script);
    script
}

fn link(path: &str, linked: &mut HashSet<String>, script: &mut String) {
    if !linked.insert(path.to_owned()) {
        return;
    }
    let (source, export) = (text(path), regex!(r"(?m)^export ((?:async )?\w+ (\w+))"));
    let body =
        regex_replace_all!(r#"(?m)^import (\{[^}]*\}) from "(.*)";"#, &source, |_, names, from| {
            let imported = resolve(path, from);
            link(&imported, linked, script);
            format!("const {names} = modules[{imported:?}];")
        });
    let names = Vec::from_iter(export.captures_iter(&body).map(|it| it[2].to_owned())).join(", ");
    let body = export.replace_all(&body, "$1");
    *script += &format!("modules[{path:?}] = (() => {{\n{body}return {{ {names} }};\n}})();\n");
}

fn resolve(importer: &str, relative: &str) -> String {
    let mut parts = Vec::from_iter(importer.split('/'));
    let climbs = relative.matches("../").count();
    parts.truncate(parts.len() - 1 - climbs);
    parts.push(relative.trim_start_matches(['.', '/']));
    parts.join("/")
}
