use std::collections::HashMap;

use lionshare_core::{Budget, Game, Level, Seed, Unlimited};

use super::learning::learn;
use super::search::{Goal, Search};
use super::tree::Tree;
use crate::network::evaluator::{Evaluated, Evaluator, merge_twins};
use crate::network::legal_lines::LegalLines;
use crate::network::nimbers::Nimbers;
use crate::network::root_geometry::RootGeometry;
use crate::network::tempo::Tempo;
use crate::network::weights::Network;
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

fn evaluate(network: &Network, root: &Triangles, game: &Triangles) -> Evaluated {
    Evaluator::default().evaluate(network, &RootGeometry::new(root), &game.position)
}

/// By a plain search.
fn can_move_last(game: &Triangles, lines: &[Line], seen: &mut HashMap<Vec<Line>, bool>) -> bool {
    if let Some(&known) = seen.get(lines) {
        return known;
    }
    let can = lines.iter().any(|&line| {
        let rest = lines.iter().filter(|&&other| !game.board.forbids(line, other));
        !can_move_last(game, &Vec::from_iter(rest.copied()), seen)
    });
    seen.insert(lines.to_vec(), can);
    can
}

#[test]
fn nimbers_say_which_lines_keep_the_last_move() {
    let (mut contested, mut large) = (0, 0);
    for seed in 0..200 {
        let rules = standard(8 + seed as usize % 4, seed, VARIANTS[0]).with_clearance(22);
        let game = position(rules, 18, seed);
        let geometry = RootGeometry::new(&game);
        let legal = LegalLines::new(&geometry, &game.position);
        let (tempo, seen) = (Tempo::new(&legal, &mut Nimbers::default()).0, &mut HashMap::new());
        assert_eq!(tempo.nimber != 0, can_move_last(&game, &geometry.lines, seen), "{seed}");
        for (&line, own) in geometry.lines.iter().zip(&tempo.lines) {
            let mut next = game.position.clone();
            next.draw(&game.board, line);
            let opponent_can = can_move_last(&game, &Vec::from_iter(next.legal()), seen);
            assert_eq!(tempo.nimber ^ own.before ^ own.after != 0, opponent_can, "{seed}");
        }
        contested += tempo.contested_components.min(1);
        large += usize::from(tempo.nimber > 1);
    }
    assert!(contested > 20 && large > 10, "{contested} and {large}");
}

#[test]
fn the_sides_that_a_lone_triangle_lacks_are_twins() {
    let points = [[0, 0], [90, 0], [20, 50]].map(Into::into).to_vec();
    let mut game = Triangles::new(Rules::new(points).unwrap());
    game.play_text(game.mover.into(), "0-1").unwrap();
    let mut lines = evaluate(Network::of(game.rules()), &game, &game).lines;
    assert_eq!(lines.len(), 2);
    merge_twins(&mut lines);
    assert_eq!(lines.len(), 1);
}

#[test]
fn an_evaluation_does_not_depend_on_where_the_search_began() {
    for seed in 0..20 {
        let rules = standard(12 + seed as usize, seed, VARIANTS[1]);
        let (start, later) = (Triangles::new(rules.clone()), position(rules, 50, seed));
        let [from_start, from_here] =
            [&start, &later].map(|root| evaluate(Network::of(root.rules()), root, &later));
        assert_eq!((from_start.value, from_start.lines), (from_here.value, from_here.lines));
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
    let [texts, again] = [(); 2].map(|()| learn(true, 48, Seed(1), |_, _, _| ()));
    assert_eq!(texts, again);
    let network = Network::parse(&texts[1]);
    let captures_first = |&seed: &u64| {
        let mut game = Triangles::new(standard(12, seed, VARIANTS[3]));
        while game.position.open.is_empty() {
            game.play(game.mover.into(), game.legal_moves(game.mover.into())[0]).unwrap();
        }
        let Evaluated { inputs, lines, .. } = evaluate(&network, &game, &game);
        game.position.gain(inputs.graph.lines[lines[0].0]) > 0
    };
    assert!((0..20).filter(captures_first).count() >= 15);
}
