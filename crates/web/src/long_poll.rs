//! Waiting for a game to change, and making the computer's and the bots' moves meanwhile.
//!
//! The server moves only for someone who waits. So an abandoned game costs nothing, an abandoned
//! search stops, and a restart has nothing to recover.

use std::time::Duration;

use lionshare_app::{AppError, AppGame, GameState, ReplayedGame, Role, StoredGame, Visitor};
use lionshare_bots::{Bot, ProtocolGame};
use lionshare_core::{Level, Seat};
use lionshare_games::with_game;
use lionshare_system::WallClock;
use tokio::time::timeout;

use crate::server::Server;
use crate::store::GameChanged;

/// Shorter than any proxy's or browser's timeout.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// A game's state once its revision is not `after`, or when the wait is over.
pub async fn state_after(
    server: &Server,
    id: &str,
    visitor: &Visitor,
    after: Option<u64>,
) -> Result<GameState, AppError> {
    loop {
        let changed = server.app.storage.watch(id);
        let (id, owned_visitor) = (id.to_owned(), visitor.clone());
        let stored = server.call(move |app| app.load(&id, &owned_visitor)).await?;
        with_game!(stored.kind()?, G => {
            if let Some(game) = advance::<G>(server, stored, after, changed).await? {
                server.bots.finish_if_over(&game);
                let visitor = visitor.clone();
                return server.call(move |_| Ok(game.state(&visitor))).await;
            }
        });
    }
}

/// Plays or waits until the revision is not `after`. It gives `None` if another request changes
/// the game first, such as an undo, a friend's move or a second tab.
async fn advance<G: AppGame + ProtocolGame>(
    server: &Server,
    stored: StoredGame,
    after: Option<u64>,
    mut changed: GameChanged,
) -> Result<Option<ReplayedGame<G>>, AppError> {
    let mut game = server.call(|_| ReplayedGame::<G>::new(stored)).await?;
    while after == Some(game.revision()) {
        let Some((seat, role)) = game.automatic_turn() else {
            let has_changed = timeout(LONGEST_WAIT, changed).await.is_ok();
            return Ok((!has_changed).then_some(game));
        };
        let (mut played, bot) = tokio::select! {
            turn = take_turn(server, game, seat, role) => turn?,
            () = changed => return Ok(None),
        };
        let saved = server.call(|app| Ok(app.save(&mut played)?.then_some(played)));
        let Some(saved) = saved.await? else { return Ok(None) };
        game = saved;
        changed = server.app.storage.watch(&game.stored().id);
        if let Some(bot) = bot {
            server.bots.keep_for_next_turn(bot, game.stored(), seat);
        }
    }
    Ok(Some(game))
}

/// The game after a seat's move or forfeit, and the seat's process if it is a bot.
async fn take_turn<G: AppGame + ProtocolGame>(
    server: &Server,
    mut game: ReplayedGame<G>,
    seat: Seat,
    role: Role,
) -> Result<(ReplayedGame<G>, Option<Bot>), AppError> {
    let level: Level = match role {
        Role::Computer(level) => level,
        Role::Bot(name) => {
            let player = server.bots.named(&name)?;
            let Some(level) = player.level() else {
                let bot = server.bots.take_turn(player, &mut game, seat).await?;
                return Ok((game, Some(bot)));
            };
            level
        }
        _ => return Err(AppError::OutOfTurn(seat)),
    };
    let search = server.search(level, move |_, stop| {
        game.play_level(seat, level, &|time| Box::new(WallClock::start(time, stop)))?;
        Ok((game, None))
    });
    search.await
}
