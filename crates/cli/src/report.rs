//! `lionshare report`, and the standings that end a tournament.

use std::path::PathBuf;

use anyhow::Result;
use lionshare_arena::tournament::{ReportFiles, Row, Standings, report_tournament};
use lionshare_site::with_pages;

use crate::output::{self, counted, distinct_notice, on_one_line, printable};

#[derive(clap::Args)]
pub struct Arguments {
    /// A tournament's database. It may be unfinished, or still running
    db: PathBuf,
    /// Write the records to this file, one on each line, in game order
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    reports: ReportFiles,
}

pub fn run(Arguments { db, out, reports }: Arguments) -> Result<()> {
    with_pages(&reports, &db, || {
        report_tournament(&db, out.as_deref(), &reports).map(|it| print_standings(&it))
    })
}

pub fn print_standings(standings: &Standings) {
    print_table(standings);
    for player in standings.plan.players.iter().filter(|player| player.is_withdrawn) {
        output::print(format!("Withdrawn: {}", printable(&player.label)));
    }
}

pub fn print_table(standings: &Standings) {
    output::print(
        standings_table(standings) + &distinct_notice(standings.distinct, standings.played),
    );
}

fn standings_table(Standings { plan, played, rows, .. }: &Standings) -> String {
    let (setup, total) = (&plan.settings.setup, counted(plan.total_games(), "game"));
    let width = rows.iter().map(|row| row.player.chars().count()).fold(6, usize::max);
    let mut text = format!("{}: {played} of {total}, seed {}\n", setup.game, setup.seed.0);
    text += &format!(
        "  #  {:width$}    Elo  ±95%     Won   Drawn    Lost   Score   Share  Forfeits\n",
        "Player"
    );
    for Row {
        rank, player, elo, elo_high, wins, draws, losses, forfeits, score_rate, share, ..
    } in rows
    {
        let (player, error) = (on_one_line(player), elo_high - elo);
        let [rate, share] = [score_rate, share].map(lionshare_arena::percent);
        text += &format!(
            "{rank:3}  {player:width$}  {elo:+5}  {error:4} {wins:7} {draws:7} {losses:7}  {rate:>6}  {share:>6}  {forfeits:8}\n"
        );
    }
    text
}
