//! A built-in player as a bot: `lionshare bot LEVEL`.

use std::io::{BufRead, Write};

use anyhow::{Context, Result};
use lionshare_core::{Game, Level};
use lionshare_games::{BuiltInGame, with_game};
use lionshare_system::{StopSignal, WallClock};

use crate::{Follower, await_game};

/// Plays one game as a protocol bot.
pub fn run_level_as_bot(
    level: Level,
    threads: usize,
    input: impl BufRead,
    mut output: impl Write,
) -> Result<()> {
    let mut lines = input.lines().map(|line| Ok(line?));
    let mut answer = |line: &str| Ok(writeln!(output, "{line}").and_then(|()| output.flush())?);
    let Some((kind, game_line)) = await_game(&mut lines, &mut answer)? else { return Ok(()) };
    with_game!(kind, G => {
        let mut follower = Follower::<G>::new(&game_line)?;
        let (mut player, stop) = (G::player(level, follower.seed, threads), StopSignal::new());
        while let Some(time_left) = follower.await_question(&mut lines)? {
            let (view, clock) = (follower.game.view(follower.seat), WallClock::start(time_left, &stop));
            let chosen = player.choose(&view, &clock).context("a built-in player had no move")?;
            answer(&format!("move {chosen}"))?;
        }
        Ok(())
    })
}
