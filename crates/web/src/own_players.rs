//! The players that `--bot` adds, and their processes.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};

use lionshare_app::{AppError, AppGame, ListedBot, ReplayedGame, StoredGame};
use lionshare_arena::{PlayerKind, PlayerSpec};
use lionshare_bots::{Bot, BotCommand, BotLimits, ProtocolGame};
use lionshare_core::{Level, Seat};
use lionshare_games::GameKind;
use lionshare_system::StopSignal;
use tokio::sync::Semaphore;

/// So many bots think at once, and so many more wait for their next turn. Any other is started
/// again when it is needed, and told the game so far.
const MAX_THINKING: usize = 4;
const MAX_IDLE: usize = 8;

/// A player that the user named when starting the server.
#[derive(Debug)]
pub struct OwnPlayer {
    spec: PlayerSpec,
    /// A built-in level has none.
    command: Option<BotCommand>,
}

impl OwnPlayer {
    pub fn new(mut spec: PlayerSpec) -> anyhow::Result<OwnPlayer> {
        let (limits, stop) = (BotLimits::default(), StopSignal::new());
        spec.take_in(&limits, &stop)?;
        let command = spec.tested_command(&limits, &stop)?;
        Ok(OwnPlayer { spec, command })
    }

    pub(crate) fn level(&self) -> Option<Level> {
        if let PlayerKind::Level(level) = self.spec.kind { Some(level) } else { None }
    }

    pub(crate) fn listing(&self) -> ListedBot {
        let games = GameKind::ALL.into_iter().filter(|&game| self.spec.plays(game));
        let clock = self.command.as_ref().map(|_| self.spec.clock);
        ListedBot { name: self.spec.label.clone(), games: games.collect(), clock }
    }
}

/// A bot between its turns in one game.
#[derive(Debug)]
struct IdleBot {
    bot: Bot,
    game_id: String,
    seat: Seat,
    /// The record's moves after its last turn.
    known_moves: Vec<String>,
}

#[derive(Debug)]
pub struct OwnPlayers {
    players: Vec<OwnPlayer>,
    /// From the one that moved last.
    idle: Mutex<VecDeque<IdleBot>>,
    thinking: Semaphore,
}

impl OwnPlayers {
    pub fn new(players: Vec<OwnPlayer>) -> OwnPlayers {
        OwnPlayers { players, idle: Mutex::default(), thinking: Semaphore::new(MAX_THINKING) }
    }

    pub fn named(&self, name: &str) -> Result<&OwnPlayer, AppError> {
        let player = self.players.iter().find(|player| player.spec.label == name);
        player.ok_or_else(|| AppError::UnknownBot(name.to_owned()))
    }

    /// Has a bot move or forfeit, and gives its process. If the caller goes away, the bot is ended.
    pub async fn take_turn<G: AppGame + ProtocolGame>(
        &self,
        player: &OwnPlayer,
        game: &mut ReplayedGame<G>,
        seat: Seat,
    ) -> Result<Bot, AppError> {
        let _permit = self.thinking.acquire().await;
        game.referee.set_clock(seat, player.spec.clock);
        let mut bot = match (self.take_idle(game.stored(), seat), &player.command) {
            (Some(bot), _) => bot,
            (None, Some(command)) => {
                let mut bot = Bot::spawn(command).map_err(AppError::internal)?;
                bot.join(&mut game.referee, seat).await;
                bot
            }
            (None, None) => return Err(AppError::internal("a level was taken for a bot")),
        };
        if game.referee.turn().awaits(seat) {
            bot.take_turn(&mut game.referee, seat).await;
        }
        Ok(bot)
    }

    /// Keeps a bot whose turn is now stored.
    pub fn keep_for_next_turn(&self, bot: Bot, game: &StoredGame, seat: Seat) {
        let (game_id, known_moves) = (game.id.clone(), game.record.moves.clone());
        let mut idle = self.idle();
        idle.truncate(MAX_IDLE - 1);
        idle.push_front(IdleBot { bot, game_id, seat, known_moves });
    }

    /// Tells the bots of a finished game its result, and lets them exit.
    pub fn finish_if_over<G: AppGame + ProtocolGame>(&self, game: &ReplayedGame<G>) {
        for seat in Seat::BOTH.into_iter().filter(|_| game.stored().is_over) {
            if let Some(mut bot) = self.take_idle(game.stored(), seat) {
                let referee = game.referee.clone();
                tokio::spawn(async move { bot.finish(&referee, seat).await });
            }
        }
    }

    /// The seat's idle bot. One that knows a move that was undone since is ended instead.
    fn take_idle(&self, game: &StoredGame, seat: Seat) -> Option<Bot> {
        let mut idle = self.idle();
        let index = idle.iter().position(|bot| bot.game_id == game.id && bot.seat == seat)?;
        let IdleBot { bot, known_moves, .. } = idle.remove(index)?;
        game.record.moves.starts_with(&known_moves).then_some(bot)
    }

    fn idle(&self) -> MutexGuard<'_, VecDeque<IdleBot>> {
        self.idle.lock().expect("nothing panics while it holds the bots")
    }
}
