//! A game as the text of a link. `docs/formats.md` describes it. Links are stored data, so a version never changes.

use lionshare_core::{BySeat, Forfeit, ForfeitKind, Level, Record, Score, Seat, Seed};
use lionshare_games::with_game;

use crate::digits::{DigitReader, DigitWriter};
use crate::error::{AppError, Result};
use crate::friends::checked_name;
use crate::stored_game::is_valid_id;
use crate::{AppGame, digest};

const VERSION: char = '1';
/// A game on the largest dough with the smallest cutter takes under half of this.
const MAX_LENGTH: usize = 4000;
const CHECKSUM_LENGTH: usize = 8;
const FIXED_LEVELS: [Level; 4] = [Level::Random, Level::Easy, Level::Medium, Level::Hard];

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The game's id on the sender's device.
    pub id: String,
    pub sender: Seat,
    pub purpose: Purpose,
    /// Its rules, moves, opening, forfeit and players. A person who gave no name has an empty one.
    pub record: Record,
    pub dealt_moves: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Review {
        step: usize,
    },
    Challenge {
        level: Level,
        seed: Seed,
        /// The margin that the sender had to beat, if this answers another challenge.
        answered: Option<Score>,
    },
    /// The sender's moves in a game by correspondence.
    Turn {
        is_finishing: bool,
    },
}

impl Link {
    pub fn to_text(&self) -> Result<String> {
        let (record, mut digits) = (&self.record, DigitWriter::default());
        digits.text(&self.id);
        digits.one_of(&self.sender, &Seat::BOTH);
        self.purpose.write(&mut digits);
        record.players.clone().unwrap_or_default().0.iter().for_each(|name| digits.text(name));
        digits.count(self.dealt_moves);
        let opening = record.opening.clone().unwrap_or_default();
        let runs = Vec::from_iter(opening.chunk_by(|step, next| step + 1 == *next));
        digits.list(&runs, |digits, run| {
            [run[0], run.len()].into_iter().for_each(|it| digits.count(it))
        });
        digits.flag(record.forfeit.is_some());
        if let Some(Forfeit { seat, reason, .. }) = &record.forfeit {
            digits.one_of(seat, &Seat::BOTH);
            digits.flag(record.forfeit_kind() == Some(ForfeitKind::Resignation));
            digits.text(reason);
        }
        digits.text(&record.game);
        with_game!(record.game.parse().map_err(AppError::damaged)?, G => {
            write_game::<G>(&record.replay().map_err(AppError::damaged)?, &mut digits)?;
        });
        let text = with_checksum(&format!("{VERSION}{}", digits.finish()));
        check_length(&text).map(|()| text)
    }

    pub fn from_text(text: &str) -> Result<Link> {
        check_length(text)?;
        let damaged = || {
            AppError::invalid(
                "this link is incomplete, or has been altered. Ask for it again, and use all of it",
            )
        };
        let body = text.get(..text.len().saturating_sub(CHECKSUM_LENGTH));
        let body = body.filter(|body| with_checksum(body) == text).ok_or_else(damaged)?;
        let Some(digits) = body.strip_prefix(VERSION) else {
            return Err(AppError::Invalid(format!(
                "this link is in format {body:.1}, and this release of Lionshare reads format {VERSION}. Update it, and open the link again"
            )));
        };
        DigitReader::new(digits).and_then(Link::read).ok_or_else(damaged)
    }

    fn read(mut digits: DigitReader) -> Option<Link> {
        let digits = &mut digits;
        let (id, sender) =
            (digits.text().filter(|id| is_valid_id(id))?, digits.one_of(&Seat::BOTH)?);
        let purpose = Purpose::read(digits)?;
        let mut name = || Some(checked_name(&digits.text()?).ok()?.to_owned());
        let players = BySeat([name()?, name()?]);
        let dealt_moves = digits.count()?;
        let runs = digits.list(|digits| Some((digits.count()?, digits.count()?)))?;
        let forfeit = match digits.flag() {
            false => None,
            true => Some(Forfeit {
                seat: digits.one_of(&Seat::BOTH)?,
                kind: digits.flag().then_some(ForfeitKind::Resignation),
                reason: digits.text()?,
            }),
        };
        let mut record =
            with_game!(digits.text()?.parse().ok()?, G => Record::of(&read_game::<G>(digits)?));
        let is_opening =
            |step: &usize| runs.iter().any(|&(first, count)| (first..first + count).contains(step));
        let opening = Vec::from_iter((0..record.moves.len()).filter(is_opening));
        let is_whole =
            digits.is_at_end() && opening.iter().copied().take(dealt_moves).eq(0..dealt_moves);
        record.opening = Some(opening).filter(|opening| !opening.is_empty());
        (record.players, record.forfeit) = (Some(players), forfeit);
        is_whole.then_some(Link { id, sender, purpose, record, dealt_moves })
    }
}

impl Purpose {
    fn write(self, digits: &mut DigitWriter) {
        match self {
            Purpose::Review { step } => {
                digits.count(0);
                digits.count(step);
            }
            Purpose::Challenge { level, seed, answered } => {
                digits.count(1);
                digits.one_of(&level, &FIXED_LEVELS);
                digits.number(seed.0);
                digits.flag(answered.is_some());
                digits.signed(answered.unwrap_or_default().halves());
            }
            Purpose::Turn { is_finishing } => {
                digits.count(2);
                digits.flag(is_finishing);
            }
        }
    }

    fn read(digits: &mut DigitReader) -> Option<Purpose> {
        Some(match digits.count()? {
            0 => Purpose::Review { step: digits.count()? },
            1 => Purpose::Challenge {
                level: digits.one_of(&FIXED_LEVELS)?,
                seed: Seed(digits.number()),
                answered: digits.flag().then_some(Score::from_halves(digits.signed())),
            },
            2 => Purpose::Turn { is_finishing: digits.flag() },
            _ => return None,
        })
    }
}

fn write_game<G: AppGame>(whole: &G, digits: &mut DigitWriter) -> Result<()> {
    G::write_rules(whole.rules(), digits);
    digits.count(whole.history().len());
    let mut game = G::new(whole.rules().clone());
    for step in whole.history() {
        game.write_move(step.actor, step.played, digits);
        game.play(step.actor, step.played).map_err(AppError::internal)?;
    }
    Ok(())
}

fn read_game<G: AppGame>(digits: &mut DigitReader) -> Option<G> {
    let mut game = G::new(G::read_rules(digits)?);
    let count = digits.count()?;
    for _ in 0..count {
        let actor = game.turn().next_actor()?;
        game.play(actor, game.read_move(actor, digits)?).ok()?;
    }
    // An offer without its partner is no part of the history.
    (game.history().len() == count).then_some(game)
}

pub fn with_checksum(body: &str) -> String {
    format!("{body}{:.CHECKSUM_LENGTH$}", digest(body))
}

fn check_length(text: &str) -> Result<()> {
    match text.len() {
        ..=MAX_LENGTH => Ok(()),
        _ => Err(AppError::Invalid(format!("a link has at most {MAX_LENGTH} characters"))),
    }
}
