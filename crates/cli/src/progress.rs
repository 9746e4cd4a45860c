use std::collections::{HashMap, HashSet};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lionshare_arena::tournament::TournamentEvent;
use lionshare_arena::{MatchEvent, Tally};
use lionshare_core::Record;

use crate::output::{counted, forfeit_by, note};

/// Shows on stderr how far a match or a tournament has come.
#[derive(Debug)]
pub struct Progress {
    bar: ProgressBar,
    /// The players whose first forfeit has been shown.
    forfeiters: HashSet<String>,
    /// The files that will have some players' logs, by label.
    log_files: HashMap<String, String>,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress {
            bar: ProgressBar::hidden(),
            forfeiters: HashSet::new(),
            log_files: HashMap::new(),
        }
    }
}

impl Progress {
    /// Follows a match.
    pub fn on_match_event(&mut self, event: MatchEvent) {
        match event {
            MatchEvent::Started { games, .. } => self.bar = games_bar(games),
            MatchEvent::GameEnded { tallies: [Tally { wins, draws, losses, .. }, _], .. } => {
                self.bar.set_message(format!("+{wins} ={draws} -{losses}"));
                self.bar.inc(1);
            }
        }
    }

    /// Follows a tournament.
    pub fn on_tournament_event(&mut self, event: TournamentEvent) {
        match event {
            TournamentEvent::WaitingForWorker => {
                note("Waiting for a worker to try the players.");
            }
            TournamentEvent::Unverified { label } => note(format!(
                "Nothing shows whether {label:?} has changed since its stored games were played. \
                 If it has, replay it."
            )),
            TournamentEvent::ClocksChanged => note(
                "The stored games were played under wall clocks. From now on, a player is not charged \
                 for waiting for a core. If one lost on time on a busy machine, replay it.",
            ),
            TournamentEvent::Started { seed, games_left, games } => {
                note(format!(
                    "Playing {games_left} of {}, with seed {}.",
                    counted(games, "game"),
                    seed.0
                ));
                self.bar = games_bar(games_left);
            }
            TournamentEvent::GameStored(record) => {
                self.show_first_forfeit(record);
                self.bar.inc(1);
            }
        }
    }

    /// Counts one more of a class's `teams` as reviewed.
    pub(crate) fn on_review(&mut self, teams: u64) {
        if self.bar.prefix() != "reviews" {
            self.bar = games_bar(teams).with_prefix("reviews");
        }
        self.bar.inc(1);
    }

    /// From now on, these players' forfeits are shown with their file in place of their log.
    pub(crate) fn refer_to_logs(&mut self, files: impl Iterator<Item = (String, String)>) {
        self.log_files.extend(files);
    }

    /// Says why a player forfeited this game, unless one of its forfeits has been shown.
    pub fn show_first_forfeit(&mut self, record: &Record) {
        if let Some((forfeit, players)) = record.forfeit.as_ref().zip(record.players.as_ref())
            && self.forfeiters.insert(players[forfeit.seat].clone())
        {
            let label = &players[forfeit.seat];
            let notice = forfeit_by(label, forfeit);
            self.suspend(|| match self.log_files.get(label).zip(notice.lines().next()) {
                Some((file, summary)) => note(format!("{summary}; its log goes to {file}")),
                None => note(&notice),
            });
        }
    }

    /// Takes the bar away while something else is printed.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

/// It is hidden unless stderr is a terminal, and goes when it is dropped.
pub fn games_bar(games: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix}, {eta} left  {wide_msg}");
    let bar = ProgressBar::new(games).with_prefix("games").with_finish(ProgressFinish::AndClear);
    bar.set_style(style.expect("the template is valid"));
    bar.tick();
    bar
}
