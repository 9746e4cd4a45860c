//! CSV that a spreadsheet opens safely.

use anyhow::Result;

/// A user's text as a cell that no spreadsheet runs as a formula.
pub fn text_cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

/// The file of the rows that `write` writes.
pub fn csv_file(
    write: impl FnOnce(&mut csv::Writer<Vec<u8>>) -> csv::Result<()>,
) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    write(&mut writer)?;
    // Excel reads a file as UTF-8 only after a byte order mark. Other programs trip over one.
    let text = String::from_utf8(writer.into_inner()?)?;
    Ok(if text.is_ascii() { text } else { format!("\u{feff}{text}") })
}
