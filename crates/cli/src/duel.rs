//! `lionshare match`.

use std::cmp::Ordering;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use lionshare_arena::{
    Arena, Entrant, Fixture, GameKind, Sprt, Stop, Tally, Verdict, for_each_parallel, in_order,
};
use lionshare_core::Record;

use crate::options::{BotArguments, RuleArguments, RunArguments};
use crate::output::{self, RecordFile, counted};

/// Several times what the default margin needs.
const MOST_TEST_GAMES: u64 = 20_000;
/// Of each player. The records have the rest.
const FORFEITS_SHOWN: u64 = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// cookies or triangles
    game: GameKind,
    /// The player with seat 0 in the first game: a level, cmd:COMMAND or cc2:FOLDER, with any label= before it
    a: Entrant,
    /// The other player
    b: Entrant,
    #[command(flatten)]
    run: RunArguments,
    /// Stop as soon as the games show who is better. --games is then a limit [default: 20000]
    #[arg(long)]
    sprt: bool,
    /// The smallest difference that --sprt must find
    #[arg(long, value_name = "ELO", default_value_t = 30, requires = "sprt", value_parser = clap::value_parser!(u16).range(1..=800))]
    margin: u16,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    bots: BotArguments,
}

pub fn run(arguments: Arguments) -> Result<()> {
    play(arguments, output::stop_on_interrupt()?, io::stdout(), drop)
}

/// Writes the match's story to `text`, and hands each record to `keep`.
pub fn play(
    Arguments { game, a, b, run, sprt, margin, rules, bots }: Arguments,
    stop: &Stop,
    mut text: impl Write + Send,
    mut keep: impl FnMut(Record) + Send,
) -> Result<()> {
    let (seed, mut entrants) = (run.seed_or_random(), [a, b]);
    run.equip(&mut entrants)?;
    let games = run.games.unwrap_or(if sprt { MOST_TEST_GAMES } else { 2 });
    let setup = rules.setup(game, seed)?;
    let arena = Arena::prepare(setup, &entrants, &bots.confinement(&run.out), bots.logs, stop)?;
    let is_repeatable = entrants.iter().all(Entrant::is_repeatable);
    let mut out = run.out.as_deref().map(RecordFile::create).transpose()?;
    let names = names(&entrants);
    let length = if sprt { "up to " } else { "" }.to_owned() + &counted(games, "game");
    writeln!(text, "{game}: {} against {}, {length}, seed {}", names[0], names[1], seed.0)?;

    let bar = output::progress(games);
    let fixture = |number| Fixture { pair: entrants.each_ref(), number };
    let mut tallies = [Tally::default(); 2];
    let (mut test, mut verdict, mut tested_points) = (Sprt::new(margin.into()), None, 0.0);
    let collect = in_order(|number, record: Record| {
        if verdict.is_some() {
            return Ok(());
        }
        let seat = fixture(number).first_entrants_seat();
        tallies[0].add(&record, seat);
        tallies[1].add(&record, seat.other());
        let forfeiter =
            record.forfeit.as_ref().map(|forfeit| tallies[usize::from(forfeit.seat != seat)]);
        if forfeiter.is_some_and(|tally| tally.forfeits <= FORFEITS_SHOWN) {
            let notice = output::forfeit_notice(&record).unwrap_or_default();
            bar.suspend(|| writeln!(text, "In game {}, {notice}", number + 1))?;
        }
        let Tally { wins, draws, losses, .. } = tallies[0];
        bar.set_message(format!("+{wins} ={draws} -{losses}"));
        bar.inc(1);
        if sprt && number % 2 == 1 {
            verdict = test.add_pair(tallies[0].points() - tested_points).inspect(|_| stop.raise());
            tested_points = tallies[0].points();
        }
        let record = output::for_export(record, is_repeatable);
        out.as_mut().map_or(Ok(()), |out| out.write(&record))?;
        keep(record);
        Ok(())
    });
    let play = |number| arena.play(fixture(number), stop);
    for_each_parallel(run.jobs(), stop, 0..games, play, collect)?;
    bar.finish_and_clear();

    let played = tallies[0].games();
    if played > 0 {
        let headline = match sprt {
            true => test_headline(&names, verdict, margin, played),
            false => headline(&names, &tallies),
        };
        write!(text, "{headline}\n{}", figures(&names, &tallies))?;
        if !sprt && could_be_luck(tallies[0]) {
            writeln!(text, "In this many games, that could be luck: --sprt would tell.")?;
        }
    }
    ensure!(played == games || verdict.is_some(), "interrupted after {}", counted(played, "game"));
    Ok(())
}

fn names([a, b]: &[Entrant; 2]) -> [String; 2] {
    let [a, b] = [a, b].map(|entrant| output::printable(&entrant.label));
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

fn test_headline(names: &[String; 2], verdict: Option<Verdict>, margin: u16, games: u64) -> String {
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
