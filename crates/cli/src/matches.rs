//! `lionshare match`.

use anyhow::{Result, ensure};
use lionshare_arena::{
    MatchEvent, MatchSettings, PlayerSpec, Tally, first_players_seat, run_match,
};
use lionshare_core::Record;

use crate::Progress;
use crate::match_summary::summary;
use crate::output::{self, counted};

/// Of each player. The records have the rest.
const FORFEITS_SHOWN: u64 = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// The player with seat 0 in the first game: a level, a bot's folder, zip or source file, cmd:COMMAND or cc2:FOLDER, with any label= before it
    #[arg(index = 2)]
    a: PlayerSpec,
    /// The other player
    #[arg(index = 3)]
    b: PlayerSpec,
    #[command(flatten)]
    settings: MatchSettings,
}

pub fn run(Arguments { a, b, settings }: Arguments) -> Result<()> {
    let (players, game, sprt_margin) = ([a, b], settings.run.game, settings.sprt_margin());
    let (names, mut progress) = (names(&players), Progress::default());
    let result = run_match(players, &settings, output::stop_on_interrupt()?, |event| {
        let line = match event {
            MatchEvent::Started { seed, games } => {
                let length = if sprt_margin.is_some() { "up to " } else { "" }.to_owned()
                    + &counted(games, "game");
                Some(format!(
                    "{game}: {} against {}, {length}, seed {}",
                    names[0], names[1], seed.0
                ))
            }
            MatchEvent::GameEnded { number, record, tallies } => {
                forfeit_line(number, record, &names, tallies)
            }
        };
        if let Some(line) = line {
            progress.suspend(|| output::print(line));
        }
        progress.on_match_event(event);
    })?;
    drop(progress);

    let played = result.score.tallies[0].games();
    if played > 0 {
        output::print(summary(&names, &result.score, sprt_margin).join("\n"));
    }
    let records =
        result.unfinished_records.map(|path| format!("; the records are in {}", path.display()));
    let records = records.unwrap_or_default();
    ensure!(!result.was_interrupted, "interrupted after {}{records}", counted(played, "game"));
    Ok(())
}

fn forfeit_line(
    number: u64,
    record: &Record,
    names: &[String; 2],
    tallies: &[Tally; 2],
) -> Option<String> {
    let forfeit = record.forfeit.as_ref()?;
    let player = usize::from(forfeit.seat != first_players_seat(number));
    let notice = output::forfeit_by(&names[player], forfeit);
    (tallies[player].forfeits <= FORFEITS_SHOWN)
        .then(|| format!("In game {}, {notice}", number + 1))
}

fn names([a, b]: &[PlayerSpec; 2]) -> [String; 2] {
    let [a, b] = [a, b].map(|player| output::printable(&player.label));
    if a == b { [format!("{a} (A)"), format!("{b} (B)")] } else { [a, b] }
}
