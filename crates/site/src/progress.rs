//! Each player's progress over the rounds.
//!
//! A rating can't show progress: it moves with the rest of the class, and says little of a player that
//! the references always beat. So progress is the share of the points, against opponents that haven't changed.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use askama::Template;
use lionshare_arena::Mean;
use lionshare_arena::tournament::PlanSettings;
use serde_json::json;

use crate::{Frame, Round, Site};

#[derive(Template)]
#[template(path = "progress.html")]
struct Page<'a> {
    frame: Frame<'a>,
    rounds: &'a [Round],
    players: Vec<&'a Progress<'a>>,
}

pub struct Progress<'a> {
    pub name: &'a str,
    /// For each round, if it played that.
    pub steps: Vec<Option<Step>>,
    is_reference: bool,
}

pub struct Step {
    /// Against the references, or in a round with none against everyone.
    pub share: Option<Estimate>,
    pub forfeits: u64,
    /// Since the last round that it played under the same rules.
    pub change: Change,
}

/// In percent of the points.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub mean: f64,
    /// Half the width of its 95% interval.
    pub error: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    FirstRound,
    /// Its code is new, and no earlier round of its own had these rules.
    NewRules,
    SameCode,
    /// Its code is new, and its games don't show whether that helped.
    Unclear,
    Shown {
        gain: f64,
        error: f64,
    },
}

/// A player in one round.
#[derive(Clone, Copy)]
struct Entry<'a> {
    round: &'a Round,
    /// In the standings.
    place: usize,
}

pub fn render(site: &Site, players: &[Progress]) -> Result<String> {
    let players = players.iter().filter(|player| !player.is_reference).collect();
    Ok(Page { frame: site.frame("../"), rounds: &site.rounds, players }.render()?)
}

impl Progress<'_> {
    /// By name.
    pub fn of_all(site: &Site) -> Vec<Progress<'_>> {
        let names = site.rounds.iter().flat_map(|round| {
            let played = round.standings.rows.iter().map(|row| &*row.player);
            played.chain(round.left_out.iter().map(|(name, _)| &**name))
        });
        let names = BTreeSet::from_iter(names.map(|name| (name.to_lowercase(), name)));
        names.into_iter().map(|(_, name)| Progress::of(site, name)).collect()
    }

    fn of<'a>(site: &Site, name: &'a str) -> Progress<'a> {
        let entries = Vec::from_iter(site.rounds.iter().map(|round| {
            Some(Entry {
                round,
                place: round.standings.rows.iter().position(|row| row.player == name)?,
            })
        }));
        let steps = entries.iter().enumerate().map(|(index, entry)| {
            entry.map(|entry| Step {
                share: entry.share(),
                forfeits: entry.round.standings.rows[entry.place].forfeits,
                change: entry.change_since(&entries[..index]),
            })
        });
        let is_reference =
            site.rounds.iter().any(|round| round.references().iter().any(|it| it == name));
        Progress { name, steps: steps.collect(), is_reference }
    }
}

impl Round {
    fn references(&self) -> &[String] {
        &self.standings.plan.settings.references
    }

    /// The game, and whom a share is against.
    pub(crate) fn yardstick(&self) -> String {
        let opponents = if self.references().is_empty() {
            "everyone".to_owned()
        } else {
            self.references().join(", ")
        };
        format!("{} against {opponents}", self.standings.plan.settings.setup.game)
    }
}

impl<'a> Entry<'a> {
    fn index(self) -> usize {
        self.round.standings.index_in_plan(self.place)
    }

    fn version(self) -> &'a str {
        &self.round.versions[self.index()]
    }

    /// All but the seed that bears on its games.
    fn rules(self) -> serde_json::Value {
        let plan = &self.round.standings.plan;
        let PlanSettings { setup, openings, memory_mb, threads, .. } = &plan.settings;
        let seconds = plan.players[self.index()].seconds;
        json!([
            setup.game,
            setup.options,
            setup.random_opening,
            openings,
            memory_mb,
            threads,
            seconds
        ])
    }

    /// Its shares, by each opponent's name, version and clock.
    fn shares(self) -> BTreeMap<(&'a str, &'a str, u64), Mean> {
        let Round { standings, versions, .. } = self.round;
        let shares = standings.stats[self.place].shares.iter().map(|(&opponent, &share)| {
            let stored = &standings.plan.players[opponent];
            ((&*stored.label, &*versions[opponent], stored.seconds.to_bits()), share)
        });
        shares.collect()
    }

    fn share(self) -> Option<Estimate> {
        let (references, mut shares) = (self.round.references(), self.shares());
        shares.retain(|(name, ..), _| {
            references.is_empty() || references.iter().any(|it| it == name)
        });
        estimate(shares.into_values())
    }

    fn change_since(self, earlier: &[Option<Entry>]) -> Change {
        let mut earlier = earlier.iter().flatten();
        let Some(last) = earlier.clone().next_back() else { return Change::FirstRound };
        let alike = earlier.rfind(|entry| entry.rules() == self.rules());
        if [Some(last), alike].iter().flatten().any(|entry| entry.version() == self.version()) {
            return Change::SameCode;
        }
        let Some(before) = alike else { return Change::NewRules };
        let (old, new) = (before.shares(), self.shares());
        let unchanged = || old.keys().filter(|opponent| new.contains_key(opponent));
        let shown = || {
            let [old, new] = [&old, &new].map(|shares| estimate(unchanged().map(|it| shares[it])));
            let (gain, error) = (new?.mean - old?.mean, new?.error?.hypot(old?.error?));
            (gain.abs() > error).then_some(Change::Shown { gain, error })
        };
        shown().unwrap_or(Change::Unclear)
    }
}

fn estimate(shares: impl Iterator<Item = Mean>) -> Option<Estimate> {
    let (mean, error) = Mean::of_groups(&Vec::from_iter(shares))?;
    Some(Estimate { mean: 100.0 * mean, error: error.map(|error| 100.0 * error) })
}

impl Estimate {
    /// The interval's ends and the mean, on a bar from 0% to 100%.
    pub fn positions(&self) -> [f64; 3] {
        let error = self.error.unwrap_or(100.0);
        [self.mean - error, self.mean + error, self.mean].map(|it| it.clamp(0.0, 100.0).round())
    }
}
