use std::time::Duration;

use lionshare_cookies::{
    BetterOffer, Cookies, Cut, Grid, Move, Rules, Shape, better_offers, cutters_lead,
};
use lionshare_core::{Actor, BySeat, Clock, Comparison, Game, Rng, Seat, Seed, Turn, View};
use serde::Serialize;
use ts_rs::TS;

use super::{AnyBoard, AppGame, Explanation, Sequel};
use crate::digits::{DigitReader, DigitWriter};

const PUZZLE_SIDE: usize = 12;
/// An estimated loss of at most this many cells may be the estimate's error.
const NOISE: f64 = 5.0;

/// Each gives the row and column of a suggested cutter's nth cell, which touches an earlier one.
const SUGGESTIONS: [fn(u32) -> (u32, u32); 5] = [
    |n| (0, n),                                         // bar
    |n| if n < 2 { (n, 0) } else { (2, n - 2) },        // hook
    |n| (n / 2, n.div_ceil(2)),                         // stairs
    |n| (n % 3 / 2, n / 3 * 2 + u32::from(n % 3 != 0)), // comb
    |n| (n / 3, n % 3),                                 // block
];

#[derive(Clone, Debug, Serialize, TS)]
pub struct CookiesBoard {
    side: usize,
    /// One for each size, in the order of the draft.
    rounds: Vec<DraftRound>,
    /// Some cutters that may be offered now.
    suggestions: Vec<Vec<Cell>>,
    cuts: Vec<PlayedCut>,
    /// The dough that each seat can still cut.
    usable: BySeat<CellSet>,
    /// For each of the seat's cutters, the rotations that it may cut with now.
    legal: Vec<Vec<Rotation>>,
}

/// A row and a column.
#[derive(Clone, Debug, Serialize, TS)]
struct Cell(u8, u8);

/// A string of 0 and 1 for each row, since a row's 64 bits don't fit in a JavaScript number.
#[derive(Clone, Debug, Serialize, TS)]
struct CellSet(Vec<String>);

#[derive(Clone, Debug, Serialize, TS)]
struct DraftRound {
    size: usize,
    clashes: Vec<Vec<Cell>>,
    /// Null until they are settled.
    cutters: Option<BySeat<Vec<Cell>>>,
    /// Whether they came from the draw after five clashes.
    drawn: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
struct PlayedCut {
    seat: Seat,
    cells: Vec<Cell>,
}

#[derive(Clone, Debug, Serialize, TS)]
struct Rotation {
    cells: Vec<Cell>,
    /// Where its top left corner may go.
    fits: CellSet,
}

impl AppGame for Cookies {
    const ENGINE_CLOCK: Duration = Duration::from_secs(30);
    const LESSON: &str = include_str!("../../exercises/cookies-lesson.jsonl");

    fn board(view: &View<Cookies>) -> AnyBoard {
        let (side, sizes) = (view.rules().side(), view.rules().sizes());
        let cut =
            |(seat, cut): (Seat, Cut)| PlayedCut { seat, cells: cut.cells().map(cell).collect() };
        AnyBoard::Cookies(CookiesBoard {
            side,
            rounds: view.draft_rounds().map(draft_round).collect(),
            suggestions: suggestions(view).iter().map(cells).collect(),
            cuts: view.cuts().map(cut).collect(),
            usable: BySeat::from_fn(|seat| cell_set(&view.usable(seat), side)),
            legal: sizes.iter().map(|&size| rotations_that_fit(view, size)).collect(),
        })
    }

    fn write_rules(rules: &Rules, digits: &mut DigitWriter) {
        digits.count(rules.side());
        digits.list(rules.sizes(), |digits, &size| digits.count(size));
    }

    fn read_rules(digits: &mut DigitReader) -> Option<Rules> {
        Rules::new(digits.count()?, &digits.list(DigitReader::count)?).ok()
    }

    /// An offer is a flag for each cell of its bounding box, as the legal moves have only one of its rotations.
    fn write_move(&self, actor: Actor, played: Move, digits: &mut DigitWriter) {
        let Move::Offer(cutter) = played else {
            return digits.one_of(&played, &self.legal_moves(actor));
        };
        digits.below(cutter.height() - 1, cutter.size());
        digits.below(cutter.width() - 1, cutter.size());
        for (row, column) in bounding_box(cutter.height(), cutter.width()) {
            let is_here = |cell: &lionshare_cookies::Cell| {
                (cell.row.into(), cell.column.into()) == (row, column)
            };
            digits.flag(cutter.cells().iter().any(is_here));
        }
    }

    fn read_move(&self, actor: Actor, digits: &mut DigitReader) -> Option<Move> {
        let Some(size) = self.drafting().filter(|_| actor != Actor::Chance) else {
            return digits.one_of(&self.legal_moves(actor));
        };
        let cells = bounding_box(digits.below(size) + 1, digits.below(size) + 1);
        Shape::new(&Vec::from_iter(cells.filter(|_| digits.flag()))).ok().map(Move::Offer)
    }

    fn puzzle_start(seed: Seed) -> Cookies {
        let (rules, mut rng) = (Rules::new(PUZZLE_SIDE, &[8, 5]), seed.rng());
        let mut game = Cookies::new(rules.expect("they are valid"));
        while game.drafting().is_some() {
            let mut cutters = suggestions(&game);
            let offers = BySeat::from_fn(|_| cutters.swap_remove(rng.below(cutters.len())));
            offer(&mut game, offers);
        }
        // With the same cutters, a level would play much the same game.
        for seat in Seat::BOTH {
            let cut = game.random_move(seat.into(), &mut rng).expect("there is room");
            game.play(seat.into(), cut).expect("it is legal");
        }
        game
    }

    /// Each seat gets the mirror image of the other's cutters.
    fn deal(&mut self, seed: Seed) {
        let mut rng = seed.rng();
        while let Some(size) = self.drafting() {
            let cutter = chiral_cutter(size, &mut rng);
            offer(self, BySeat([cutter, cutter.mirrored()]));
        }
    }

    fn is_uncontested(&self) -> bool {
        let [first, second] = Seat::BOTH.map(|seat| self.usable(seat));
        self.drafting().is_none() && first.rows().iter().zip(second.rows()).all(|(a, b)| a & b == 0)
    }

    fn compare(&self, played: Option<Move>, clock: &dyn Clock) -> Option<Comparison<Move>> {
        lionshare_cookies::compare(self, played, clock)
    }

    fn is_clear_mistake(&self, _: Move, _: Move, loss: f64) -> bool {
        loss > NOISE
    }

    fn explain(&self, mover: Seat, played: &Sequel<Self>, best: &Sequel<Self>) -> Explanation {
        let opponent = mover.other();
        let spoils = |sequel: &Sequel<Self>| sequel.moved.usable(opponent) != self.usable(opponent);
        let size = |sequel: &Sequel<Self>| {
            (sequel.moved.score()[mover] - self.score()[mover]).halves() / 2
        };
        let (smaller, larger) = (size(played), size(best));
        let territory = |game: &Cookies, seat| game.territory(seat).count() as i64;
        let missed = territory(&best.answered, mover) - territory(&played.answered, mover);
        let allowed = territory(&played.answered, opponent) - territory(&best.answered, opponent);
        let spared = territory(self, opponent) - territory(&best.moved, opponent);

        let (kind, sentence) = if !spoils(played) && spoils(best) {
            let text = "This dough could wait, as the opponent couldn’t cut it. Take contested dough first.";
            ("cut dough that could wait", text.to_owned())
        } else if larger - smaller > missed.max(allowed).max(0) {
            (
                "used too small a cutter",
                format!("This cut {smaller} cells, and the best move cuts {larger}."),
            )
        } else if allowed > missed.max(1) && 2 * spared >= allowed {
            let text = "The best move spoils a gap that only the opponent could cut.";
            ("left an opponent’s gap unspoiled", text.to_owned())
        } else if allowed > missed.max(1) {
            (
                "let the opponent make territory",
                format!("This let the opponent save {allowed} more cells for later."),
            )
        } else if missed > 1 {
            let text = format!(
                "The best move saves {missed} more cells for later, where the opponent can’t cut."
            );
            ("missed a chance to make territory", text)
        } else if self.is_uncontested() {
            let text = "This wasted dough: the cookies could have been packed more tightly.";
            ("packed loosely", text.to_owned())
        } else {
            let text = "This left the opponent more room for the cuts that follow.";
            ("left the opponent more room", text.to_owned())
        };
        Explanation { kind, sentence }
    }

    fn cutters_lead(&self, seat: Seat) -> Option<f64> {
        // Other games with the same cutters get other seeds, so that their errors average out.
        let seed = self
            .history()
            .iter()
            .fold(Seed(0), |seed, step| seed.child(&step.played.to_string(), 0));
        self.drafting().is_none().then(|| cutters_lead(self, seat, seed))
    }

    fn better_offers(&self, seat: Seat) -> Vec<BetterOffer> {
        if self.drafting().is_none() { better_offers(self, seat) } else { Vec::new() }
    }
}

fn bounding_box(height: usize, width: usize) -> impl Iterator<Item = (u32, u32)> {
    (0..height as u32).flat_map(move |row| (0..width as u32).map(move |column| (row, column)))
}

/// Settles a round of the draft, with two offers that must differ.
fn offer(game: &mut Cookies, offers: BySeat<Shape>) {
    for seat in Seat::BOTH {
        game.play(seat.into(), Move::Offer(offers[seat])).expect("it has the round's size");
    }
}

/// A random cutter that differs from its mirror image, and is compact enough to place with ease.
fn chiral_cutter(size: usize, rng: &mut Rng) -> Shape {
    let is_suitable = |cutter: &&Shape| {
        cutter.height().min(cutter.width()) <= 3 && !cutter.is_rotation_of(&cutter.mirrored())
    };
    let cutters = Vec::from_iter(Shape::all(size).iter().filter(is_suitable));
    **rng.pick(&cutters).expect("every size from 4 has an L")
}

fn draft_round(round: lionshare_cookies::DraftRound) -> DraftRound {
    DraftRound {
        size: round.size,
        clashes: round.clashes.iter().map(cells).collect(),
        cutters: round.cutters.map(|cutters| cutters.map(|cutter| cells(&cutter))),
        drawn: round.is_drawn(),
    }
}

fn suggestions(game: &Cookies) -> Vec<Shape> {
    let Some(size) = game.drafting() else { return Vec::new() };
    let grow = |nth_cell| Shape::new(&Vec::from_iter((0..size as u32).map(nth_cell))).ok();
    let mut fresh = Vec::new();
    for shape in SUGGESTIONS.iter().filter_map(grow) {
        if !game.clashes().iter().chain(&fresh).any(|known| known.is_rotation_of(&shape)) {
            fresh.push(shape);
        }
    }
    fresh
}

fn rotations_that_fit(view: &View<Cookies>, size: usize) -> Vec<Rotation> {
    if view.turn() != Turn::Seat(view.seat()) {
        return Vec::new();
    }
    let side = view.rules().side();
    view.legal_cuts()
        .filter(|(shape, corners)| shape.size() == size && corners.count() > 0)
        .map(|(shape, corners)| Rotation { cells: cells(&shape), fits: cell_set(&corners, side) })
        .collect()
}

fn cell_set(grid: &Grid, side: usize) -> CellSet {
    let row = |bits: &u64| format!("{:064b}", bits.reverse_bits())[..side].to_owned();
    CellSet(grid.rows()[..side].iter().map(row).collect())
}

fn cells(shape: &Shape) -> Vec<Cell> {
    shape.cells().iter().copied().map(cell).collect()
}

fn cell(cell: lionshare_cookies::Cell) -> Cell {
    Cell(cell.row, cell.column)
}
