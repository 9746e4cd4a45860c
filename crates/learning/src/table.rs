//! Learned weights, and the text that they are shipped as.

use std::fmt;

/// The text has each weight in thousandths.
const SCALE: f32 = 1000.0;

/// Rows of `N` numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<const N: usize> {
    /// In the order of the text.
    pub rows: Vec<[f32; N]>,
}

/// Why a text isn't the table that was expected.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TableError {
    #[error("line {line} of the weights is not {expected} whole numbers")]
    BadRow { line: usize, expected: usize },
    #[error("the weights have {found} rows, not {expected}")]
    RowCount { found: usize, expected: usize },
}

impl<const N: usize> Table<N> {
    /// Reads what `Display` writes.
    ///
    /// # Errors
    /// Unless it has `row_count` lines, each of `N` whole numbers.
    pub fn parse(text: &str, row_count: usize) -> Result<Self, TableError> {
        let weight = |word: &str| Some(word.parse::<i32>().ok()? as f32 / SCALE);
        let row = |(line, text): (usize, &str)| {
            let weights = Option::<Vec<f32>>::from_iter(text.split_whitespace().map(weight));
            weights
                .and_then(|it| it.try_into().ok())
                .ok_or(TableError::BadRow { line, expected: N })
        };
        let rows: Vec<[f32; N]> = (1..).zip(text.lines()).map(row).collect::<Result<_, _>>()?;
        match rows.len() {
            found if found == row_count => Ok(Table { rows }),
            found => Err(TableError::RowCount { found, expected: row_count }),
        }
    }

    /// Reads weights that are built into the program.
    ///
    /// # Panics
    /// If they don't fit their network, which any test of that engine shows.
    pub fn shipped(text: &str, row_count: usize) -> Self {
        Table::parse(text, row_count).unwrap_or_else(|error| panic!("{error}"))
    }
}

impl<const N: usize> fmt::Display for Table<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let word = |number: f32| ((number * SCALE).round() as i32).to_string();
        self.rows.iter().try_for_each(|row| writeln!(f, "{}", row.map(word).join(" ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_weights_of_the_right_shape_load() {
        let table = Table { rows: vec![[0.5, -1.0], [0.001, 0.0]] };
        assert_eq!(Table::parse(&table.to_string(), 2), Ok(table));
        for (text, error) in [
            ("1 2", TableError::RowCount { found: 1, expected: 2 }),
            ("1 2\n3 4\n5 6", TableError::RowCount { found: 3, expected: 2 }),
            ("1 2\n3", TableError::BadRow { line: 2, expected: 2 }),
            ("1 2 3\n4", TableError::BadRow { line: 1, expected: 2 }),
            ("1 2\n3 x", TableError::BadRow { line: 2, expected: 2 }),
        ] {
            assert_eq!(Table::<2>::parse(text, 2), Err(error));
        }
    }
}
