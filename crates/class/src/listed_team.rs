//! A `[[team]]` of `class.toml`.

use lionshare_bots::composed;
use serde::{Deserialize, Deserializer};
use wildmatch::WildMatch;

use crate::names::is_same;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedTeam {
    pub name: String,
    /// Patterns of its submission's name.
    #[serde(default)]
    files: Vec<String>,
    #[serde(default, deserialize_with = "names_or_numbers")]
    pub members: Vec<String>,
    /// Its grades under these names are its own.
    #[serde(default)]
    pub earlier_names: Vec<String>,
}

fn names_or_numbers<'de, D: Deserializer<'de>>(members: D) -> Result<Vec<String>, D::Error> {
    let text = |member| match member {
        toml::Value::Integer(id) => Ok(id.to_string()),
        other => other.try_into().map_err(serde::de::Error::custom),
    };
    let texts: Vec<String> =
        Vec::deserialize(members)?.into_iter().map(text).collect::<Result<_, _>>()?;
    Ok(texts.into_iter().flat_map(split_ids).collect())
}

/// `"4860, 4861"` is two members, but `"Doe, Jane"` is one.
fn split_ids(member: String) -> Vec<String> {
    let parts = Vec::from_iter(member.split([',', ';']).map(|part| part.trim().to_owned()));
    let is_id = |part: &String| {
        !part.contains(' ') && part.contains(|c: char| c.is_ascii_digit() || c == '@')
    };
    if parts.len() > 1 && parts.iter().all(is_id) { parts } else { vec![member] }
}

impl ListedTeam {
    pub fn answers_to(&self, name: &str) -> bool {
        self.earlier_names.iter().chain([&self.name]).any(|own| is_same(own, name))
    }

    /// Whether one of its patterns matches a name, with or without its extension.
    pub fn claims_file(&self, name: &str) -> bool {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let mut patterns =
            self.files.iter().map(|it| WildMatch::new_case_insensitive(&composed(it)));
        patterns.any(|pattern| pattern.matches(name) || pattern.matches(stem))
    }
}
