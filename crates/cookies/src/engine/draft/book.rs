//! The standard game's first round, worked out beforehand.

use std::fmt;
use std::sync::LazyLock;

use lionshare_core::BySeat;

use crate::{Rules, Shape};

/// The best cutters of size 11, and each one's lead over each other with the best draft after it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Book {
    pub cutters: Vec<Shape>,
    /// In points on the standard dough.
    pub leads: Vec<Vec<i32>>,
}

impl Book {
    pub fn shipped() -> &'static Book {
        static SHIPPED: LazyLock<Book> =
            LazyLock::new(|| Book::parse(include_str!("../learned/book.txt")));
        &SHIPPED
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Book {
        let entry = |line: &str| {
            let (cells, leads) = line.split_once(' ').expect("a cutter is followed by its leads");
            let leads =
                leads.split_whitespace().map(|lead| lead.parse::<i32>().expect("it is a number"));
            (cells.parse::<Shape>().expect("it is a cutter"), leads.collect())
        };
        let (cutters, leads) = text.lines().map(entry).unzip();
        Book { cutters, leads }
    }

    /// Seat 0's lead on a dough of this side, if both cutters are in the book.
    pub fn lead(&self, held: BySeat<Shape>, side: usize) -> Option<f64> {
        let BySeat([row, column]) =
            held.map(|shape| self.cutters.iter().position(|&listed| listed == shape));
        let scale = side as f64 / Rules::default().side() as f64;
        Some(f64::from(self.leads[row?][column?]) * scale * scale)
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (cutter, leads) in self.cutters.iter().zip(&self.leads) {
            writeln!(
                f,
                "{cutter} {}",
                String::from_iter(leads.iter().map(|lead| format!("{lead:5}")))
            )?;
        }
        Ok(())
    }
}
