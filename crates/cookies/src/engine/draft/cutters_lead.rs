//! The part of a game's lead that its cutters explain.
//!
//! Good cutters are worth ten times as much to a strong player as to a careless one. So each seat's
//! skill is measured from its cuts, and players of that skill play with the cutters both ways round.

use fearless_simd::Level;
use lionshare_core::{BySeat, Game, Rng, Seat, Seed};

use super::super::board::{Board, Candidate};
use super::super::hypernetwork::Hypernetwork;
use super::quick_game::QUICK_SIDE;
use crate::layout::Layout;
use crate::{Cookies, Cut, Move, Rules};

/// With the cutters each way round.
const IMITATIONS: usize = 8;
const SHORTLIST: usize = 6;
/// This many first cuts say nothing of a player's skill, as they are often random. An imitation's are.
const RANDOM_CUTS: usize = 3;

/// Half of what the seat's lead would fall by if the seats exchanged their cutters. The draft must be over.
pub fn cutters_lead(game: &Cookies, seat: Seat, seed: Seed) -> f64 {
    let mut rng = seed.rng();
    let carelessness = carelessness(game, &mut rng);
    let (side, played) = (game.rules().side(), game.rules().side().min(QUICK_SIDE));
    let rules = Rules::new(played, game.rules().sizes()).expect("the cutters fit on it");
    let [held, exchanged] = [|owner: Seat| owner, Seat::other].map(|source| {
        let start = Cookies::drafted(
            &rules,
            &BySeat::from_fn(|owner| game.cutters(source(owner)).to_vec()),
        );
        let board = new_board(&start);
        let lead = |_| {
            imitation(start.clone(), board.clone(), carelessness, &mut rng)
                .score()
                .margin(seat)
                .to_f64()
        };
        (0..IMITATIONS).map(lead).sum::<f64>() / IMITATIONS as f64
    });
    (held - exchanged) / 2.0 * (side * side) as f64 / (played * played) as f64
}

/// What each seat's cuts lost, as a part of what careless cuts would have lost.
fn carelessness(game: &Cookies, rng: &mut Rng) -> BySeat<f64> {
    let mut position = Cookies::drafted(game.rules(), &game.draft.cutters);
    let (mut board, mut losses) = (new_board(&position), BySeat([[0, 0]; 2]));
    for (index, (seat, cut)) in game.cuts().enumerate() {
        if index >= RANDOM_CUTS && board.contested() > 0 {
            let careless = position.cutting.random_largest_cut(seat, rng).unwrap_or(cut);
            for (loss, cut) in losses[seat].iter_mut().zip([cut, careless]) {
                *loss += i64::from(local_loss(&mut board, seat, cut));
            }
        }
        play(&mut position, &mut board, seat, cut);
    }
    losses.map(|[own, careless]| (own as f64 / careless.max(1) as f64).clamp(0.0, 1.0))
}

/// How far a cut's gain is below the best near it. Where a player cuts matters less to its cutters than how.
fn local_loss(board: &mut Board, seat: Seat, cut: Cut) -> i32 {
    let placement = board.layout.placement(&cut);
    let (mut own, mut near) = (
        [Candidate { placement, gain: 0 }],
        board.shortlist(seat, &board.near(&[placement]), SHORTLIST),
    );
    board.evaluate(&mut own);
    board.evaluate(&mut near);
    near[0].gain - own[0].gain
}

/// A whole game, in which a seat cuts carelessly that part of the time, and otherwise well.
fn imitation(
    mut game: Cookies,
    mut board: Board,
    carelessness: BySeat<f64>,
    rng: &mut Rng,
) -> Cookies {
    for ply in 0.. {
        let Some(seat) = game.turn().mover() else { break };
        let cut = if (rng.below(1000) as f64) < 1000.0 * carelessness[seat] {
            game.cutting.random_largest_cut(seat, rng).expect("the mover has a cut")
        } else {
            let cuts = board.best_cuts(seat, SHORTLIST);
            board
                .layout
                .cut(cuts[if ply < RANDOM_CUTS { rng.below(cuts.len()) } else { 0 }].placement)
        };
        play(&mut game, &mut board, seat, cut);
    }
    game
}

fn new_board(start: &Cookies) -> Board {
    Board::new(Level::new(), Layout::of(start), Hypernetwork::shipped())
}

fn play(game: &mut Cookies, board: &mut Board, seat: Seat, cut: Cut) {
    game.play(seat.into(), Move::Cut(cut)).expect("it is legal");
    board.play(board.layout.placement(&cut));
}
