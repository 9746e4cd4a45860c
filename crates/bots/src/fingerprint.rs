//! What a player is made of, and how that has changed.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// It stands in place of the hash of a part that the player changes by playing, such as its log.
const WRITTEN: &str = "written";
const MOST_NAMED: usize = 5;

/// The SHA-256 of each part of a player, by its name. A bot's parts are files. A tournament's
/// database stores it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(pub(crate) BTreeMap<String, String>);

impl FromIterator<(String, String)> for Fingerprint {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(hashes: I) -> Fingerprint {
        Fingerprint(hashes.into_iter().collect())
    }
}

impl Fingerprint {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A short hash of the whole. A class names its folders by it.
    pub fn version(&self) -> String {
        let mut hasher = Sha256::new();
        for (name, hash) in &self.0 {
            // Hashing each name first keeps the parts from running together.
            hasher.update(Sha256::digest(name));
            hasher.update(hex::decode(hash).unwrap_or_default());
        }
        hex::encode(&hasher.finalize()[..8])
    }

    /// How the player differs `now`, in words, if it does.
    pub fn changes(&self, now: &Fingerprint) -> Option<String> {
        let changed = self.watched().filter_map(|(name, hash)| match now.0.get(name) {
            Some(now) => (now != hash).then(|| format!("{name} has changed")),
            None => Some(format!("{name} is gone")),
        });
        let added = now.0.keys().filter(|name| !self.0.contains_key(*name));
        let changes = changed.chain(added.map(|name| format!("{name} is new")));
        let changes = Vec::from_iter(changes.take(MOST_NAMED));
        (!changes.is_empty()).then(|| changes.join(", "))
    }

    /// As [`changes`](Self::changes), without the parts that are new or gone.
    pub fn edits(&self, now: &Fingerprint) -> Option<String> {
        let shared = |one: &Fingerprint, other: &Fingerprint| {
            Fingerprint::from_iter(
                one.0.clone().into_iter().filter(|it| other.0.contains_key(&it.0)),
            )
        };
        shared(self, now).changes(&shared(now, self))
    }

    /// Takes each part that differs `now` for one that the player has changed by playing.
    pub fn excuse_changes(&mut self, now: &Fingerprint) {
        let names = self.0.keys().chain(now.0.keys());
        let changed = Vec::from_iter(names.filter(|&it| self.0.get(it) != now.0.get(it)).cloned());
        changed.into_iter().for_each(|name| self.mark_written(name));
    }

    /// Goes on ignoring the parts that an `earlier` fingerprint did.
    pub fn keep_written(&mut self, earlier: &Fingerprint) {
        self.0.extend(earlier.0.clone().into_iter().filter(|(_, hash)| hash == WRITTEN));
    }

    pub(crate) fn mark_written(&mut self, name: String) {
        self.0.insert(name, WRITTEN.to_owned());
    }

    /// The names and hashes of the parts that the player doesn't write.
    pub(crate) fn watched(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter().filter(|(_, hash)| *hash != WRITTEN)
    }
}

pub(crate) fn hash_of(content: impl Read) -> io::Result<String> {
    let (mut content, mut hasher) = (BufReader::with_capacity(1 << 16, content), Sha256::new());
    while let count @ 1.. = content.fill_buf()?.len() {
        hasher.update(content.buffer());
        content.consume(count);
    }
    Ok(hex::encode(hasher.finalize()))
}
