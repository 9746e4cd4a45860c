//! The engine's parts against plain versions, at every SIMD level.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use fearless_simd::Level;
use lionshare_core::{Actor, Budget, Clock, Game, Seat, Seed, Turn, Unlimited};

use super::board::Board;
use super::cutting::Boards;
use super::draft::RoundPlan;
use super::endgame::solve;
use super::layout::Layout;
use super::learning::fine_tune;
use super::network::POINT;
use super::regions::{find_placements, find_regions, pack};
use super::weights::GeneralWeights;
use crate::placements::every_level;
use crate::slim_cutters::bar;
use crate::{Cookies, Grid, Move, Rules, analyse, engine};

/// A random game, stopped once the draft is over and `is_far_enough`, and its mover.
fn random_position(
    rules: Rules,
    seed: u64,
    is_far_enough: impl Fn(&Cookies) -> bool,
) -> Option<(Cookies, Seat)> {
    let (mut game, mut rng) = (Cookies::new(rules), Seed(seed).rng());
    while game.drafting().is_some() || !is_far_enough(&game) {
        let actor = game.turn().next_actor()?;
        game.play(actor, game.random_move(actor, &mut rng)?).unwrap();
    }
    let Actor::Seat(mover) = game.turn().next_actor()? else { return None };
    Some((game, mover))
}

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

/// Small games, stopped when both seats together have at most so many cuts.
fn endings(count: u64, most_cuts: usize) -> impl Iterator<Item = (Cookies, Seat)> {
    (0..count).filter_map(move |seed| {
        let sizes: &[usize] = [&[6, 4][..], &[4], &[5], &[8, 5, 4]][seed as usize % 4];
        let rules = Rules::new(sizes[0] + seed as usize / 4 % 6, sizes).unwrap();
        random_position(rules, seed, |game| {
            find_placements(&Layout::of(game), game.dough()).len() <= most_cuts
        })
    })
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
        let cutter_of = |placement: &super::layout::Placement| {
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

/// The mover's lead from here to the end, by trying every line with the rules alone.
fn plain_value(game: &Cookies, known: &mut HashMap<(Vec<u64>, Seat), i32>) -> i32 {
    let Turn::Seat(mover) = game.turn() else { return 0 };
    let key = (game.dough().rows()[..game.rules().side()].to_vec(), mover);
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let values = game
        .legal_moves(mover.into())
        .into_iter()
        .map(|cut| plain_value_of(game, mover, cut, known));
    let best = values.max().unwrap();
    known.insert(key, best);
    best
}

fn plain_value_of(
    game: &Cookies,
    mover: Seat,
    cut: Move,
    known: &mut HashMap<(Vec<u64>, Seat), i32>,
) -> i32 {
    let mut next = game.clone();
    next.play(mover.into(), cut).unwrap();
    let (points, rest) =
        ((game.dough().count() - next.dough().count()) as i32, plain_value(&next, known));
    if next.turn() == Turn::Seat(mover) { points + rest } else { points - rest }
}

#[test]
fn the_solver_agrees_with_a_plain_search() {
    let (mut checked, mut first_cuts) = (0, 0);
    // With two sizes, the first cut must be made with the smaller.
    let whole_doughs =
        [(4, &[4][..]), (5, &[4]), (5, &[5, 4])].into_iter().flat_map(|(side, sizes)| {
            (0..100)
                .filter_map(move |seed| {
                    random_position(Rules::new(side, sizes).unwrap(), seed, |_| true)
                })
                .filter(|(game, _)| find_placements(&Layout::of(game), game.dough()).len() <= 128)
                .take(4)
        });
    for (game, mover) in endings(400, 30).chain(whole_doughs) {
        let (layout, mut known) = (Layout::of(&game), HashMap::new());
        let cuts =
            solve(&layout, game.dough(), mover, 3, &Budget::work(&Unlimited, u64::MAX)).unwrap();
        assert!(cuts[0].is_exact);
        assert_eq!(cuts[0].lead, plain_value(&game, &mut known), "{game:?}");
        for cut in cuts {
            let value =
                plain_value_of(&game, mover, Move::Cut(layout.cut(cut.placement)), &mut known);
            assert!(
                if cut.is_exact { cut.lead == value } else { cut.lead <= value },
                "{cut:?} in {game:?}"
            );
        }
        checked += 1;
        first_cuts += usize::from(game.cuts().next().is_none());
    }
    assert!(checked > 300 && first_cuts > 10, "{checked} and {first_cuts}");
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
fn a_packing_is_legal_and_as_good_as_any() {
    fn most_points(layout: &Layout, cuts: &[super::layout::Placement]) -> i32 {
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
            assert_eq!((covered.count() as i32, packing.is_exact), (packing.points, true));
            assert_eq!(packing.points, most_points(&layout, &region.placements));
            checked += 1;
        }
    }
    assert!(checked > 50);
}

#[test]
fn learning_for_one_game_changes_the_weights_in_the_same_way_each_time() {
    let (game, _) = random_position(Rules::new(16, &[7, 5]).unwrap(), 1, |_| true).unwrap();
    let general = GeneralWeights::shipped().for_game(&Layout::of(&game));
    let learn = || fine_tune(&game, 1, &Budget::work(&Unlimited, 5000), Seed(1));
    assert!(learn() == learn() && learn() != general);
}

struct Stopped;

impl Clock for Stopped {
    fn left(&self) -> Duration {
        Duration::from_secs(300)
    }

    fn stopped(&self) -> bool {
        true
    }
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
