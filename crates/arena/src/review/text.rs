//! A review as a screenful of text.

use std::fmt::Write;
use std::path::Path;

use lionshare_app::Stage;
use lionshare_bots::join_words;
use lionshare_cookies::{Cell, Shape};
use lionshare_core::Seat;
use lionshare_system::text::{counted, on_one_line};

use super::summary::{CostlyOffer, Losses, NumberedForfeit, NumberedMistake, Review};
use crate::statistics::lead_text;

const OFFERS_SHOWN: usize = 3;
const KINDS_SHOWN: usize = 4;
const MISTAKES_SHOWN: usize = 5;

impl Review {
    /// With the games' `file`, each of the worst moves has the command that opens it.
    pub fn to_text(&self, file: Option<&Path>) -> String {
        let parts = [
            self.heading(file),
            self.leads(),
            self.costly_offers(),
            self.losses(),
            self.worst_moves(file),
        ];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n")
    }

    fn has_draft(&self) -> bool {
        self.game_names.contains("cookies")
    }

    fn heading(&self, file: Option<&Path>) -> String {
        let games = counted(self.all_games, "game");
        let games = match self.games < self.all_games {
            true => format!("a sample of {} from its {games}", self.games),
            false => games,
        };
        let names = Vec::from_iter(self.game_names.iter().cloned()).join(" and ");
        let hint = self.player_option.as_ref().map(|it| format!(" For another player, add {it}."));
        let hint = hint.unwrap_or_default();
        let mut text =
            format!("A review of {}: {games} of {names}.{hint}\n", on_one_line(&self.player));
        if self.game_names.len() > 1 {
            text += "The points of different games don’t compare, so review each game’s records apart.\n";
        }
        if self.against_itself > 0 {
            let games = counted(self.against_itself, "game");
            let _ = writeln!(
                text,
                "Both players have this name in {games}, whose leads cancel. Label them, as in new=v2/bot.py."
            );
        }
        if let Some(NumberedForfeit { record, seat, reason }) = &self.first_forfeit {
            let (games, reason) = (counted(self.forfeits, "game"), on_one_line(reason));
            let _ = writeln!(text, "It forfeited {games}. In the first, it {reason}.");
            text.extend(file.map(|file| view_command(file, *record, *seat) + "\n"));
        }
        text
    }

    fn leads(&self) -> String {
        let mut text = String::new();
        let interval = match (self.margin_error, self.games - self.played_out) {
            (None, _) => "too few different games for an interval".to_owned(),
            (_, 0) => "with its 95% interval".to_owned(),
            (_, short) => {
                format!("with its 95% interval, without {} cut short", counted(short, "game"))
            }
        };
        // The standings have the mean of all its games, so a sample's needs another name.
        let name = if self.games < self.all_games { "Sample margin" } else { "Mean margin" };
        let rows = [
            (name, self.margin, self.margin_error, &*interval),
            (
                "  the cutters",
                self.draft,
                self.draft_error,
                "the part of it that is due to the cutters",
            ),
            (
                "  the cutting",
                self.cutting,
                self.cutting_error,
                "the rest: its cutting against its opponents’",
            ),
        ];
        for (name, lead, error, note) in &rows[..if self.has_draft() { 3 } else { 1 }] {
            let Some(lead) = lead else { continue };
            let _ = writeln!(text, "{name:15}{:16} {note}", lead_text(*lead, *error));
        }
        text
    }

    fn costly_offers(&self) -> String {
        let mut text = String::new();
        for CostlyOffer { offer, better, clashes, games, loss, .. } in
            self.offers.iter().take(OFFERS_SHOWN)
        {
            let (size, games, loss) = (offer.size(), counted(*games, "game"), points(*loss));
            let _ = writeln!(
                text,
                "  Offer {} of size {size} cost about {loss} in {games}. Try {better}",
                clashes + 1
            );
            let [left, right] = [offer, better].map(picture);
            for line in 0..left.len().max(right.len()) {
                let [left, right] =
                    [&left, &right].map(|it| it.get(line).map_or("", String::as_str));
                let row = format!("    {left:13}{}  {right}", if line == 0 { "→" } else { " " });
                let _ = writeln!(text, "{}", row.trim_end());
            }
        }
        match text.is_empty() {
            true if self.has_draft() && self.played_out > 0 => {
                "No offer of its own was clearly bad.\n".to_owned()
            }
            true => text,
            false => format!(
                "The offers that cost most, against a strong opponent, and better ones\n{text}"
            ),
        }
    }

    fn losses(&self) -> String {
        if self.mistakes.is_empty() {
            return if self.played_out > 0 {
                "It made no clear mistake on the board.\n"
            } else {
                ""
            }
            .to_owned();
        }
        let mut text =
            format!("{:44}{:>8}{:>8}\n", "Clear mistakes, in an average game", "number", "points");
        let mut kinds = Vec::from_iter(self.kinds.iter().map(|(&kind, losses)| (kind, losses)));
        kinds.sort_by(|a, b| b.1.loss.total_cmp(&a.1.loss));
        let stages = self.stages.iter().map(|(stage, losses)| match stage {
            Stage::Early => ("in the first third", losses),
            Stage::Middle => ("in the second third", losses),
            Stage::Late => ("in the last third", losses),
        });
        for (title, rows) in [("when", Vec::from_iter(stages)), ("how", kinds)] {
            for (index, (name, Losses { mistakes, loss })) in
                rows.into_iter().take(KINDS_SHOWN).enumerate()
            {
                let title = if index == 0 { title } else { "" };
                let _ = writeln!(text, "  {title:6}{name:36}{mistakes:>8.1}{:>8}", points(*loss));
            }
        }
        text
    }

    fn worst_moves(&self, file: Option<&Path>) -> String {
        let mut text = String::new();
        for NumberedMistake { record, seat, mistake } in self.mistakes.iter().take(MISTAKES_SHOWN) {
            let (step, explanation) = (mistake.step, &mistake.explanation);
            let loss = match mistake.exact {
                true => mistake.loss.to_string(),
                false => format!("about {:.0}", mistake.loss),
            };
            let _ =
                writeln!(text, "  Record {record}, move {} cost {loss}. {explanation}", step + 1);
            text.extend(
                file.map(|file| format!("{} --step {step}\n", view_command(file, *record, *seat))),
            );
        }
        if text.is_empty() { text } else { format!("Its worst moves\n{text}") }
    }
}

fn view_command(file: &Path, record: u64, seat: Seat) -> String {
    let file = on_one_line(&join_words(&[file.to_string_lossy().into()]));
    format!("    lionshare view {file} --record {record} --seat {seat}")
}

/// Small numbers keep a decimal, as a whole triangle is a lot.
fn points(points: f64) -> String {
    format!("{points:.*}", usize::from(points < 10.0))
}

/// A cutter laid flat. A character holds two rows, so that its cells look square.
fn picture(cutter: &Shape) -> Vec<String> {
    let flat = cutter.rotations().min_by_key(Shape::height).unwrap_or(*cutter);
    let has = |row: usize, column: usize| {
        usize::from(flat.cells().contains(&Cell { row: row as u8, column: column as u8 }))
    };
    let line = |row| {
        String::from_iter(
            (0..flat.width())
                .map(|column| [' ', '▀', '▄', '█'][has(row, column) + 2 * has(row + 1, column)]),
        )
    };
    (0..flat.height()).step_by(2).map(line).collect()
}
