//! A table with a point in each row. No row that may be a point is ever passed over.

use super::rows::{Row, is_index, is_placeholder, number};
use super::{Found, PointsError};

pub(super) fn read(rows: &[Row]) -> Result<Vec<Found>, PointsError> {
    let (header, body) = header_and_body(rows)?;
    let columns = match header {
        Some(header) => named_columns(header, &body)?,
        None => unnamed_columns(&body)?,
    };
    let cell = |row: &Row, column: usize| row.cells.get(column).cloned().unwrap_or_default();
    let all_have_decimals =
        body.iter().all(|row| columns.iter().all(|&column| cell(row, column).contains('.')));
    let coordinate = |row: &Row, axis: &str, text: String| match number(&text) {
        None if text.is_empty() => Err(PointsError::at(row.line, format!("{axis} is missing"))),
        None => Err(PointsError::at(
            row.line,
            format!("{axis} is \"{:.40}\", not a number", text.escape_debug().to_string()),
        )),
        Some(_) if may_be_thousands(&text) && !all_have_decimals => Err(PointsError::at(
            row.line,
            format!("{text} may have decimals or a thousands separator; write it in digits alone"),
        )),
        Some(value) => Ok(value),
    };
    let point = |row: &&Row| {
        let [x, y] = columns.map(|column| cell(row, column));
        Ok((row.line, [coordinate(row, "x", x)?, coordinate(row, "y", y)?]))
    };
    body.iter().map(point).collect()
}

fn header_and_body(rows: &[Row]) -> Result<(Option<&Row>, Vec<&Row>), PointsError> {
    let is_point = |row: &Row| row.numbers() >= 2;
    let is_bare_point = |row: &Row| is_point(row) && row.numbers() == row.cells.len();
    // A title above a header may hold numbers, but it holds words too.
    let above_points = rows.iter().take_while(|row| !is_bare_point(row));
    let named = above_points
        .into_iter()
        .position(|row| row.header().is_some() && !row.is_comment)
        .unwrap_or(0);
    let Some(start) = rows[named..].iter().position(is_point).map(|start| named + start) else {
        let reason = "no points found: give x and y on each line, or a grid of 0 and 1".into();
        return Err(PointsError { line: None, reason });
    };
    let mut body: Vec<&Row> = rows[start..].iter().filter(|row| !row.is_comment).collect();
    // pandas names its columns 0 and 1 when nobody else has.
    if body[0].cells == ["", "0", "1"] && body.len() > 1 && body[1].numbers() == 3 {
        body.remove(0);
    }
    let is_total =
        |cell: &String| ["total", "sum"].contains(&cell.to_lowercase().trim_matches(':'));
    if body.len() > 1 {
        body.pop_if(|row| row.cells.iter().any(is_total));
    }
    let width = body[0].cells.len();
    let fits = |row: &&Row| match row.header() {
        Some(_) if row.is_comment => row.cells.len() == width,
        columns => columns.is_some_and(|[x, y]| x.max(y) < width || row.cells[0].is_empty()),
    };
    let above = &rows[named..start];
    let header = above.iter().rfind(fits);
    let is_title = |row: &Row| {
        let is_word = |cell: &String| {
            cell.chars().filter(|c| c.is_alphabetic()).count() >= 3 && !is_placeholder(cell)
        };
        let has_word = row.cells.iter().any(is_word);
        let is_count = row.cells == [body.len().to_string()];
        row.numbers() == 0
            || header.is_none_or(|header| header.line > row.line) && (has_word || is_count)
    };
    match above.iter().find(|row| !is_title(row)) {
        Some(row) => Err(PointsError::at(
            row.line,
            "a point needs two numbers, x and y, and this line has one",
        )),
        None => Ok((header, body)),
    }
}

fn named_columns(header: &Row, body: &[&Row]) -> Result<[usize; 2], PointsError> {
    // R and pandas print the rows' labels without a name above them.
    let firsts = body.iter().map(|row| &row.cells[0]);
    let has_labels = body.iter().all(|row| row.cells.len() == header.cells.len() + 1)
        && (is_index(firsts.clone()) || firsts.into_iter().all(|cell| number(cell).is_none()));
    let shift = usize::from(has_labels);
    let lasts = body.iter().filter_map(|row| row.cells.get(header.cells.len()));
    let ends_with_index = lasts.clone().count() == body.len() && is_index(lasts);
    let named = header.cells.len() + usize::from(has_labels || ends_with_index);
    let overflows = |row: &&&Row| row.cells.iter().skip(named).any(|cell| number(cell).is_some());
    match body.iter().find(overflows) {
        Some(row) => {
            Err(PointsError::at(row.line, "there are more numbers than the header has columns"))
        }
        None => Ok(header.header().unwrap_or_default().map(|column| column + shift)),
    }
}

fn unnamed_columns(body: &[&Row]) -> Result<[usize; 2], PointsError> {
    let numeric = |row: &Row| -> Vec<usize> {
        (0..row.cells.len()).filter(|&column| number(&row.cells[column]).is_some()).collect()
    };
    let columns = numeric(body[0]);
    if let Some(row) = body.iter().find(|row| row.numbers() > columns.len()) {
        let reason = format!(
            "there are {} numbers, and line {} has {}",
            row.numbers(),
            body[0].line,
            columns.len()
        );
        return Err(PointsError::at(row.line, reason));
    }
    match columns[..] {
        [x, y] => Ok([x, y]),
        [index, x, y] if is_index(body.iter().filter_map(|row| row.cells.get(index))) => Ok([x, y]),
        _ => Err(PointsError::at(
            body[0].line,
            format!(
                "there are {} numbers; add a header above them that names x and y",
                columns.len()
            ),
        )),
    }
}

/// `1,000` and `1.000` are each one in some countries and a thousand in others.
fn may_be_thousands(text: &str) -> bool {
    text.trim_start_matches(['-', '−']).split_once([',', '.']).is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len())
            && !whole.starts_with('0')
            && rest.len() == 3
            && rest.parse::<u16>().is_ok()
    })
}
