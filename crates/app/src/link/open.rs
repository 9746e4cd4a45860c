//! Opening a link, which is untrusted. All that it may do to a stored game is to add a correspondent's moves.

use lionshare_core::{BySeat, ForfeitKind, Game, Score, Seat};
use lionshare_games::with_game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::format::{Link, Purpose};
use crate::error::{AppError, Result};
use crate::new_game::new_game;
use crate::request::Call;
use crate::stored_game::Challenge;
use crate::{
    App, AppGame, Change, GameState, ReplayedGame, Role, Storage, StoredGame, Visitor, digest,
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
#[serde(rename_all = "lowercase")]
enum Choice {
    Play,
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
    /// The link doesn't fit the stored game with this id, and changed nothing.
    Refused {
        id: String,
        reason: &'static str,
    },
}

const OWN: &str = "This is a link that you sent. Your friend opens it, and then sends you theirs.";
const OLD: &str = "This link is old. The game has gone on since it was sent.";
const RESIGNED: &str = "You have resigned this game, so it takes no more moves.";
const OTHER_GAME: &str = "This link doesn’t follow from your game. It is from another game that began in the same way, or it was altered.";

impl<S: Storage> App<S> {
    pub(crate) fn open_link(&self, call: &Call) -> Result<OpenedLink> {
        let request: OpenLink = call.request.body()?;
        let link = Link::from_text(&request.link)?;
        // If another tab stores the game first, the next pass finds it.
        loop {
            let mut change = Change::default();
            let opened = match link.purpose {
                Purpose::Review { step } => self.open_review(&link, step, call, &mut change),
                Purpose::Challenge { .. } if request.choice == Some(Choice::Review) => {
                    self.open_review(&link, link.record.moves.len(), call, &mut change)
                }
                Purpose::Challenge { .. } => {
                    self.open_challenge(&link, &request, call, &mut change)
                }
                Purpose::Turn { .. } => self.open_turn(&link, &request, call, &mut change),
            }?;
            if change.games.is_empty() || self.storage.commit(&change)? {
                return Ok(opened);
            }
        }
    }

    fn open_review(
        &self,
        link: &Link,
        step: usize,
        call: &Call,
        change: &mut Change,
    ) -> Result<OpenedLink> {
        let mut copy = link.game(call)?;
        copy.id = copy.id_as_link();
        if self.storage.load(&link.id)?.is_some_and(|own| own.id_as_link() == copy.id) {
            return Ok(OpenedLink::Review { id: link.id.clone(), step });
        }
        let id = copy.id.clone();
        if self.storage.load(&id)?.is_none() {
            change.add(copy);
        }
        Ok(OpenedLink::Review { id, step })
    }

    fn open_challenge(
        &self,
        link: &Link,
        request: &OpenLink,
        call: &Call,
        change: &mut Change,
    ) -> Result<OpenedLink> {
        let theirs = link.game(call)?;
        let is_played_out = theirs.is_over && theirs.record.forfeit.is_none();
        let (Purpose::Challenge { level, seed, answered }, true) = (link.purpose, is_played_out)
        else {
            return Err(AppError::invalid("this challenge's game was not played to its end"));
        };
        // A challenge is played once, whatever name its sender gives.
        let id = format!("h{}", digest(&theirs.id_as_link()));
        if self.storage.load(&id)?.is_some() {
            return Ok(OpenedLink::Game { id });
        }
        let margin = theirs.record.score.unwrap_or_default().margin(link.sender);
        let players = seated(link.sender, Role::Computer(level));
        let mut game = with_game!(theirs.kind()?, G => {
            let start = ReplayedGame::<G>::at_step(theirs, Some(link.start()))?;
            new_game(start.referee.game().clone(), players, call.fresh).stored
        });
        (game.id, game.private.seed, game.private.dealt_moves) =
            (id.clone(), seed, link.dealt_moves);
        game.private.challenge = Some(Challenge { name: link.senders_name().to_owned(), margin });
        if request.choice.is_none() {
            return Ok(OpenedLink::Challenge {
                state: game.state(&Visitor::Owner)?.into(),
                answered,
            });
        }
        change.add(game);
        Ok(OpenedLink::Game { id })
    }

    fn open_turn(
        &self,
        link: &Link,
        request: &OpenLink,
        call: &Call,
        change: &mut Change,
    ) -> Result<OpenedLink> {
        let (id, mut game) = (link.id.clone(), link.game(call)?);
        let movers = with_game!(game.kind()?, G => open_movers::<G>(&game)?);
        if let Some(own) = self.storage.load(&id)? {
            if let Some(reason) = refusal(&own, link, &movers) {
                return Ok(OpenedLink::Refused { id, reason });
            }
            let updated = with_game!(own.kind()?, G => brought_up_to_date::<G>(own.clone(), link)?);
            if updated.private != own.private {
                change.expect(&id, Some(&own.private));
                change.games.push(updated);
            }
            return Ok(OpenedLink::Game { id });
        }
        game.private.players = seated(link.sender.other(), Role::Correspondent);
        game.private.seed = call.fresh.seed;
        game.set_name(&Role::Human, request.name.as_deref().unwrap_or_default())?;
        note_sender(&mut game, link)?;
        if request.choice.is_none() {
            let is_under_way = movers[link.start()..].contains(&Some(link.sender.other()));
            return Ok(OpenedLink::Invitation {
                state: game.state(&Visitor::Owner)?.into(),
                is_under_way,
            });
        }
        change.add(game);
        Ok(OpenedLink::Game { id })
    }
}

impl Link {
    /// Its game, as one that was refereed elsewhere.
    fn game(&self, call: &Call) -> Result<StoredGame> {
        let game = StoredGame::from_outside(self.record.clone(), call.fresh.now_us);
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

/// Why a link can't be the correspondent's latest word on one's own game, if it can't.
fn refusal(own: &StoredGame, link: &Link, movers: &[Option<Seat>]) -> Option<&'static str> {
    let (known, sent) = (&own.record, &link.record);
    let is_same_game = own.has(&Role::Correspondent)
        && (&known.game, &known.rules) == (&sent.game, &sent.rules)
        && known.moves.iter().zip(&sent.moves).all(|(known, sent)| known == sent);
    let own_seat = link.sender.other();
    // A device on which both have asked to finish makes the moves of both.
    let makes_own_move =
        |step| movers[step] == Some(own_seat) && !own.private.is_finishing(own_seat, step);
    let loser = sent.forfeit.as_ref().map(|forfeit| forfeit.seat);
    let is_behind = sent.moves.len() < known.moves.len();
    if !is_same_game {
        Some(OTHER_GAME)
    } else if own.private.players[link.sender] == Role::Human {
        Some(OWN)
    } else if (known.moves.len()..sent.moves.len()).any(makes_own_move)
        || loser == Some(own_seat) && known.forfeit.is_none()
    {
        Some(OTHER_GAME)
    } else if known.forfeit.is_some() && sent.moves.len() > known.moves.len() {
        Some(RESIGNED)
    } else {
        // A resignation may cross one's own move in the post.
        (loser.is_none() && (is_behind || known.forfeit.is_some())).then_some(OLD)
    }
}

fn brought_up_to_date<G: AppGame>(own: StoredGame, link: &Link) -> Result<StoredGame> {
    let known = own.record.moves.len();
    let mut game = ReplayedGame::<G>::new(own)?;
    for text in link.record.moves.iter().skip(known) {
        let seat = game.referee.awaited().ok_or(AppError::GameOver)?;
        game.referee.submit_text(seat, text).map_err(AppError::invalid)?;
    }
    if link.record.forfeit.is_some() {
        game.referee.forfeit(link.sender, ForfeitKind::Resignation, "resigned".to_owned());
    }
    game.update_stored();
    note_sender(&mut game.stored, link)?;
    Ok(game.stored)
}

fn note_sender(game: &mut StoredGame, link: &Link) -> Result<()> {
    let (private, step) = (&mut game.private, link.record.moves.len());
    private.received_moves = private.received_moves.max(Some(step));
    let is_finishing = link.purpose == Purpose::Turn { is_finishing: true };
    private.finish_step[link.sender] = is_finishing.then(|| step.saturating_sub(1));
    game.set_name(&Role::Correspondent, link.senders_name())
}
