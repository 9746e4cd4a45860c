//! The engine's planes against plain versions, at every SIMD level.

use fearless_simd::Level;
use lionshare_core::{Actor, BySeat, Game, Seat, Seed};

use super::kit::Kit;
use super::position::Position;
use super::search::Searcher;
use super::weights::{POINT, Weights};
use crate::placements::every_level;
use crate::{Cookies, Move, Rules};

/// Random games of all sorts, stopped at a random cut.
fn positions() -> impl Iterator<Item = (Cookies, Seat)> {
    (0..40).filter_map(|seed| {
        let mut rng = Seed(seed).rng();
        let sizes: &[usize] = [&[11, 8, 5][..], &[4], &[6, 12, 4, 9, 7]][rng.below(3)];
        let mut game = Cookies::new(Rules::new(12 + rng.below(53), sizes).unwrap());
        let cuts = rng.below(game.dough().count() / 12);
        while game.drafting().is_some() || game.cuts().count() < cuts {
            let actor = game.turn().next_actor()?;
            game.play(actor, game.random_move(actor, &mut rng)?).unwrap();
        }
        let Actor::Seat(mover) = game.turn().next_actor()? else { return None };
        Some((game, mover))
    })
}

fn tools(level: Level, game: &Cookies) -> (Searcher, Position) {
    let cutters = BySeat::from_fn(|seat| game.cutters(seat));
    let kit = Kit::new(game.rules().side(), cutters, BySeat(Weights::shipped().each_ref()));
    let position = Position::new(level, &kit, game.dough(), game.cuts().next().is_none());
    (Searcher::new(level, kit.into()), position)
}

#[test]
fn coverage_counts_the_legal_cuts_over_each_cell() {
    let mut checked = 0;
    for (game, mover) in positions().filter(|(game, _)| game.cuts().next().is_some()) {
        let (Searcher { kit, .. }, position) = tools(Level::new(), &game);
        let mut plain = vec![kit.plane::<u8>(); kit.cutters.len()];
        for played in game.legal_moves(mover.into()) {
            let Move::Cut(cut) = played else { unreachable!() };
            let turn = kit.turns.iter().find(|turn| turn.shape == cut.shape).unwrap();
            cut.cells().for_each(|cell| plain[turn.cutter][kit.place(cell)] += 1);
        }
        assert!(position.coverage[kit.cutters_of(mover)] == plain[kit.cutters_of(mover)]);
        checked += 1;
    }
    assert!(checked > 25);
}

#[test]
fn a_gain_and_an_update_equal_starting_afresh_at_every_level() {
    for (game, mover) in positions() {
        let (mut scalar, before) = tools(Level::fallback(), &game);
        let cuts = scalar.cuts(&before, mover, 6, &[]);
        assert!(!cuts.is_empty());
        for level in every_level() {
            let (mut searcher, position) = tools(level, &game);
            assert!(position == before, "{level:?}");
            assert_eq!(searcher.cuts(&position, mover, 6, &[]), cuts, "{level:?}");
        }
        for cut in cuts {
            let (mut next, mut updated, made) =
                (game.clone(), before.clone(), scalar.kit.cut(cut.spot));
            next.play(mover.into(), Move::Cut(made)).unwrap();
            updated.cut(Level::new(), &scalar.kit, cut.spot);
            assert!(updated == tools(Level::new(), &next).1);
            let change = (updated.prospect() - before.prospect())
                * if mover == Seat::First { 1 } else { -1 };
            assert_eq!(cut.gain, POINT * made.shape.size() as i32 + change);
        }
    }
}
