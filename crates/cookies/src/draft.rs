//! The first phase: sealed offers, clashes and the draw.

use lionshare_core::{BySeat, Seat};

use crate::{MoveError, Shape};

/// After this many clashes in a row, a random draw assigns the cutters.
pub const MAX_CLASHES: usize = 5;

/// The draft of one size, as far as both seats know it.
///
/// ```
/// use lionshare_cookies::{Cookies, Rules};
/// use lionshare_core::{Game, Seat};
///
/// // The same bar, flat and upright, is a clash.
/// let mut game = Cookies::new(Rules::new(10, &[4, 5])?);
/// game.play_text(Seat::First.into(), "0,0;0,1;0,2;0,3")?;
/// game.play_text(Seat::Second.into(), "0,0;1,0;2,0;3,0")?;
/// let round = game.draft_rounds().next().unwrap();
/// assert_eq!((round.size, round.clashes.len(), round.cutters), (4, 1, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DraftRound<'a> {
    /// The number of cells in its cutters.
    pub size: usize,
    /// The cutters that both seats offered at once, in order, and turned as seat 0 offered them.
    pub clashes: &'a [Shape],
    /// Each seat's cutter, once the round is settled.
    pub cutters: Option<BySeat<Shape>>,
}

impl DraftRound<'_> {
    /// Whether its cutters came from the draw that follows [`MAX_CLASHES`] clashes.
    pub fn is_drawn(&self) -> bool {
        self.cutters.is_some() && self.clashes.len() == MAX_CLASHES
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    /// The settled cutters, turned as they were offered.
    pub cutters: BySeat<Vec<Shape>>,
    /// The clashes of the round in progress, turned as seat 0 offered them.
    pub clashes: Vec<Shape>,
    /// Those of the settled rounds, in order.
    earlier_clashes: Vec<Shape>,
    pub sealed: BySeat<Option<Shape>>,
}

impl Draft {
    pub fn settled(&self) -> usize {
        self.cutters[Seat::First].len()
    }

    /// The round that comes at `index` in the draft, and is for cutters of `size`.
    pub fn round(&self, index: usize, size: usize) -> DraftRound<'_> {
        let earlier = self.earlier_clashes.chunk_by(|a, b| a.size() == b.size());
        let mut by_size = earlier.chain([&self.clashes[..]]);
        let clashes = by_size.find(|clashes| clashes.iter().any(|clash| clash.size() == size));
        let is_settled = index < self.settled();
        DraftRound {
            size,
            clashes: clashes.unwrap_or_default(),
            cutters: is_settled.then(|| BySeat::from_fn(|seat| self.cutters[seat][index])),
        }
    }

    pub fn has_clashed(&self, cutter: &Shape) -> bool {
        self.clashes.iter().any(|clash| clash.is_rotation_of(cutter))
    }

    /// Seals an offer. If it is the second of a pair, opens both and gives them.
    pub fn offer(
        &mut self,
        seat: Seat,
        cutter: Shape,
        size: usize,
    ) -> Result<Option<BySeat<Shape>>, MoveError> {
        if cutter.size() != size {
            return Err(MoveError::OfferSize { expected: size, found: cutter.size() });
        } else if self.has_clashed(&cutter) {
            return Err(MoveError::RepeatedOffer);
        }
        self.sealed[seat] = Some(cutter);
        let BySeat([Some(first), Some(second)]) = self.sealed else { return Ok(None) };
        self.sealed = BySeat::default();
        if first.is_rotation_of(&second) {
            self.clashes.push(first);
        } else {
            self.settle(BySeat([first, second]));
        }
        Ok(Some(BySeat([first, second])))
    }

    pub fn draw(&mut self, drawn: BySeat<u8>) -> Result<(), MoveError> {
        if !Draft::draws().any(|draw| draw == drawn) {
            return Err(MoveError::BadDraw);
        }
        self.settle(drawn.map(|index| self.clashes[usize::from(index)]));
        Ok(())
    }

    /// Every way that the draw can fall.
    pub fn draws() -> impl Iterator<Item = BySeat<u8>> {
        let indexes = || 0..MAX_CLASHES as u8;
        let pairs = indexes().flat_map(move |first| indexes().map(move |second| [first, second]));
        pairs.filter(|[first, second]| first != second).map(BySeat)
    }

    fn settle(&mut self, cutters: BySeat<Shape>) {
        for seat in Seat::BOTH {
            self.cutters[seat].push(cutters[seat]);
        }
        self.earlier_clashes.append(&mut self.clashes);
    }
}
