//! The engine's parts against plain versions, at every SIMD level.

use std::collections::{BTreeSet, HashMap, HashSet};

use fearless_simd::Level;
use lionshare_core::{Budget, BySeat, Game, Seat, Seed, Unlimited};

use super::board::Board;
use super::cache::{Cache, Window};
use super::cutting::Boards;
use super::draft::RoundPlan;
use super::hypernetwork::Hypernetwork;
use super::network::POINT;
use crate::layout::{Layout, Placement, STRIDE};
use crate::placements::every_level;
use crate::slim_cutters::bar;
use crate::solver::find_placements;
use crate::testing::{Stopped, endings, plain_value, plain_value_of, random_position};
use crate::{Cell, Cookies, Move, Rules, analyse, analyse_within, engine, solve_draft};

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
        let cutter_of = |placement: &Placement| {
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
            let buckets = board.features.buckets(cell).take(2 * layout.cutters.len());
            assert!(buckets.map(usize::from).eq(plain), "{cell} in {game:?}");
        }
    }
}

/// The most cells that some of `placements` cover, no two overlapping.
fn plain_packing(placements: &[BTreeSet<usize>]) -> usize {
    let Some((first, rest)) = placements.split_first() else { return 0 };
    let apart = Vec::from_iter(rest.iter().filter(|other| other.is_disjoint(first)).cloned());
    plain_packing(rest).max(first.len() + plain_packing(&apart))
}

#[test]
fn fills_are_the_parts_of_pockets_that_a_plain_search_packs() {
    let mut packed = 0;
    for (mut game, _) in positions() {
        // Random cuts leave few pockets.
        let (mut board, layout) = (board(Level::new(), &game), Layout::of(&game));
        for _ in 0..40 {
            let Some(mover) = game.turn().mover() else { break };
            let best = board.best_cuts(mover, 4)[0].placement;
            game.play(mover.into(), Move::Cut(layout.cut(best))).unwrap();
            board.play(best);
        }
        let bucket = |cell, feature| board.features.buckets(cell).nth(feature).unwrap();
        let all = find_placements(&layout, game.dough());
        for seat in Seat::BOTH {
            let fill = |cell| bucket(cell, 2 * layout.cutters.len() + seat as usize);
            let is_safe = |cell| layout.cutters_of(seat).any(|own| bucket(cell, 2 * own + 1) == 9);
            assert!(layout.span.clone().all(|cell| is_safe(cell) == (fill(cell) > 0)), "{game:?}");

            let mut safe = BTreeSet::from_iter(layout.span.clone().filter(|&cell| is_safe(cell)));
            while let Some(first) = safe.pop_first() {
                let (mut pocket, mut edge) = (BTreeSet::new(), vec![first]);
                while let Some(cell) = edge.pop() {
                    pocket.insert(cell);
                    let around = [cell - STRIDE, cell - 1, cell + 1, cell + STRIDE];
                    edge.extend(around.into_iter().filter(|next| safe.remove(next)));
                }
                assert!(pocket.iter().all(|&cell| fill(cell) == fill(first)), "{game:?}");
                let own = all.iter().filter(|&&cut| layout.rotation(cut).seat == seat);
                let cells = own.map(|&cut| BTreeSet::from_iter(layout.cells(cut)));
                let inside = Vec::from_iter(cells.filter(|cells| cells.is_subset(&pocket)));
                // A larger pocket's packing may be cut short.
                if pocket.len() <= 16 {
                    let waste = 1.0 - plain_packing(&inside) as f64 / pocket.len() as f64;
                    assert_eq!(f64::from(fill(first)), (9.0 - (16.0 * waste).round()).max(1.0));
                    packed += usize::from(waste > 0.0);
                }
            }
        }
    }
    assert!(packed > 30, "{packed}");
}

#[test]
fn exchanging_the_seats_cutters_negates_every_value() {
    for (game, _) in positions() {
        let [held, exchanged] = [|seat| seat, Seat::other].map(|source| {
            let cutters = BySeat::from_fn(|seat| game.cutters(source(seat)).to_vec());
            let layout = Layout::new(game.rules().side(), &cutters);
            let mut board = Board::new(Level::new(), layout, Hypernetwork::shipped());
            game.cuts().for_each(|(_, cut)| board.play(board.layout.placement(&cut)));
            board.values
        });
        assert!(held.iter().zip(exchanged).all(|(held, exchanged)| (held + exchanged).abs() <= 2));
    }
}

#[test]
fn a_cached_gain_is_kept_until_a_cut_lands_in_its_window() {
    let (game, _) = random_position(Rules::default(), 1, |_| true).unwrap();
    let (layout, mut dough) = (Layout::of(&game), game.dough().clone());
    let at = |row, column| Placement {
        rotation: 0,
        corner: layout.index(Cell::new(row, column)) as u16,
    };
    let cache = Cache::default();
    let mut gain_after = |cut: Placement, found: i32| {
        dough.remove(&layout.cut(cut));
        cache.gain(Window::around(at(20, 20), &layout, &dough), || found)
    };
    assert_eq!(gain_after(at(0, 0), 1), 1);
    assert_eq!(
        [at(20, 40), at(40, 20), at(20, 2), at(2, 20)].map(|far| gain_after(far, 2)),
        [1; 4]
    );
    assert_eq!(gain_after(at(25, 25), 3), 3);
}

#[test]
fn a_budget_of_work_gives_the_same_legal_cuts_at_every_level() {
    for (game, mover) in positions() {
        let cuts = |level, threads| {
            Boards::new(level, &game, threads).searched_cuts(
                3,
                None,
                &Budget::work(&Unlimited, 1500),
            )
        };
        let scalar = cuts(Level::fallback(), 1);
        assert!(every_level().into_iter().all(|level| cuts(level, 1) == scalar));
        let on_threads = cuts(Level::new(), 3);
        assert!(!scalar.is_empty() && !on_threads.is_empty());
        for (cut, _) in scalar.into_iter().chain(on_threads) {
            game.clone().play(mover.into(), cut).unwrap();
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
fn a_small_draft_is_analysed_and_played_at_its_exact_equilibrium() {
    let mut game = Cookies::new(Rules::new(5, &[4]).unwrap());
    for _ in 0..2 {
        let proof = solve_draft(&game, 1, 16, &Unlimited, &|_, _| ()).unwrap().unwrap();
        let budget = Budget::work(&Unlimited, 10_000);
        let margin = analyse_within(&game.view(Seat::First), 1, &budget).outlook.margin;
        assert!((margin - proof.lower).abs() < 1e-6, "{margin} is not {}", proof.lower);

        let round = RoundPlan::new(&game, &budget);
        let offers = (0..60).map(|seed| round.offer(&game, Seat::First, &mut Seed(seed).rng()));
        let equilibrium = proof.offers[Seat::First].iter().map(|&(offer, _)| offer);
        assert_eq!(BTreeSet::from_iter(offers), BTreeSet::from_iter(equilibrium));
        for seat in Seat::BOTH {
            game.play(seat.into(), Move::Offer(proof.offers[Seat::First][0].0)).unwrap();
        }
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
