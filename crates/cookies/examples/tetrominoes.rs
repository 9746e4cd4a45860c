//! Solves the game of `sizes = [4]` on small doughs. It prints the table of drafts in
//! `docs/cookies.md`, and draws which cutter beats which in `docs/pictures/tetrominoes.svg`.
//!
//!     cargo run --release -p lionshare-cookies --example tetrominoes

use std::error::Error;
use std::path::Path;

use lionshare_cookies::{Cookies, Move, Question, Rules, Shape, Solver, solve_draft};
use lionshare_core::{Game, Seat, Unlimited, cores};

const SIDES: [usize; 4] = [5, 6, 7, 8];
const MEGABYTES: usize = 2048;
const CUTTERS: [(&str, &str); 7] = [
    ("I", "0,0;0,1;0,2;0,3"),
    ("O", "0,0;0,1;1,0;1,1"),
    ("T", "0,0;0,1;0,2;1,1"),
    ("L", "0,0;0,1;0,2;1,0"),
    ("J", "0,0;0,1;0,2;1,2"),
    ("S", "0,1;0,2;1,0;1,1"),
    ("Z", "0,0;0,1;1,1;1,2"),
];
/// The side of a table's square, and the room for a whole table, in the picture's units.
const SQUARE: usize = 10;
const TABLE: usize = 9 * SQUARE + 4;

fn main() -> Result<(), Box<dyn Error>> {
    let mut cutters = Vec::new();
    for (name, cells) in CUTTERS {
        cutters.push((name, cells.parse::<Shape>()?));
    }
    let mut drawing = String::new();
    println!(
        "| Side | Seat 0's expected lead | Seat 0's first offer | Seat 1's first offer |\n|---|---|---|---|"
    );
    for (index, side) in SIDES.into_iter().enumerate() {
        let start = Cookies::new(Rules::new(side, &[4])?);
        print_draft(&start, &cutters)?;
        let (left, top) = (8 + index % 2 * TABLE, 6 + index / 2 * TABLE);
        drawing +=
            &format!(r#"<g transform="translate({left} {top})">{}</g>"#, table(&start, &cutters)?);
    }
    let size = 2 * TABLE + 2;
    let picture = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}" width="560" font-size="4" font-family="sans-serif" text-anchor="middle"><rect width="{size}" height="{size}" rx="3" fill="#fffaf0"/>{drawing}</svg>"##
    );
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/pictures/tetrominoes.svg");
    Ok(std::fs::write(path, picture + "\n")?)
}

fn print_draft(start: &Cookies, cutters: &[(&str, Shape)]) -> Result<(), Box<dyn Error>> {
    let proof = solve_draft(start, cores(), MEGABYTES, &Unlimited, &|_, _| ())
        .ok()
        .flatten()
        .ok_or("too large")?;
    let [first, second] = proof.offers.0.map(|offers| {
        let named = offers.iter().flat_map(|(offer, chance)| {
            let name = cutters.iter().find(|(_, cutter)| cutter.is_rotation_of(offer));
            name.map(|(name, _)| format!("{name} {:.0}%", 100.0 * chance))
        });
        Vec::from_iter(named).join(", ")
    });
    println!("| {} | {} | {first} | {second} |", start.rules().side(), signed(proof.lower, 2));
    Ok(())
}

/// Seat 0's lead, with its cutter by row and seat 1's by column.
fn table(start: &Cookies, cutters: &[(&str, Shape)]) -> Result<String, Box<dyn Error>> {
    let side = start.rules().side();
    let mut drawing = format!(r#"<text x="4" y="6" font-weight="bold">{side}×{side}</text>"#);
    for (row, &(_, first)) in (1..).zip(cutters) {
        drawing += &(icon(&first, 0, row, "#f3b63f") + &icon(&first, row, 0, "#6b4a32"));
        for (column, &(_, second)) in (1..).zip(cutters).filter(|&(column, _)| column != row) {
            let mut game = start.clone();
            game.play(Seat::First.into(), Move::Offer(first))?;
            game.play(Seat::Second.into(), Move::Offer(second))?;
            let proof =
                Solver::new(&game, cores(), MEGABYTES).solve(Question::Value, &Unlimited, |_| ());
            let lead = proof.value().ok_or("it was not proved")?.to_f64();
            let (x, y, fill) =
                (column * SQUARE, row * SQUARE, if lead > 0.0 { "#f3b63f" } else { "#8a6548" });
            drawing += &format!(
                r##"<rect x="{x}" y="{y}" width="{SQUARE}" height="{SQUARE}" fill="{fill}" fill-opacity="{}" stroke="#e4d8c2" stroke-width=".3"/><text x="{}" y="{}.5">{}</text>"##,
                (lead.abs() / 20.0).min(1.0),
                x + SQUARE / 2,
                y + SQUARE / 2 + 1,
                signed(lead, 0)
            );
        }
    }
    Ok(drawing)
}

/// A cutter in the middle of one of a table's squares.
fn icon(cutter: &Shape, column: usize, row: usize, fill: &str) -> String {
    let [x, y] = [(column, cutter.width()), (row, cutter.height())]
        .map(|(at, cells)| at * SQUARE + SQUARE / 2 - cells);
    let squares =
        cutter.cells().iter().map(|cell| format!("M{} {}h1v1h-1z", cell.column, cell.row));
    format!(
        r##"<path transform="translate({x} {y}) scale(2)" fill="{fill}" stroke="#fffaf0" stroke-width=".1" d="{}"/>"##,
        String::from_iter(squares)
    )
}

fn signed(lead: f64, places: usize) -> String {
    if lead.abs() < 1e-9 { "0".to_owned() } else { format!("{lead:+.places$}").replace('-', "−") }
}
