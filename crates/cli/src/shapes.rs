//! `lionshare shapes`.

use anyhow::Result;
use lionshare_cookies::{Cell, Shape};
use lionshare_system::options::whole_number;

use crate::output::{self, counted};

const PAGE_WIDTH: usize = 80;
const GAP: &str = "    ";

#[derive(clap::Args)]
pub struct Arguments {
    /// The cutters' number of cells, up to 12
    #[arg(value_parser = whole_number::<u8>(1..=12))]
    size: u8,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
}

pub fn run(Arguments { size, count }: Arguments) -> Result<()> {
    let cutters = Shape::all(size.into());
    if count {
        output::print(cutters.len());
        return Ok(());
    }
    // A cell is two characters wide, which looks square.
    let across = (PAGE_WIDTH + GAP.len()) / (2 * usize::from(size) + GAP.len());
    for band in cutters.chunks(across).take_while(|_| output::is_stdout_open()) {
        let height = band.iter().map(Shape::height).max().unwrap_or(0) as u8;
        output::print(String::from_iter(
            (0..height).map(|row| row_of_band(band, row, size) + "\n"),
        ));
    }
    output::print(format!("{} of size {size}", counted(cutters.len() as u64, "cutter")));
    Ok(())
}

/// One row of some cutters that stand side by side.
fn row_of_band(band: &[Shape], row: u8, size: u8) -> String {
    let row_of = |cutter: &Shape| -> String {
        let cells = (0..size).map(|column| cutter.cells().contains(&Cell { row, column }));
        cells.map(|filled| if filled { "██" } else { "  " }).collect()
    };
    Vec::from_iter(band.iter().map(row_of)).join(GAP).trim_end().to_owned()
}
