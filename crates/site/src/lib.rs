//! Tournaments as a static web site, which works from any host and straight from the disk.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release.
//!
//! A page on the disk may load neither modules nor JSON, so the site's scripts are classic ones, and
//! its data are scripts too. It has no inline script or style, which a strict host would refuse.

mod cutters_page;
mod files;
mod game_list;
mod player_page;
mod progress;
mod replay;
mod round_page;

use std::path::Path;

use anyhow::Result;
use askama::Template;
use lionshare_arena::Tally;
use lionshare_arena::tournament::{Database, ReportFiles, Standings, StoredPlayer};
use lionshare_games::GameKind;
use lionshare_page::{SitePages, classic_script, text};
use lionshare_system::outputs::write_output;

use crate::cutters_page::Cutters;
pub use crate::files::check_site_folder;
use crate::files::{Files, SiteFolder, slug};
pub use crate::game_list::GameList;
use crate::progress::Progress;

/// Some tournaments among much the same players.
#[derive(Debug)]
pub struct Site {
    /// The heading of every page.
    pub title: String,
    /// From the earliest. There is at least one.
    pub rounds: Vec<Round>,
    /// Whether each player is sent its bot's logs, as a class's teams are.
    pub has_private_logs: bool,
}

/// One of a site's tournaments.
#[derive(Debug)]
pub struct Round {
    /// It is unique in the site.
    pub name: String,
    pub database: Database,
    pub standings: Standings,
    /// For each of the plan's players, a text that is the same wherever the same code plays.
    pub versions: Vec<String>,
    /// The names of those who could not play, each with a few public words that say why.
    pub left_out: Vec<(String, String)>,
}

/// What every page has around its content.
struct Frame<'a> {
    title: &'a str,
    /// The way from the page to the top of the site.
    root: &'static str,
    /// A page that is a single file holds its styles, and has no links to other pages.
    styles: Option<String>,
}

const FROM_A_ROUND: &str = "../../";

impl Site {
    pub fn of_tournament(database: &Path) -> Result<Site> {
        let database = Database::open(database)?;
        let title = format!("A tournament of {}", database.plan().settings.setup.game);
        let (name, standings) = ("Standings".to_owned(), Standings::of(&database)?);
        let versions = database.plan().players.iter().map(StoredPlayer::version).collect();
        let round = Round { name, database, standings, versions, left_out: Vec::new() };
        Ok(Site { title, rounds: vec![round], has_private_logs: false })
    }

    /// Replaces any earlier site in a folder, and leaves the folder's other files alone.
    pub fn write(&self, folder: &Path) -> Result<()> {
        self.add_pages(&mut SiteFolder::clear(folder)?, true)
    }

    /// Writes the site, and the first round's page as a single file, where `reports` names them. That
    /// file quotes the players' forfeits, which a site doesn't.
    pub fn write_reports(&self, reports: &ReportFiles) -> Result<()> {
        if let Some(path) = &reports.html {
            let frame = Frame { styles: Some(styles(&["site/site.css"])), ..self.frame("") };
            write_output(path, round_page::render(self, &self.rounds[0], frame)?)?;
        }
        reports.site.iter().try_for_each(|folder| self.write(folder))
    }

    /// The pages for the app to serve. They leave each game to its review, as its place in the
    /// database, from 1.
    pub fn pages_for_app(&self) -> Result<SitePages> {
        let mut pages = SitePages::new();
        self.add_pages(&mut pages, false).map(|()| pages)
    }

    fn add_pages(&self, files: &mut dyn Files, has_replays: bool) -> Result<()> {
        add_assets(files)?;
        if has_replays {
            replay::add_assets(files)?;
        }
        for round in &self.rounds {
            let (folder, frame) = (round.folder(), self.frame(FROM_A_ROUND));
            let players = round.standings.plan.players.iter().map(|player| player.label.clone());
            let (mut list, mut cutters) = (GameList::among(players.collect()), Cutters::default());
            round.database.for_each(|pairing, record| {
                list.add_numbered(&record, pairing.number + 1);
                cutters.add(&round.standings.plan, pairing, &record);
                if has_replays { replay::add(files, &folder, pairing, record) } else { Ok(()) }
            })?;
            let page = game_list::Page { frame: &frame, round: Some(&round.name), has_replays };
            files.append(&format!("{folder}/games.html"), &page.render()?)?;
            files.append(&format!("{folder}/games.js"), &list.into_script())?;
            if has_replays {
                let page = replay::Page { frame: &frame, has_private_logs: self.has_private_logs };
                files.append(&format!("{folder}/replay.html"), &page.render()?)?;
            }
            if round.has_cutters() {
                files.append(
                    &format!("{folder}/cutters.html"),
                    &cutters.render(&frame, &round.name)?,
                )?;
            }
            files.append(
                &format!("{folder}/index.html"),
                &round_page::render(self, round, frame)?,
            )?;
        }
        let progress = Progress::of_all(self);
        for player in &progress {
            files.append(&player_path(player.name), &player_page::render(self, player)?)?;
        }
        if self.rounds.len() > 1 {
            files.append("rounds/progress.html", &progress::render(self, &progress)?)?;
        }
        let latest = self.rounds.last().expect("a site has a round");
        files.append("index.html", &round_page::render(self, latest, self.frame(""))?)
    }

    fn frame(&self, root: &'static str) -> Frame<'_> {
        Frame { title: &self.title, root, styles: None }
    }
}

impl Round {
    fn folder(&self) -> String {
        format!("rounds/{}", slug(&self.name))
    }

    fn has_cutters(&self) -> bool {
        self.standings.plan.settings.setup.game == GameKind::Cookies
    }
}

/// The colour of some results: from 0, for losing nearly all, to 4.
fn shade(tally: &Tally) -> u8 {
    (4.0 * tally.score_rate().unwrap_or(0.5)).round() as u8
}

fn player_path(name: &str) -> String {
    format!("players/{}.html", slug(name))
}

/// The app's theme and controls, and then these sheets.
fn styles(sheets: &[&str]) -> String {
    String::from_iter(
        ["assets/css/theme.css", "assets/css/controls.css"].iter().chain(sheets).map(|it| text(it)),
    )
}

fn add_assets(files: &mut dyn Files) -> Result<()> {
    files.append("assets/site.css", &styles(&["site/site.css"]))?;
    files.append("assets/lion.svg", &text("assets/lion.svg"))?;
    files.append("assets/game-list.js", &classic_script("site/game-list.js"))
}

/// Does `work` on a tournament, and then writes the pages that `reports` names. A site's folder is checked first.
pub fn with_pages<T>(
    reports: &ReportFiles,
    database: &Path,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    reports.site.as_deref().map(check_site_folder).transpose()?;
    let result = work()?;
    if reports.html.is_some() || reports.site.is_some() {
        Site::of_tournament(database)?.write_reports(reports)?;
    }
    Ok(result)
}
