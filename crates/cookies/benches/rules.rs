//! The speed of the rules on the standard dough: `cargo bench -p lionshare-cookies --bench rules`.

use std::hint::black_box;

use criterion::Criterion;
use lionshare_cookies::{Cell, Cookies, Rules, Shape};
use lionshare_core::{Actor, Game, Rng, Seed};

/// A uniformly random game with its draft, stopped after `cuts` cuts or at its end.
fn random_game(rng: &mut Rng, cuts: usize) -> Cookies {
    let mut game = Cookies::new(Rules::default());
    while let Some(actor) =
        game.turn().next_actor().filter(|_| game.history().len() < cuts.saturating_add(6))
    {
        game.play(actor, game.random_move(actor, rng).unwrap()).unwrap();
    }
    game
}

/// The baseline: tries each rotation at each corner, and stops at the first cell that is gone.
fn count_cell_by_cell(dough: &[[bool; 50]; 50], shapes: &[Shape]) -> usize {
    let mut count = 0;
    for shape in shapes {
        for row in 0..=50 - shape.height() {
            for column in 0..=50 - shape.width() {
                let is_dough = |cell: &Cell| {
                    dough[row + usize::from(cell.row)][column + usize::from(cell.column)]
                };
                count += usize::from(shape.cells().iter().all(is_dough));
            }
        }
    }
    count
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut rng = Seed(1).rng();

    // Positions from all stages of different games, so that branches can't be learnt by heart.
    let positions: Vec<_> = (0..64)
        .map(|index| {
            let game = random_game(&mut rng, 1 + 3 * index);
            let Some(Actor::Seat(seat)) = game.turn().next_actor() else {
                panic!("the game is over")
            };
            let shapes: Vec<Shape> = game.cutters(seat).iter().flat_map(Shape::rotations).collect();
            let is_dough =
                |row, column| game.dough().contains(Cell { row: row as u8, column: column as u8 });
            let dough =
                std::array::from_fn(|row| std::array::from_fn(|column| is_dough(row, column)));
            assert_eq!(count_cell_by_cell(&dough, &shapes), game.count_legal(seat.into()));
            (game, seat, dough, shapes)
        })
        .collect();
    let mut positions = positions.iter().cycle();

    let mut group = criterion.benchmark_group("all legal cuts");
    group.bench_function("cell by cell", |bencher| {
        bencher.iter(|| {
            positions.next().map(|(_, _, dough, shapes)| count_cell_by_cell(dough, shapes))
        });
    });
    group.bench_function("bitboards, listed", |bencher| {
        bencher.iter(|| {
            positions
                .next()
                .map(|(game, ..)| game.legal_cuts().for_each(|batch| _ = black_box(&batch)))
        });
    });
    group.bench_function("bitboards, counted", |bencher| {
        bencher.iter(|| positions.next().map(|(game, seat, ..)| game.count_legal((*seat).into())));
    });
    group.finish();

    criterion.bench_function("random game", |bencher| {
        bencher.iter(|| random_game(&mut rng, usize::MAX))
    });
    criterion.final_summary();
}
