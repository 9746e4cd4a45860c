//! How a submission is built and run.

use super::files::Files;

#[derive(Debug)]
pub struct Recipe {
    pub kind: &'static str,
    /// The folder in which the commands run.
    pub files: Files,
    /// It is empty if there is nothing to build.
    pub build: Vec<String>,
    pub run: Vec<String>,
    pub is_course_player: bool,
    /// The name that its `bot.toml` gives.
    pub name: Option<String>,
}

pub fn words<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(String::from).into()
}
