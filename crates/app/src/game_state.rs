//! What the page is told about a game.

use lionshare_core::{BySeat, Forfeit, Score, Seat};
use lionshare_games::with_game;
use serde::Serialize;
use ts_rs::TS;

use crate::error::Result;
use crate::games::AnyBoard;
use crate::stored_game::Challenge;
use crate::{AppGame, ReplayedGame, Role, StoredGame, Visitor};

/// What every listing of a game has.
#[derive(Clone, Debug, Serialize, TS)]
pub struct GameSummary {
    id: String,
    #[ts(as = "lionshare_games::GameKind")]
    game: String,
    players: BySeat<Role>,
    /// The players' names in the record.
    names: Option<BySeat<String>>,
    rated: bool,
    /// The challenge that it answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    challenge: Option<Challenge>,
    score: BySeat<Score>,
    /// Null until the game is over.
    result: Option<GameResult>,
}

#[derive(Clone, Debug, Serialize, TS)]
struct GameResult {
    /// Null for a draw.
    winner: Option<Seat>,
    forfeit: Option<Forfeit>,
}

/// All that one seat may know of a game.
#[derive(Clone, Debug, Serialize, TS)]
pub struct GameState<Board = AnyBoard> {
    #[serde(flatten)]
    summary: GameSummary,
    /// It grows with each change that both seats can see.
    revision: u64,
    /// The number of moves in the record.
    step: usize,
    /// Whose view this is.
    seat: Seat,
    /// The secret for a friend's link, which only the owner is told.
    invite: Option<String>,
    /// The seats that may move, as far as this one knows.
    awaited: Vec<Seat>,
    /// What remains on each bot's clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    time_left_ms: Option<BySeat<Option<u64>>>,
    can: AllowedActions,
    /// Whether the seat has asked for its remaining moves to be made for it.
    finishing: bool,
    /// Whether the board was the person's own, and not a random one.
    own_board: bool,
    /// Whether the cutters were dealt, in place of a draft.
    dealt: bool,
    /// Whether the referee made the last move, as part of an opening.
    in_opening: bool,
    /// Whether either of two friends has started a rematch.
    has_rematch: bool,
    /// Whether it is itself a rematch, for which both already have the link.
    is_rematch: bool,
    board: Board,
}

#[derive(Clone, Debug, Serialize, TS)]
struct AllowedActions {
    undo: bool,
    redo: bool,
    hint: bool,
    finish: bool,
    /// Have the engine's opinion, play on from a position, or share one.
    study: bool,
    /// Challenge a friend to beat its margin.
    challenge: bool,
    /// Send a correspondent a link that has something new for them.
    send: bool,
}

impl GameSummary {
    pub(crate) fn of(game: &StoredGame) -> GameSummary {
        let record = &game.record;
        let forfeit =
            record.forfeit.clone().map(|it| Forfeit { kind: record.forfeit_kind(), ..it });
        GameSummary {
            id: game.id.clone(),
            game: record.game.clone(),
            players: game.private.players.clone(),
            names: record.players.clone(),
            rated: game.is_rated(),
            challenge: game.private.challenge.clone(),
            score: record.score.unwrap_or_default(),
            result: game.is_over.then(|| GameResult { winner: record.winner(), forfeit }),
        }
    }
}

impl StoredGame {
    pub(crate) fn state(self, visitor: &Visitor) -> Result<GameState> {
        with_game!(self.kind()?, G => Ok(ReplayedGame::<G>::new(self)?.state(visitor)))
    }
}

impl<G: AppGame> ReplayedGame<G> {
    /// All that the visitor may know of the game, as it was last loaded or saved.
    pub fn state(&self, visitor: &Visitor) -> GameState {
        let (stored, role) = (&self.stored, visitor.role());
        let view = self.referee.view(self.seat_of(&role));
        let is_awaited = |seat: &Seat| !stored.is_over && view.turn().awaits(*seat);
        let allows_help = stored.is_casual() && stored.has(&Role::Human);
        let used_ms = stored.record.time_ms.unwrap_or_default();
        GameState {
            summary: GameSummary::of(stored),
            revision: stored.private.revision,
            step: stored.record.moves.len(),
            seat: view.seat(),
            invite: stored.private.invite.clone().filter(|_| role == Role::Human),
            awaited: Seat::BOTH.into_iter().filter(is_awaited).collect(),
            time_left_ms: stored.private.clocks_ms.map(|clocks| {
                BySeat::from_fn(|seat| Some(clocks[seat]?.saturating_sub(used_ms[seat])))
            }),
            can: AllowedActions {
                undo: allows_help && (self.has_moved(Role::is_person) || stored.has_sealed_offer()),
                redo: !stored.private.undone.is_empty(),
                hint: allows_help,
                finish: !stored.is_over && view.is_uncontested(),
                study: stored.can_be_studied(),
                challenge: stored.challenge_terms().is_some(),
                send: stored.seat_of(&Role::Correspondent).is_some_and(|theirs| {
                    is_awaited(&theirs) || stored.is_over && stored.has_unsent_ending(theirs)
                }),
            },
            finishing: stored.private.is_finishing(view.seat(), stored.record.moves.len()),
            own_board: stored.private.has_own_board,
            dealt: stored.private.dealt_moves > 0,
            in_opening: stored.record.moves.len() > stored.start()
                && stored.record.is_opening(stored.record.moves.len() - 1),
            has_rematch: stored.private.rematch.is_some(),
            is_rematch: stored.private.is_rematch,
            board: G::board(&view),
        }
    }

    pub(crate) fn has_moved(&self, is_meant: fn(&Role) -> bool) -> bool {
        let steps = self.referee.game().history().iter().skip(self.stored.start());
        steps
            .filter_map(|step| step.actor.seat())
            .any(|seat| is_meant(&self.stored.private.players[seat]))
    }
}
