//! From text to rows of cells.

use csv_core::ReaderBuilder;
use lazy_regex::regex;

use super::PointsError;

/// From the least likely.
const SEPARATORS: [u8; 5] = *b" ,|;\t";
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// A line of the text, one bracketed group in it, or an item of a JSON list.
pub struct Row {
    /// Such as `line 3`.
    pub place: String,
    /// Trimmed and unquoted, without the empty ones at the end.
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// The columns that hold numbers.
    pub fn numbers(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&column| number(&self.cells[column]).is_some()).collect()
    }

    /// The columns named x and y, if it is a header.
    pub fn header(&self) -> Option<[usize; 2]> {
        let [x, y] = ["x", "y"].map(|axis| {
            let is_axis = |word: &str| word.eq_ignore_ascii_case(axis);
            let has_axis = |cell: &String| cell.split(|c: char| !c.is_alphabetic()).any(is_axis);
            let exact = self.cells.iter().position(|cell| is_axis(cell));
            exact.or_else(|| self.cells.iter().position(has_axis))
        });
        x.zip(y).filter(|(x, y)| x != y && self.numbers().is_empty()).map(Into::into)
    }

    pub fn error(&self, reason: impl std::fmt::Display) -> PointsError {
        PointsError(format!("{}: {reason}", self.place))
    }
}

/// A cell's value. A comma in it is a decimal comma.
pub fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").replace('−', "-").parse().ok()
}

/// Whether some rows' cells in a column count up from 0 or from 1.
pub fn is_index<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..2).any(|first| cells.clone().zip(first..).all(|(cell, n)| number(cell) == Some(n.into())))
}

/// A line without its comment. `#1` and `A#` are labels, and `#REF!` is a spreadsheet's error.
pub fn without_comment(line: &str) -> &str {
    let is_error = |at| regex!(r"^#(N/A|[A-Z/0]+[!?])").is_match(&line[at..]);
    let marks = regex!(r#"^\s*(%|```)|^#|//|[^A-Za-z"'“‘]#(\D|$)"#).find_iter(line);
    let mut starts = marks.map(|mark| mark.start() + mark.as_str().find('#').unwrap_or(0));
    &line[..starts.find(|&at| !is_error(at)).unwrap_or(line.len())]
}

/// The text of each row, with the number of its line.
pub fn lines(text: &str) -> Vec<(usize, String)> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        // NumPy writes its header as a comment.
        let header =
            regex!(r"(?i)^#\s*((\S+[\s,;]+)?[xy][\s,;]+[xy]([\s,;]+\S+)?)\s*$").captures(line);
        let line =
            header.as_ref().filter(|_| lines.is_empty()).map_or(without_comment(line), |it| &it[1]);
        let line = regex!(r"(\w) \([A-Za-z]+\)").replace_all(line, "$1");
        // CSV takes a quote only straight after a separator.
        let line = regex!(r#"([,;|]) +""#).replace_all(&line, "$1\"");
        // A line may have several points in brackets. A single number there is part of a label.
        let groups = regex!(r"[(\[{]([^()\[\]{}]*)[)\]}]").captures_iter(&line);
        let mut rows = Vec::from_iter(groups.map(|group| group[1].to_owned()));
        if rows.len() < 2 && !rows.iter().any(|row| regex!(r"\d\W*[\s,;|]\W*\d").is_match(row)) {
            rows = vec![line.into_owned()];
        }
        // A spreadsheet's empty row is nothing, and so is a table's rule.
        rows.retain(|row| !regex!(r#"^[-\s=+:|;,()\[\]{}"]*$"#).is_match(row));
        lines.extend(
            rows.iter().map(|row| (number, row.trim_matches(|c| "()[]{} ".contains(c)).to_owned())),
        );
    }
    match &lines[..] {
        [(number, only)] => {
            only.split_terminator(';').map(|row| (*number, row.to_owned())).collect()
        }
        _ => lines,
    }
}

/// The rows by each separator, from the least likely. First, each row has its own, since people mix them.
pub fn splits(lines: &[(usize, String)]) -> impl Iterator<Item = Vec<Row>> {
    let mut readers = SEPARATORS.map(|it| ReaderBuilder::new().delimiter(it).build());
    [None].into_iter().chain((0..SEPARATORS.len()).map(Some)).map(move |shared| {
        let row = |(number, line): &(usize, String)| {
            // A whole row may stand in one pair of quotes.
            let line = if shared.is_some() {
                line.into()
            } else {
                regex!(r#"^"([^"]*)"$"#).replace(line, "$1")
            };
            let own = || SEPARATORS.iter().rposition(|it| line.as_bytes().contains(it));
            let separator = shared.or_else(own).unwrap_or(0);
            let mut cells = cells(&mut readers[separator], line.trim_end_matches([';', ',', ' ']));
            cells.retain(|cell| !cell.is_empty() || SEPARATORS[separator] != b' ');
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            Row { place: format!("line {number}"), cells }
        };
        lines.iter().map(row).collect()
    })
}

/// Each line is read alone, so that a stray quote can't swallow the rows below it.
fn cells(reader: &mut csv_core::Reader, line: &str) -> Vec<String> {
    let (mut text, mut ends) = (vec![0; line.len() + 1], vec![0; line.len() + 2]);
    reader.reset();
    let (_, _, written, ended) = reader.read_record(line.as_bytes(), &mut text, &mut ends[1..]);
    ends[ended + 1] = written;
    let cell = |span: &[usize]| {
        String::from_utf8_lossy(&text[span[0]..span[1]])
            .trim()
            .trim_matches(QUOTES)
            .trim()
            .to_owned()
    };
    ends[..ended + 2].windows(2).map(cell).collect()
}
