//! The legal cuts, worked out directly as the bits of a mask.
//!
//! Here the dough is one string of bits, in reading order, as a plane of the mask is. It is copied
//! at each of the eight shifts within a byte. So each cell of a shape is one unaligned read, and a
//! plane is the intersection of those reads.

use std::array;
use std::cell::RefCell;
use std::sync::OnceLock;

use anyhow::Result;
use fearless_simd::{Level, dispatch, prelude::*, u8x64, u64x8};
use lionshare_cookies::{Cell, Cookies, Cut, Move, Rules, Shape};
use lionshare_core::{BySeat, Game, Rng, Seat, Step};

use super::{MaskWriter, Packable, random_action};
use crate::encoding::ArrayEncoding;
use crate::encoding::bits::{locate, nth_one, pack};
use crate::encoding::cookies::{ROTATIONS, cut_count, planes};

const MAX_CELLS: usize = *Rules::SIZES.end();
const MAX_PLANES: usize = ROTATIONS * Rules::MAX_CUTTERS;
const VECTOR: usize = 64;
/// The bytes that are worked on at once. They fit in registers, and hold a standard dough.
const BLOCK: usize = 5 * VECTOR;
/// A plane may start at any bit of a byte, so the dough has a byte of zeros before it.
const MARGIN_BITS: usize = 8;

type Block = [u8; BLOCK];

const fn plane_bytes(side: usize) -> usize {
    (MARGIN_BITS + side * side).div_ceil(8).next_multiple_of(BLOCK)
}

/// With room to read for a shape's last cell.
const fn string_bytes(side: usize) -> usize {
    (plane_bytes(side) + (MARGIN_BITS + MAX_CELLS * side).div_ceil(8)).next_multiple_of(VECTOR)
}

const MAX_STRING_BYTES: usize = string_bytes(Rules::MAX_SIDE);

/// The dough at each shift. Making it afresh is quicker than fetching each game's own from memory.
#[repr(align(64))]
struct ShiftedDough([[u8; MAX_STRING_BYTES]; 8]);

thread_local! {
    static SHIFTED_DOUGH: RefCell<ShiftedDough> = const { RefCell::new(ShiftedDough([[0; _]; _])) };
}

impl ShiftedDough {
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, dough: &[u8]) {
        for start in (0..dough.len() - 8).step_by(VECTOR) {
            let words = |start| u8x64::from_slice(simd, &dough[start..][..VECTOR]);
            let [low, high] = [words(start), words(start + 8)].map(|it| it.bitcast::<u64x8<S>>());
            for (shift, string) in (0..8).zip(&mut self.0) {
                let shifted = if shift == 0 { low } else { low >> shift | high << (64 - shift) };
                shifted.bitcast::<u8x64<S>>().store_slice(&mut string[start..][..VECTOR]);
            }
        }
    }

    fn block_at(&self, place: usize) -> &Block {
        // With the place limited, the compiler needs no check of the bounds.
        let strings = self.0.as_flattened();
        strings[place.min(strings.len() - BLOCK)..].first_chunk().expect("a block is left")
    }

    /// The byte, among all the strings, that starts with a bit of the dough.
    fn place_of(bit: usize) -> u16 {
        (bit % 8 * MAX_STRING_BYTES + bit / 8) as u16
    }
}

/// A plane that starts at `first_bit`, with the corners that leave room for `width` columns.
fn corners_within(side: usize, width: usize, first_bit: usize) -> &'static [Block] {
    static BY_SIDE: [OnceLock<Vec<Vec<u8>>>; Rules::MAX_SIDE + 1] = [const { OnceLock::new() }; _];
    let plane = |number: usize| {
        let (width, first_bit) = (1 + number / 8, number % 8);
        let row = (u64::MAX >> (63 - side.saturating_sub(width)), side);
        let mut bytes = vec![0; plane_bytes(side)];
        pack([(0, first_bit)].into_iter().chain(std::iter::repeat_n(row, side)), &mut bytes);
        bytes
    };
    let planes = BY_SIDE[side].get_or_init(|| (0..8 * MAX_CELLS).map(plane).collect());
    planes[8 * (width - 1) + first_bit].as_chunks().0
}

/// The cuts with one shape.
struct Plane {
    shape: Shape,
    /// Its place in the game's own order of shapes.
    rank: u8,
    /// Whether it can have a legal cut in the byte at which the next plane starts.
    can_reach_next: bool,
    /// The corners at which the shape is within the dough's width.
    corners: &'static [Block],
    /// For each of the shape's cells, where its read of the shifted dough starts.
    reads: [u16; MAX_CELLS],
}

impl Plane {
    fn new(number: usize, rank: u8, shape: Shape, side: usize) -> Plane {
        let first_action = number * side * side;
        let corners = corners_within(side, shape.width(), first_action % 8);
        let mut reads = [0; MAX_CELLS];
        for (read, &cell) in reads.iter_mut().zip(shape.cells()) {
            *read = ShiftedDough::place_of(bit_of(cell, side) - first_action % 8);
        }
        let can_reach_next = (shape.height() - 1) * side + shape.width() < 8;
        Plane { shape, rank, can_reach_next, corners, reads }
    }

    /// Writes its legal cuts, and zeros up to the end of their last block. Gives their number.
    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, dough: &ShiftedDough, bytes: &mut [u8]) -> u16 {
        let mut counts = u64x8::splat(simd, 0);
        for (number, corners) in self.corners.iter().enumerate() {
            let vectors = |block: &Block| -> [_; BLOCK / VECTOR] {
                array::from_fn(|at| u8x64::from_slice(simd, &block[at * VECTOR..][..VECTOR]))
            };
            let mut legal = vectors(corners);
            for &start in &self.reads[..self.shape.size()] {
                let read = vectors(dough.block_at(usize::from(start) + number * BLOCK));
                legal = array::from_fn(|at| legal[at] & read[at]);
            }
            for legal in legal {
                counts += legal.bitcast::<u64x8<S>>().count_ones();
            }
            let rest = bytes.get_mut(number * BLOCK..).unwrap_or_default();
            if let Some(block) = rest.first_chunk_mut::<BLOCK>() {
                let places = block.chunks_exact_mut(VECTOR);
                places.enumerate().for_each(|(at, place)| legal[at].store_slice(place));
            } else {
                rest.copy_from_slice(&legal.map(<[u8; VECTOR]>::from).as_flattened()[..rest.len()]);
            }
        }
        counts.reduce_sum() as u16
    }
}

fn bit_of(Cell { row, column }: Cell, side: usize) -> usize {
    MARGIN_BITS + usize::from(row) * side + usize::from(column)
}

/// One seat's planes.
#[derive(Default)]
struct Planes {
    /// In the order of the mask. It has `None` for a shape that repeats another.
    by_number: Vec<Option<Plane>>,
    /// Their numbers by rank, as a random cut is chosen in the game's own order.
    numbers: [u8; MAX_PLANES],
    /// By rank, their numbers of legal cuts when they were last written.
    counts: [u16; MAX_PLANES],
}

impl Planes {
    fn of_mover(position: &Cookies, mover: Seat) -> Planes {
        let (numbered, side) = (Vec::from_iter(planes(position, mover)), position.rules().side());
        let mut own = Planes::default();
        own.by_number.resize_with(cut_count(position.rules()) / (side * side), || None);
        for (rank, (shape, corners)) in position.legal_cuts().enumerate() {
            let (number, _) = *numbered.iter().find(|it| it.1 == shape).expect("it is the mover's");
            own.by_number[number] = Some(Plane::new(number, rank as u8, shape, side));
            (own.numbers[rank], own.counts[rank]) = (number as u8, corners.count() as u16);
        }
        own
    }

    /// Each plane writes over the start of the next, so they go in the order of the mask.
    #[inline(always)]
    fn write<S: Simd>(&mut self, simd: S, dough: &ShiftedDough, area: usize, row: &mut [u8]) {
        let mut earlier_planes_bits = 0;
        for (number, plane) in self.by_number.iter().enumerate() {
            let (start, end) = (number * area, (number + 1) * area);
            // The dough only shrinks, so a shape that doesn't fit never will.
            let plane = plane.as_ref().filter(|it| self.counts[usize::from(it.rank)] > 0);
            match plane {
                Some(plane) => {
                    self.counts[usize::from(plane.rank)] =
                        plane.write(simd, dough, &mut row[start / 8..])
                }
                None => row[start / 8..end.div_ceil(8)].fill(0),
            }
            // Reading what has just been written is slow, and seldom needed.
            if earlier_planes_bits != 0 {
                row[start / 8] |= earlier_planes_bits;
            }
            let can_reach_next = plane.is_some_and(|plane| plane.can_reach_next);
            earlier_planes_bits =
                if can_reach_next { row[end / 8] & !(u8::MAX << (end % 8)) } else { 0 };
        }
    }
}

#[derive(Default)]
pub struct PackedCookies {
    /// As a string of bits, with a spare word.
    dough: Vec<u8>,
    planes: BySeat<Planes>,
}

impl Packable for Cookies {
    type PackedMask = PackedCookies;
}

impl PackedCookies {
    fn update_dough(&mut self, position: &Cookies, is_new: bool) {
        let side = position.rules().side();
        if is_new {
            self.dough = vec![0; string_bytes(side) + 8];
            let rows = position.dough().rows()[..side].iter().map(|&row| (row, side));
            pack([(0, MARGIN_BITS)].into_iter().chain(rows), &mut self.dough);
        } else if let Some(Step { played: Move::Cut(cut), .. }) = position.history().last() {
            for bit in cut.cells().map(|cell| bit_of(cell, side)) {
                self.dough[bit / 8] &= !(1 << (bit % 8));
            }
        }
    }
}

fn write_offers(position: &Cookies, mover: Seat, row: &mut [u8]) {
    let offers = position.candidate_actions();
    row[offers.start / 8..offers.end.div_ceil(8)].fill(u8::MAX);
    let beside =
        (offers.start / 8 * 8..offers.start).chain(offers.end..offers.end.next_multiple_of(8));
    let clashes =
        position.clashes().iter().filter_map(|&it| position.encode(mover, Move::Offer(it)));
    beside.chain(clashes).for_each(|action| row[action / 8] &= !(1 << (action % 8)));
}

impl MaskWriter<Cookies> for PackedCookies {
    fn write(&mut self, position: &Cookies, mover: Seat, is_new: bool, row: &mut [u8]) {
        self.update_dough(position, is_new);
        // The first cut may use fewer shapes than the later ones, so its planes aren't kept.
        let is_past_first_cut = position.score().0.iter().all(|score| score.halves() > 0);
        if is_new || !is_past_first_cut {
            row.fill(0);
            self.planes = BySeat::default();
        }
        if position.drafting().is_some() {
            return write_offers(position, mover, row);
        }
        let planes = &mut self.planes[mover];
        if planes.by_number.is_empty() {
            *planes = Planes::of_mover(position, mover);
        }
        SHIFTED_DOUGH.with_borrow_mut(|dough| {
            dispatch!(Level::new(), simd => {
                dough.fill(simd, &self.dough);
                planes.write(simd, dough, position.rules().side().pow(2), row);
            })
        });
    }

    fn decode(&self, position: &Cookies, mover: Seat, action: usize) -> Result<Move> {
        let side = position.rules().side();
        let (row, column) = (action / side, action % side);
        let Some(Some(plane)) = self.planes[mover].by_number.get(row / side) else {
            return position.decode(mover, action);
        };
        let corner = Cell { row: (row % side) as u8, column: column as u8 };
        Ok(Move::Cut(Cut { shape: plane.shape, corner }))
    }

    fn random_action(
        &self,
        position: &Cookies,
        mover: Seat,
        row: &[u8],
        rng: &mut Rng,
    ) -> Option<usize> {
        if position.drafting().is_some() {
            return random_action(position, mover, rng);
        }
        let Planes { numbers, counts, .. } = &self.planes[mover];
        let counts = counts.map(u32::from);
        let index = rng.below(counts.iter().sum::<u32>() as usize);
        let (rank, index) = locate(counts, index as u32);
        let (number, area) = (usize::from(*numbers.get(rank)?), position.rules().side().pow(2));
        Some(nth_one(row, number * area..(number + 1) * area, index))
    }
}
