//! A table with a point in each row. A row is a point, is plainly not data, or is an error.

use lazy_regex::regex;

use super::rows::{Row, is_index, number};
use super::{Found, PointsError};

const NO_POINTS: &str = "no points found: give x and y on each line, or a grid of 0 and 1";

/// How well rows have been split: how many look like points, and whether they have a header.
pub fn merit(rows: &[Row]) -> (usize, bool) {
    let header = find_header(rows);
    let is_point = |row: &&Row| match header {
        Some((_, columns)) => has_numbers_in(row, columns),
        // `1,0 0,0` has two numbers by either separator, and only the space leaves nothing over.
        None => {
            let is_broken = |cell: &String| {
                number(cell).is_none() && regex!(r"^\d\S*\s\S*\d$|^\d\S*[,;|]").is_match(cell)
            };
            row.numbers().len() >= 2 && !row.cells.iter().any(is_broken)
        }
    };
    (rows.iter().filter(is_point).count(), header.is_some())
}

/// The header's place, and its columns of x and y. A title may mention x and y too, in columns that no row has.
fn find_header(rows: &[Row]) -> Option<(usize, [usize; 2])> {
    let width = rows.iter().rev().take(2).map(|row| row.cells.len()).max()?;
    let fits = |row: &Row, [x, y]: [usize; 2]| x.max(y) < width || row.cell(0).is_empty();
    let headers = rows
        .iter()
        .enumerate()
        .filter_map(|(at, row)| Some((at, row.header().filter(|&it| fits(row, it))?)));
    headers.max_by_key(|(at, _)| rows.get(at + 1).is_some_and(|next| !next.numbers().is_empty()))
}

/// `may_have_titles` is false where every row is an item of a list.
pub fn read(rows: &[Row], may_have_titles: bool) -> Result<Vec<Found>, PointsError> {
    let rows = match rows {
        [rows @ .., last]
            if last.cells.iter().any(|it| regex!("(?i)^(total|sum):?$").is_match(it)) =>
        {
            rows
        }
        _ => rows,
    };
    let header = find_header(rows);
    let (titles, body, columns) = match header {
        Some((at, columns)) => {
            (&rows[..at], &rows[at + 1..], named_columns(&rows[at], columns, &rows[at + 1..])?)
        }
        None => {
            let first = rows.iter().position(|row| row.numbers().len() >= 2 || !may_have_titles);
            let (titles, body) = rows.split_at(first.ok_or(PointsError(NO_POINTS.into()))?);
            // pandas names its columns 0 and 1 when nobody else has.
            let body = &body[usize::from(body[0].cells == ["", "0", "1"] && body.len() > 1)..];
            (titles, body, unnamed_columns(body)?)
        }
    };
    let is_title = |row: &Row| match header {
        Some(_) => !has_numbers_in(row, columns),
        None => is_title(row, columns, body.len()),
    };
    if let Some(row) = titles.iter().find(|row| !may_have_titles || !is_title(row)) {
        return Err(not_a_point(row));
    }
    let all_have_decimals =
        body.iter().all(|row| columns.iter().all(|&at| row.cell(at).contains('.')));
    let coordinate = |axis: &str, text: &str| match number(text) {
        None if text.is_empty() => Err(format!("{axis} is missing")),
        None => Err(format!("{axis} is {:?}, not a number", format!("{text:.40}"))),
        // `1,000` and `1.000` are each one in some countries and a thousand in others.
        _ if !all_have_decimals && regex!(r"^[-−]?[1-9]\d?\d?[,.]\d{3}$").is_match(text) => {
            Err(format!("{text} may have decimals or a thousands separator; write digits alone"))
        }
        Some(value) => Ok(value),
    };
    let point = |(index, row): (usize, &Row)| {
        let refuse = |why| row.error(format!("{why} (point {index})"));
        let [x, y] = [("x", columns[0]), ("y", columns[1])]
            .map(|(axis, at)| coordinate(axis, row.cell(at)).map_err(refuse));
        Ok((row.place.clone(), [x?, y?]))
    };
    body.iter().enumerate().map(point).collect()
}

fn has_numbers_in(row: &Row, columns: [usize; 2]) -> bool {
    columns.iter().all(|&at| number(row.cell(at)).is_some())
}

/// Whether a row above points with no header has words, or nothing like a number, where they have x and y.
/// It may also be their count.
fn is_title(row: &Row, columns: [usize; 2], points: usize) -> bool {
    let cells = columns.map(|at| row.cell(at));
    let is_data =
        |cell: &&str| regex!(r"(?i)^([-−+]?\.?\d|#|(null|none|nan?|n/a)$)").is_match(cell);
    let is_word = |cell: &&str| regex!(r"[^\s\d]{3}").is_match(cell) && !is_data(cell);
    let is_phrase = row.cells.len() == 1 && regex!(r"\s[^\s\d]{3}").is_match(row.cell(0));
    is_phrase
        || !cells.iter().any(is_data)
        || cells.iter().any(is_word)
        || row.cells == [points.to_string()]
}

fn named_columns(
    header: &Row,
    columns: [usize; 2],
    body: &[Row],
) -> Result<[usize; 2], PointsError> {
    let width = header.cells.len();
    // R and pandas print the rows' labels without a name above them.
    let has_labels = body.iter().all(|row| row.cells.len() == width + 1) && are_labels(body);
    let named = width + usize::from(has_labels || is_index(column(body, width)));
    match body.iter().find(|row| row.numbers().last() >= Some(&named)) {
        Some(row) => Err(row.error("there are more numbers than the header has columns")),
        None => Ok(columns.map(|at| at + usize::from(has_labels))),
    }
}

fn unnamed_columns(body: &[Row]) -> Result<[usize; 2], PointsError> {
    let (first, columns) = (&body[0], body[0].numbers());
    let (row, advice) =
        match (&columns[..], body.iter().find(|row| row.numbers().len() > columns.len())) {
            ([] | [_], _) => return Err(not_a_point(first)),
            (_, Some(longer)) => (longer, format!(", and {} has {}", first.place, columns.len())),
            (&[x, y], _) => return Ok([x, y]),
            (&[index, x, y], _) if is_index(column(body, index)) => return Ok([x, y]),
            _ => (first, "; add a header above them that names x and y".to_owned()),
        };
    Err(row.error(format!("there are {} numbers{advice}", row.numbers().len())))
}

/// Whether the rows' first cells are names, or an index.
pub fn are_labels(rows: &[Row]) -> bool {
    column(rows, 0).all(|cell| number(cell).is_none())
        || rows.len() > 2 && is_index(column(rows, 0))
}

fn column(rows: &[Row], at: usize) -> impl Iterator<Item = &str> + Clone {
    rows.iter().map(move |row| row.cell(at))
}

fn not_a_point(row: &Row) -> PointsError {
    row.error(format!("a point needs two numbers, and this has {:.60}", format!("{:?}", row.cells)))
}
