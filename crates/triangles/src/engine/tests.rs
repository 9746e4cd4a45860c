use lionshare_core::{Budget, Game, Level, Seed, Unlimited};

use super::features::Inputs;
use super::graph::RootGeometry;
use super::learning::learn;
use super::network::Network;
use super::search::{Goal, Search};
use super::tree::Tree;
use crate::{Line, Point, Question, Rules, Scoring, Solver, Triangles, player};

const VARIANTS: [(Scoring, bool); 4] = [
    (Scoring::Count, false),
    (Scoring::Area, false),
    (Scoring::Count, true),
    (Scoring::Area, true),
];

/// The first position of `medium`'s game against itself that has no more than so many lines.
fn position(rules: Rules, lines: usize, seed: u64) -> Triangles {
    let (mut game, mut medium) = (Triangles::new(rules), player(Level::Medium, Seed(seed)));
    while game.position.count > lines {
        let line = medium.choose(&game.view(game.mover), &Unlimited).unwrap();
        game.play(game.mover.into(), line).unwrap();
    }
    game
}

fn standard(points: usize, seed: u64, (scoring, extra_move): (Scoring, bool)) -> Rules {
    Rules::standard(points, Seed(seed)).unwrap().with_scoring(scoring).with_extra_move(extra_move)
}

fn search(task: Search, tree: &mut Tree, visits: u64) -> Vec<(Line, f32)> {
    task.run(tree, &Budget::work(&Unlimited, visits), &mut Seed(0).rng())
}

fn task(game: &Triangles) -> Search<'_> {
    Search { game, goal: Goal::Analysis, first_lines: &[], threads: 1 }
}

#[test]
fn inputs_do_not_depend_on_where_the_search_began() {
    for seed in 0..20 {
        let rules = standard(12 + seed as usize, seed, VARIANTS[1]);
        let (start, later) = (Triangles::new(rules.clone()), position(rules, 50, seed));
        let [from_start, from_here] =
            [&start, &later].map(|root| Inputs::new(&RootGeometry::new(root), &later.position));
        assert_eq!(format!("{from_start:?}"), format!("{from_here:?}"));
    }
}

#[test]
fn the_search_alone_mostly_finds_the_solvers_lines() {
    for (variant, threads) in VARIANTS.into_iter().flat_map(|variant| [(variant, 1), (variant, 2)])
    {
        let is_perfect = |&seed: &u64| {
            let game = position(standard(12, seed, variant), 24, seed);
            let line = search(Search { threads, ..task(&game) }, &mut Tree::default(), 1000)[0].0;
            let mut solver = Solver::new(&game, 1, 16);
            let mut value = |question| solver.solve(question, &Unlimited, |_| ()).value().unwrap();
            value(Question::Line(line)) == value(Question::Value)
        };
        let perfect = (0..30).filter(is_perfect).count();
        assert!(perfect >= 22, "{perfect} of 30 with {variant:?} on {threads} threads");
    }
}

#[test]
fn a_comparison_values_each_of_its_lines_however_small_its_budget() {
    let game = position(standard(20, 1, VARIANTS[0]), 80, 1);
    let first_lines = &game.legal_moves(game.mover.into())[..2];
    let task = Search { goal: Goal::Comparison, first_lines, ..task(&game) };
    assert_eq!(search(task, &mut Tree::default(), 0).len(), 2);
}

#[test]
fn extreme_boards_get_finite_values_through_a_whole_game() {
    let board = |point: fn(i32) -> (i32, i32), count| {
        let points = (0..count).map(point).map(|(x, y)| Point { x, y });
        Rules::new(points.collect()).unwrap().with_clearance(0)
    };
    let boards = [
        board(|index| (index, 0), 64),
        board(|index| (index % 8, index / 8), 64),
        board(|index| (30_000 * index - 999_999, 400 * index * index - 999_999), 64),
        board(
            |index| {
                if index < 2 {
                    (1_000_000, 1_000_000 - 2_000_000 * index)
                } else {
                    (index, index * index % 7)
                }
            },
            20,
        ),
    ];
    for (rules, (scoring, extra_move)) in
        boards.into_iter().zip([1, 2, 3, 1].map(|index| VARIANTS[index]))
    {
        let mut game = Triangles::new(rules.with_scoring(scoring).with_extra_move(extra_move));
        let mut tree = Tree::default();
        while game.position.count > 0 {
            let (line, value) = search(task(&game), &mut tree, 2)[0];
            assert!(value.is_finite());
            game.play(game.mover.into(), line).unwrap();
        }
    }
}

#[test]
fn learning_is_seeded_and_soon_takes_a_free_triangle() {
    let [text, again] = [(); 2].map(|()| learn(Scoring::Area, true, 60, Seed(1), |_| ()));
    assert_eq!(text, again);
    let network = Network::parse(&text);
    let captures_first = |&seed: &u64| {
        let mut game = Triangles::new(standard(12, seed, VARIANTS[3]));
        while game.position.open.is_empty() {
            game.play(game.mover.into(), game.legal_moves(game.mover.into())[0]).unwrap();
        }
        let inputs = Inputs::new(&RootGeometry::new(&game), &game.position);
        let rated = network.evaluate(&inputs).logits.into_iter().zip(inputs.graph.lines);
        game.position.gain(rated.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1) > 0
    };
    assert!((0..20).filter(captures_first).count() >= 15);
}
