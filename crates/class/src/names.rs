//! The names of teams, rounds and members.

use std::collections::HashMap;

use anyhow::{Error, anyhow};
use lionshare_arena::safe_name;
use lionshare_bots::composed;
use lionshare_system::file_names::is_device_name;

/// What two spellings of one name share, whatever their letter case or Unicode form.
pub fn folded(name: &str) -> String {
    match name.is_ascii() {
        true => name.trim().to_ascii_lowercase(),
        false => composed(&name.trim().to_lowercase()),
    }
}

pub fn is_same(one: &str, other: &str) -> bool {
    one == other || folded(one) == folded(other)
}

/// Two of these that are the same name, each with what it came with.
pub fn first_repeat<'a, T: Copy>(
    names: impl IntoIterator<Item = (&'a str, T)>,
) -> Option<[(&'a str, T); 2]> {
    let mut seen = HashMap::new();
    names.into_iter().find_map(|named| Some([seen.insert(folded(named.0), named)?, named]))
}

/// Says that there is no such `thing`, and which known name is nearest.
pub fn unknown<'a>(thing: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let hint = nearest(name, known).map(|nearest| format!("; the nearest is {nearest:?}"));
    anyhow!("there is no {thing} {name:?}{}", hint.unwrap_or_default())
}

pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness =
        |other: &str| strsim::normalized_damerau_levenshtein(&folded(name), &folded(other));
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// `name`, or else the first of `name (2)`, `name (3)` and so on that is free.
pub fn unused(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    [name.to_owned()]
        .into_iter()
        .chain(numbered)
        .find(|it| !is_taken(it))
        .expect("numbers never end")
}

/// A team's or a round's name as a file's. It is unchanged if every system takes it as it is.
pub fn file_name(name: &str) -> String {
    if is_device_name(name) { safe_name(name) } else { stored_name(name) }
}

/// As [`file_name`], but it keeps a device's name, since classes have stored folders under those.
pub fn stored_name(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " -_.,()".contains(c);
    let has_plain_ends = name.trim_matches([' ', '.', '-']) == name;
    let is_safe = name.len() <= 80 && has_plain_ends && name.chars().all(is_plain);
    if is_safe { name.to_owned() } else { safe_name(name) }
}

/// A friendly name that is drawn at random, so that nothing about a team follows from it.
pub fn random_alias() -> String {
    const ADJECTIVES: &str = "Agile Amber Azure Bold Brave Breezy Bright Brisk Calm Cheery Clever Cosmic \
        Crisp Dapper Daring Dashing Eager Fleet Frosty Gallant Gentle Golden Happy Hardy Jaunty Jolly \
        Keen Kindly Lively Lucky Mellow Merry Mighty Misty Nimble Noble Patient Plucky Polar Quick \
        Quiet Silver Snowy Spry Steady Sunny Swift Tidy Witty Zesty";
    const ANIMALS: &str = "Alpaca Badger Bison Cheetah Condor Crane Dolphin Eagle Egret Falcon Finch Gazelle \
        Gecko Giraffe Heron Ibex Ibis Impala Jaguar Kestrel Kiwi Koala Lemur Leopard Llama Lynx Magpie \
        Marmot Meerkat Narwhal Ocelot Okapi Orca Oriole Osprey Otter Panda Pelican Penguin Puffin Quokka \
        Raven Sparrow Tapir Toucan Turtle Walrus Wombat Yak Zebra";
    let mut rng = lionshare_system::secret_seed().rng();
    let [adjective, animal] = [ADJECTIVES, ANIMALS].map(|words| {
        let words = Vec::from_iter(words.split_whitespace());
        words[rng.below(words.len())]
    });
    format!("{adjective} {animal}")
}
