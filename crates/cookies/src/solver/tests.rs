//! The solver against a plain search.

use std::collections::HashMap;

use lionshare_core::{Actor, Budget, BySeat, Game, Score, Seat, Seed, Unlimited};
use lionshare_solving::Bounds;

use super::symmetry::Symmetry;
use super::{Question, Solver, find_regions, pack, solve_draft};
use crate::layout::{Layout, Placement};
use crate::testing::{Stopped, endings, plain_value, plain_value_of, random_position};
use crate::{Cell, Cookies, Cut, Grid, MAX_CLASHES, Move, Rules, Shape};

/// Doughs with no cut yet. With two sizes, the first cut must be made with the smaller.
fn whole_doughs() -> impl Iterator<Item = (Cookies, Seat)> {
    [(4, &[4][..]), (5, &[4]), (5, &[5]), (5, &[5, 4])].into_iter().flat_map(|(side, sizes)| {
        (0..3).filter_map(move |seed| {
            random_position(Rules::new(side, sizes).unwrap(), seed, |_| true)
        })
    })
}

/// Asks every question, and gives the position's value.
fn assert_agrees(game: &Cookies, mover: Seat, megabytes: usize) -> i32 {
    let (mut solver, mut known) = (Solver::new(game, 1, megabytes), HashMap::new());
    let (value, lead) = (plain_value(game, &mut known), game.score().margin(mover));
    let winner = solver.solve(Question::Winner, &Unlimited, |_| ());
    let outcome = |value: Score| (lead + value).halves().signum();
    assert_eq!([winner.lower, winner.upper].map(outcome), [outcome(Score::whole(value.into())); 2]);

    let proof = solver.solve(Question::Value, &Unlimited, |_| ());
    assert_eq!(proof.value(), Some(Score::whole(value.into())), "{game:?}");
    assert_eq!(plain_value_of(game, mover, proof.best.unwrap(), &mut known), value);
    for cut in game.legal_moves(mover.into()) {
        let expected = Score::whole(plain_value_of(game, mover, cut, &mut known).into());
        let proof = solver.solve(Question::Line(cut), &Unlimited, |_| ());
        assert_eq!(proof.value(), Some(expected), "{cut} in {game:?}");
    }
    value
}

#[test]
fn every_question_agrees_with_a_plain_search() {
    let positions = Vec::from_iter(endings(300, 32).chain(whole_doughs()));
    assert!(positions.len() > 250);
    for (index, (game, mover)) in positions.iter().enumerate() {
        // With no memory, nothing is remembered of a region or of a position.
        assert_agrees(game, *mover, if index % 8 == 0 && index < 250 { 0 } else { 16 });
    }
}

#[test]
fn sums_of_many_regions_agree_with_a_plain_search() {
    let mut sums = 0;
    for seed in 0..90 {
        let sizes: &[usize] = [&[6, 4][..], &[4], &[8, 5]][seed as usize % 3];
        let regions = |game: &Cookies| find_regions(&Layout::of(game), game.dough());
        let positions = |game: &Cookies| {
            regions(game).iter().map(|it| 1.0 + it.placements.len() as f64).product::<f64>()
        };
        let is_small = |game: &Cookies| {
            game.dough().count() < 130
                && positions(game) < 3000.0
                && regions(game).iter().all(|it| it.placements.len() < 20)
        };
        if let Some((game, mover)) = random_position(Rules::new(16, sizes).unwrap(), seed, is_small)
        {
            assert_agrees(&game, mover, 16);
            sums += usize::from(
                regions(&game).iter().filter(|region| region.owner.is_none()).count() >= 3,
            );
        }
    }
    assert!(sums > 20, "{sums}");
}

/// Zugzwangs are too rare for random games to meet. In this wheel, the bars can take two opposite
/// sides of the rim. The hook fits the hub in four ways, each of which spoils one side, so whoever
/// cuts first tells the other where to cut.
const WHEEL: [u64; 8] = [
    0b1111_1111,
    0b1000_1001,
    0b1000_1001,
    0b1111_1001,
    0b1001_1111,
    0b1001_0001,
    0b1001_0001,
    0b1111_1111,
];

const HOOK_AND_BAR: [&str; 2] =
    ["0,0;0,1;1,1;2,1;3,1;3,2;4,1;4,2", "0,0;0,1;0,2;0,3;0,4;0,5;0,6;0,7"];

/// A dough of `count` wheels side by side, and the cells of some more cuts.
fn wheels(count: usize, more: &[Cut], mover: Seat) -> Cookies {
    let cutters = BySeat(HOOK_AND_BAR.map(|cutter| vec![cutter.parse().unwrap()]));
    let (mut game, mut dough) =
        (Cookies::drafted(&Rules::new(30, &[8]).unwrap(), &cutters), Grid::EMPTY);
    for (row, bits) in WHEEL.into_iter().enumerate() {
        dough.0[row] = (0..count).map(|wheel| bits << (9 * wheel)).sum();
    }
    more.iter().for_each(|cut| dough.insert(cut));
    (game.cutting.dough, game.cutting.mover) = (dough, Some(mover));
    game
}

#[test]
fn a_zugzwang_is_decided_by_who_has_more_territory_to_wait_in() {
    for waits in [[0, 0], [1, 0], [0, 1], [1, 1], [2, 1], [1, 3]] {
        let territory = Vec::from_iter((0..2).flat_map(|seat| {
            let shape = HOOK_AND_BAR[seat].parse().unwrap();
            (0..waits[seat])
                .map(move |index| Cut { shape, corner: Cell::new(10 + 10 * seat, 9 * index) })
        }));
        for mover in Seat::BOTH {
            let lead = mover.sign() * assert_agrees(&wheels(1, &territory, mover), mover, 16);
            let must_seat_0_open = waits[0] < waits[1] + usize::from(mover == Seat::First);
            assert_eq!(lead, 8 * (waits[0] as i32 - waits[1] as i32 - i32::from(must_seat_0_open)));
        }
    }
}

#[test]
fn zugzwangs_with_more_dough_around_them_agree_with_a_plain_search() {
    for seed in 0..150 {
        let mut rng = Seed(seed).rng();
        let more = Vec::from_iter((0..rng.below(5)).map(|_| {
            let cutter: Shape = HOOK_AND_BAR[rng.below(2)].parse().unwrap();
            let shape = *rng.pick(&Vec::from_iter(cutter.rotations())).unwrap();
            Cut { shape, corner: Cell::new(5 + rng.below(7), rng.below(14)) }
        }));
        let mover = Seat::BOTH[rng.below(2)];
        assert_agrees(&wheels(1 + rng.below(2), &more, mover), mover, 16);
    }
}

#[test]
fn two_threads_prove_the_same_values_as_one() {
    for seed in 0..4 {
        let (game, _) = random_position(Rules::new(7, &[4]).unwrap(), seed, |_| true).unwrap();
        let value = |threads| {
            Solver::new(&game, threads, 64).solve(Question::Value, &Unlimited, |_| ()).value()
        };
        assert_eq!(value(2), Some(value(1).unwrap()));
    }
}

#[test]
fn a_stopped_search_gives_true_bounds_and_a_large_position_is_not_searched() {
    for (game, _) in whole_doughs() {
        let proof = Solver::new(&game, 1, 16).solve(Question::Value, &Stopped, |_| ());
        let value = Score::whole(plain_value(&game, &mut HashMap::new()).into());
        assert!(proof.lower <= value && value <= proof.upper);
    }
    let (large, _) = random_position(Rules::new(12, &[4]).unwrap(), 1, |_| true).unwrap();
    assert!(!Solver::new(&large, 1, 16).can_search());
}

#[test]
fn a_region_and_its_mirror_image_share_a_key_only_if_every_cutter_is_symmetric() {
    let [square, tee, ell] = ["0,0;0,1;1,0;1,1", "0,0;0,1;0,2;1,1", "0,0;0,1;0,2;1,0"]
        .map(|it| it.parse::<Shape>().unwrap());
    for (second, has_mirror) in [(tee, true), (ell, false)] {
        let symmetry = Symmetry::of(&Layout::new(20, &BySeat([vec![square], vec![second]])));
        let mut rng = Seed(1).rng();
        let mut key = |shape: Shape| {
            let cut = Cut { shape, corner: Cell::new(rng.below(12), rng.below(12)) };
            symmetry.key(Vec::from_iter(cut.cells()).into_iter())
        };
        let mut forms = HashMap::new();
        for shape in Shape::all(7).iter().flat_map(Shape::rotations) {
            let form = if has_mirror {
                shape.canonical().min(shape.mirrored().canonical())
            } else {
                shape.canonical()
            };
            assert_eq!(*forms.entry(key(shape)).or_insert(form), form);
        }
        // OEIS A000105 and A000988.
        assert_eq!(forms.len(), if has_mirror { 108 } else { 196 });
    }
}

#[test]
fn a_packing_is_legal_and_as_good_as_any() {
    fn most_points(layout: &Layout, cuts: &[Placement]) -> i32 {
        let Some((&first, rest)) = cuts.split_first() else { return 0 };
        let is_clear =
            |other: &_| layout.cells(*other).all(|cell| layout.cells(first).all(|own| own != cell));
        let with = most_points(layout, &Vec::from_iter(rest.iter().copied().filter(is_clear)));
        most_points(layout, rest).max(layout.cells(first).count() as i32 + with)
    }
    let mut checked = 0;
    for (game, _) in endings(60, 70) {
        let layout = Layout::of(&game);
        for region in find_regions(&layout, game.dough()) {
            let (packing, mut covered) =
                (pack(&layout, &region, &Budget::work(&Unlimited, u64::MAX)), Grid::EMPTY);
            packing.placements.iter().for_each(|&placement| covered.insert(&layout.cut(placement)));
            assert_eq!(packing.points, Bounds::exactly(covered.count() as i64));
            assert_eq!(covered.count() as i32, most_points(&layout, &region.placements));
            checked += 1;
        }
    }
    assert!(checked > 50);
}

/// What an offer, or the draw, is worth to seat 0 when the rest is played by the solver's own answers.
fn value_after(game: &Cookies, moves: &[(Actor, Move)]) -> f64 {
    let mut game = game.clone();
    moves.iter().for_each(|&(actor, played)| game.play(actor, played).unwrap());
    match solve_draft(&game, 1, 16, &Unlimited, &|_, _| ()).unwrap() {
        Some(proof) => proof.lower,
        None => plain_value(&game, &mut HashMap::new()).into(),
    }
}

#[test]
fn no_offer_gains_against_a_drafts_equilibrium_through_all_its_clashes() {
    let mut game = Cookies::new(Rules::new(4, &[4]).unwrap());
    for clash in &Shape::all(4)[..MAX_CLASHES] {
        let proof = solve_draft(&game, 2, 16, &Unlimited, &|_, _| ()).unwrap().unwrap();
        assert_eq!(proof.lower, proof.upper);
        for seat in Seat::BOTH {
            let leads = game.legal_moves(seat.into()).into_iter().map(|own| {
                let after = |reply| {
                    value_after(
                        &game,
                        &[(seat.into(), own), (seat.other().into(), Move::Offer(reply))],
                    )
                };
                let mean =
                    proof.offers[seat.other()].iter().map(|&(reply, chance)| chance * after(reply));
                f64::from(seat.sign()) * (mean.sum::<f64>() - proof.lower)
            });
            assert!(leads.fold(f64::MIN, f64::max).abs() < 1e-4);
        }
        Seat::BOTH
            .into_iter()
            .for_each(|seat| game.play(seat.into(), Move::Offer(*clash)).unwrap());
    }
    let draws = game.legal_moves(Actor::Chance);
    let total = draws.iter().map(|&draw| value_after(&game, &[(Actor::Chance, draw)])).sum::<f64>();
    assert!((value_after(&game, &[]) - total / draws.len() as f64).abs() < 1e-9);
}

#[test]
fn a_draft_out_of_time_has_true_bounds_and_a_large_one_is_refused() {
    let solve = |side, sizes: &[usize]| {
        solve_draft(&Cookies::new(Rules::new(side, sizes).unwrap()), 1, 16, &Stopped, &|_, _| ())
    };
    let proof = solve(5, &[4]).unwrap().unwrap();
    assert!(proof.lower < 2.5 && 2.6 < proof.upper);
    assert_eq!(proof.offers, BySeat::default());
    let refused = [
        (50, &[11, 8, 5][..], 8),
        (9, &[4], 8),
        (8, &[6], 400),
        (7, &[7], 4000),
        (6, &[6, 4], 20_000),
    ];
    for (side, sizes, most) in refused {
        assert_eq!(solve(side, sizes).unwrap_err().most, most);
    }
}
