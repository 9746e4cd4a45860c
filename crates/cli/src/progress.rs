use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lionshare_arena::tournament::TournamentEvent;
use lionshare_arena::{MatchEvent, Tally};

use crate::output::{counted, note};

/// Shows on stderr how far a match or a tournament has come. Its bar is hidden unless that is a
/// terminal, and goes when this is dropped.
#[derive(Debug)]
pub struct Progress(ProgressBar);

impl Default for Progress {
    fn default() -> Progress {
        Progress(ProgressBar::hidden())
    }
}

impl Progress {
    /// Follows a match.
    pub fn on_match_event(&mut self, event: MatchEvent) {
        match event {
            MatchEvent::Started { games, .. } => self.start(games),
            MatchEvent::GameEnded { tallies: [Tally { wins, draws, losses, .. }, _], .. } => {
                self.0.set_message(format!("+{wins} ={draws} -{losses}"));
                self.0.inc(1);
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
                "Another release stored the games of {label:?}, and can't tell whether it has changed \
                 since. If it has, --replay plays them again."
            )),
            TournamentEvent::Started { seed, games_left, games } => {
                note(format!(
                    "Playing {games_left} of {}, with seed {}.",
                    counted(games, "game"),
                    seed.0
                ));
                self.start(games_left);
            }
            TournamentEvent::GameStored => self.0.inc(1),
        }
    }

    /// Takes the bar away while something else is printed.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }

    fn start(&mut self, games: u64) {
        let style =
            ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} left  {wide_msg}");
        self.0 = ProgressBar::new(games).with_finish(ProgressFinish::AndClear);
        self.0.set_style(style.expect("the template is valid"));
        self.0.tick();
    }
}
