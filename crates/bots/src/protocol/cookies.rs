use anyhow::{Context, Result};
use lionshare_cookies::{Cookies, DraftRound, Move, Shape};
use lionshare_core::{Actor, BySeat, Game, Seat, Turn};

use super::{Event, ProtocolGame};

impl ProtocolGame for Cookies {
    fn rule_words(&self) -> String {
        let sizes = Vec::from_iter(self.rules().sizes().iter().map(usize::to_string));
        format!("side={} sizes={}", self.rules().side(), sizes.join(","))
    }

    fn question(&self) -> String {
        self.drafting().map_or("go".to_owned(), |size| format!("pick size={size}"))
    }

    fn events(&self) -> impl Iterator<Item = Event<Move>> {
        let cuts = self.cuts().map(|(seat, cut)| Event::Played(seat, Move::Cut(cut)));
        self.draft_rounds().flat_map(events_of_round).chain(cuts)
    }

    fn follow_draft_line(&mut self, words: &[&str], previous: &[&str]) -> Result<()> {
        let cutters: BySeat<Shape> = match (words, previous) {
            (["clash", cells, ..], _) => BySeat([cells.parse()?; 2]),
            (["cutter", "1", second, ..], [_, "0", first, ..]) => {
                BySeat([first.parse()?, second.parse()?])
            }
            _ => return Ok(()),
        };
        if self.turn() == Turn::Chance {
            let draw = draw_that_gives(cutters, self.clashes());
            self.play(Actor::Chance, draw.context("the draw is among the clashes")?)?;
        } else {
            for seat in Seat::BOTH {
                self.play(seat.into(), Move::Offer(cutters[seat]))?;
            }
        }
        Ok(())
    }
}

fn events_of_round(round: DraftRound) -> impl Iterator<Item = Event<Move>> {
    let clashes = round.clashes.iter().map(|&clash| Event::Clash(Move::Offer(clash)));
    let cutters = round
        .cutters
        .map(|cutters| Seat::BOTH.map(|seat| Event::Cutter(seat, Move::Offer(cutters[seat]))));
    clashes.chain(cutters.into_iter().flatten())
}

fn draw_that_gives(cutters: BySeat<Shape>, clashes: &[Shape]) -> Option<Move> {
    let index = |seat| clashes.iter().position(|clash| clash.is_rotation_of(&cutters[seat]));
    Some(Move::Draw(BySeat([index(Seat::First)? as u8, index(Seat::Second)? as u8])))
}
