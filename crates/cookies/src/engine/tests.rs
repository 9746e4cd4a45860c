//! The engine's parts against plain versions, at every SIMD level.

use std::collections::{HashMap, HashSet};

use fearless_simd::Level;
use lionshare_core::{Budget, BySeat, Game, Seat, Seed, Unlimited};

use super::board::Board;
use super::cutting::Boards;
use super::draft::RoundPlan;
use super::learning::fine_tune;
use super::network::POINT;
use super::weights::GeneralWeights;
use crate::layout::Layout;
use crate::placements::every_level;
use crate::slim_cutters::bar;
use crate::solver::find_placements;
use crate::testing::{Stopped, endings, plain_value, plain_value_of, random_position};
use crate::{Cookies, Move, Rules, analyse, engine};

/// Games of all sorts, stopped at a random cut.
fn positions() -> Vec<(Cookies, Seat)> {
    let positions = Vec::from_iter((0..24).filter_map(|seed| {
        let mut rng = Seed(seed).rng();
        let sizes: &[usize] = [&[11, 8, 5][..], &[4], &[6, 10, 4, 9, 7]][rng.below(3)];
        let side = [11, 64, 12 + rng.below(52)][rng.below(6).min(2)];
        let cuts = 1 + rng.below(side * side / 14);
        random_position(Rules::new(side, sizes).unwrap(), seed, |game| game.cuts().count() >= cuts)
    }));
    assert!(positions.len() > 15);
    positions
}

fn board(level: Level, game: &Cookies) -> Board {
    Boards::new(level, game, 1).first().clone()
}

#[test]
fn features_equal_counting_over_every_placement() {
    let bucket = |count: usize| {
        [1, 2, 3, 4, 5, 9, 13, 21, 33].iter().filter(|&&start| count >= start).count()
    };
    for (game, _) in positions() {
        let (board, layout) = (board(Level::new(), &game), Layout::of(&game));
        let all = find_placements(&layout, game.dough());
        let cutter_of = |placement: &crate::layout::Placement| {
            layout
                .cutters
                .iter()
                .position(|cutter| cutter.contains(&placement.rotation.into()))
                .unwrap()
        };
        let mut counts = vec![vec![0; layout.cutters.len()]; layout.plane_length()];
        let mut safeties = counts.clone();
        for placement in &all {
            layout.cells(*placement).for_each(|cell| counts[cell][cutter_of(placement)] += 1);
        }
        for placement in &all {
            let rivals = layout.cutters_of(layout.rotation(*placement).seat.other());
            let threat = |cell: usize| {
                counts[cell][rivals.clone()]
                    .iter()
                    .map(|&count| bucket(count))
                    .sum::<usize>()
                    .min(15)
            };
            let safety = 9 - bucket(layout.cells(*placement).map(threat).sum());
            for cell in layout.cells(*placement) {
                let safest = &mut safeties[cell][cutter_of(placement)];
                *safest = safety.max(*safest);
            }
        }
        for cell in layout.span.clone() {
            let plain = counts[cell]
                .iter()
                .zip(&safeties[cell])
                .flat_map(|(&count, &safety)| [bucket(count), safety]);
            assert!(board.features.buckets(cell).map(usize::from).eq(plain), "{cell} in {game:?}");
        }
    }
}

#[test]
fn gains_are_the_same_at_every_level_and_equal_the_change_in_the_evaluation() {
    for (game, mover) in positions() {
        let mut scalar = board(Level::fallback(), &game);
        let (before, cuts) = (scalar.evaluation(mover), scalar.best_cuts(mover, 4));
        assert!(!cuts.is_empty());
        for level in every_level() {
            assert_eq!(board(level, &game).best_cuts(mover, 4), cuts, "{level:?}");
        }
        let (mut next, cut) = (game.clone(), scalar.layout.cut(cuts[0].placement));
        next.play(mover.into(), Move::Cut(cut)).unwrap();
        let after = board(Level::new(), &next).evaluation(mover);
        assert_eq!(cuts[0].gain, POINT * cut.shape.size() as i32 + after - before);

        scalar.cut(cuts[0].placement);
        scalar.undo_to(0);
        assert_eq!(scalar.best_cuts(mover, 4), cuts, "a cut was not wholly taken back");
    }
}

#[test]
fn an_analysis_proves_an_ending_for_either_seat() {
    let mut checked = 0;
    for (game, mover) in endings(24, 30) {
        let rest = f64::from(plain_value(&game, &mut HashMap::new()));
        let margin = game.score().margin(mover).to_f64() + rest;
        for (seat, margin) in [(mover, margin), (mover.other(), -margin)] {
            let outlook = analyse(&game.view(seat), 2, &Unlimited).outlook;
            assert_eq!((outlook.margin, outlook.is_exact), (margin, true));
        }
        checked += 1;
    }
    assert!(checked > 15);
}

#[test]
fn an_analysis_lists_an_endings_best_cuts_with_their_values() {
    let squares_and_ells =
        ["0,0;0,1;1,0;1,1", "0,0;0,1;0,2;1,0"].map(|it| vec![it.parse().unwrap()]);
    let whole = Cookies::drafted(&Rules::new(5, &[4]).unwrap(), &BySeat(squares_and_ells));
    for (game, mover) in endings(40, 24).chain([(whole, Seat::First)]) {
        let (mut known, lead) = (HashMap::new(), game.score().margin(mover).to_f64());
        let mut margin = |cut| lead + f64::from(plain_value_of(&game, mover, cut, &mut known));
        let mut margins =
            Vec::from_iter(game.legal_moves(mover.into()).into_iter().map(&mut margin));
        margins.sort_by(|a, b| b.total_cmp(a));
        let moves = analyse(&game.view(mover), 4, &Unlimited).moves;
        assert_eq!(moves.len(), margins.len().min(4));
        for ((cut, outlook), expected) in moves.into_iter().zip(margins) {
            assert_eq!((outlook.margin, margin(cut), outlook.is_exact), (expected, expected, true));
        }
    }
}

#[test]
fn learning_for_one_game_changes_the_weights_in_the_same_way_each_time() {
    let (game, _) = random_position(Rules::new(16, &[7, 5]).unwrap(), 1, |_| true).unwrap();
    let general = GeneralWeights::shipped().for_game(&Layout::of(&game));
    let learn = || fine_tune(&game, 1, &Budget::work(&Unlimited, 5000), Seed(1));
    assert!(learn() == learn() && learn() != general);
}

#[test]
fn a_stopped_engine_gives_a_legal_move_and_proves_only_what_is_true() {
    let drafts = [&[11, 8, 5][..], &[12, 11, 10, 9, 8], &[4]]
        .map(|sizes| (Cookies::new(Rules::new(40, sizes).unwrap()), Seat::Second));
    for (mut game, mover) in positions().into_iter().chain(drafts) {
        let chosen = engine(Seed(1), 2).choose(&game.view(mover), &Stopped).unwrap();
        let analysis = analyse(&game.view(mover), 1, &Stopped);
        game.clone().play(mover.into(), analysis.moves[0].0).unwrap();
        game.play(mover.into(), chosen).unwrap();
    }
    for (game, mover) in endings(40, 30) {
        let outlook = analyse(&game.view(mover), 1, &Stopped).outlook;
        let rest = f64::from(plain_value(&game, &mut HashMap::new()));
        assert!(!outlook.is_exact || outlook.margin == game.score().margin(mover).to_f64() + rest);
    }
}

#[test]
fn the_bar_is_offered_first_and_the_next_offer_varies() {
    let mut game = Cookies::new(Rules::default());
    let round = RoundPlan::new(&game, &Budget::work(&Unlimited, 0));
    let offers = |game: &Cookies| {
        let offer = |seed| round.offer(game, Seat::First, &mut Seed(seed).rng());
        Vec::from_iter((0..40).map(offer))
    };
    assert!(offers(&game).iter().filter(|&&offer| offer == bar(11)).count() > 30);
    for seat in Seat::BOTH {
        game.play(seat.into(), Move::Offer(bar(11))).unwrap();
    }
    let next = HashSet::<_>::from_iter(offers(&game));
    assert!(next.len() > 5 && !next.contains(&bar(11)), "{next:?}");
}
