//! Opening a link, which is untrusted. All that it may do to a stored game, unasked, is to add a correspondent's moves.

use lionshare_core::{BySeat, ForfeitKind, Game, Level, Score, Seat, Seed};
use lionshare_games::with_game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::format::{Link, Purpose};
use crate::error::{AppError, Result};
use crate::new_game::new_game;
use crate::request::Call;
use crate::stored_game::Challenge;
use crate::{
    App, AppGame, Change, FreshValues, GameState, ReplayedGame, Role, Storage, StoredGame, Visitor,
    digest,
};

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct OpenLink {
    link: String,
    /// The person's answer, once the link has asked for one.
    choice: Option<Choice>,
    /// Their name, for a correspondent to see.
    name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
enum Choice {
    Play,
    /// Go on with a game by links in the sender's seat, because the link is one's own.
    PlayAsSender,
    /// Take a link's moves although some are one's own, which were made on another device.
    CatchUp,
    /// Review the sender's game, in place of taking up their challenge.
    Review,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum OpenedLink {
    Review {
        id: String,
        step: usize,
    },
    /// A stored game, which has all that the link brought.
    Game {
        id: String,
    },
    /// The game that `play` would store. `answered` is the margin that the sender had to beat.
    Challenge {
        state: Box<GameState>,
        answered: Option<Score>,
    },
    /// The game that `play` would store. If it is under way, its seat has been played elsewhere.
    Invitation {
        state: Box<GameState>,
        is_under_way: bool,
    },
    /// The link has moves of one's own that the stored game lacks. `catch_up` would add them.
    Ahead {
        id: String,
    },
    /// The link doesn't fit the stored game with this id, and changed nothing.
    Refused {
        id: String,
        reason: &'static str,
    },
}

const OWN: &str = "This is a link that you sent. It is for your friend to open.";
const OLD: &str = "This link is old. The game has gone on since it was sent.";
const RESIGNED: &str = "You have resigned this game, so it takes no more moves.";
const OTHER_GAME: &str = "This link doesn’t follow from your game. It is from another game that began in the same way, or it was altered.";

impl<S: Storage> App<S> {
    pub(crate) fn open_link(&self, call: &Call) -> Result<OpenedLink> {
        let OpenLink { link, choice, name } = call.request.body()?;
        let link = Link::from_text(&link)?;
        // If another tab stores the game first, the next pass finds it.
        loop {
            let mut opening = Opening {
                storage: &self.storage,
                link: &link,
                sent: link.game(call.fresh.now_us)?,
                own: self.storage.load(&link.id)?,
                choice,
                fresh: call.fresh,
                change: Change::default(),
            };
            let opened = match link.purpose {
                Purpose::Review { step } => opening.review(step),
                Purpose::Challenge { .. } if choice == Some(Choice::Review) => {
                    opening.review(link.record.moves.len())
                }
                Purpose::Challenge { level, seed, answered } => {
                    opening.challenge(level, seed, answered)
                }
                Purpose::Turn { .. } => opening.turn(name.as_deref().unwrap_or_default()),
            }?;
            if opening.change.games.is_empty() || self.storage.commit(&opening.change)? {
                return Ok(opened);
            }
        }
    }
}

struct Opening<'a, S> {
    storage: &'a S,
    link: &'a Link,
    /// The link's game, as one that was refereed elsewhere.
    sent: StoredGame,
    /// The stored game with the link's id.
    own: Option<StoredGame>,
    choice: Option<Choice>,
    fresh: &'a FreshValues,
    change: Change,
}

impl<S: Storage> Opening<'_, S> {
    fn review(&mut self, step: usize) -> Result<OpenedLink> {
        if self.is_of_own_game() {
            return Ok(OpenedLink::Review { id: self.link.id.clone(), step });
        }
        let id = self.sent.id_as_link();
        if self.storage.load(&id)?.is_none() {
            self.change.add(StoredGame { id: id.clone(), ..self.sent.clone() });
        }
        Ok(OpenedLink::Review { id, step })
    }

    fn is_of_own_game(&self) -> bool {
        self.own.as_ref().is_some_and(|own| own.id_as_link() == self.sent.id_as_link())
    }

    fn challenge(
        &mut self,
        level: Level,
        seed: Seed,
        answered: Option<Score>,
    ) -> Result<OpenedLink> {
        let (link, sent) = (self.link, &self.sent);
        if !sent.is_over || sent.record.forfeit.is_some() {
            return Err(AppError::invalid("this challenge's game was not played to its end"));
        }
        if self.is_of_own_game() {
            return Ok(OpenedLink::Refused { id: link.id.clone(), reason: OWN });
        }
        // A challenge is played once, whatever name its sender gives.
        let id = format!("h{}", digest(&sent.id_as_link()));
        if self.storage.load(&id)?.is_some() {
            return Ok(OpenedLink::Game { id });
        }
        let margin = sent.record.score.unwrap_or_default().margin(link.sender);
        let players = seated(link.sender, Role::Computer(level));
        let mut game = with_game!(sent.kind()?, G => {
            let start = ReplayedGame::<G>::at_step(sent.clone(), Some(link.start()))?;
            new_game(start.referee.game().clone(), players, self.fresh).stored
        });
        (game.id, game.private.seed, game.private.dealt_moves) = (id, seed, link.dealt_moves);
        game.private.challenge = Some(Challenge { name: link.senders_name().to_owned(), margin });
        self.add_if_chosen(game, |state| OpenedLink::Challenge { state, answered })
    }

    fn turn(&mut self, name: &str) -> Result<OpenedLink> {
        let (link, id) = (self.link, self.link.id.clone());
        let movers = with_game!(self.sent.kind()?, G => open_movers::<G>(&self.sent)?);
        let Some(own) = &self.own else {
            let is_under_way = movers[link.start()..].contains(&Some(link.sender.other()));
            return self.invitation(is_under_way, name);
        };
        if let Some(reason) = refusal(own, link) {
            return Ok(OpenedLink::Refused { id, reason });
        }
        if has_new_acts_of_own(own, link, &movers) && self.choice != Some(Choice::CatchUp) {
            return Ok(OpenedLink::Ahead { id });
        }
        let updated = with_game!(own.kind()?, G => brought_up_to_date::<G>(own.clone(), link)?);
        if updated.private != own.private {
            self.change.expect(&id, Some(&own.private));
            self.change.games.push(updated);
        }
        Ok(OpenedLink::Game { id })
    }

    fn invitation(&mut self, is_under_way: bool, name: &str) -> Result<OpenedLink> {
        let (mut game, sender) = (self.sent.clone(), self.link.sender);
        let own_seat =
            if self.choice == Some(Choice::PlayAsSender) { sender } else { sender.other() };
        (game.private.players, game.private.seed) =
            (seated(own_seat, Role::Correspondent), self.fresh.seed);
        if !is_under_way {
            game.set_name(&Role::Human, name)?;
        }
        note_sender(&mut game, self.link)?;
        self.add_if_chosen(game, |state| OpenedLink::Invitation { state, is_under_way })
    }

    fn add_if_chosen(
        &mut self,
        game: StoredGame,
        offer: impl Fn(Box<GameState>) -> OpenedLink,
    ) -> Result<OpenedLink> {
        if self.choice.is_none() {
            return Ok(offer(game.state(&Visitor::Owner)?.into()));
        }
        let id = game.id.clone();
        self.change.add(game);
        Ok(OpenedLink::Game { id })
    }
}

impl Link {
    fn game(&self, now_us: i64) -> Result<StoredGame> {
        let game = StoredGame::from_outside(self.record.clone(), now_us);
        let mut game = StoredGame { id: self.id.clone(), ..game.map_err(AppError::invalid)? };
        game.private.dealt_moves = self.dealt_moves;
        Ok(game)
    }

    fn start(&self) -> usize {
        (0..).take_while(|&step| self.record.is_opening(step)).count()
    }

    fn senders_name(&self) -> &str {
        self.record.players.as_ref().map_or("", |names| &names[self.sender])
    }
}

fn seated(own_seat: Seat, opponent: Role) -> BySeat<Role> {
    BySeat::from_fn(|seat| if seat == own_seat { Role::Human } else { opponent.clone() })
}

/// Who made each move of a game that has no offer still to be sealed.
fn open_movers<G: Game>(game: &StoredGame) -> Result<Vec<Option<Seat>>> {
    let position: G = game.record.replay().map_err(AppError::invalid)?;
    if !game.is_over && position.turn().mover().is_none() {
        return Err(AppError::invalid("a link can't seal an offer, so the cutters must be dealt"));
    }
    Ok(position.history().iter().map(|step| step.actor.seat()).collect())
}

/// Why a link can add nothing to one's own game, if it can't.
fn refusal(own: &StoredGame, link: &Link) -> Option<&'static str> {
    let (known, sent) = (&own.record, &link.record);
    let is_same_game = own.has(&Role::Correspondent)
        && (&known.game, &known.rules) == (&sent.game, &sent.rules)
        && known.moves.iter().zip(&sent.moves).all(|(known, sent)| known == sent);
    let has_new_moves = sent.moves.len() > known.moves.len();
    // A resignation may cross the other's move in the post.
    let has_news = has_new_moves || sent.forfeit.is_some() && !own.is_over;
    let is_as_known =
        sent.moves.len() == known.moves.len() && sent.forfeit.is_some() == known.forfeit.is_some();
    if !is_same_game {
        Some(OTHER_GAME)
    } else if has_news {
        own.is_over.then_some(RESIGNED)
    } else if own.private.players[link.sender] == Role::Human {
        Some(OWN)
    } else {
        (!is_as_known).then_some(OLD)
    }
}

/// A device on which both have asked to finish makes the moves of both, so those don't count.
fn has_new_acts_of_own(own: &StoredGame, link: &Link, movers: &[Option<Seat>]) -> bool {
    let is_own = |seat: Seat| own.private.players[seat] == Role::Human;
    let is_own_move = |step: usize| {
        movers[step].is_some_and(|seat| is_own(seat) && !own.private.is_finishing(seat, step))
    };
    (own.record.moves.len()..movers.len()).any(is_own_move)
        || !own.is_over && link.record.forfeit.as_ref().is_some_and(|forfeit| is_own(forfeit.seat))
}

fn brought_up_to_date<G: AppGame>(own: StoredGame, link: &Link) -> Result<StoredGame> {
    let known = own.record.moves.len();
    let mut game = ReplayedGame::<G>::new(own)?;
    for text in link.record.moves.iter().skip(known) {
        let seat = game.referee.awaited().ok_or(AppError::GameOver)?;
        game.referee.submit_text(seat, text).map_err(AppError::invalid)?;
    }
    if let Some(forfeit) = &link.record.forfeit {
        game.referee.forfeit(forfeit.seat, ForfeitKind::Resignation, "resigned".to_owned());
    }
    game.update_stored();
    note_sender(&mut game.stored, link)?;
    Ok(game.stored)
}

fn note_sender(game: &mut StoredGame, link: &Link) -> Result<()> {
    let (private, step) = (&mut game.private, link.record.moves.len());
    if private.players[link.sender] != Role::Correspondent {
        return Ok(());
    }
    private.received_moves = private.received_moves.max(Some(step));
    let is_finishing = link.purpose == Purpose::Turn { is_finishing: true };
    private.finish_step[link.sender] = is_finishing.then(|| step.saturating_sub(1));
    game.set_name(&Role::Correspondent, link.senders_name())
}
