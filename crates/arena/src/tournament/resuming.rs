//! How a command may change a stored plan. Any other change would pool games that don't belong
//! together, and is refused.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use lionshare_bots::{Fingerprint, join_words, rehash};
use lionshare_games::{BuiltInGame, with_game};
use lionshare_system::options::Spelling;
use serde_json::{Map, Value, json};

use super::{Plan, PlanSettings, StoredPlayer, TournamentSettings};
use crate::{PlayerKind, PlayerSpec, SettingsError};

/// The context of a change that is refused. It has the database's path.
#[derive(Debug, thiserror::Error)]
#[error("{} holds a tournament with other settings or players", .0.display())]
pub struct OtherTournament(pub PathBuf);

/// The plan that a command goes on with.
pub struct ResumedPlan {
    pub plan: Plan,
    /// The indexes of the players whose games so far are to be played again.
    pub replayed: Vec<usize>,
    /// The players that an earlier release stored without a fingerprint.
    pub unverified: Vec<String>,
    /// Whether it began under wall clocks, and goes on under fair ones.
    pub changes_clocks: bool,
}

/// Merges the plan that a command wants, which lists `players`, into any that is stored.
pub fn resume(
    stored: Option<&Plan>,
    mut wanted: Plan,
    players: &[PlayerSpec],
    command: &TournamentSettings,
) -> Result<ResumedPlan> {
    check_names(stored, &wanted, command)?;
    let mut resumed = ResumedPlan {
        plan: wanted.clone(),
        replayed: Vec::new(),
        unverified: Vec::new(),
        changes_clocks: false,
    };
    if let Some(stored) = stored {
        if command.run.seed.is_none() {
            wanted.settings.setup.seed = stored.settings.setup.seed;
        }
        resumed.plan = stored.clone();
        resumed.plan.settings.games = wanted.settings.games;
        resumed.plan.settings.is_against_references = wanted.settings.is_against_references;
        resumed.plan.settings.has_fair_clocks = wanted.settings.has_fair_clocks;
        resumed.changes_clocks =
            wanted.settings.has_fair_clocks && !stored.settings.has_fair_clocks;
        resumed.plan.settings.references.clone_from(&wanted.settings.references);
        check_same_settings(stored, &wanted, command.run.limits.spelling)
            .and_then(|()| resumed.merge_players(players, command))
            .with_context(|| OtherTournament(command.database.clone()))?;
    }
    for player in &mut resumed.plan.players {
        player.is_withdrawn |= command.withdraw.contains(&player.label);
    }
    Ok(resumed)
}

impl ResumedPlan {
    fn merge_players(
        &mut self,
        players: &[PlayerSpec],
        command: &TournamentSettings,
    ) -> Result<()> {
        let (mut changes, mut changed) = (Vec::new(), Vec::new());
        for (index, stored) in self.plan.players.iter_mut().enumerate() {
            let label = &stored.label;
            let listed = players.iter().find(|player| player.label == *label);
            if command.withdraw.contains(label) || stored.is_withdrawn && listed.is_none() {
                continue;
            }
            let player = listed.with_context(|| {
                let advice = naming("withdraw", std::slice::from_ref(label), command);
                format!("it has the player {label:?}, whom this run leaves out; to go on without them, add {advice}")
            })?;
            let change = change_of(stored, player)?;
            // The command that began a replay must also resume it.
            let is_resuming = stored.is_replaying && change.is_none();
            if command.replay.contains(label) && !is_resuming {
                self.replayed.push(index);
                *stored = StoredPlayer { is_replaying: true, ..StoredPlayer::of(player) };
            } else if let Some(change) = change {
                changes.push(change);
                changed.push(label.clone());
            } else {
                let mut now =
                    StoredPlayer { is_replaying: stored.is_replaying, ..StoredPlayer::of(player) };
                match (stored_code(stored, player), &mut now.code) {
                    (Some(earlier), Some(code)) => code.keep_written(earlier),
                    _ if matches!(player.kind, PlayerKind::Level(_)) => {}
                    _ => self.unverified.push(label.clone()),
                }
                *stored = now;
            }
        }
        let again = if changes.len() > 1 {
            "their games again as they are"
        } else {
            "its games again as it is"
        };
        let (changes, replays) = (changes.join("; "), naming("replay", &changed, command));
        ensure!(
            changes.is_empty(),
            "{changes}; to play {again} now, add {replays}, or else undo the change"
        );
        let is_late = |player: &&PlayerSpec| self.plan.index_of(&player.label).is_none();
        let late = Vec::from_iter(players.iter().filter(is_late).map(StoredPlayer::of));
        self.plan.players.extend(late);
        Ok(())
    }
}

/// The first release stored no fingerprint, and the second an empty one for a function.
fn stored_code<'a>(stored: &'a StoredPlayer, player: &PlayerSpec) -> Option<&'a Fingerprint> {
    let is_function = matches!(player.kind, PlayerKind::Function(_));
    stored.code.as_ref().filter(|code| !is_function || !code.is_empty())
}

/// How a player differs from the one that played its stored games, if it does.
fn change_of(stored: &StoredPlayer, player: &PlayerSpec) -> Result<Option<String>> {
    let (label, now) = (&stored.label, StoredPlayer::of(player));
    // A submission is its files, wherever they lie.
    let is_submission = |it: &StoredPlayer| {
        it.player != "function" && matches!(it.player.parse(), Ok(PlayerKind::Submission(_)))
    };
    let are_submissions = is_submission(stored) && is_submission(&now);
    if stored.player != now.player && !are_submissions {
        let [was, is] = [stored, &now]
            .map(|it| if it.player == "function" { "a function" } else { &it.player });
        return Ok(Some(format!("its player {label:?} was {was}, and is now {is}")));
    }
    if stored.seconds != now.seconds {
        let (was, is) = (stored.seconds, now.seconds);
        return Ok(Some(format!(
            "its player {label:?} had a clock of {was} s, and now has {is} s"
        )));
    }
    let Some(code) = stored_code(stored, player) else { return Ok(None) };
    if stored.folder != now.folder && !are_submissions {
        let [was, is] = [stored, &now].map(|it| match &it.folder {
            Some(folder) => format!("the folder {folder:?}"),
            None => "no folder".to_owned(),
        });
        return Ok(Some(format!("its player {label:?} had {was}, and now has {is}")));
    }
    let changes = match stored.is_code_whole && now.is_code_whole {
        // A function's parts come and go with an edit to the part that names them.
        true if now.player == "function" => {
            code.edits(&player.code).or_else(|| code.changes(&player.code))
        }
        true => code.changes(&player.code),
        false => code.changes(&rehash(code, &player.working_folder()?)),
    };
    Ok(changes.map(|changes| format!("the code of its player {label:?} differs: {changes}")))
}

/// An option that names these players, as the user would add it. A class has `--replay` too.
fn naming(option: &str, labels: &[String], command: &TournamentSettings) -> String {
    if command.run.limits.spelling == Spelling::Python {
        return format!("{option}={labels:?}");
    }
    let words = labels.iter().flat_map(|label| [format!("--{option}"), label.clone()]);
    join_words(&Vec::from_iter(words))
}

fn check_names(stored: Option<&Plan>, wanted: &Plan, command: &TournamentSettings) -> Result<()> {
    let lists = [
        ("replay", &command.replay, None, "run"),
        ("withdraw", &command.withdraw, stored, "tournament"),
    ];
    for (option, labels, stored, whole) in lists {
        let is_unknown = |label: &&String| {
            stored.iter().chain([&wanted]).all(|plan| plan.index_of(label).is_none())
        };
        if let Some(label) = labels.iter().find(is_unknown) {
            bail!(SettingsError(format!(
                "{} names {label:?}, who is not a player of this {whole}",
                command.run.option(option)
            )));
        }
    }
    Ok(())
}

fn check_same_settings(stored: &Plan, wanted: &Plan, spelling: Spelling) -> Result<()> {
    let [was, is] = [stored, wanted].map(|plan| plan.settings.setup.game);
    ensure!(was == is, "it is a tournament of {was}, not of {is}");
    ensure!(
        stored.settings.openings == wanted.settings.openings,
        "it was started with other openings"
    );
    let wanted_by_name = settings_by_name(wanted)?;
    for (name, stored) in &settings_by_name(stored)? {
        let wanted = wanted_by_name.get(name).unwrap_or(&Value::Null);
        ensure!(stored == wanted || name != "board", "it was started with another board");
        let [was, is] = [stored, wanted].map(|value| match value {
            Value::Null | Value::Bool(false) => format!("without {}", spelling.of(name)),
            Value::Bool(true) => format!("with {}", spelling.of(name)),
            _ => format!("with {}", spelling.with_value(name, value)),
        });
        ensure!(stored == wanted, "it was started {was}, and can't go on {is}");
    }
    let [was, is] = [stored, wanted].map(gauntlet_host);
    ensure!(was == is, "it is a gauntlet for {was}, not for {is}");
    let [was, is] = [stored, wanted].map(|plan| plan.settings.games);
    let games = spelling.with_value("games", was);
    ensure!(was <= is, "it was started with {games}, which can be raised but not lowered to {is}");
    Ok(())
}

/// Whom the others meet, if it is a gauntlet.
fn gauntlet_host(plan: &Plan) -> &str {
    match plan.players.first() {
        _ if !plan.settings.gauntlet => "",
        Some(first) if plan.settings.references.is_empty() => &first.label,
        _ => "the references",
    }
}

/// The options that can't change, the same whether a default was given or left out.
fn settings_by_name(plan: &Plan) -> Result<Map<String, Value>> {
    let PlanSettings {
        setup,
        games: _,
        openings: _,
        gauntlet,
        memory_mb,
        sandbox,
        threads,
        is_against_references: _,
        has_fair_clocks: _,
        references: _,
    } = &plan.settings;
    let mut by_name: Map<String, Value> = serde_json::from_value(json!({
        "seed": setup.seed,
        "random_opening": setup.random_opening,
        "gauntlet": gauntlet,
        "memory": memory_mb,
        "sandbox": sandbox,
        "threads": threads,
        "points": setup.options.points,
    }))?;
    let rules = with_game!(setup.game, G => json!(G::rules_for(&setup.options, setup.seed)?));
    for (key, value) in serde_json::from_value::<Map<String, Value>>(rules)? {
        // A record's `points` are the option `board`.
        by_name.insert(if key == "points" { "board".to_owned() } else { key }, value);
    }
    Ok(by_name)
}
