//! Learned weights, and the text that they are shipped as.

/// The text has each weight in thousandths.
const SCALE: f32 = 1000.0;

/// Rows of `N` weights.
pub type Table<const N: usize> = Vec<[f32; N]>;

/// Why a text isn't the table that was expected.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TableError {
    #[error("line {line} of the weights is not {expected} whole numbers")]
    BadRow { line: usize, expected: usize },
    #[error("the weights have {found} rows, not {expected}")]
    RowCount { found: usize, expected: usize },
}

/// Reads what [`to_text`] writes.
///
/// # Errors
/// Unless it has `row_count` lines, each of `N` whole numbers.
pub fn parse<const N: usize>(text: &str, row_count: usize) -> Result<Table<N>, TableError> {
    let weight = |word: &str| Some(word.parse::<i32>().ok()? as f32 / SCALE);
    let row = |(line, text): (usize, &str)| {
        let weights = Option::<Vec<f32>>::from_iter(text.split_whitespace().map(weight));
        weights.and_then(|it| it.try_into().ok()).ok_or(TableError::BadRow { line, expected: N })
    };
    let table: Table<N> = (1..).zip(text.lines()).map(row).collect::<Result<_, _>>()?;
    match table.len() {
        found if found == row_count => Ok(table),
        found => Err(TableError::RowCount { found, expected: row_count }),
    }
}

/// Reads weights that are built into the program.
///
/// # Panics
/// If they don't fit their network, which any test of that engine shows.
pub fn shipped<const N: usize>(text: &str, row_count: usize) -> Table<N> {
    parse(text, row_count).unwrap_or_else(|error| panic!("{error}"))
}

/// A line for each row.
pub fn to_text<const N: usize>(table: &[[f32; N]]) -> String {
    let word = |number: f32| ((number * SCALE).round() as i32).to_string();
    table.iter().map(|row| row.map(word).join(" ") + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_weights_of_the_right_shape_load() {
        let table = vec![[0.5, -1.0], [0.001, 0.0]];
        assert_eq!(parse(&to_text(&table), 2), Ok(table));
        for (text, error) in [
            ("1 2", TableError::RowCount { found: 1, expected: 2 }),
            ("1 2\n3 4\n5 6", TableError::RowCount { found: 3, expected: 2 }),
            ("1 2\n3", TableError::BadRow { line: 2, expected: 2 }),
            ("1 2 3\n4", TableError::BadRow { line: 1, expected: 2 }),
            ("1 2\n3 x", TableError::BadRow { line: 2, expected: 2 }),
        ] {
            assert_eq!(parse::<2>(text, 2), Err(error));
        }
    }
}
