//! The choice of an offer.

use std::time::Duration;

use lionshare_core::{Budget, BySeat, Game, Seat, Seed};

use super::candidates::{shortlist, slim_cutters};
use super::judge::{Judge, Round};
use super::offers::Offers;
use super::weights::Weights;
use crate::{Cookies, Move, Shape};

/// The strongest of all cutters of size 11, and their leads on the standard dough.
const BOOK: &str = include_str!("book.txt");
/// Quick games are on a dough no larger than this, where one takes about `TRIAL`.
const TRIAL_SIDE: usize = 31;
const TRIAL: Duration = Duration::from_millis(2);

/// An offer, how often to make it, and the lead in points that it is expected to bring.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub cutter: Shape,
    pub chance: f64,
    pub lead: f64,
}

/// It remembers its games through the clashes over one size.
#[derive(Debug, Default)]
pub struct Drafter(Judge);

impl Drafter {
    /// The offers worth making for the size being drafted, from the likeliest.
    pub fn offers(
        &mut self,
        game: &Cookies,
        seat: Seat,
        threads: usize,
        budget: &Budget,
        seed: Seed,
    ) -> Vec<Offer> {
        let (rules, settled) = (game.rules(), BySeat::from_fn(|seat| game.cutters(seat)));
        let (size, later) =
            rules.sizes()[settled[seat].len()..].split_first().expect("it is the draft");
        let is_in_book = rules.sizes() == [11, 8, 5] && *size == 11 && rules.side() > TRIAL_SIDE;
        let side = if is_in_book { 50 } else { rules.side().min(TRIAL_SIDE) };
        if self.0.candidates.first().map(Shape::size) != Some(*size) {
            let count = (budget.units(TRIAL) / 8).max(10) as usize;
            self.0 = if is_in_book {
                book()
            } else {
                Judge::new(shortlist(*size, settled, count, &mut seed.rng()))
            };
        }
        let judge = &mut self.0;
        let open = Vec::from_iter(
            (0..judge.candidates.len())
                .filter(|&index| !game.draft.has_clashed(&judge.candidates[index])),
        );
        if !is_in_book {
            let round = Round { side, settled, later, weights: &Weights::shipped()[0] };
            judge.study(&round, &open, threads, budget, seed);
        }

        // Each player's best, and the opponent's habits, with enough more to last through five clashes.
        let slim = slim_cutters(*size);
        let rank_as_habit =
            |index: usize| slim.iter().position(|shape| *shape == judge.candidates[index]);
        let habits =
            open.iter().copied().filter(|&index| rank_as_habit(index).is_some_and(|rank| rank < 3));
        let (ours, theirs) = (judge.ranked(seat, &open), judge.ranked(seat.other(), &open));
        let mut picked = Vec::new();
        for index in
            habits.chain(ours.iter().zip(&theirs).flat_map(|(&ours, &theirs)| [ours, theirs]))
        {
            if !picked.contains(&index) && picked.len() < 8 - game.clashes().len() / 2 {
                picked.push(index);
            }
        }
        let known =
            |clash: &Shape| judge.candidates.iter().position(|shape| shape.is_rotation_of(clash));
        let listed = Vec::from_iter(
            game.clashes().iter().map(known).chain(picked.iter().copied().map(Some)),
        );
        let strengths = |owner| {
            listed
                .iter()
                .map(|index| index.map_or(0.0, |index| judge.strengths[owner][index]))
                .collect()
        };
        let habit = |index: &Option<usize>| match index.and_then(rank_as_habit) {
            Some(0) => 30.0,
            Some(1 | 2) => 3.0,
            _ => 0.5,
        };
        let (clashes, habit) = (game.clashes().len(), listed.iter().map(habit).collect());
        let solution = Offers {
            ours: strengths(seat),
            theirs: strengths(seat.other()),
            habit,
            trust: trust(game, seat.other()),
            clashes,
        }
        .solve();

        let (base, scale) = (
            if seat == Seat::First { judge.base } else { -judge.base },
            (rules.side() * rules.side()) as f64 / (side * side) as f64,
        );
        let offer = |(&index, &(chance, worth)): (&usize, &(f64, f64))| Offer {
            cutter: judge.candidates[index],
            chance,
            lead: (base + worth) * scale,
        };
        let mut offers = Vec::from_iter(picked.iter().zip(&solution[clashes..]).map(offer));
        offers.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        offers
    }
}

fn book() -> Judge {
    let entries = BOOK.lines().filter_map(|line| {
        let (lead, cells) = line.trim().split_once(' ')?;
        Some((cells.parse::<Shape>().ok()?, lead.parse::<f64>().ok()?))
    });
    let (cutters, leads): (Vec<Shape>, Vec<f64>) = entries.unzip();
    let mut judge = Judge::new(cutters);
    judge.strengths = BySeat([leads.clone(), leads]);
    judge
}

/// The chance that a player offers by habit, which is to say the slimmest cutter that it can. It
/// starts at a half, and follows what the player has offered so far.
fn trust(game: &Cookies, seat: Seat) -> f64 {
    let offers = game.history().iter().filter_map(|step| match step.played {
        Move::Offer(cutter) if step.actor == seat.into() => Some(cutter.canonical()),
        _ => None,
    });
    let is_slim =
        Vec::from_iter(offers.map(|cutter| slim_cutters(cutter.size())[..3].contains(&cutter)));
    (1 + is_slim.iter().filter(|&&is_slim| is_slim).count()) as f64 / (2 + is_slim.len()) as f64
}
