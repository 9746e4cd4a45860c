use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use lionshare_cookies::{Cookies, Move, Rules, Shape};
use lionshare_core::{Actor, Analysis, BySeat, Clock, Game, Level, Player, Seat, Seed, Turn, View};

use super::{Hosted, RuleOptions};
use crate::bots::{Spoken, write_played};

impl Hosted for Cookies {
    fn rules_for(options: &RuleOptions, _: Seed) -> Result<Rules> {
        let others = RuleOptions { side: None, sizes: None, ..options.clone() };
        ensure!(
            others == RuleOptions::default(),
            "the only rule options of cookies are side and sizes"
        );
        let standard = Rules::default();
        let sizes = options.sizes.as_deref().unwrap_or(standard.sizes());
        Ok(Rules::new(options.side.unwrap_or(standard.side()), sizes)?)
    }

    fn player(level: Level, seed: Seed, threads: usize) -> Box<dyn Player<Cookies>> {
        match level {
            Level::Engine => lionshare_cookies::engine(seed, threads),
            _ => lionshare_cookies::player(level, seed),
        }
    }

    fn analyse(view: &View<Cookies>, count: usize, clock: &dyn Clock) -> Analysis<Self::Move> {
        lionshare_cookies::analyse(view, count, clock)
    }
}

impl Spoken for Cookies {
    fn settings(&self) -> String {
        let sizes = Vec::from_iter(self.rules().sizes().iter().map(usize::to_string));
        format!("side={} sizes={}", self.rules().side(), sizes.join(","))
    }

    fn question(&self) -> String {
        self.drafting().map_or("go".to_owned(), |size| format!("pick size={size}"))
    }

    fn write_news(&self, mut from: usize, text: &mut String) {
        let played = |index: usize| self.history().get(index).map(|step| step.played);
        loop {
            let (settled, steps) = match (played(from), played(from + 1)) {
                (Some(Move::Offer(first)), Some(Move::Offer(second))) => {
                    let is_clash = first.is_rotation_of(&second);
                    if is_clash {
                        let _ = writeln!(text, "clash {first}");
                    }
                    (Some(first).filter(|_| !is_clash), 2)
                }
                (Some(Move::Draw(_)), _) => match played(from - 1) {
                    Some(Move::Offer(last_clash)) => (Some(last_clash), 1),
                    _ => unreachable!("a draw follows a clash"),
                },
                _ => return write_played(self, from, text),
            };
            for seat in Seat::BOTH {
                let is_settled = |cutter: &&Shape| Some(cutter.size()) == settled.map(|s| s.size());
                if let Some(cutter) = self.cutters(seat).iter().find(is_settled) {
                    let _ = writeln!(text, "cutter {seat} {cutter}");
                }
            }
            from += steps;
        }
    }

    fn hear(&mut self, words: &[&str], previous: &[&str]) -> Result<()> {
        let cutters: BySeat<Shape> = match (words, previous) {
            (["clash", cells, ..], _) => BySeat([cells.parse()?; 2]),
            (["cutter", "1", second, ..], [_, "0", first, ..]) => {
                BySeat([first.parse()?, second.parse()?])
            }
            _ => return Ok(()),
        };
        if self.turn() == Turn::Chance {
            let BySeat([first, second]) = cutters
                .map(|drawn| self.clashes().iter().position(|clash| clash.is_rotation_of(&drawn)));
            let (first, second) = first.zip(second).context("the draw is among the clashes")?;
            return Ok(self.play(Actor::Chance, Move::Draw(BySeat([first as u8, second as u8])))?);
        }
        Ok(Seat::BOTH
            .into_iter()
            .try_for_each(|seat| self.play(seat.into(), Move::Offer(cutters[seat])))?)
    }
}
