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
use crate::encoding::bits::{nth_one, pack};
use crate::encoding::cookies::{cut_count, planes};

const MAX_CELLS: usize = *Rules::SIZES.end();
const VECTOR: usize = 64;
/// The bytes that are worked on at once. They fit in registers, and hold a standard dough.
const BLOCK: usize = 5 * VECTOR;
/// A plane may start at any bit of a byte, so the dough has a byte of zeros before it.
const MARGIN_BITS: usize = 8;

const fn plane_bytes(side: usize) -> usize {
    (MARGIN_BITS + side * side).div_ceil(8).next_multiple_of(BLOCK)
}

/// With room to read for a shape's last cell.
const fn string_bytes(side: usize) -> usize {
    (plane_bytes(side) + (MARGIN_BITS + MAX_CELLS * side).div_ceil(8)).next_multiple_of(VECTOR)
}

/// The dough at each shift. Making it afresh is quicker than fetching each game's own from memory.
#[repr(align(64))]
struct ShiftedDough([[u8; string_bytes(Rules::MAX_SIDE)]; 8]);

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

    fn block_from(&self, bit: usize) -> &[u8] {
        &self.0[bit % 8][bit / 8..][..BLOCK]
    }
}

/// A plane that starts at `first_bit`, with the corners that leave room for `width` columns.
fn corners_within(side: usize, width: usize, first_bit: usize) -> &'static [u8] {
    static BY_SIDE: [OnceLock<Vec<Vec<u8>>>; Rules::MAX_SIDE + 1] = [const { OnceLock::new() }; _];
    let plane = |number: usize| {
        let (width, first_bit) = (1 + number / 8, number % 8);
        let row = (u64::MAX >> (63 - side.saturating_sub(width)), side);
        let mut bytes = vec![0; plane_bytes(side)];
        pack([(0, first_bit)].into_iter().chain(std::iter::repeat_n(row, side)), &mut bytes);
        bytes
    };
    &BY_SIDE[side].get_or_init(|| (0..8 * MAX_CELLS).map(plane).collect())
        [8 * (width - 1) + first_bit]
}

/// The cuts with one shape.
struct Plane {
    shape: Shape,
    first_action: usize,
    /// The corners at which the shape is within the dough's width.
    corners: &'static [u8],
    /// The number of legal cuts, when it was last written.
    count: usize,
}

impl Plane {
    fn new(number: usize, shape: Shape, side: usize) -> Plane {
        let first_action = number * side * side;
        let corners = corners_within(side, shape.width(), first_action % 8);
        Plane { shape, first_action, corners, count: 0 }
    }

    /// Adds its legal cuts to a row, and counts them.
    #[inline(always)]
    fn write<S: Simd>(&mut self, simd: S, dough: &ShiftedDough, side: usize, row: &mut [u8]) {
        let mut counts = u64x8::splat(simd, 0);
        let places = row[self.first_action / 8..].chunks_mut(BLOCK);
        for (number, (corners, block)) in self.corners.chunks_exact(BLOCK).zip(places).enumerate() {
            let vector =
                |bytes: &[u8], at| u8x64::from_slice(simd, &bytes[at * VECTOR..][..VECTOR]);
            let mut legal: [_; BLOCK / VECTOR] = array::from_fn(|at| vector(corners, at));
            let first_bit = MARGIN_BITS + 8 * BLOCK * number - self.first_action % 8;
            for &Cell { row, column } in self.shape.cells() {
                let read =
                    dough.block_from(first_bit + usize::from(row) * side + usize::from(column));
                legal.iter_mut().enumerate().for_each(|(at, legal)| *legal &= vector(read, at));
            }
            for legal in legal {
                counts += legal.bitcast::<u64x8<S>>().count_ones();
            }
            for (legal, place) in legal.into_iter().zip(block.chunks_mut(VECTOR)) {
                match place.len() {
                    VECTOR => (u8x64::from_slice(simd, place) | legal).store_slice(place),
                    _ => place.iter_mut().zip(legal.as_slice()).for_each(|(old, new)| *old |= new),
                }
            }
        }
        self.count = counts.reduce_sum() as usize;
    }
}

#[derive(Default)]
pub struct PackedCookies {
    /// As a string of bits, with a spare word.
    dough: Vec<u8>,
    /// Those that still have a legal cut, in the game's own order. They are listed when first needed.
    planes: BySeat<Vec<Plane>>,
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
            for Cell { row, column } in cut.cells() {
                let bit = MARGIN_BITS + usize::from(row) * side + usize::from(column);
                self.dough[bit / 8] &= !(1 << (bit % 8));
            }
        }
    }

    fn list_planes(&mut self, position: &Cookies, mover: Seat) {
        let numbered = Vec::from_iter(planes(position, mover));
        self.planes[mover].extend(position.legal_cuts().filter_map(|(shape, _)| {
            let (number, _) = numbered.iter().find(|(_, rotated)| *rotated == shape)?;
            Some(Plane::new(*number, shape, position.rules().side()))
        }));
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
        // The first cut may use fewer shapes than the later ones, so its list isn't kept.
        let is_past_first_cut = position.score().0.iter().all(|score| score.halves() > 0);
        if is_past_first_cut && !is_new {
            row[..cut_count(position.rules()).div_ceil(8)].fill(0);
        } else {
            row.fill(0);
            self.planes.0.iter_mut().for_each(Vec::clear);
        }
        if position.drafting().is_some() {
            return write_offers(position, mover, row);
        }
        if self.planes[mover].is_empty() {
            self.list_planes(position, mover);
        }
        let planes = &mut self.planes[mover];
        SHIFTED_DOUGH.with_borrow_mut(|dough| {
            dispatch!(Level::new(), simd => {
                dough.fill(simd, &self.dough);
                for plane in planes.iter_mut() {
                    plane.write(simd, dough, position.rules().side(), row);
                }
            })
        });
        // The dough only shrinks, so a shape that doesn't fit never will.
        planes.retain(|plane| plane.count > 0);
    }

    fn decode(&self, position: &Cookies, mover: Seat, action: usize) -> Result<Move> {
        let side = position.rules().side();
        let listed =
            self.planes[mover].iter().find_map(|&Plane { shape, first_action, .. }| {
                let place =
                    action.checked_sub(first_action).filter(|&place| place < side * side)?;
                let corner = Cell { row: (place / side) as u8, column: (place % side) as u8 };
                Some(Move::Cut(Cut { shape, corner }))
            });
        listed.map_or_else(|| position.decode(mover, action), Ok)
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
        let mut index = rng.below(self.planes[mover].iter().map(|plane| plane.count).sum());
        let plane = self.planes[mover]
            .iter()
            .find(|plane| index.checked_sub(plane.count).map(|later| index = later).is_none())?;
        nth_one(row, plane.first_action, index)
    }
}
