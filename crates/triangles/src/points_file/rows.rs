//! From text to rows of cells. Each row finds its own separator, since people mix them.

/// A line of the text, or one bracketed group in it.
#[derive(Debug)]
pub(super) struct Row {
    pub line: usize,
    /// Trimmed and unquoted, without the empty ones at the end.
    pub cells: Vec<String>,
    /// A comment is kept only if it may be a header, which is how NumPy writes one.
    pub is_comment: bool,
}

impl Row {
    pub fn numbers(&self) -> usize {
        count_numbers(&self.cells)
    }

    /// The columns named x and y.
    pub fn header(&self) -> Option<[usize; 2]> {
        header(&self.cells)
    }
}

/// A cell's value. A comma in it is a decimal comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").replace('−', "-").parse().ok()
}

/// Whether a cell is what a tool writes where it has no number.
pub(super) fn is_placeholder(cell: &str) -> bool {
    let words =
        ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "null", "none"];
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// Whether some cells count up from 0 or from 1, as an index does.
pub(super) fn is_index<'a>(cells: impl Iterator<Item = &'a String> + Clone) -> bool {
    let counts_from =
        |first: u32| cells.clone().zip(first..).all(|(cell, n)| number(cell) == Some(n.into()));
    counts_from(0) || counts_from(1)
}

pub(super) fn split(text: &str) -> Vec<Row> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut rows = Vec::new();
    let mut lines = (1..).zip(text.lines()).peekable();
    while let Some((line, whole)) = lines.next() {
        let (content, comment) = split_comment(whole);
        let mut content = content.to_owned();
        if content.trim().is_empty() && header(&cells(comment)).is_some() {
            rows.push(Row { line, cells: cells(comment), is_comment: true });
        }
        // Indented JSON gives each coordinate a line of its own.
        if content.trim_end().ends_with(OPENING) {
            let is_one_value = |(_, next): &(usize, &str)| {
                !next.contains(OPENING) && count_numbers(&cells(next)) < 2
            };
            while let Some((_, next)) = lines.next_if(is_one_value) {
                content += split_comment(next).0;
            }
        }
        let groups = point_groups(&content).into_iter().filter(|cells| !cells.is_empty());
        rows.extend(groups.map(|cells| Row { line, cells, is_comment: false }));
    }
    rows
}

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

fn split_comment(line: &str) -> (&str, &str) {
    // `#1` is a label, and so is `A#`.
    let starts_comment = |&(at, _): &(usize, &str)| {
        !is_placeholder(line[at..].split([',', ';', '\t', ' ', '"']).next().unwrap_or_default())
            && !line[at + 1..].starts_with(|next: char| next.is_ascii_digit() && at > 0)
            && !line[..at]
                .ends_with(|before: char| before.is_alphabetic() || QUOTES.contains(&before))
    };
    let hash = line.match_indices('#').find(starts_comment).map(|(at, _)| at);
    let whole = ["%", "```"].iter().any(|mark| line.trim_start().starts_with(mark)).then_some(0);
    let start = [hash, whole, line.find("//")].into_iter().flatten().min();
    let (content, comment) = line.split_at(start.unwrap_or(line.len()));
    (content, comment.trim_start_matches(['#', '%', '/']))
}

/// The cells of each point on a line: `(1, 2), (3, 4)` and `1,2;3,4;5,6` hold several.
fn point_groups(line: &str) -> Vec<Vec<String>> {
    let innermost =
        line.split(OPENING).skip(1).filter_map(|after| Some(after.split_once(CLOSING)?.0));
    let innermost: Vec<&str> =
        innermost.filter(|group| count_numbers(&group_cells(group)) > 0).collect();
    match innermost[..] {
        [] => {}
        [only] if count_numbers(&group_cells(only)) == 1 => {}
        _ => {
            return innermost
                .into_iter()
                .flat_map(|group| listed_pairs(group, group_cells))
                .collect();
        }
    }
    let bare =
        line.trim_matches(|c: char| OPENING.contains(&c) || CLOSING.contains(&c) || c == ' ');
    listed_pairs(bare, cells)
}

fn listed_pairs(text: &str, otherwise: fn(&str) -> Vec<String>) -> Vec<Vec<String>> {
    let pairs: Vec<Vec<String>> = text.trim_end_matches([';', ' ']).split(';').map(cells).collect();
    let is_pair = |pair: &Vec<String>| pair.len() == 2 && count_numbers(pair) == 2;
    // With nothing but zeros after them, the commas are decimal commas.
    let is_list = pairs.len() >= 3
        && pairs.iter().all(is_pair)
        && pairs.iter().any(|pair| number(&pair[1]) != Some(0.0));
    if is_list { pairs } else { vec![otherwise(text)] }
}

/// The cells inside brackets, or just x and y if they have keys: `{"y": 2, "x": 1}`.
fn group_cells(group: &str) -> Vec<String> {
    keyed(group).unwrap_or_else(|| cells(group))
}

fn keyed(text: &str) -> Option<Vec<String>> {
    let words = split_on(text, |c| c.is_whitespace() || ",;:=".contains(c));
    let words: Vec<String> = words.into_iter().filter(|word| !word.is_empty()).collect();
    let value = |axis: &str| {
        let at = words.iter().position(|word| word.eq_ignore_ascii_case(axis))?;
        words.get(at + 1).filter(|value| number(value).is_some()).cloned()
    };
    Some(vec![value("x")?, value("y")?]).filter(|_| text.contains([':', '=']))
}

/// Splits on whichever separator finds a header, or else the most numbers.
fn cells(line: &str) -> Vec<String> {
    let unquoted = line.replace(QUOTES, "");
    let by_spaces = |line| {
        split_on(line, char::is_whitespace).into_iter().filter(|cell| !cell.is_empty()).collect()
    };
    let splits = |line| {
        let [tab, semicolon, bar] =
            ['\t', ';', '|'].map(|separator| split_on(line, |c| c == separator));
        [tab, semicolon, bar, split_on(line, |c| c == ','), by_spaces(line)]
    };
    // `1,0 0,0` splits into two numbers either way, and only the spaces leave nothing over.
    let is_broken =
        |cell: &&String| number(cell).is_none() && cell.starts_with(|c: char| c.is_ascii_digit());
    let merit = |cells: &Vec<String>| {
        let numbers = count_numbers(cells);
        (
            header(cells).is_some(),
            numbers >= 2,
            cells.iter().filter(is_broken).count() == 0,
            numbers,
        )
    };
    let best_split = |line| splits(line).into_iter().rev().max_by_key(merit);
    // A whole row may stand in one pair of quotes.
    let is_row = |cells: &Vec<String>| header(cells).is_some() || count_numbers(cells) >= 2;
    let best = best_split(line).filter(is_row).or_else(|| best_split(&unquoted));
    // A lone `1,0` is a point, an empty row of a spreadsheet is nothing, and so is a table's rule.
    let has_content = line.contains(|c: char| {
        c.is_alphanumeric() || !"-=+:|;,)]}\"".contains(c) && !c.is_whitespace()
    });
    keyed(line).or(best.filter(|_| has_content)).unwrap_or_default()
}

fn split_on(line: &str, is_separator: impl Fn(char) -> bool) -> Vec<String> {
    let mut quoted = false;
    let parts = line.trim_end_matches([';', ',', ' ']).split(|c| {
        quoted ^= c == '"';
        !quoted && is_separator(c)
    });
    let trim = |c: char| c.is_whitespace() || QUOTES.contains(&c);
    let mut cells: Vec<String> = parts.map(|cell| cell.trim_matches(trim).to_owned()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

fn count_numbers(cells: &[String]) -> usize {
    cells.iter().filter(|cell| number(cell).is_some()).count()
}

fn header(cells: &[String]) -> Option<[usize; 2]> {
    let names = |cell: &String, axis: &str| {
        cell.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(axis))
    };
    let [x, y] = ["x", "y"].map(|axis| {
        let exact = cells.iter().position(|cell| cell.eq_ignore_ascii_case(axis));
        exact.or_else(|| cells.iter().position(|cell| names(cell, axis)))
    });
    Some([x?, y?]).filter(|[x, y]| x != y && count_numbers(cells) == 0)
}
