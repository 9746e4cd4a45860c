//! The fast rules against a plain reading of them, on sets of cells.

use std::collections::{BTreeSet, HashMap};

use lionshare_cookies::{
    Cell, Cookies, Cut, Grid, Move, MoveError, Rules, RulesError, Shape, player,
};
use lionshare_core::{Actor, BySeat, Game, Level, Score, Seat, Seed, Turn, Unlimited};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Cells = BTreeSet<(i32, i32)>;

fn cells_of(cut: &Cut) -> Cells {
    cut.cells().map(|cell| (cell.row.into(), cell.column.into())).collect()
}

fn cells_in(grid: &Grid) -> Cells {
    grid.cells().map(|cell| (cell.row.into(), cell.column.into())).collect()
}

/// Every way to lay one of the cutters on the dough.
fn plain_cuts(dough: &Cells, cutters: &[Shape]) -> BTreeSet<Cells> {
    let mut cuts = BTreeSet::new();
    for cutter in cutters {
        let mut turned: Vec<(i32, i32)> =
            cutter.cells().iter().map(|cell| (cell.row.into(), cell.column.into())).collect();
        for _ in 0..4 {
            turned = turned.iter().map(|&(row, column)| (column, -row)).collect();
            for (row, column) in dough {
                let laid = turned
                    .iter()
                    .map(|cell| (cell.0 - turned[0].0 + row, cell.1 - turned[0].1 + column));
                if laid.clone().all(|cell| dough.contains(&cell)) {
                    cuts.insert(laid.collect());
                }
            }
        }
    }
    cuts
}

fn whole_dough(side: usize) -> Cells {
    (0..side as i32).flat_map(|row| (0..side as i32).map(move |column| (row, column))).collect()
}

fn drafted(rules: Rules, seed: u64) -> Cookies {
    let (mut game, mut rng) = (Cookies::new(rules), Seed(seed).rng());
    while game.drafting().is_some() {
        let actor = game.turn().next_actor().unwrap();
        game.play(actor, game.random_move(actor, &mut rng).unwrap()).unwrap();
    }
    game
}

fn small_rules() -> impl Strategy<Value = Rules> {
    let sizes = proptest::sample::subsequence(Vec::from_iter(4..=10), 1..=5).prop_shuffle();
    (10..=16usize, sizes).prop_map(|(side, sizes)| Rules::new(side, &sizes).unwrap())
}

fn as_cut(played: Move) -> Cut {
    let Move::Cut(cut) = played else { panic!("{played} is not a cut") };
    cut
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn turns_cuts_and_scores_match(rules in small_rules(), seed: u64) {
        let (mut game, mut rng) = (drafted(rules.clone(), seed), Seed(seed).rng());
        let (mut dough, mut won, mut next) = (whole_dough(rules.side()), BySeat([0, 0]), Seat::First);
        loop {
            let cuts_of = |seat| {
                let mut cuts = plain_cuts(&dough, game.cutters(seat));
                cuts.retain(|cut| won != BySeat([0, 0]) || Some(&cut.len()) == rules.sizes().iter().min());
                Some((seat, cuts)).filter(|(_, cuts)| !cuts.is_empty())
            };
            let Some((seat, expected)) = cuts_of(next).or_else(|| cuts_of(next.other())) else { break };
            prop_assert_eq!(game.turn(), Turn::Seat(seat));
            let legal: Vec<Cut> = game.legal_moves(seat.into()).into_iter().map(as_cut).collect();
            prop_assert_eq!(legal.len(), expected.len());
            prop_assert_eq!(&legal.iter().map(cells_of).collect::<BTreeSet<_>>(), &expected);

            let batched = game.legal_cuts().flat_map(|(shape, corners)| Vec::from_iter(corners.cells().map(|corner| Cut { shape, corner })));
            prop_assert_eq!(&Vec::from_iter(batched), &legal);
            let usable: Cells = plain_cuts(&dough, game.cutters(seat)).into_iter().flatten().collect();
            prop_assert_eq!(cells_in(&game.usable(seat)), usable);

            // Any cutter of either player, mirrored or not, anywhere: accepted just if it is listed.
            for _ in 0..30 {
                let cutter = *rng.pick(game.cutters(Seat::BOTH[rng.clone().below(2)])).unwrap();
                let shape = *rng.pick(&[cutter, cutter.rotated(), cutter.mirrored()]).unwrap();
                let [row, column] = [(); 2].map(|()| rng.below(rules.side()) as u8);
                let cut = Cut { shape, corner: Cell { row, column } };
                prop_assert_eq!(game.clone().play(seat.into(), Move::Cut(cut)).is_ok(), expected.contains(&cells_of(&cut)));
            }

            let cut = *rng.pick(&legal).unwrap();
            game.play(seat.into(), Move::Cut(cut)).unwrap();
            dough = &dough - &cells_of(&cut);
            prop_assert_eq!((game.cuts().last(), game.dough().count()), (Some((seat, cut)), dough.len()));
            won[seat] += cells_of(&cut).len() as i64;
            next = seat.other();
            prop_assert_eq!(game.score(), won.map(Score::whole));
        }
        prop_assert_eq!(game.turn(), Turn::Over);
    }

    #[test]
    fn easy_cuts_its_largest_and_medium_denies_most(rules in small_rules(), seed: u64) {
        let (mut game, mut dough) = (drafted(rules.clone(), seed), whole_dough(rules.side()));
        while let Turn::Seat(seat) = game.turn() {
            let [easy, medium] = [Level::Easy, Level::Medium]
                .map(|level| as_cut(player(level, Seed(seed)).choose(&game.view(seat), &Unlimited).unwrap()));
            let legal: Vec<Cut> = game.legal_moves(seat.into()).into_iter().map(as_cut).collect();
            prop_assert_eq!(Some(easy.shape.size()), legal.iter().map(|cut| cut.shape.size()).max());
            if game.cuts().count() % 4 == 3 {
                let theirs = plain_cuts(&dough, game.cutters(seat.other()));
                let denied = |cut: &Cut| {
                    let cells = cells_of(cut);
                    theirs.iter().filter(|other| !other.is_disjoint(&cells)).map(Cells::len).sum::<usize>()
                };
                prop_assert_eq!(Some(denied(&medium)), legal.iter().map(denied).max());
            }
            game.play(seat.into(), Move::Cut(medium)).unwrap();
            dough = &dough - &cells_of(&medium);
        }
    }
}

#[test]
fn cutters_are_counted_as_in_oeis_a000988() {
    let counts: Vec<usize> = (1..=12).map(|size| Shape::all(size).len()).collect();
    assert_eq!(counts, [1, 1, 2, 7, 18, 60, 196, 704, 2500, 9189, 33_896, 126_759]);
}

#[test]
fn the_widest_dough_can_be_cut_to_its_edges() {
    let game = drafted(Rules::new(64, &[12]).unwrap(), 1);
    let expected = plain_cuts(&whole_dough(64), game.cutters(Seat::First));
    let legal = game.legal_moves(Seat::First.into()).into_iter().map(|cut| cells_of(&as_cut(cut)));
    assert_eq!(legal.collect::<BTreeSet<_>>(), expected);
}

#[test]
fn a_random_cut_is_uniform_over_all_cutters_and_places() {
    let (mut game, mut rng) = (drafted(Rules::new(6, &[4, 6]).unwrap(), 3), Seed(4).rng());
    game.play(Seat::First.into(), game.legal_moves(Seat::First.into())[0]).unwrap();
    let mover = Actor::Seat(Seat::Second);
    let mut seen = HashMap::new();
    for _ in 0..1000 * game.count_legal(mover) {
        *seen.entry(game.random_move(mover, &mut rng).unwrap()).or_insert(0) += 1;
    }
    assert_eq!(seen.len(), game.count_legal(mover));
    assert!(seen.values().all(|count| (850..1150).contains(count)), "{seen:?}");
}

#[test]
fn levels_survive_five_clashes_at_every_size() {
    for (level, size) in [Level::Easy, Level::Medium]
        .into_iter()
        .flat_map(|level| Rules::SIZES.map(move |size| (level, size)))
    {
        let (mut game, mut drafter) =
            (Cookies::new(Rules::new(12, &[size]).unwrap()), player(level, Seed(1)));
        for _ in 0..5 {
            let Some(Move::Offer(offer)) = drafter.choose(&game.view(Seat::First), &Unlimited)
            else {
                panic!()
            };
            game.play(Seat::First.into(), Move::Offer(offer)).unwrap();
            game.play(Seat::Second.into(), Move::Offer(offer.rotated())).unwrap();
        }
        let clashes = game.clashes().to_vec();
        assert_eq!(game.play_text(Actor::Chance, "draw 2,2"), Err(MoveError::BadDraw));
        game.play_text(Actor::Chance, "draw 2,4").unwrap();
        assert_eq!(Seat::BOTH.map(|seat| game.cutters(seat)[0]), [clashes[2], clashes[4]]);
    }
}

#[test]
fn the_rounds_of_the_draft_keep_their_own_clashes_and_cutters() {
    let mut game = Cookies::new(Rules::new(10, &[5, 4, 6, 7]).unwrap());
    let offer = |game: &mut Cookies, offers: [Shape; 2]| {
        for (seat, offer) in Seat::BOTH.into_iter().zip(offers) {
            game.play(seat.into(), Move::Offer(offer)).unwrap();
        }
    };
    let [fives, fours, sixes] = [5, 4, 6].map(Shape::all);
    fives[..2].iter().for_each(|&cutter| offer(&mut game, [cutter; 2]));
    assert_eq!(
        game.play(Seat::First.into(), Move::Offer(fives[1].rotated())),
        Err(MoveError::RepeatedOffer)
    );
    offer(&mut game, [fives[2], fives[3]]);
    fours[..5].iter().for_each(|&cutter| offer(&mut game, [cutter; 2]));
    assert!(game.draft_rounds().all(|round| !round.is_drawn()));
    game.play_text(Actor::Chance, "draw 4,0").unwrap();
    offer(&mut game, [sixes[0]; 2]);

    let rounds = game.draft_rounds().map(|it| (it.size, it.clashes, it.cutters, it.is_drawn()));
    let expected = [
        (5, &fives[..2], Some(BySeat([fives[2], fives[3]])), false),
        (4, &fours[..5], Some(BySeat([fours[4], fours[0]])), true),
        (6, &sixes[..1], None, false),
        (7, &[], None, false),
    ];
    assert_eq!(Vec::from_iter(rounds), expected);
}

#[test]
fn a_refused_cut_is_told_the_rule_that_it_breaks() {
    let mut game = Cookies::new(Rules::new(6, &[4]).unwrap());
    let (square, ell) = ("0,0;0,1;1,0;1,1", "0,0;1,0;2,0;2,1");
    for (seat, text) in [(Seat::First, square), (Seat::Second, ell), (Seat::First, square)] {
        game.play_text(seat.into(), text).unwrap();
    }
    for (text, error) in [
        ("1,1;2,1;3,1;3,2", MoveError::AlreadyCut(Cell { row: 1, column: 1 })),
        ("4,0;5,0;6,0;6,1", MoveError::OffTheDough { row: 6, column: 0 }),
        ("0,7;1,7;2,7;2,8", MoveError::OffTheDough { row: 0, column: 7 }),
        ("0,63;1,63;2,63;2,64", MoveError::OffTheDough { row: 2, column: 64 }),
        ("2,4;3,4;4,4;4,3", MoveError::Mirrored),
        ("3,3;3,4;4,3;4,4", MoveError::NotOwnCutter),
        ("3,3;3,4;3,3;4,4", MoveError::RepeatedCell { row: 3, column: 3 }),
        ("3,3;3,4;4,5;5,5", MoveError::Disconnected),
    ] {
        assert_eq!(game.play_text(Seat::Second.into(), text), Err(error), "{text}");
    }
}

#[test]
fn a_game_with_the_most_rotations_has_random_cuts_with_each() {
    let mut game = Cookies::new(Rules::new(12, &[4, 5, 6, 7, 8]).unwrap());
    while let Some(size) = game.drafting() {
        let asymmetric = Shape::all(size).iter().filter(|shape| shape.rotations().count() == 4);
        for (seat, &offer) in Seat::BOTH.into_iter().zip(asymmetric) {
            game.play(seat.into(), Move::Offer(offer)).unwrap();
        }
    }
    game.play(Seat::First.into(), game.legal_moves(Seat::First.into())[0]).unwrap();
    let mut rng = Seed(1).rng();
    let cuts = (0..500).map(|_| as_cut(game.random_move(Seat::Second.into(), &mut rng).unwrap()));
    assert_eq!(BTreeSet::from_iter(cuts.map(|cut| cut.shape)).len(), 20);
}

#[test]
fn rules_are_checked_at_their_limits() {
    assert!(Rules::new(12, &[12, 4, 5, 6, 7]).is_ok());
    assert_eq!(Rules::new(12, &[]), Err(RulesError::SizeCount(0)));
    assert_eq!(Rules::new(12, &[4, 5, 6, 7, 8, 9]), Err(RulesError::SizeCount(6)));
    assert_eq!(Rules::new(20, &[13]), Err(RulesError::Size(13)));
    for side in [7, 65] {
        assert_eq!(Rules::new(side, &[8, 4]), Err(RulesError::Side { side, largest: 8 }));
    }
}
