//! A review as a screenful of text.

use std::fmt::Write;
use std::path::Path;

use lionshare_app::Stage;
use lionshare_bots::join_words;
use lionshare_cookies::{Cell, Shape};
use lionshare_system::text::{counted, on_one_line};

use super::summary::{CostlyOffer, Losses, NumberedMistake, Review};

const OFFERS_SHOWN: usize = 3;
const KINDS_SHOWN: usize = 4;
const MISTAKES_SHOWN: usize = 5;

impl Review {
    /// With the games' `file`, each of the worst moves has the command that opens it.
    pub fn to_text(&self, file: Option<&Path>) -> String {
        let parts = [self.leads(), self.costly_offers(), self.losses(), self.worst_moves(file)];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n")
    }

    fn has_draft(&self) -> bool {
        self.game_names.contains("cookies")
    }

    fn leads(&self) -> String {
        let games = counted(self.all_games, "game");
        let games = match self.games < self.all_games {
            true => format!("a sample of {}, evenly spread over its {games}", self.games),
            false => games,
        };
        let names = Vec::from_iter(self.game_names.iter().cloned()).join(" and ");
        let mut text = format!("A review of {}: {games} of {names}.\n", on_one_line(&self.player));
        if self.played_out < self.games {
            let short = counted(self.games - self.played_out, "game");
            let _ = writeln!(
                text,
                "The leads leave out {short} that ended early. Its own forfeits: {}.",
                self.forfeits
            );
        }
        let rows = [
            ("Mean lead", self.margin, self.margin_error, "with its 95% interval"),
            (
                "  the cutters",
                self.draft,
                self.draft_error,
                "what they bring to players of this skill",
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
            let error = error.map_or("?".to_owned(), points);
            let lead = format!("{}{}", if *lead < 0.0 { "-" } else { "+" }, points(lead.abs()));
            let _ = writeln!(text, "{name:14}{lead:>7} ± {error:6}{note}");
        }
        text
    }

    fn costly_offers(&self) -> String {
        let mut text = String::new();
        for CostlyOffer { offer, better, games, loss, .. } in self.offers.iter().take(OFFERS_SHOWN)
        {
            let (size, games, loss) = (offer.size(), counted(*games, "game"), points(*loss));
            let _ =
                writeln!(text, "  Size {size}, about {loss} points each in {games}. Try {better}");
            let [left, right] = [offer, better].map(picture);
            for line in 0..left.len().max(right.len()) {
                let [left, right] =
                    [&left, &right].map(|it| it.get(line).map_or("", String::as_str));
                let row = format!("    {left:13}{}  {right}", if line == 0 { "→" } else { " " });
                let _ = writeln!(text, "{}", row.trim_end());
            }
        }
        match text.is_empty() {
            true if self.has_draft() => "No offer of its own was clearly bad.\n".to_owned(),
            true => text,
            false => format!(
                "The offers that cost most, if both sides cut well, and better ones\n{text}"
            ),
        }
    }

    fn losses(&self) -> String {
        if self.mistakes.is_empty() {
            return "It made no clear mistake on the board.\n".to_owned();
        }
        let mut text = format!("{:36}{:>8}{:>8}\n", "Clear mistakes in a game", "number", "points");
        let mut kinds = Vec::from_iter(self.kinds.iter().map(|(&kind, losses)| (kind, losses)));
        kinds.sort_by(|a, b| b.1.loss.total_cmp(&a.1.loss));
        let stages = self.stages.iter().map(|(stage, losses)| match stage {
            Stage::Early => ("in the first third", losses),
            Stage::Middle => ("in the second third", losses),
            Stage::Late => ("in the last third", losses),
        });
        for (name, Losses { mistakes, loss }) in stages.chain(kinds.into_iter().take(KINDS_SHOWN)) {
            let _ = writeln!(text, "  {name:34}{mistakes:>8.1}{:>8}", points(*loss));
        }
        text
    }

    fn worst_moves(&self, file: Option<&Path>) -> String {
        let mut text = String::new();
        for NumberedMistake { record, mistake } in self.mistakes.iter().take(MISTAKES_SHOWN) {
            let (step, explanation) = (mistake.step, &mistake.explanation);
            let loss = match mistake.exact {
                true => mistake.loss.to_string(),
                false => format!("about {:.0}", mistake.loss),
            };
            let _ =
                writeln!(text, "  Record {record}, move {} cost {loss}. {explanation}", step + 1);
            if let Some(file) = file {
                let file = on_one_line(&join_words(&[file.to_string_lossy().into()]));
                let _ = writeln!(text, "    lionshare view {file} --record {record} --step {step}");
            }
        }
        if text.is_empty() { text } else { format!("Its worst moves\n{text}") }
    }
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
