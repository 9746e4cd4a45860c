//! `lionshare report`, and the standings that end a tournament.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, path};

use anyhow::{Context, Result};
use lionshare_arena::tournament::{Database, Row, Standings};

use crate::output::{RecordFile, counted, for_export, printable};
use crate::usage;

#[derive(clap::Args)]
pub struct Arguments {
    /// A tournament's database. It may be unfinished, or still running
    db: PathBuf,
    /// Write the records to this file, one on each line, in game order
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

#[derive(clap::Args)]
pub struct Outputs {
    /// Write the report, as one self-contained page
    #[arg(long, value_name = "FILE", visible_alias = "report")]
    html: Option<PathBuf>,
    /// Write the standings for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the standings and the cross table as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

pub fn run(Arguments { db, out, outputs }: Arguments) -> Result<()> {
    outputs.check(&db, out.as_ref())?;
    print(&outputs.write(&Database::open(&db)?, out.as_ref())?)
}

impl Outputs {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.html, &self.csv, &self.json].into_iter().flatten()
    }

    /// Refuses, before any game is played, files that can't be written or would overwrite another.
    pub fn check(&self, db: &Path, out: Option<&PathBuf>) -> Result<()> {
        let mut seen = Vec::new();
        for given in [db].into_iter().chain(self.paths().chain(out).map(PathBuf::as_path)) {
            let shown = given.display();
            let folder = path::absolute(given)?.with_file_name("").canonicalize();
            let folder = folder.with_context(|| format!("there is no folder for {shown}"))?;
            let real =
                given.canonicalize().unwrap_or(folder.join(given.file_name().unwrap_or_default()));
            if seen.contains(&real) {
                return Err(usage(format!(
                    "{shown} is named twice, so one would overwrite the other"
                )));
            }
            seen.push(real);
        }
        Ok(())
    }

    /// Writes the files that are asked for, and gives the standings.
    pub fn write(&self, database: &Database, out: Option<&PathBuf>) -> Result<Standings> {
        if let Some(path) = out {
            let (mut file, is_repeatable) =
                (RecordFile::create(path)?, database.plan().is_repeatable());
            database.for_each(|_, record| file.write(&for_export(record, is_repeatable)))?;
        }
        let standings = Standings::of(database)?;
        let save = |path: &Option<PathBuf>, text: fn(&Standings) -> Result<String>| match path {
            Some(path) => fs::write(path, text(&standings)?)
                .with_context(|| format!("cannot write {}", path.display())),
            None => Ok(()),
        };
        save(&self.html, Standings::to_html)?;
        save(&self.csv, Standings::to_csv)?;
        save(&self.json, |standings| Ok(standings.to_json()))?;
        Ok(standings)
    }
}

pub fn print(standings: &Standings) -> Result<()> {
    Ok(write!(io::stdout(), "{}", table(standings))?)
}

fn table(Standings { plan, played, rows, .. }: &Standings) -> String {
    let (setup, total) = (&plan.settings.setup, counted(plan.total_games(), "game"));
    let width = rows.iter().map(|row| row.player.chars().count()).fold(6, usize::max);
    let mut text = format!("{}: {played} of {total}, seed {}\n", setup.game, setup.seed.0);
    text += &format!(
        "  #  {:width$}    Elo  ±95%     Won   Drawn    Lost  Score  Share  Forfeits\n",
        "Player"
    );
    for Row {
        rank, player, elo, elo_high, wins, draws, losses, forfeits, score_rate, share, ..
    } in rows
    {
        let (player, error) = (printable(player).replace(['\n', '\t'], " "), elo_high - elo);
        let [rate, share] = [score_rate, share]
            .map(|part| part.map_or("-".to_owned(), |part| format!("{:.0}%", 100.0 * part)));
        text += &format!(
            "{rank:3}  {player:width$}  {elo:+5}  {error:4} {wins:7} {draws:7} {losses:7}  {rate:>5}  {share:>5}  {forfeits:8}\n"
        );
    }
    text
}
