//! `lionshare shapes`.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use lionshare_cookies::{Cell, Shape};

const PAGE_WIDTH: usize = 80;
const GAP: &str = "    ";

#[derive(clap::Args)]
pub struct Arguments {
    /// The cutters' number of cells, up to 12
    #[arg(value_parser = clap::value_parser!(u8).range(1..=12))]
    size: u8,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
}

pub fn run(Arguments { size, count }: Arguments) -> Result<()> {
    let cutters = Shape::all(size.into());
    let mut stdout = BufWriter::new(io::stdout().lock());
    if count {
        writeln!(stdout, "{}", cutters.len())?;
    } else {
        // A cell is two characters wide, which looks square.
        let across = (PAGE_WIDTH + GAP.len()) / (2 * usize::from(size) + GAP.len());
        for band in cutters.chunks(across) {
            for row in 0..band.iter().map(Shape::height).max().unwrap_or(0) as u8 {
                let row_text = |cutter: &Shape| -> String {
                    let cells =
                        (0..size).map(|column| cutter.cells().contains(&Cell { row, column }));
                    cells.map(|filled| if filled { "██" } else { "  " }).collect()
                };
                writeln!(
                    stdout,
                    "{}",
                    band.iter().map(row_text).collect::<Vec<_>>().join(GAP).trim_end()
                )?;
            }
            writeln!(stdout)?;
        }
        writeln!(
            stdout,
            "{} of size {size}",
            crate::output::counted(cutters.len() as u64, "cutter")
        )?;
    }
    Ok(stdout.flush()?)
}
