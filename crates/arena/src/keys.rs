//! Options as the keys of `class.toml` and Python's keywords, which have `_` for `-`.

use std::error::Error as _;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Error, Result, anyhow, bail, ensure};
use clap::error::ContextKind;
use clap::{Arg, ArgAction, Args, Command, ValueHint};
use lazy_regex::{Captures, regex};
use lionshare_games::GameKind;

#[derive(Debug)]
pub enum KeyValue {
    Boolean(bool),
    /// One value or a list, each as the command line would have it.
    Texts(Vec<OsString>),
}

/// A key that doesn't exist, or that has the wrong type of value.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct KeyError(String);

impl KeyError {
    /// It names the `known` key that is a few typos away, or else all of them.
    pub fn unknown(key: &str, known: &[&str]) -> KeyError {
        let known = Vec::from_iter(known.iter().map(|it| it.replace('-', "_")));
        let nearest = known.iter().map(|it| (strsim::osa_distance(it, key), it)).min();
        let hint = match nearest.filter(|&(typos, _)| typos <= key.len() / 3) {
            Some((_, nearest)) => format!("the nearest is {nearest:?}"),
            None => format!("the options are {}", known.join(", ")),
        };
        KeyError(format!("there is no option {key:?}; {hint}"))
    }
}

/// Reads options from their keys. A path is from `folder`. An error names the key, and may suggest
/// one of the `other_keys`, which the caller reads itself.
pub fn fill_in<T: Args>(
    game: GameKind,
    keys: impl IntoIterator<Item = (String, KeyValue)>,
    other_keys: &[&str],
    folder: &Path,
) -> Result<T> {
    let command = T::augment_args(Command::new("")).no_binary_name(true).disable_help_flag(true);
    let mut words = vec![OsString::from(game.name())];
    for (key, value) in keys {
        let long = key.replace('_', "-");
        let is_named = |option: &&Arg| {
            option.get_long_and_visible_aliases().is_some_and(|it| it.contains(&&*long))
        };
        let Some(option) = command.get_arguments().find(is_named) else {
            let known = command.get_arguments().filter_map(Arg::get_long);
            bail!(KeyError::unknown(&key, &[other_keys, &Vec::from_iter(known)].concat()))
        };
        if option.get_action().takes_values() {
            let texts = checked_texts(option, &key, value)?.into_iter();
            words.extend(texts.map(|text| {
                let is_path = option.get_value_hint() == ValueHint::AnyPath;
                let text = if is_path { folder.join(text).into() } else { text };
                OsString::from_iter([format!("--{long}=").into(), text])
            }));
        } else if is_true(&key, value)? {
            words.push(format!("--{long}").into());
        }
    }
    let matches = command.try_get_matches_from(words).map_err(in_terms_of_keys)?;
    Ok(T::from_arg_matches(&matches)?)
}

fn checked_texts(option: &Arg, key: &str, value: KeyValue) -> Result<Vec<OsString>> {
    let KeyValue::Texts(texts) = value else {
        bail!(KeyError(format!("{key} takes a value, not a boolean")))
    };
    let takes_list = matches!(option.get_action(), ArgAction::Append);
    ensure!(takes_list || texts.len() == 1, KeyError(format!("{key} takes one value, not a list")));
    ensure!(!texts.is_empty() || option.get_value_delimiter().is_none(), "{key} is an empty list");
    Ok(texts)
}

fn is_true(key: &str, value: KeyValue) -> Result<bool> {
    match value {
        KeyValue::Boolean(is_true) => Ok(is_true),
        KeyValue::Texts(texts) => {
            let text = texts.join(", ".as_ref());
            let named = text.to_string_lossy().to_lowercase().parse();
            named.or_else(|_| bail!(KeyError(format!("{key} takes a boolean, not {text:?}"))))
        }
    }
}

/// The parser's error, with `random_opening` in place of `'--random-opening <N>'`.
fn in_terms_of_keys(error: clap::Error) -> Error {
    let key = |found: &Captures| found[1].replace('-', "_");
    let with_keys =
        |text: String| regex!(r"'?--([a-z-]+)(?: <[^>]*>)?'?").replace_all(&text, key).into_owned();
    let [option, value] =
        [ContextKind::InvalidArg, ContextKind::InvalidValue].map(|kind| error.get(kind));
    match (option, value, error.source()) {
        (Some(option), Some(value), Some(cause)) => {
            anyhow!("{}={value}: {cause}", with_keys(option.to_string()))
        }
        _ => {
            let message = with_keys(error.to_string());
            anyhow!("{}", message.trim_start_matches("error: ").lines().next().unwrap_or_default())
        }
    }
}
