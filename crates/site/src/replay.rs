//! The page that replays a game, and its data. `page/site/replay.js` has the other half.

use anyhow::Result;
use askama::Template;
use base64::prelude::*;
use lionshare_arena::tournament::Pairing;
use lionshare_cookies::{Cookies, Shape};
use lionshare_core::{Game, Record, Seat};
use lionshare_games::GameKind;
use lionshare_page::classic_script;
use lionshare_triangles::Triangles;
use serde_json::{Value, json};

use crate::files::Files;
use crate::{Frame, styles};

/// A file for each game would be more than some hosts take. The script knows this number too.
const GAMES_IN_A_FILE: u64 = 20;

#[derive(Template)]
#[template(path = "replay.html")]
pub struct Page<'a> {
    pub frame: &'a Frame<'a>,
    pub has_private_logs: bool,
}

pub fn add_assets(files: &mut dyn Files) -> Result<()> {
    let boards = GameKind::ALL.map(|game| format!("assets/games/{game}/board.css"));
    let screen = ["assets/css/game-screen.css", "assets/css/chart.css", "assets/css/review.css"];
    let sheets =
        screen.into_iter().chain(boards.iter().map(String::as_str)).chain(["site/replay.css"]);
    files.append("assets/replay.css", &styles(&Vec::from_iter(sheets)))?;
    files.append("assets/replay.js", &classic_script("site/replay.js"))?;
    // `scripts/build-site-engine` writes these two.
    let engine = json!({
        "bindings": include_str!("../engine/bindings.js"),
        "module": BASE64_STANDARD.encode(include_bytes!("../engine/module.wasm")),
    });
    files.append("assets/engine.js", &format!("var lionshareEngine = {engine};\n"))
}

pub fn add(files: &mut dyn Files, folder: &str, pairing: Pairing, record: Record) -> Result<()> {
    let (board, moves_on_board) = match record.game.parse()? {
        GameKind::Cookies => cookies_board(&record.replay()?),
        GameKind::Triangles => triangles_board(&record)?,
    };
    let mut record = record.without_logs(|_| true);
    // The board has the other moves, in a third of the space. A seed might give the round's away.
    record.moves.truncate(record.moves.len() - moves_on_board);
    record.seed = None;
    let Pairing { pair: [first, second], number } = pairing;
    let replay = json!({
        "number": number + 1,
        "record": record,
        "illegal_move": record.illegal_move(),
        "board": board,
    });
    let path = format!("{folder}/replays/{first}-{second}-{}.js", number / GAMES_IN_A_FILE);
    files.append(&path, &format!("lionshareReplays.push({replay});\n"))
}

/// The board, and its number of cuts. A cut is its seat, its shape's index, and its corner.
fn cookies_board(game: &Cookies) -> (Value, usize) {
    let cells = |shape: &Shape| Vec::from_iter(shape.cells().iter().map(|it| [it.row, it.column]));
    let mut shapes: Vec<Shape> = Vec::new();
    let cuts = Vec::from_iter(game.cuts().map(|(seat, cut)| {
        let index = shapes.iter().position(|known| *known == cut.shape).unwrap_or_else(|| {
            shapes.push(cut.shape);
            shapes.len() - 1
        });
        json!([seat, index, cut.corner.row, cut.corner.column])
    }));
    let cutters = game.draft_rounds().filter_map(|round| round.cutters);
    let board = json!({
        "cutters": Vec::from_iter(cutters.map(|both| both.map(|cutter| cells(&cutter)))),
        "shapes": Vec::from_iter(shapes.iter().map(cells)),
        "cuts": cuts,
    });
    (board, cuts.len())
}

/// The lines, and their number. A line is its seat, its ends, and the third corner and the worth of
/// each triangle that it took.
fn triangles_board(record: &Record) -> Result<(Value, usize)> {
    let mut earlier_captures = Vec::new();
    let game = record.replay_with(|it: &Triangles| earlier_captures.push(it.captures().len()))?;
    earlier_captures.push(game.captures().len());
    let lines = game.history().iter().zip(earlier_captures.windows(2)).map(|(step, counts)| {
        let captures = game.captures()[counts[0]..counts[1]].iter();
        let captures = Vec::from_iter(captures.map(|it| (it.corners[2], it.worth)));
        let seat = Seat::BOTH.into_iter().find(|&seat| step.actor == seat.into());
        json!([seat, step.played.ends(), captures])
    });
    Ok((lines.collect(), record.moves.len()))
}
