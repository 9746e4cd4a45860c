//! The cuts' actions come first: a plane of corners for each rotation of each cutter. Then come the
//! offers: every cutter of each size.

use std::fmt::Write;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use lionshare_cookies::{Cell, Cookies, Cut, MAX_CLASHES, Move, Rules, Shape};
use lionshare_core::{Game, Seat, Step, View};

use super::bits::unpack;
use super::{ArrayEncoding, Isometry, Parts, next_part, write_scores_and_turn};

pub const ROTATIONS: usize = 4;

pub fn cut_count(rules: &Rules) -> usize {
    rules.sizes().len() * ROTATIONS * rules.side().pow(2)
}

/// Each size, and the actions that offer a cutter of it.
fn offers(rules: &Rules) -> impl Iterator<Item = (usize, Range<usize>)> {
    rules.sizes().iter().scan(cut_count(rules), |next, &size| {
        let first = std::mem::replace(next, *next + Shape::all(size).len());
        Some((size, first..*next))
    })
}

/// A cutter's place in [`Shape::all`].
fn catalogue_number(cutter: &Shape) -> Option<usize> {
    let order = |shape: &Shape| (shape.height(), *shape);
    Shape::all(cutter.size()).binary_search_by_key(&order(&cutter.canonical()), order).ok()
}

/// The shapes that a seat cuts, and the plane of each.
pub fn planes(game: &Cookies, seat: Seat) -> impl Iterator<Item = (usize, Shape)> {
    let cutters = game.cutters(seat).iter().enumerate();
    cutters.flat_map(|(round, cutter)| (round * ROTATIONS..).zip(cutter.canonical().rotations()))
}

fn mark(cells: impl Iterator<Item = Cell>, value: f32, width: usize, plane: &mut [f32]) {
    cells.for_each(|cell| plane[usize::from(cell.row) * width + usize::from(cell.column)] = value);
}

fn largest(rules: &Rules) -> usize {
    rules.sizes().iter().copied().max().unwrap_or(0)
}

/// Fills the parts of an observation that come after the dough.
fn observe_draft(view: &View<Cookies>, mut rest: &mut [f32]) {
    let (rules, seat) = (view.rules(), view.seat());
    let (side, rounds, width) = (rules.side(), rules.sizes().len(), largest(rules));
    rest.fill(0.0);
    let offer = view.sealed_offer(seat);
    for (shapes, count) in [
        (view.cutters(seat), rounds),
        (view.cutters(seat.other()), rounds),
        (view.clashes(), MAX_CLASHES),
        (offer.as_slice(), 1),
    ] {
        let planes = next_part(&mut rest, count * width * width).chunks_mut(width * width);
        for (plane, shape) in planes.zip(shapes) {
            mark(shape.canonical().cells().iter().copied(), 1.0, width, plane);
        }
    }
    for (round, &size) in next_part(&mut rest, rounds).iter_mut().zip(rules.sizes()) {
        *round = (view.drafting() == Some(size)).into();
    }
    write_scores_and_turn(view, 1.0 / (side * side) as f32, rest);
}

impl ArrayEncoding for Cookies {
    fn action_count(&self) -> usize {
        offers(self.rules()).last().map_or(0, |(_, actions)| actions.end)
    }

    fn encode(&self, seat: Seat, played: Move) -> Option<usize> {
        match played {
            Move::Cut(Cut { shape, corner }) => {
                let (plane, _) = planes(self, seat).find(|&(_, rotated)| rotated == shape)?;
                let side = self.rules().side();
                Some((plane * side + usize::from(corner.row)) * side + usize::from(corner.column))
            }
            Move::Offer(cutter) => {
                Some(self.candidate_actions().start + catalogue_number(&cutter)?)
            }
            Move::Draw(_) => None,
        }
    }

    fn decode(&self, seat: Seat, action: usize) -> Result<Move> {
        let offer = offers(self.rules()).find(|(_, actions)| actions.contains(&action));
        if let Some((size, actions)) = offer {
            return Ok(Move::Offer(Shape::all(size)[action - actions.start]));
        }
        let side = self.rules().side();
        let (plane, row, column) = (action / side / side, action / side % side, action % side);
        let cutter = self.cutters(seat).get(plane / ROTATIONS);
        let cutter = cutter.context("it cuts with a cutter that is not drafted yet")?;
        let shape = cutter.canonical().rotations().nth(plane % ROTATIONS);
        let shape = shape.context("its cutter is symmetric, so only fewer turns are actions")?;
        Ok(Move::Cut(Cut { shape, corner: Cell { row: row as u8, column: column as u8 } }))
    }

    fn candidate_actions(&self) -> Range<usize> {
        let offer = offers(self.rules()).find(|&(size, _)| Some(size) == self.drafting());
        offer.map_or(0..cut_count(self.rules()), |(_, actions)| actions)
    }

    fn write_mask(&self, mover: Seat, mask: &mut [u8]) {
        if self.drafting().is_some() {
            mask.fill(1);
            self.clashes().iter().filter_map(catalogue_number).for_each(|place| mask[place] = 0);
            return;
        }
        let side = self.rules().side();
        let shapes = Vec::from_iter(planes(self, mover));
        let mut unwritten = Vec::from_iter(mask.chunks_exact_mut(side * side).map(Some));
        for (shape, corners) in self.legal_cuts() {
            let plane = shapes.iter().find(|&&(_, rotated)| rotated == shape);
            if let Some(plane) = plane.and_then(|&(plane, _)| unwritten[plane].take()) {
                unpack(corners.rows()[..side].iter().map(|&row| (row, side)), plane);
            }
        }
        unwritten.into_iter().flatten().for_each(|plane| plane.fill(0));
    }

    fn parts(&self) -> Parts {
        let rules = self.rules();
        let (side, rounds, width) = (rules.side(), rules.sizes().len(), largest(rules));
        vec![
            ("dough", vec![side, side]),
            ("cutters", vec![2, rounds, width, width]),
            ("clashes", vec![MAX_CLASHES, width, width]),
            ("offer", vec![width, width]),
            ("drafting", vec![rounds]),
            ("score", vec![2]),
            ("to_move", vec![1]),
        ]
    }

    fn observe(view: &View<Cookies>, mut rest: &mut [f32]) {
        let side = view.rules().side();
        for (cells, bits) in
            next_part(&mut rest, side * side).chunks_mut(side).zip(view.dough().rows())
        {
            cells
                .iter_mut()
                .zip(0..64)
                .for_each(|(cell, column)| *cell = (bits >> column & 1 == 1).into());
        }
        observe_draft(view, rest);
    }

    fn update_observation(view: &View<Cookies>, mut rest: &mut [f32]) {
        let (rules, side) = (view.rules(), view.rules().side());
        let dough = next_part(&mut rest, side * side);
        let Some(&Step { actor, played: Move::Cut(cut) }) = view.history().last() else {
            return observe_draft(view, rest);
        };
        mark(cut.cells(), 0.0, side, dough);
        if actor != view.seat().into() {
            let (width, rounds) = (largest(rules), rules.sizes().len());
            let [own, other] = [(); 2].map(|()| next_part(&mut rest, rounds * width * width));
            for (round, size) in rules.sizes().iter().enumerate() {
                // A cutter is shown lying flat, so it has at most half as many rows as cells.
                let shown = round * width * width..(round * width + size.div_ceil(2)) * width;
                own[shown.clone()].swap_with_slice(&mut other[shown]);
            }
        }
        write_scores_and_turn(view, 1.0 / (side * side) as f32, rest);
    }

    fn write_key(&self, key: &mut Vec<u8>) {
        let (side, sizes) = (self.rules().side(), self.rules().sizes());
        key.extend([side, sizes.len()].iter().chain(sizes).map(|&number| number as u8));
        let [first_offer, second_offer] = Seat::BOTH.map(|seat| self.sealed_offer(seat));
        let [first, second] = Seat::BOTH.map(|seat| self.cutters(seat));
        for shapes in
            [first, second, self.clashes(), first_offer.as_slice(), second_offer.as_slice()]
        {
            let mut cutters = Vec::from_iter(shapes.iter().map(Shape::canonical));
            cutters.sort_unstable();
            key.push(cutters.len() as u8);
            for cutter in cutters {
                key.push(cutter.size() as u8);
                key.extend(cutter.cells().iter().map(|cell| cell.row << 4 | cell.column));
            }
        }
        key.extend(self.dough().rows()[..side].iter().flat_map(|row| row.to_le_bytes()));
    }

    fn text(&self) -> String {
        let side = self.rules().side();
        let mut dough = vec![vec!['.'; side]; side];
        for (seat, cut) in self.cuts() {
            for Cell { row, column } in cut.cells() {
                dough[usize::from(row)][usize::from(column)] = ['X', 'o'][seat as usize];
            }
        }
        let mut text = String::from_iter(dough.join(&'\n'));
        let [first, second] = Seat::BOTH.map(|seat| self.cutters(seat));
        for (title, shapes) in
            [("seat 0 (X)", first), ("seat 1 (o)", second), ("clashes", self.clashes())]
        {
            let _ = write!(text, "\n{title}:");
            text.extend(shapes.iter().map(|shape| format!(" {shape}")));
        }
        text
    }

    /// The dough turns, and a mirror also swaps each cutter for its mirror image.
    fn map_observation(&self, by: Isometry, from: &[f32], to: &mut [f32]) -> Result<()> {
        let (side, width, dough) = (self.rules().side(), largest(self.rules()), self.part("dough"));
        for (&cell, image) in from[dough.clone()].iter().zip(corner_images([1, 1], side, by)) {
            to[dough.start + image] = cell;
        }
        for name in ["cutters", "clashes", "offer"] {
            for plane in to[self.part(name)].chunks_mut(width * width) {
                if let Some(shape) = shape_in(plane, width)? {
                    plane.fill(0.0);
                    let image = image_of_shape(shape, by).canonical();
                    mark(image.cells().iter().copied(), 1.0, width, plane);
                }
            }
        }
        Ok(())
    }

    fn map_actions(&self, by: Isometry, observation: &[f32]) -> Result<Vec<usize>> {
        let (rules, mut images) = (self.rules(), Vec::from_iter(0..self.action_count()));
        let (side, width) = (rules.side(), largest(rules));
        let own_cutters = observation[self.part("cutters")].chunks(width * width);
        for (round, plane) in own_cutters.take(rules.sizes().len()).enumerate() {
            let Some(cutter) = shape_in(plane, width)? else { continue };
            ensure!(cutter == cutter.canonical(), "the observation has a cutter that is turned");
            let first_action = |turns| (round * ROTATIONS + turns) * side * side;
            for (turns, shape) in cutter.rotations().enumerate() {
                let image = image_of_shape(shape, by);
                let new_turns = image.canonical().rotations().take_while(|&it| it != image).count();
                let corners = corner_images([shape.width(), shape.height()], side, by);
                for (action, corner) in images[first_action(turns)..].iter_mut().zip(corners) {
                    *action = first_action(new_turns) + corner;
                }
            }
        }
        for (size, actions) in offers(rules).filter(|_| by.is_mirrored) {
            for (action, cutter) in images[actions.clone()].iter_mut().zip(Shape::all(size)) {
                let number = catalogue_number(&cutter.mirrored()).expect("every cutter is listed");
                *action = actions.start + number;
            }
        }
        Ok(images)
    }
}

fn image_of_shape(shape: Shape, by: Isometry) -> Shape {
    let mirrored = if by.is_mirrored { shape.mirrored() } else { shape };
    (0..by.turns).fold(mirrored, |shape, _| shape.rotated())
}

/// The shape that a plane of an observation shows, if any.
fn shape_in(plane: &[f32], width: usize) -> Result<Option<Shape>> {
    let marked = (0..plane.len()).filter(|&place| plane[place] != 0.0);
    let cells =
        Vec::from_iter(marked.map(|place| ((place / width) as u32, (place % width) as u32)));
    let shape = (!cells.is_empty()).then(|| Shape::new(&cells)).transpose();
    shape.context("the observation has a cutter that no game has")
}

/// The image of each corner of a box of this width and height, both in reading order. A box that
/// overhangs the dough wraps round, so that no two corners have one image.
fn corner_images(size: [usize; 2], side: usize, by: Isometry) -> impl Iterator<Item = usize> {
    let ([width, height], side) = (size.map(|length| length as i64), side as i64);
    (0..side * side).map(move |corner| {
        let (x, y) = (corner % side, corner / side);
        let [a, b] =
            [[x, y], [x + width - 1, y + height - 1]].map(|it| by.image(it, [side - 1; 2]));
        let [x, y] = [0, 1].map(|axis| a[axis].min(b[axis]).rem_euclid(side));
        (y * side + x) as usize
    })
}
