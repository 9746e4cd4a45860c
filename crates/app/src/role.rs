//! Who plays a seat, and who is asking.

use lionshare_core::{Level, UnknownLevel};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Who plays a seat: `human`, `friend`, `correspondent`, a level, `bot:NAME` or `outside`. It is never a command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(into = "String", try_from = "String")]
#[ts(type = "string")]
pub enum Role {
    /// The owner, or whoever shares the owner's device.
    Human,
    /// A person who plays on the owner's server, by invitation.
    Friend,
    /// A person with a copy of the game on their own device, whose moves come in links.
    Correspondent,
    Computer(Level),
    /// The player that `--bot` gave this name.
    Bot(String),
    /// A player in a game that was refereed elsewhere, which the app only shows.
    Outside,
}

#[derive(Clone, Debug)]
pub enum Visitor {
    /// The person whose games these are.
    Owner,
    /// Someone with what they claim is the invitation to one game.
    Friend(String),
}

impl Visitor {
    pub(crate) fn role(&self) -> Role {
        match self {
            Visitor::Owner => Role::Human,
            Visitor::Friend(_) => Role::Friend,
        }
    }
}

impl Role {
    pub(crate) fn is_person(&self) -> bool {
        matches!(self, Role::Human | Role::Friend | Role::Correspondent)
    }

    /// Whether the program makes its moves.
    pub(crate) fn is_automatic(&self) -> bool {
        matches!(self, Role::Computer(_) | Role::Bot(_))
    }

    /// Its name in a record.
    pub(crate) fn label(self) -> String {
        match self {
            Role::Bot(name) => name,
            other => other.into(),
        }
    }
}

impl From<Role> for String {
    fn from(role: Role) -> String {
        match role {
            Role::Human => "human".to_owned(),
            Role::Friend => "friend".to_owned(),
            Role::Correspondent => "correspondent".to_owned(),
            Role::Outside => "outside".to_owned(),
            Role::Computer(level) => level.to_string(),
            Role::Bot(name) => format!("bot:{name}"),
        }
    }
}

impl TryFrom<String> for Role {
    type Error = UnknownLevel;

    fn try_from(word: String) -> Result<Role, UnknownLevel> {
        match (word.as_str(), word.strip_prefix("bot:")) {
            (_, Some(name)) => Ok(Role::Bot(name.to_owned())),
            ("human", _) => Ok(Role::Human),
            ("friend", _) => Ok(Role::Friend),
            ("correspondent", _) => Ok(Role::Correspondent),
            ("outside", _) => Ok(Role::Outside),
            (level, _) => level.parse().map(Role::Computer),
        }
    }
}
