//! Measures what it is worth that one's smaller cutter fits inside the opponent's larger one.

use lionshare_cookies::{Cell, Cookies, Rules, Shape};
use lionshare_core::Seat;

/// Each game comes with the part of seat 0's lead that the cutters' own worths leave unexplained.
pub fn print_worths(games: &[(&Cookies, f64)]) {
    let rules = Rules::default();
    for (larger, smaller) in [(0, 1), (0, 2), (1, 2)] {
        let nests = |game: &Cookies, seat: Seat| {
            fits_inside(&game.cutters(seat)[smaller], &game.cutters(seat.other())[larger])
        };
        let leads = Vec::from_iter(games.iter().filter_map(|&(game, lead)| {
            match Seat::BOTH.map(|seat| nests(game, seat)) {
                [true, false] => Some(lead),
                [false, true] => Some(-lead),
                _ => None,
            }
        }));
        let [smaller, larger] = [smaller, larger].map(|round| rules.sizes()[round]);
        println!(
            "If only its {smaller} fits inside the other's {larger}, a seat gains {}.",
            crate::mean_lead(&leads)
        );
    }
}

fn fits_inside(smaller: &Shape, larger: &Shape) -> bool {
    let fits_at = |turned: &Shape, row: usize, column: usize| {
        let moved =
            |cell: &Cell| Cell { row: cell.row + row as u8, column: cell.column + column as u8 };
        turned.cells().iter().all(|cell| larger.cells().contains(&moved(cell)))
    };
    smaller.rotations().any(|turned| {
        (0..larger.height())
            .any(|row| (0..larger.width()).any(|column| fits_at(&turned, row, column)))
    })
}
