//! A position's key, from its independent regions.
//!
//! Lines are in one region if they cross, or if a triangle lacks both. The key is a sum over the
//! regions, so a move changes only one term. A small region's term is a hash of its game tree, which
//! all regions that play alike share. The regions' values can't simply be added, so they are still
//! searched together.

use fearless_simd::{Level, dispatch};

use super::remainder::{Remainder, State};
use super::set::Set;

/// Larger regions than this seldom have a twin, and their trees take long to hash.
const SMALL: usize = 9;
const CACHE_BITS: u32 = 17;
pub const CACHE_BYTES: usize = size_of::<Cached>() << CACHE_BITS;

/// The terms of some regions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    sum: u128,
    /// Under strict alternation, two lone moves of equal gain change nothing: whoever is better off
    /// without them answers one with the other. So their terms cancel here.
    lone: u64,
}

impl Key {
    #[inline(always)]
    pub fn plus(self, other: Key) -> Key {
        Key { sum: self.sum.wrapping_add(other.sum), lone: self.lone ^ other.lone }
    }

    #[inline(always)]
    pub fn minus(self, other: Key) -> Key {
        Key { sum: self.sum.wrapping_sub(other.sum), lone: self.lone ^ other.lone }
    }

    #[inline(always)]
    pub fn hash(self) -> u128 {
        self.sum.wrapping_add(
            u128::from(self.lone).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835),
        )
    }

    /// Whether it is the key of a single move that ends its region.
    #[inline(always)]
    pub fn is_lone(self) -> bool {
        self.sum == 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Region<const L: usize, const T: usize> {
    pub lines: Set<L>,
    pub triangles: Set<T>,
    pub key: Key,
}

/// The check of a region's plain hash, and its tree's hash, whose lowest bit says if it is lone.
#[derive(Clone, Copy, Debug, Default)]
struct Cached(u64, u64);

#[derive(Debug)]
pub struct Keys(Box<[Cached]>);

impl Keys {
    pub fn new() -> Keys {
        Keys(vec![Cached::default(); 1 << CACHE_BITS].into())
    }

    /// The key of those regions that `lines` make up.
    #[inline(always)]
    pub fn of<const L: usize, const T: usize>(
        &mut self,
        game: &Remainder<L, T>,
        state: &State<L, T>,
        mut lines: Set<L>,
    ) -> Key {
        let mut key = Key::default();
        if !game.has_equal_worths {
            let (lone, rest) = split_lone(game, state, lines);
            lone.each(
                #[inline(always)]
                |line| key = key.plus(tree_key(lone_tree(game.gain(state, line)), game.extra_move)),
            );
            return key.plus(rest.key);
        }
        while !lines.is_empty() {
            let region = self.first_region(game, state, lines);
            (key, lines) = (key.plus(region.key), lines - region.lines);
        }
        key
    }

    /// The region of the first of `among`, which is made of whole regions.
    #[inline(always)]
    pub fn first_region<const L: usize, const T: usize>(
        &mut self,
        game: &Remainder<L, T>,
        state: &State<L, T>,
        among: Set<L>,
    ) -> Region<L, T> {
        let (mut lines, mut triangles, mut first) = (Set::EMPTY, Set::EMPTY, among.first());
        if !game.has_equal_worths {
            match split_lone(game, state, among) {
                (lone, rest) if lone.is_empty() => return rest,
                (lone, _) => first = lone.first(),
            }
        }
        let mut fresh = game.effects(first).forbids & among;
        while !fresh.is_empty() {
            let mut crossed = Set::EMPTY;
            fresh.each(
                #[inline(always)]
                |line| {
                    let effects = game.effects(line);
                    (crossed, triangles) = (crossed | effects.forbids, triangles | effects.borders);
                },
            );
            lines = lines | fresh;
            fresh = (crossed & among) - lines;
            let links = triangles & state.lacking[1];
            (among - lines - fresh).each(
                #[inline(always)]
                |line| {
                    let is_linked = !(game.effects(line).borders & links).is_empty();
                    fresh = fresh | Set::of(line).only_if(is_linked);
                },
            );
        }
        let triangles = triangles & state.lacking[0];
        let key = match lines.len() {
            1 => tree_key(lone_tree(game.gain(state, lines.first())), game.extra_move),
            size if size > SMALL => Key { sum: plain_hash(lines, triangles), lone: 0 },
            _ => {
                let hash = plain_hash(lines, triangles);
                let slot = (hash >> (128 - CACHE_BITS)) as usize;
                if self.0[slot].0 != hash as u64 {
                    self.0[slot] = Cached(hash as u64, self.tree(game, state, lines));
                }
                tree_key(self.0[slot].1, game.extra_move)
            }
        };
        Region { lines, triangles, key }
    }

    /// A hash of a region's set of options, each a gain and the key of what it leaves.
    #[inline(never)]
    fn tree<const L: usize, const T: usize>(
        &mut self,
        game: &Remainder<L, T>,
        state: &State<L, T>,
        lines: Set<L>,
    ) -> u64 {
        let (mut options, mut count) = ([(0, 0); SMALL], 0);
        dispatch!(Level::new(), _simd => lines.each(#[inline(always)] |line| {
            let next = game.play(state, line);
            options[count] = (self.of(game, &next, lines & next.legal).hash(), -game.gain(state, line));
            count += 1;
        }));
        options[..count].sort_unstable();
        // Of the options that leave the same, only the greatest gain matters.
        let mut distinct = options[..count]
            .chunk_by(|a, b| a == b || a.0 == b.0 && !game.extra_move)
            .map(|same| same[0])
            .peekable();
        let (left, gain) = distinct.next().unwrap_or_default();
        if left == 0 && distinct.peek().is_none() {
            return lone_tree(-gain);
        }
        let absorb = |hash: u64, (left, gain): (u128, i64)| {
            stir(stir(hash ^ left as u64, 0) ^ gain as u64, 1)
        };
        distinct.fold(absorb(1, (left, gain)), absorb) & !1
    }
}

/// The lines that are each a region alone, and all the others as one. When triangles differ in
/// worth, regions hardly ever play alike, and telling them apart isn't worth its time.
#[inline(always)]
fn split_lone<const L: usize, const T: usize>(
    game: &Remainder<L, T>,
    state: &State<L, T>,
    among: Set<L>,
) -> (Set<L>, Region<L, T>) {
    let (mut lone, mut triangles) = (Set::EMPTY, Set::EMPTY);
    among.each(
        #[inline(always)]
        |line| {
            let effects = game.effects(line);
            let is_lone = ((effects.forbids & among) - Set::of(line)).is_empty()
                & (effects.borders & state.lacking[1]).is_empty();
            lone = lone | Set::of(line).only_if(is_lone);
            triangles = triangles | effects.borders.only_if(!is_lone);
        },
    );
    let (lines, triangles) = (among - lone, triangles & state.lacking[0]);
    let sum = if lines.is_empty() { 0 } else { plain_hash(lines, triangles) };
    (lone, Region { lines, triangles, key: Key { sum, lone: 0 } })
}

/// The two halves of a product with an odd constant, folded together.
#[inline(always)]
fn stir(word: u64, which: usize) -> u64 {
    const ODD: [u64; 2] = [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];
    let product = u128::from(word ^ ODD[1 - which]) * u128::from(ODD[which]);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
fn plain_hash<const L: usize, const T: usize>(lines: Set<L>, triangles: Set<T>) -> u128 {
    let (mut low, mut high) = (0, 0);
    for word in lines.0.into_iter().chain(triangles.0) {
        (low, high) = (stir(low ^ word, 0), stir(high ^ word, 1));
    }
    u128::from(stir(high, 0)) << 64 | u128::from(stir(low, 1))
}

#[inline(always)]
fn lone_tree(gain: i64) -> u64 {
    stir(stir(gain as u64, 0), 1) | 1
}

#[inline(always)]
fn tree_key(tree: u64, extra_move: bool) -> Key {
    match tree & 1 == 1 && !extra_move {
        true => Key { sum: 0, lone: tree },
        false => Key { sum: u128::from(stir(tree, 0)) << 64 | u128::from(stir(tree, 1)), lone: 0 },
    }
}
