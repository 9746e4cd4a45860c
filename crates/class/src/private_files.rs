//! The folder that each team is sent. It has nothing of another team's but its moves.

use std::fmt::Write as _;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use lionshare_arena::tournament::Database;
use lionshare_core::{Record, Seat};
use lionshare_system::outputs::append_output;

use crate::record::{ClassRecord, Entry, RoundRecord};
use crate::{Class, Round, Team, TeamState};

pub const RECORDS: &str = "games.jsonl";
const LOG: &str = "games.log";

/// A team's folder for a round.
pub struct PrivateGames {
    pub folder: PathBuf,
    /// The team's name in them.
    pub name: String,
    pub count: u64,
}

impl Team {
    /// If it plays, its label in the round's records, and where the log of its games will be.
    pub fn games_log(&self) -> Option<(&str, PathBuf)> {
        let TeamState::Ready(prepared) = &self.state else { return None };
        Some((&prepared.player.label, self.private_folder.join(LOG)))
    }
}

pub fn write_state(team: &Team, round: &Round) -> Result<()> {
    let (state, log) = match &team.state {
        TeamState::Ready(prepared) => {
            (format!("plays, as version {}", prepared.version), &*prepared.log)
        }
        // Only the log that is there has its build's output.
        TeamState::LeftOut(..) if team.is_unchanged && team.private_folder.is_dir() => {
            return Ok(());
        }
        TeamState::LeftOut(reason, log) => (reason.clone(), &**log),
        TeamState::Withdrawn => ("has withdrawn".to_owned(), ""),
    };
    let mut text = format!("{}, {}: it {state}\n", team.name, round.name);
    if team.public_name != team.name {
        let _ = writeln!(text, "On the site, and in its games, it is called {}.", team.public_name);
    }
    let _ = write!(text, "\n{log}");
    let folder = &team.private_folder;
    let written =
        fs::create_dir_all(folder).and_then(|()| fs::write(folder.join("submission.log"), text));
    written.with_context(|| format!("cannot write in {}", folder.display()))
}

impl Class {
    /// Writes each team's games of a round, with the players' public names.
    pub(crate) fn write_private_games(
        &self,
        record: &ClassRecord,
        round: &RoundRecord,
    ) -> Result<Vec<PrivateGames>> {
        let Some(database) = Database::open_if_begun(&round.database_path(self))? else {
            return Ok(Vec::new());
        };
        let folder_of =
            |entry: &Entry| self.private_folder(&record.teams[entry.team].name, &round.name);
        let earlier = round
            .entries
            .iter()
            .flat_map(|entry| [RECORDS, LOG].map(|it| folder_of(entry).join(it)));
        for path in earlier.filter(|path| path.exists()) {
            fs::remove_file(&path).with_context(|| format!("cannot replace {}", path.display()))?;
        }
        let players = database.plan().players.iter();
        let folders = Vec::from_iter(
            players.map(|it| round.entry_of(it).map(folder_of).filter(|it| it.is_dir())),
        );
        let mut counts = vec![0; folders.len()];
        let database = database.renamed(|player| record.public_name(round, player));
        database.for_each(|pairing, game| {
            for seat in Seat::BOTH {
                let index = pairing.by_seat()[seat];
                if let Some(folder) = &folders[index] {
                    counts[index] += 1;
                    let own = game.clone().without_logs(|other| other != seat);
                    append_output(&folder.join(RECORDS), &(serde_json::to_string(&own)? + "\n"))?;
                    append_output(
                        &folder.join(LOG),
                        &log(&own, seat, pairing.number, counts[index]),
                    )?;
                }
            }
            Ok(())
        })?;
        let teams = folders.into_iter().zip(&database.plan().players).zip(counts);
        let teams = teams.filter_map(|((folder, player), count)| {
            Some(PrivateGames { folder: folder?, name: player.label.clone(), count })
        });
        Ok(teams.collect())
    }
}

fn log(record: &Record, seat: Seat, number: u64, place: u64) -> String {
    let opponent = &record.players.clone().unwrap_or_default()[seat.other()];
    let score = record.score.unwrap_or_default();
    let outcome = record.winner().map_or("drew", |it| if it == seat { "won" } else { "lost" });
    let manner = if record.forfeit.is_some() { " by forfeit" } else { "" };
    let mut text = format!(
        "== Game {} against {opponent} (record {place}, seat {seat}): {outcome}{manner}, {} to {}\n",
        number + 1,
        score[seat],
        score[seat.other()]
    );
    if let Some(steps) = record.opening.as_ref().filter(|steps| !steps.is_empty()) {
        let numbers = Vec::from_iter(steps.iter().map(|step| (step + 1).to_string())).join(", ");
        let _ = writeln!(text, "-- The opening, which the referee made, is these moves: {numbers}");
    }
    // A forfeit's reason has the end of the log.
    let reason = record.forfeit.as_ref().map_or("", |forfeit| &forfeit.reason);
    let printouts = match record.printouts.split_last() {
        Some((last, earlier)) if reason.contains(&format!("\n{}", last.text)) => earlier,
        _ => &record.printouts,
    };
    for printout in printouts {
        let _ = writeln!(text, "-- After move {}:\n{}", printout.step, printout.text);
    }
    if let Some(forfeit) = &record.forfeit {
        let who = if forfeit.seat == seat { "Your bot" } else { "The opponent" };
        let _ = writeln!(text, "-- {who} forfeited: it {}", forfeit.reason);
    }
    text
}
