//! The starter bots, as a student meets them.

use crate::folder::{Folder, assert_says};

/// The cap and the sandbox must suit all three languages.
const CONFINED: &str = if cfg!(target_os = "linux") { "--memory 256 --sandbox" } else { "" };

fn check_starter(language: &str) {
    let folder = Folder::new();
    let advice = folder.run(&format!("init {language}"));
    let check = advice.lines().last().unwrap().trim().strip_prefix("lionshare ").unwrap();
    assert_says(&folder.run(&format!("{check} --time 120 {CONFINED}")), "No faults.");
    folder.refuses(&format!("init {language}"), 1, "exists");
}

#[test]
fn python() {
    check_starter("python");
}

#[test]
fn java() {
    check_starter("Java");
}

#[test]
fn cpp() {
    check_starter("c++");
}
