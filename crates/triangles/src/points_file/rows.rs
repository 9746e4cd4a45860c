//! From text to rows of cells. Each row finds its own separator, since people mix them.

use lazy_regex::regex;

use super::PointsError;

/// From the least likely. The space stands for any run of white space.
const SEPARATORS: [char; 5] = [' ', ',', '|', ';', '\t'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// A line of the text, or one bracketed group in it.
#[derive(Debug)]
pub(super) struct Row {
    /// Such as `line 3`.
    pub place: String,
    /// Trimmed and unquoted, without the empty ones at the end.
    pub cells: Vec<String>,
    /// How many of them are numbers.
    pub numbers: usize,
    /// The columns named x and y, if it is a header.
    pub header: Option<[usize; 2]>,
}

impl Row {
    pub fn new(place: &str, cells: Vec<String>) -> Row {
        let [x, y] = ["x", "y"].map(|axis| {
            let is_axis = |word: &str| word.eq_ignore_ascii_case(axis);
            let has_axis = |cell: &String| cell.split(|c: char| !c.is_alphabetic()).any(is_axis);
            cells.iter().position(|cell| is_axis(cell)).or_else(|| cells.iter().position(has_axis))
        });
        let numbers = cells.iter().filter_map(|cell| number(cell)).count();
        let header = x.zip(y).filter(|(x, y)| x != y && numbers == 0).map(Into::into);
        Row { place: place.to_owned(), cells, numbers, header }
    }

    pub fn may_be_point(&self) -> bool {
        let is_mistyped = regex!(r"^\d\w*[,; ]+\d\w*$").is_match(&self.cells.join(" "));
        self.numbers > 0 || is_mistyped || self.cells.iter().any(|cell| is_placeholder(cell))
    }

    pub fn error(&self, reason: impl std::fmt::Display) -> PointsError {
        PointsError(format!("{}: {reason}", self.place))
    }
}

/// A cell's value. A comma in it is a decimal comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").replace('−', "-").parse().ok()
}

/// Whether a text starts with what a tool writes where it has no number.
pub(super) fn is_placeholder(text: &str) -> bool {
    regex!(r"(?i)^(#(N/A|DIV/0!|VALUE!|REF!|NUM!|NAME\?|NULL!)|(null|none)(,|$))").is_match(text)
}

/// Whether some cells count up from 0 or from 1, as an index does.
pub(super) fn is_index<'a>(cells: impl Iterator<Item = &'a String> + Clone) -> bool {
    (0..2).any(|first| cells.clone().zip(first..).all(|(cell, n)| number(cell) == Some(n.into())))
}

pub(super) fn split(text: &str) -> Vec<Row> {
    let (mut rows, mut commented_header) = (Vec::<Row>::new(), None);
    for (number, line) in (1..).zip(text.lines()) {
        let (place, (content, comment)) = (format!("line {number}"), split_comment(line));
        if rows.is_empty() && content.trim().is_empty() {
            commented_header =
                Some(row(&place, comment)).filter(|it| it.header.is_some()).or(commented_header);
        }
        rows.extend(rows_in_line(&place, content).into_iter().filter(|it| !it.cells.is_empty()));
    }
    // NumPy writes its header as a comment.
    let fits = |header: &Row| rows.first().is_some_and(|it| it.cells.len() == header.cells.len());
    rows.splice(..0, commented_header.filter(fits));
    rows
}

pub(super) fn split_comment(line: &str) -> (&str, &str) {
    // `#1` is a label, and so is `A#`.
    let marks = regex!(r#"^\s*(%|```)|^#|//|[^A-Za-z"'“‘]#(\D|$)"#).find_iter(line);
    let mut starts = marks.map(|mark| mark.start() + mark.as_str().find('#').unwrap_or(0));
    let start = starts.find(|&start| !is_placeholder(&line[start..]));
    let (content, comment) = line.split_at(start.unwrap_or(line.len()));
    (content, comment.trim_start_matches(['#', '%', '/']))
}

/// A line may hold several points, as `(1, 2), (3, 4)` and `1,2;3,4;5,6` do.
fn rows_in_line(place: &str, text: &str) -> Vec<Row> {
    let groups = regex!(r"[(\[{]([^()\[\]{}]*)[)\]}]").captures_iter(text);
    let mut rows = Vec::from_iter(groups.flat_map(|group| listed_pairs(place, &group[1])));
    rows.retain(Row::may_be_point);
    // One number in brackets is part of a label or a title.
    if rows.len() > 1 || rows.iter().any(|row| row.numbers > 1) {
        return rows;
    }
    let without_units = regex!(r"(\w) \([A-Za-z]+\)").replace_all(text, "$1");
    listed_pairs(place, without_units.trim_matches(|c| "()[]{} ".contains(c)))
}

fn listed_pairs(place: &str, text: &str) -> Vec<Row> {
    let pairs = Vec::from_iter(text.trim_end().split_terminator(';').map(|it| row(place, it)));
    // With nothing but zeros after them, the commas are decimal commas.
    let is_list = pairs.len() >= 3
        && pairs.iter().all(|pair| pair.cells.len() == 2 && pair.numbers == 2)
        && pairs.iter().any(|pair| number(&pair.cells[1]) != Some(0.0));
    if is_list { pairs } else { vec![row(place, text)] }
}

/// Splits on whichever separator finds a header, or else the most numbers.
fn row(place: &str, text: &str) -> Row {
    // `1,0 0,0` splits into two numbers either way, and only the spaces leave nothing over.
    let is_broken = |cell: &String| number(cell).is_none() && cell.starts_with(char::is_numeric);
    let merit = |row: &Row| {
        (row.header.is_some(), row.numbers >= 2, !row.cells.iter().any(is_broken), row.numbers)
    };
    let split = |text, separator| Row::new(place, cells(text, separator));
    let best_split = |text| SEPARATORS.iter().map(|&it| split(text, it)).max_by_key(merit);
    // A whole row may stand in one pair of quotes.
    let unquoted = text.replace(QUOTES, "");
    let best = best_split(text).filter(|row| row.header.is_some() || row.numbers >= 2);
    // An empty row of a spreadsheet is nothing, and so is a table's rule.
    let has_content = text.contains(|c: char| !c.is_whitespace() && !"-=+:|;,)]}\"".contains(c));
    let best = best.or_else(|| best_split(&unquoted)).filter(|_| has_content);
    keyed(place, &unquoted).or(best).unwrap_or(Row::new(place, Vec::new()))
}

/// The x and y of `y=2 x=1`.
fn keyed(place: &str, text: &str) -> Option<Row> {
    let keys = [regex!(r"(?i)\bx\s*[:=]\s*([^\s,;]+)"), regex!(r"(?i)\by\s*[:=]\s*([^\s,;]+)")];
    let [x, y] = keys.map(|key| Some(key.captures(text)?[1].to_owned()));
    Some(Row::new(place, vec![x?, y?])).filter(Row::may_be_point)
}

fn cells(text: &str, separator: char) -> Vec<String> {
    let mut is_quoted = false;
    let parts = text.trim_end_matches([';', ',', ' ']).split(|c: char| {
        is_quoted ^= "\"“”".contains(c);
        !is_quoted && (c == separator || separator == ' ' && c.is_whitespace())
    });
    let mut cells =
        Vec::from_iter(parts.map(|it| it.trim().trim_matches(QUOTES).trim().to_owned()));
    cells.retain(|cell| separator != ' ' || !cell.is_empty());
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}
