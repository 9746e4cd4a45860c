//! The page that replays a game, and its data. `page/site/replay.js` has the other half.

use anyhow::Result;
use askama::Template;
use lionshare_arena::tournament::Pairing;
use lionshare_cookies::{Cookies, Shape};
use lionshare_core::{Game, Record, Seat};
use lionshare_games::GameKind;
use lionshare_triangles::Triangles;
use serde_json::{Value, json};

use crate::Frame;
use crate::files::Files;

/// A file for each game would be more than some hosts take. The script knows this number too.
const GAMES_IN_A_FILE: u64 = 20;

#[derive(Template)]
#[template(path = "replay.html")]
pub struct Page<'a> {
    pub frame: &'a Frame<'a>,
    pub round: &'a str,
}

pub fn add(files: &mut dyn Files, folder: &str, pairing: Pairing, record: &Record) -> Result<()> {
    let board = match record.game.parse()? {
        GameKind::Cookies => cookies_board(&record.replay()?),
        GameKind::Triangles => triangles_board(record)?,
    };
    // The rest of a reason is the bot's log.
    let forfeit = record.forfeit.as_ref().map(|it| (it.seat, it.reason.lines().next()));
    let Pairing { pair: [first, second], number } = pairing;
    let replay = json!({
        "number": number + 1,
        "players": record.players,
        "steps": record.moves.len(),
        "forfeit": forfeit,
        "game": record.game,
        "board": board,
    });
    let path = format!("{folder}/replays/{first}-{second}-{}.js", number / GAMES_IN_A_FILE);
    files.append(&path, &format!("lionshareReplays.push({replay});\n"))
}

/// A cut is its seat, its shape's index, and its corner.
fn cookies_board(game: &Cookies) -> Value {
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
    json!({
        "side": game.rules().side(),
        "cutters": Vec::from_iter(cutters.map(|both| both.map(|cutter| cells(&cutter)))),
        "shapes": Vec::from_iter(shapes.iter().map(cells)),
        "cuts": cuts,
    })
}

/// A line is its seat, its ends, and the third corner and the worth of each triangle that it took.
fn triangles_board(record: &Record) -> Result<Value> {
    let mut earlier_captures = Vec::new();
    let game = record.replay_with(|it: &Triangles| earlier_captures.push(it.captures().len()))?;
    earlier_captures.push(game.captures().len());
    let lines = game.history().iter().zip(earlier_captures.windows(2)).map(|(step, counts)| {
        let captures = game.captures()[counts[0]..counts[1]].iter();
        let captures = Vec::from_iter(captures.map(|it| (it.corners[2], it.worth)));
        let seat = Seat::BOTH.into_iter().find(|&seat| step.actor == seat.into());
        json!([seat, step.played.ends(), captures])
    });
    Ok(json!({"points": game.rules().points(), "lines": Vec::from_iter(lines)}))
}
