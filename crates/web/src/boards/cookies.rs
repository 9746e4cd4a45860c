use std::time::Duration;

use lionshare_cookies::{Cell, Cookies, Cut, Grid, Move, Shape};
use lionshare_core::{Game, Seat, Turn, View};
use serde_json::{Value, json};

use super::Board;

/// Each gives the row and column of a suggestion's nth cell, which touches an earlier one.
const SUGGESTIONS: [fn(u32) -> (u32, u32); 5] = [
    |n| (0, n),                                         // bar
    |n| if n < 2 { (n, 0) } else { (2, n - 2) },        // hook
    |n| (n / 2, n.div_ceil(2)),                         // stairs
    |n| (n % 3 / 2, n / 3 * 2 + u32::from(n % 3 != 0)), // comb
    |n| (n / 3, n % 3),                                 // block
];

impl Board for Cookies {
    const PATIENCE: Duration = Duration::from_secs(6);

    fn is_settled(&self) -> bool {
        let [first, second] = Seat::BOTH.map(|seat| self.usable(seat));
        self.drafting().is_none() && first.rows().iter().zip(second.rows()).all(|(a, b)| a & b == 0)
    }

    fn describe(view: &View<Cookies>) -> Value {
        let cut = |(seat, cut): (Seat, Cut)| json!({ "seat": seat, "cells": pairs(cut.cells()) });
        let sizes = view.rules().sizes();
        json!({
            "side": view.rules().side(),
            "rounds": Vec::from_iter(sizes.iter().map(|&size| round(view, size))),
            "suggestions": Vec::from_iter(suggestions(view).iter().map(cells)),
            "cuts": Vec::from_iter(view.cuts().map(cut)),
            "usable": Seat::BOTH.map(|seat| digits(&view.usable(seat), view.rules().side())),
            "legal": Vec::from_iter(sizes.iter().map(|&size| rotations_that_fit(view, size))),
        })
    }
}

fn round(game: &Cookies, size: usize) -> Value {
    let offers = Vec::from_iter(game.history().iter().filter_map(|step| match step.played {
        Move::Offer(offer) if offer.size() == size => Some(offer),
        _ => None,
    }));
    let clashed = |pair: &&[Shape]| pair[0].is_rotation_of(&pair[1]);
    let cutter = |seat| game.cutters(seat).iter().find(|cutter| cutter.size() == size).map(cells);
    let cutters = cutter(Seat::First).zip(cutter(Seat::Second));
    json!({
        "size": size,
        "clashes": Vec::from_iter(offers.chunks(2).filter(clashed).map(|pair| cells(&pair[0]))),
        "cutters": cutters,
        "drawn": cutters.is_some() && offers.chunks(2).all(|pair| clashed(&pair)),
    })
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

fn rotations_that_fit(view: &View<Cookies>, size: usize) -> Vec<Value> {
    if view.turn() != Turn::Seat(view.seat()) {
        return Vec::new();
    }
    let side = view.rules().side();
    view.legal_cuts()
        .filter(|(shape, corners)| shape.size() == size && corners.count() > 0)
        .map(|(shape, corners)| json!({ "cells": cells(&shape), "fits": digits(&corners, side) }))
        .collect()
}

/// Rows of 0 and 1, since a row's 64 bits don't fit in a JavaScript number.
fn digits(grid: &Grid, side: usize) -> Vec<String> {
    let row = |bits: &u64| format!("{:064b}", bits.reverse_bits())[..side].to_owned();
    grid.rows()[..side].iter().map(row).collect()
}

fn cells(shape: &Shape) -> Vec<[u8; 2]> {
    pairs(shape.cells().iter().copied())
}

fn pairs(cells: impl Iterator<Item = Cell>) -> Vec<[u8; 2]> {
    cells.map(|cell| [cell.row, cell.column]).collect()
}
