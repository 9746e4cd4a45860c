//! A CSV file in which single cells can be changed, with every other byte kept.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A file's text, and the way back to its bytes.
pub struct Text {
    pub text: String,
    encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
}

impl Text {
    /// Windows-1252 takes any bytes and gives them back, so no other encoding is harmed either.
    pub fn decode(bytes: &[u8]) -> Text {
        let unmarked = || (if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }, 0);
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(unmarked);
        let text = encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned();
        Text { text, encoding, byte_order_mark: bytes[..mark].to_vec() }
    }

    /// Other text, in this file's encoding.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let bytes = match self.encoding {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            encoding => encoding.encode(text).0.into_owned(),
        };
        [self.byte_order_mark.clone(), bytes].concat()
    }
}

pub struct Sheet<'a> {
    source: &'a str,
    separator: u8,
    pub rows: Vec<Vec<Cell>>,
}

pub struct Cell {
    pub text: String,
    /// Its place in the file, with any quotes.
    span: Range<usize>,
}

impl Sheet<'_> {
    pub fn parse(source: &str, separator: u8) -> Sheet<'_> {
        let mut reader = ReaderBuilder::new().delimiter(separator).build();
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        let (mut buffer, mut filled) = (vec![0; source.len() + 1], 0);
        let (mut start, mut end) = (0, 0);
        loop {
            let (result, read, written) =
                reader.read_field(&source.as_bytes()[end..], &mut buffer[filled..]);
            (end, filled) = (end + read, filled + written);
            let ReadFieldResult::Field { record_end } = result else {
                if result == ReadFieldResult::End {
                    return Sheet { source, separator, rows };
                }
                continue;
            };
            let raw = &source[start..end];
            let length =
                if record_end { raw.trim_end_matches(['\r', '\n']).len() } else { raw.len() - 1 };
            row.push(Cell {
                text: String::from_utf8_lossy(&buffer[..filled]).into_owned(),
                span: start..start + length,
            });
            (start, filled) = (end, 0);
            if record_end {
                rows.push(std::mem::take(&mut row));
            }
        }
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |cell| cell.text.trim())
    }

    /// The line of the file on which a row's first cell ends, from 1.
    pub fn line_of(&self, row: usize) -> usize {
        let before = &self.source[..self.rows[row][0].span.end];
        1 + before.matches('\n').count().max(before.matches('\r').count())
    }

    /// The file with these numbers in a column, which is not the first. They come by row, in order.
    pub fn with_numbers(
        &self,
        column: usize,
        numbers: impl Iterator<Item = (usize, String)>,
    ) -> String {
        let (mut text, mut copied, separator) = (String::new(), 0, char::from(self.separator));
        for (row, number) in numbers {
            let row = &self.rows[row];
            let row_end = row[row.len() - 1].span.end;
            let span = row.get(column).map_or(row_end..row_end, |cell| cell.span.clone());
            let is_quoted =
                self.source[span.clone()].starts_with('"') || number.contains(separator);
            let quote = if is_quoted { "\"" } else { "" };
            let missing = separator.to_string().repeat((column + 1).saturating_sub(row.len()));
            text += &format!("{}{missing}{quote}{number}{quote}", &self.source[copied..span.start]);
            copied = span.end;
        }
        text + &self.source[copied..]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn only_the_chosen_cells_change(
            rows in prop::collection::vec(prop::collection::vec(r#"[aé ]{0,2}|"([a,\r\n]|"")*""#, 2..5), 1..5),
            line_end in "\n|\r\n|\r|\n\n",
            has_last_line_end: bool,
        ) {
            let file = |rows: &[Vec<String>]| {
                let lines = Vec::from_iter(rows.iter().map(|row| row.join(",")));
                lines.join(&line_end) + if has_last_line_end { &line_end } else { "" }
            };
            let mut expected = rows.clone();
            for row in &mut expected {
                row.resize(row.len().max(3), String::new());
                row[2] = if row[2].starts_with('"') { "\"7.5\"" } else { "7.5" }.to_owned();
            }
            let source = file(&rows);
            let numbers = (0..rows.len()).map(|row| (row, "7.5".to_owned()));
            prop_assert_eq!(Sheet::parse(&source, b',').with_numbers(2, numbers), file(&expected));
        }

        #[test]
        fn any_bytes_come_back(bytes in prop::collection::vec(0..0xefu8, 0..40)) {
            let text = Text::decode(&bytes);
            prop_assert_eq!(text.encode(&text.text), bytes);
        }
    }
}
