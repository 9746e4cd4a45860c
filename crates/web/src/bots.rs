//! The players that `--bot` adds.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use lionshare_arena::bots::{Bot, Confinement, Launch};
use lionshare_arena::{Entrant, GameKind, Hosted, Kind, Stop, illegal_move_reason, try_out};
use lionshare_core::{Level, Seat};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::boards::Board;
use crate::error::ApiError;
use crate::table::Table;

/// So many bots think at once, and so many more wait for their next turn. Any other is started
/// again when it is needed, and told the game so far.
const MAX_THINKING: usize = 4;
const MAX_WAITING: usize = 8;

/// A player that the user named when starting the server.
#[derive(Debug)]
pub struct OwnPlayer {
    entrant: Entrant,
    launch: Option<Launch>,
}

impl OwnPlayer {
    /// # Errors
    /// If it is a bot that can't start.
    pub fn prepare(entrant: Entrant) -> anyhow::Result<OwnPlayer> {
        let launch = try_out(&entrant, &Confinement::default(), &Stop::new());
        let launch =
            launch.map_err(|error| error.context(format!("{} cannot start", entrant.label)))?;
        Ok(OwnPlayer { entrant, launch })
    }

    pub(crate) fn level(&self) -> Option<Level> {
        if let Kind::Level(level) = self.entrant.kind { Some(level) } else { None }
    }

    pub(crate) fn plays(&self, game: GameKind) -> bool {
        game == GameKind::Cookies || !matches!(self.entrant.kind, Kind::Course(_))
    }
}

/// A bot between its turns in one game.
#[derive(Debug)]
struct Waiting {
    place: (String, Seat),
    bot: Bot,
    left: Duration,
    /// The moves that it has been told, and then its own answer.
    told: Vec<String>,
    answer: String,
}

#[derive(Debug)]
pub struct Bots {
    players: Vec<OwnPlayer>,
    waiting: Mutex<VecDeque<Waiting>>,
    thinking: Semaphore,
}

impl Bots {
    pub fn new(players: Vec<OwnPlayer>) -> Bots {
        Bots { players, waiting: Mutex::default(), thinking: Semaphore::new(MAX_THINKING) }
    }

    pub fn named(&self, name: &str) -> Result<&OwnPlayer, ApiError> {
        let player = self.players.iter().find(|player| player.entrant.label == name);
        player.ok_or_else(|| {
            ApiError::Refused(format!("Lionshare was not started with a --bot named {name:?}"))
        })
    }

    pub fn catalog(&self) -> Value {
        let games = |player: &OwnPlayer| {
            Vec::from_iter(GameKind::ALL.into_iter().filter(|&game| player.plays(game)))
        };
        self.players
            .iter()
            .map(|player| json!({ "name": player.entrant.label, "games": games(player) }))
            .collect()
    }

    /// A bot's legal move, or its reason to forfeit. If the caller goes away, the bot is ended.
    pub async fn ask<G: Hosted + Board>(
        &self,
        player: &OwnPlayer,
        id: &str,
        mut table: Table<G>,
        seat: Seat,
    ) -> Result<Result<String, String>, ApiError> {
        let _turn = self.thinking.acquire().await;
        let (place, moves) = ((id.to_owned(), seat), &table.saved.record.moves);
        // After an undo, it knows another game than this one.
        let follows = |known: &Waiting| {
            moves
                .strip_prefix(&known.told[..])
                .is_some_and(|new| new.iter().take(2).any(|made| *made == known.answer))
        };
        let (mut bot, left) = match self.take(&place).filter(follows) {
            Some(Waiting { bot, left, .. }) => (bot, left),
            None => {
                let launch = player.launch.as_ref().ok_or(ApiError::NotFound("bot"))?;
                let mut bot = Bot::spawn(launch, table.referee.player_seed(seat))
                    .map_err(ApiError::refused)?;
                if let Err(fault) = bot.greet().await {
                    return Ok(Err(fault.to_string()));
                }
                (bot, player.entrant.clock)
            }
        };
        let (answer, took) = bot.ask(&table.referee.view(seat), left).await;
        let played = answer.map_err(|fault| bot.with_log_ending(fault)).and_then(|text| {
            let refuse = |error| illegal_move_reason(&text, error);
            let played = table.referee.view(seat).parse_move(&text).map_err(refuse)?;
            table.referee.submit(seat, played).map_err(refuse)?;
            Ok(played.to_string())
        });
        if let Ok(answer) = played.clone() {
            let waiting =
                &mut *self.waiting.lock().expect("nothing panics while it holds the bots");
            waiting.truncate(MAX_WAITING - 1);
            waiting.push_front(Waiting {
                place,
                bot,
                left: left.saturating_sub(took),
                told: moves.clone(),
                answer,
            });
        }
        Ok(played)
    }

    /// Tells the bots of a finished game its result.
    pub fn release<G: Hosted>(&self, id: &str, table: &Table<G>) {
        for seat in Seat::BOTH {
            let follows = |known: &Waiting| table.saved.record.moves.starts_with(&known.told);
            if let Some(Waiting { mut bot, .. }) = self.take(&(id.to_owned(), seat)).filter(follows)
            {
                let referee = table.referee.clone();
                tokio::spawn(async move { bot.finish(&referee.view(seat)).await });
            }
        }
    }

    fn take(&self, place: &(String, Seat)) -> Option<Waiting> {
        let waiting = &mut *self.waiting.lock().expect("nothing panics while it holds the bots");
        waiting.remove(waiting.iter().position(|bot| bot.place == *place)?)
    }
}
