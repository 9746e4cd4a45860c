//! Options as the keys of `class.toml` and Python's keywords, which have `_` for `-`.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use clap::{Arg, Args, Command, ValueHint};
use lazy_regex::{Captures, regex};
use lionshare_games::GameKind;

/// Reads options from their keys. Each has its values as the command line would, and a flag has
/// `true` or `false`. A path is from `folder`. An error names the key.
pub fn fill_in<T: Args>(
    game: GameKind,
    keys: impl IntoIterator<Item = (String, Vec<OsString>)>,
    folder: &Path,
) -> Result<T> {
    let command = T::augment_args(Command::new("")).no_binary_name(true).disable_help_flag(true);
    let mut words = vec![OsString::from(game.name())];
    for (key, values) in keys {
        let long = key.replace('_', "-");
        let is_named = |option: &&Arg| {
            option.get_long_and_visible_aliases().is_some_and(|it| it.contains(&&*long))
        };
        let Some(option) = command.get_arguments().find(is_named) else {
            let known = command.get_arguments().filter_map(Arg::get_long);
            let nearest = known.map(|it| (strsim::osa_distance(it, &long), it)).min();
            let nearest = nearest.filter(|&(typos, _)| typos <= long.len() / 3);
            let hint =
                nearest.map(|(_, it)| format!("; the nearest is {:?}", it.replace('-', "_")));
            bail!("there is no option {key:?}{}", hint.unwrap_or_default())
        };
        for value in values {
            let value = match option.get_value_hint() {
                ValueHint::AnyPath => folder.join(value).into(),
                _ => value,
            };
            match value.to_ascii_lowercase().to_str() {
                _ if option.get_action().takes_values() => {
                    words.push([format!("--{long}=").into(), value].into_iter().collect())
                }
                Some("true") => words.push(OsString::from(format!("--{long}"))),
                Some("false") => {}
                _ => bail!("{key} is true or false, not {value:?}"),
            }
        }
    }
    let parsed =
        command.try_get_matches_from(words).and_then(|matches| T::from_arg_matches(&matches));
    parsed.map_err(|error| {
        let message = error.to_string();
        let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        anyhow!(with_keys(&regex!(r"\n *").replace_all(cause.trim_end(), " ")))
    })
}

/// A message with `random_opening` in place of `--random-opening` or `'--random-opening <N>'`.
fn with_keys(message: &str) -> String {
    let key = |found: &Captures| format!("{}{}", &found[1], found[2].replace('-', "_"));
    regex!(r"(^| )'?--([a-z][a-z-]*)(?: <[^>]*>)?'?").replace_all(message, key).into_owned()
}
