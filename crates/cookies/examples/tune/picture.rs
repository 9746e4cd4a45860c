//! Draws the ranking of the cutters.

use lionshare_cookies::Cell;

use crate::ranking::Ranked;

/// In cells.
const WIDTH: usize = 62;

/// Each size's cutters from the best, in rows, each under its worth.
pub fn picture(ranking: &[Vec<Ranked>]) -> String {
    let (mut drawing, mut bottom) = (String::new(), 0);
    for ranked in ranking {
        let (size, mut left, mut top) = (ranked[0].0.size(), 2, bottom + 6);
        drawing +=
            &format!(r#"<text x="2" y="{}" font-weight="bold">{size} cells</text>"#, top - 3);
        for (cutter, worth) in ranked {
            let room = cutter.width().max(3) + 2;
            if left + room > WIDTH {
                (left, top) = (2, bottom + 4);
            }
            let square = |Cell { row, column }: &Cell| format!("M{column} {row}h1v1h-1z");
            drawing += &format!(
                r##"<g transform="translate({left} {top})"><text y="-.6">{}</text><path fill="#f3b63f" stroke="#a9650f" stroke-width=".08" d="{}"/></g>"##,
                format!("{:+}", worth.round() as i32).replace('-', "−"),
                String::from_iter(cutter.cells().iter().map(square))
            );
            (left, bottom) = (left + room, bottom.max(top + cutter.height()));
        }
        bottom += 1;
    }
    let height = bottom + 1;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-size="1.4" font-family="sans-serif"><rect width="{WIDTH}" height="{height}" rx="1" fill="#fffaf0"/>{drawing}</svg>"##
    ) + "\n"
}
