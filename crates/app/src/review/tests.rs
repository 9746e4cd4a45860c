use lionshare_cookies::Move;
use lionshare_core::{Game, Level, Seed, Unlimited};
use lionshare_games::{Cookies, Triangles};
use lionshare_triangles::{Rules, Scoring};

use super::judgement::Judged;
use crate::AppGame;
use crate::exercise::game_graph::GameGraph;

/// The position before each move of a game that `medium` plays against itself.
fn positions<G: AppGame>(mut game: G, seed: u64) -> Vec<G> {
    let (mut player, mut positions) = (G::player(Level::Medium, Seed(seed), 1), Vec::new());
    while let Some(seat) = game.turn().mover() {
        positions.push(game.clone());
        game.play(seat.into(), player.choose(&game.view(seat), &Unlimited).unwrap()).unwrap();
    }
    positions
}

fn triangles(scoring: Scoring, seed: u64) -> Vec<Triangles> {
    positions(Triangles::new(Rules::standard(20, Seed(seed)).unwrap().with_scoring(scoring)), seed)
}

fn cookies(side: usize, seed: u64) -> Vec<Cookies> {
    let mut game = Cookies::new(lionshare_cookies::Rules::new(side, &[11, 8, 5]).unwrap());
    game.deal(Seed(seed));
    positions(game, seed)
}

fn judge<G: AppGame>(position: &G, played: G::Move) -> Judged<G> {
    Judged::new(position.clone(), Some(played), &Unlimited).unwrap().unwrap()
}

/// Plants the worst move, and a tie for best, wherever a plain search knows them. It counts the blunders.
fn plant_late_blunders<G: AppGame>(positions: &[G]) -> usize {
    let mut blunders = 0;
    for (position, graph) in positions.iter().rev().map_while(|at| Some((at, GameGraph::of(at)?))) {
        // No graph is as deep as this.
        let mut values = graph.values_by_depth().nth(32).unwrap();
        values.sort_by_key(|&(_, value)| value);
        let ((worst, least), (best, most)) = (values[0], values[values.len() - 1]);
        assert_eq!(judge(position, best).loss(), 0.0);
        let judged = judge(position, worst);
        assert!(judged.is_proved());
        assert_eq!(judged.loss(), (most - least).to_f64());
        blunders += usize::from(least < most);
    }
    blunders
}

#[test]
fn a_late_blunder_costs_what_a_plain_search_says_and_a_tie_costs_nothing() {
    for scoring in [Scoring::Count, Scoring::Area] {
        assert!(
            (0..3).map(|seed| plant_late_blunders(&triangles(scoring, seed))).sum::<usize>() > 3
        );
    }
    assert!((0..3).map(|seed| plant_late_blunders(&cookies(14, seed))).sum::<usize>() > 3);
}

#[test]
fn an_early_gift_of_the_largest_triangle_is_found() {
    for seed in 0..3 {
        let position = &triangles(Scoring::Area, seed)[4];
        let mover = position.turn().mover().unwrap();
        let gift = |&line: &_| {
            let mut after = position.clone();
            after.play(mover.into(), line).unwrap();
            after.open_captures().map(|(_, worth)| worth).max()
        };
        let played = position.legal_moves(mover.into()).into_iter().max_by_key(gift).unwrap();
        let judged = judge(position, played);
        assert!(!judged.is_proved() && judged.loss() > 0.0, "seed {seed}");
    }
}

#[test]
fn an_early_cut_with_the_smallest_cutter_is_found_and_explained_alike_each_time() {
    let position = &cookies(30, 1)[4];
    let moves = position.legal_moves(position.turn().mover().unwrap().into());
    let is_small = |played: &Move| matches!(played, Move::Cut(cut) if cut.shape.size() == 5);
    let played = moves.into_iter().find(is_small).unwrap();
    let [first, second] = [(); 2].map(|()| {
        let judged = judge(position, played);
        (judged.loss(), judged.explain(&Unlimited).unwrap().sentence)
    });
    assert_eq!(first, second);
    assert!(first.0 > 0.0);
    assert_eq!(first.1, "This cut 5 cells, and the best move cuts 11.");
}
