//! `lionshare match`.

use std::cmp::Ordering;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use lionshare_arena::{Entrant, Fixture, GameKind, Tally, for_each_parallel, in_order, play};
use lionshare_core::Record;

use crate::options::{RuleArguments, RunArguments};
use crate::output::{self, RecordFile, counted};

#[derive(clap::Args)]
pub struct Arguments {
    /// cookies or triangles
    game: GameKind,
    /// The player with seat 0 in the first game: random, easy or medium, with any label= before it
    a: Entrant,
    /// The other player
    b: Entrant,
    #[command(flatten)]
    run: RunArguments,
    #[command(flatten)]
    rules: RuleArguments,
}

pub fn run(Arguments { game, a, b, run, rules }: Arguments) -> Result<()> {
    let setup = rules.setup(game, run.seed_or_random())?;
    let mut entrants = [a, b];
    run.set_clocks(&mut entrants)?;
    let games = run.games.unwrap_or(2);
    let mut out = run.out.as_deref().map(|path| RecordFile::create(path, &entrants)).transpose()?;
    let names = names(&entrants);
    writeln!(
        io::stdout(),
        "{game}: {} against {}, {}, seed {}",
        names[0],
        names[1],
        counted(games, "game"),
        setup.seed.0
    )?;

    let (stop, bar) = (output::stop_on_interrupt()?, output::progress(games));
    let fixture = |number| Fixture { pair: entrants.each_ref(), number };
    let mut tallies = [Tally::default(); 2];
    let collect = in_order(|number, record: Record| {
        let seat = fixture(number).first_entrants_seat();
        tallies[0].add(&record, seat);
        tallies[1].add(&record, seat.other());
        bar.set_message(format!(
            "+{} ={} -{}",
            tallies[0].wins, tallies[0].draws, tallies[0].losses
        ));
        bar.inc(1);
        out.as_mut().map_or(Ok(()), |out| out.write(record))
    });
    for_each_parallel(
        run.jobs(),
        stop,
        0..games,
        |number| play(&setup, fixture(number), stop),
        collect,
    )?;
    bar.finish_and_clear();

    if tallies[0].games() > 0 {
        write!(io::stdout(), "{}", verdict(&names, &tallies))?;
    }
    ensure!(
        tallies[0].games() == games,
        "interrupted after {}",
        counted(tallies[0].games(), "game")
    );
    Ok(())
}

fn names([a, b]: &[Entrant; 2]) -> [String; 2] {
    let [a, b] = [a, b].map(|entrant| output::printable(&entrant.label));
    if a == b { [format!("{a} (A)"), format!("{b} (B)")] } else { [a, b] }
}

fn verdict(names: &[String; 2], tallies: &[Tally; 2]) -> String {
    let (headline, side) = match tallies[0].wins.cmp(&tallies[1].wins) {
        Ordering::Greater => (format!("{} was stronger.", names[0]), 0),
        Ordering::Less => (format!("{} was stronger.", names[1]), 1),
        Ordering::Equal => ("Neither was stronger.".to_owned(), 0),
    };
    let (name, tally) = (&names[side], tallies[side]);
    let [wins, draws, losses] =
        [(tally.wins, "win"), (tally.draws, "draw"), (tally.losses, "loss")]
            .map(|(count, noun)| counted(count, noun));
    let mut text = format!("{headline}\n{name}: {wins}, {draws}, {losses}");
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
    // A sign test: equal players' wins differ by under 1.96 √n in 95% of matches.
    let (lead, decided) = ((tally.wins - tally.losses) as f64, (tally.wins + tally.losses) as f64);
    if lead > 0.0 && lead - 1.0 < 1.96 * decided.sqrt() {
        text += "A lead this small could be luck: more --games would tell.\n";
    }
    text
}
