//! `lionshare match`.

use std::cmp::Ordering;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use lionshare_arena::{
    MatchEvent, MatchResult, MatchSettings, PlayerSpec, Tally, Verdict, run_match,
};
use lionshare_core::{Record, Seat};
use lionshare_games::GameKind;

use crate::Progress;
use crate::options::{BotArguments, RuleArguments, RunArguments};
use crate::output::{self, counted};

/// Of each player. The records have the rest.
const FORFEITS_SHOWN: u64 = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// cookies or triangles
    game: GameKind,
    /// The player with seat 0 in the first game: a level, cmd:COMMAND or cc2:FOLDER, with any label= before it
    a: PlayerSpec,
    /// The other player
    b: PlayerSpec,
    #[command(flatten)]
    run: RunArguments,
    /// Stop as soon as the games show who is better. --games is then a limit [default: 20000]
    #[arg(long)]
    sprt: bool,
    /// The smallest difference that --sprt must find
    #[arg(long, value_name = "ELO", default_value_t = MatchSettings::DEFAULT_MARGIN, requires = "sprt", value_parser = clap::value_parser!(u64).range(MatchSettings::MARGINS))]
    margin: u64,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    bots: BotArguments,
}

pub fn run(Arguments { game, a, b, run, sprt, margin, rules, bots }: Arguments) -> Result<()> {
    let (players, sprt_margin) = ([a, b], sprt.then_some(margin));
    let names = names(&players);
    let settings =
        MatchSettings { players, run: run.into_settings(game, rules, bots), sprt_margin };
    let mut progress = Progress::default();
    let result = run_match(settings, output::stop_on_interrupt()?, |event| {
        let line = match event {
            MatchEvent::Started { seed, games } => {
                let length = if sprt { "up to " } else { "" }.to_owned() + &counted(games, "game");
                Some(format!(
                    "{game}: {} against {}, {length}, seed {}",
                    names[0], names[1], seed.0
                ))
            }
            MatchEvent::GameEnded { record, first_players_seat, tallies } => {
                forfeit_line(record, first_players_seat, tallies)
            }
        };
        if let Some(line) = line {
            progress.suspend(|| writeln!(io::stdout(), "{line}"))?;
        }
        progress.on_match_event(event);
        Ok(())
    })?;
    drop(progress);

    let played = result.tallies[0].games();
    if played > 0 {
        write!(io::stdout(), "{}", summary(&names, result, sprt_margin))?;
    }
    ensure!(!result.was_interrupted, "interrupted after {}", counted(played, "game"));
    Ok(())
}

fn forfeit_line(record: &Record, first_players_seat: Seat, tallies: &[Tally; 2]) -> Option<String> {
    let forfeiter = &tallies[usize::from(record.forfeit.as_ref()?.seat != first_players_seat)];
    let notice = output::forfeit_notice(record).filter(|_| forfeiter.forfeits <= FORFEITS_SHOWN)?;
    Some(format!("In game {}, {notice}", forfeiter.games()))
}

fn summary(names: &[String; 2], result: MatchResult, sprt_margin: Option<u64>) -> String {
    let MatchResult { tallies, verdict, .. } = result;
    let headline = match sprt_margin {
        Some(margin) => test_headline(names, verdict, margin, tallies[0].games()),
        None => headline(names, &tallies),
    };
    let mut text = format!("{headline}\n{}", figures(names, &tallies));
    if sprt_margin.is_none() && could_be_luck(tallies[0]) {
        text += "In this many games, that could be luck: --sprt would tell.\n";
    }
    text
}

fn names([a, b]: &[PlayerSpec; 2]) -> [String; 2] {
    let [a, b] = [a, b].map(|player| output::printable(&player.label));
    if a == b { [format!("{a} (A)"), format!("{b} (B)")] } else { [a, b] }
}

/// The outcome of a fixed number of games.
fn headline(names: &[String; 2], tallies: &[Tally; 2]) -> String {
    match tallies[0].wins.cmp(&tallies[1].wins) {
        Ordering::Greater => format!("{} was stronger.", names[0]),
        Ordering::Less => format!("{} was stronger.", names[1]),
        Ordering::Equal => "Neither was stronger.".to_owned(),
    }
}

fn test_headline(names: &[String; 2], verdict: Option<Verdict>, margin: u64, games: u64) -> String {
    let games = counted(games, "game");
    match verdict {
        Some(Verdict::Better(side)) => {
            format!("{} is stronger, with 95% confidence, after {games}.", names[side])
        }
        Some(Verdict::Close) => format!(
            "Neither is stronger by {margin} Elo or more, with 95% confidence, after {games}."
        ),
        None => format!("The test is undecided after {games}."),
    }
}

fn figures(names: &[String; 2], tallies: &[Tally; 2]) -> String {
    let side = usize::from(tallies[1].wins > tallies[0].wins);
    let (name, tally) = (&names[side], tallies[side]);
    let [wins, draws, losses] =
        [(tally.wins, "win"), (tally.draws, "draw"), (tally.losses, "loss")]
            .map(|(count, noun)| counted(count, noun));
    let mut text = format!("{name}: {wins}, {draws}, {losses}");
    if let Some(margin) = tally.mean_margin() {
        text += &format!("; mean margin {margin:+.1}");
    }
    if let Some(share) = tally.share() {
        text += &format!(", with {:.1}% of the score", 100.0 * share);
    }
    text += ".\n";
    for (name, tally) in names.iter().zip(tallies).filter(|(_, tally)| tally.forfeits > 0) {
        text += &format!(
            "{name} forfeited {}, which the margin leaves out.\n",
            counted(tally.forfeits, "game")
        );
    }
    text
}

/// A sign test: equal players' wins differ by under 1.96 √n in 95% of matches.
fn could_be_luck(Tally { wins, losses, .. }: Tally) -> bool {
    wins != losses && ((wins.abs_diff(losses) - 1) as f64) < 1.96 * ((wins + losses) as f64).sqrt()
}
