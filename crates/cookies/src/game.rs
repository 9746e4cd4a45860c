use std::borrow::Cow;

use lionshare_core::{Actor, BySeat, Game, Rng, Score, Seat, Step, Turn, View};

use crate::cutting::Cutting;
use crate::draft::{Draft, DraftRound, MAX_CLASHES};
use crate::placements::Placements;
use crate::{Cut, Grid, Move, MoveError, Rules, Shape, moves, picture};

/// A game of cookies, from the draft to the last cut. Play it through [`Game`].
///
/// ```
/// use lionshare_cookies::{Cookies, Rules};
/// use lionshare_core::{Game, Score, Seat};
///
/// // Seat 0 offers a bar and seat 1 a square. They don't clash, so the draft is over.
/// let mut game = Cookies::new(Rules::new(10, &[4])?);
/// game.play_text(Seat::First.into(), "0,0;0,1;0,2;0,3")?;
/// game.play_text(Seat::Second.into(), "0,0;0,1;1,0;1,1")?;
/// assert_eq!(game.drafting(), None);
///
/// // A cutter may be rotated.
/// game.play_text(Seat::First.into(), "2,5;3,5;4,5;5,5")?;
/// assert_eq!(game.score()[Seat::First], Score::whole(4));
/// assert_eq!(game.dough().count(), 96);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cookies {
    rules: Rules,
    pub(crate) draft: Draft,
    pub(crate) cutting: Cutting,
    history: Vec<Step<Move>>,
}

impl Cookies {
    /// The game after a draft that gave these cutters with no clash.
    pub(crate) fn drafted(rules: &Rules, cutters: &BySeat<Vec<Shape>>) -> Cookies {
        let mut game = Cookies::new(rules.clone());
        for round in 0..rules.sizes().len() {
            for seat in Seat::BOTH {
                game.play(seat.into(), Move::Offer(cutters[seat][round])).expect("a draft gave it");
            }
        }
        game
    }

    /// The cells that are not yet cut.
    pub fn dough(&self) -> &Grid {
        &self.cutting.dough
    }

    /// The cutters settled for `seat` so far, in the order of the draft and turned as offered.
    pub fn cutters(&self, seat: Seat) -> &[Shape] {
        &self.draft.cutters[seat]
    }

    /// The size being drafted, or `None` once the draft is over.
    pub fn drafting(&self) -> Option<usize> {
        self.rules.sizes().get(self.draft.settled()).copied()
    }

    /// The cutters that have clashed over the size being drafted.
    pub fn clashes(&self) -> &[Shape] {
        &self.draft.clashes
    }

    /// The draft's rounds: one for each of the rules' sizes, including those that are yet to begin.
    pub fn draft_rounds(&self) -> impl Iterator<Item = DraftRound<'_>> {
        self.rules.sizes().iter().enumerate().map(|(index, &size)| self.draft.round(index, size))
    }

    /// The offer that `seat` has sealed. A [`View`] holds only its own seat's.
    pub fn sealed_offer(&self, seat: Seat) -> Option<Shape> {
        self.draft.sealed[seat]
    }

    /// The cuts made so far, and by whom.
    pub fn cuts(&self) -> impl Iterator<Item = (Seat, Cut)> {
        self.history.iter().filter_map(|step| match (step.actor, step.played) {
            (Actor::Seat(seat), Move::Cut(cut)) => Some((seat, cut)),
            _ => None,
        })
    }

    /// The mover's legal cuts in batches: each rotation that may be used, and its legal corners.
    ///
    /// ```
    /// # use lionshare_cookies::{Cookies, Rules};
    /// # use lionshare_core::{Game, Seat};
    /// # let mut game = Cookies::new(Rules::new(10, &[4])?);
    /// # game.play_text(Seat::First.into(), "0,0;0,1;0,2;0,3")?;
    /// # game.play_text(Seat::Second.into(), "0,0;0,1;1,0;1,1")?;
    /// // Seat 0's bar of four cells fits in 70 places lying flat, and in 70 upright.
    /// let counts = Vec::from_iter(game.legal_cuts().map(|(_shape, corners)| corners.count()));
    /// assert_eq!(counts, [70, 70]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_cuts(&self) -> impl Iterator<Item = (Shape, Grid)> {
        let batches = self.cutting.mover.into_iter().flat_map(|seat| self.cutting.placements(seat));
        batches.map(|batch| (batch.shape, batch.corners))
    }

    /// The dough that some cutter of `seat` can still cover. It is empty during the draft.
    ///
    /// ```
    /// # use lionshare_cookies::{Cookies, Rules};
    /// # use lionshare_core::{Game, Seat};
    /// # let mut game = Cookies::new(Rules::new(10, &[4])?);
    /// # game.play_text(Seat::First.into(), "0,0;0,1;0,2;0,3")?;
    /// # game.play_text(Seat::Second.into(), "0,0;0,1;1,0;1,1")?;
    /// // A bar along row 1 leaves four cells above it that seat 1's square can't reach.
    /// game.play_text(Seat::First.into(), "1,0;1,1;1,2;1,3")?;
    /// assert_eq!(game.usable(Seat::First).count() - game.usable(Seat::Second).count(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn usable(&self, seat: Seat) -> Grid {
        let mut usable = Grid::EMPTY;
        for shape in self.cutting.shapes(seat) {
            let corners = Placements::find(self.dough(), shape).corners;
            for cell in shape.cells() {
                for (row, corners) in usable.0[cell.row.into()..].iter_mut().zip(corners.rows()) {
                    *row |= corners << cell.column;
                }
            }
        }
        usable
    }

    /// The dough that only `seat` can still cut. It is empty during the draft.
    ///
    /// ```
    /// # use lionshare_cookies::{Cookies, Rules};
    /// # use lionshare_core::{Game, Seat};
    /// # let mut game = Cookies::new(Rules::new(10, &[4])?);
    /// # game.play_text(Seat::First.into(), "0,0;0,1;0,2;0,3")?;
    /// # game.play_text(Seat::Second.into(), "0,0;0,1;1,0;1,1")?;
    /// // A bar along row 1 leaves a lane in row 0 that is too narrow for seat 1's square.
    /// game.play_text(Seat::First.into(), "1,0;1,1;1,2;1,3")?;
    /// assert_eq!(game.territory(Seat::First).rows()[..2], [0b1111, 0]);
    /// assert_eq!(game.territory(Seat::Second).count(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn territory(&self, seat: Seat) -> Grid {
        let (own, opponents) = (self.usable(seat), self.usable(seat.other()));
        Grid(std::array::from_fn(|row| own.0[row] & !opponents.0[row]))
    }

    /// What the game asks of `actor`, if anything.
    pub(crate) fn request(&self, actor: Actor) -> Option<Request> {
        self.turn().awaits(actor).then(|| match (actor, self.drafting()) {
            (Actor::Chance, _) => Request::Draw,
            (Actor::Seat(seat), Some(size)) => Request::Offer { seat, size },
            (Actor::Seat(seat), None) => Request::Cut(seat),
        })
    }
}

pub(crate) enum Request {
    Offer { seat: Seat, size: usize },
    Draw,
    Cut(Seat),
}

impl Game for Cookies {
    const NAME: &'static str = "cookies";

    type Rules = Rules;
    type Move = Move;
    type MoveError = MoveError;

    fn new(rules: Rules) -> Cookies {
        let cutting = Cutting::new(rules.side());
        Cookies { rules, draft: Draft::default(), cutting, history: Vec::new() }
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn turn(&self) -> Turn {
        match self.drafting() {
            None => self.cutting.mover.map_or(Turn::Over, Turn::Seat),
            Some(_) if self.clashes().len() == MAX_CLASHES => Turn::Chance,
            Some(_) => Turn::Offers(self.draft.sealed.map(|offer| offer.is_none())),
        }
    }

    fn score(&self) -> BySeat<Score> {
        self.cutting.cells_won.map(|cells| Score::whole(cells as i64))
    }

    fn history(&self) -> &[Step<Move>] {
        &self.history
    }

    fn view(&self, seat: Seat) -> View<'_, Cookies> {
        let mut known = Cow::Borrowed(self);
        if self.sealed_offer(seat.other()).is_some() {
            known.to_mut().draft.sealed[seat.other()] = None;
        }
        View::new(known, seat)
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        match self.turn() {
            Turn::Offers(_) => text.parse().map(Move::Offer),
            Turn::Chance => moves::parse_draw(text),
            Turn::Seat(_) | Turn::Over => text.parse().map(Move::Cut),
        }
    }

    fn play(&mut self, actor: Actor, played: Move) -> Result<(), MoveError> {
        match (self.request(actor).ok_or(MoveError::OutOfTurn)?, played) {
            (Request::Cut(seat), Move::Cut(cut)) => {
                self.cutting.cut(seat, &cut)?;
                self.history.push(Step { actor, played });
                return Ok(());
            }
            (Request::Offer { seat, size }, Move::Offer(cutter)) => {
                if let Some(offers) = self.draft.offer(seat, cutter, size)? {
                    let step =
                        |seat: Seat| Step { actor: seat.into(), played: Move::Offer(offers[seat]) };
                    self.history.extend(Seat::BOTH.map(step));
                }
            }
            (Request::Draw, Move::Draw(drawn)) => {
                self.draft.draw(drawn)?;
                self.history.push(Step { actor, played });
            }
            (Request::Cut(_), _) => return Err(MoveError::WrongKind("a cut")),
            (Request::Offer { .. }, _) => return Err(MoveError::WrongKind("an offer")),
            (Request::Draw, _) => return Err(MoveError::WrongKind("the draw")),
        }
        if self.drafting().is_none() {
            self.cutting.start(&self.draft.cutters);
        }
        Ok(())
    }

    fn legal_moves(&self, actor: Actor) -> Vec<Move> {
        match self.request(actor) {
            None => Vec::new(),
            Some(Request::Draw) => Draft::draws().map(Move::Draw).collect(),
            Some(Request::Offer { size, .. }) => {
                let clashed: Vec<Shape> = self.clashes().iter().map(Shape::canonical).collect();
                let fresh = Shape::all(size).iter().filter(|cutter| !clashed.contains(cutter));
                fresh.copied().map(Move::Offer).collect()
            }
            Some(Request::Cut(seat)) => {
                let batches: Vec<Placements> = self.cutting.placements(seat).collect();
                batches.iter().flat_map(Placements::cuts).map(Move::Cut).collect()
            }
        }
    }

    fn count_legal(&self, actor: Actor) -> usize {
        match self.request(actor) {
            Some(Request::Cut(seat)) => {
                let shapes = self.cutting.allowed_shapes(seat).iter();
                shapes.map(|shape| Placements::count(self.dough(), shape)).sum()
            }
            _ => self.legal_moves(actor).len(),
        }
    }

    fn random_move(&self, actor: Actor, rng: &mut Rng) -> Option<Move> {
        match self.request(actor)? {
            Request::Draw => rng.pick(&self.legal_moves(actor)).copied(),
            Request::Offer { size, .. } => {
                let mut offers = std::iter::from_fn(|| rng.pick(Shape::all(size)).copied());
                offers.find(|cutter| !self.draft.has_clashed(cutter)).map(Move::Offer)
            }
            Request::Cut(seat) => {
                self.cutting.random_cut(self.cutting.allowed_shapes(seat), rng).map(Move::Cut)
            }
        }
    }

    fn picture(&self) -> String {
        picture::draw(self.rules.side(), &self.draft.cutters, self.cuts(), self.score())
    }
}
