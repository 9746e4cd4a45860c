//! Finding puzzles in the endings of games that `medium` plays against itself.

use std::collections::VecDeque;

use lionshare_core::{Level, Record, Referee, Score, Seat, Seed, Unlimited};
use lionshare_games::move_values;
use serde::Serialize;

use super::game_graph::GameGraph;
use crate::AppGame;

/// The greatest depth in each grade. A puzzle's depth is how many moves a search must look ahead
/// before all the moves that it prefers are wins.
const DEPTHS: [usize; 4] = [1, 2, 4, usize::MAX];
/// The deepest search that is tried. Few of the endings are longer.
const DEEPEST: usize = 12;
/// At most one move in this many wins, so that a guess seldom does.
const MOVES_PER_ANSWER: usize = 3;
const FEWEST_MOVES: usize = 4;

/// A record whose last position has a winning move to find.
#[derive(Clone, Debug, Serialize)]
pub struct Puzzle {
    #[serde(flatten)]
    record: Record,
    /// Every move with which the mover still wins.
    answers: Vec<String>,
    /// From 1, where scoring the most at once wins, to 4.
    grade: usize,
}

/// Puzzles without end, each from a game of its own. Their grades go round from the easiest.
pub fn puzzles<G: AppGame>(seed: Seed) -> impl Iterator<Item = Puzzle> {
    let mut games = (0..).map(move |index| play::<G>(seed.child("game", index)));
    let mut spare: [VecDeque<Puzzle>; DEPTHS.len()] = Default::default();
    (0..DEPTHS.len()).cycle().map_while(move |wanted| {
        while spare[wanted].is_empty() {
            let found = puzzles_in(&games.next()?);
            if let Some(puzzle) = found.into_iter().min_by_key(|found| spare[found.grade - 1].len())
            {
                spare[puzzle.grade - 1].push_back(puzzle);
            }
        }
        spare[wanted].pop_front()
    })
}

/// Each position of one game.
fn play<G: AppGame>(seed: Seed) -> Vec<G> {
    let mut referee = Referee::from_position(G::puzzle_start(seed.child("start", 0)), Some(seed));
    let (mut player, mut positions) = (G::player(Level::Medium, seed, 1), Vec::new());
    while let Some(seat) = referee.awaited() {
        positions.push(referee.game().clone());
        let chosen = player.choose(&referee.view(seat), &Unlimited).expect("it is its turn");
        referee.submit(seat, chosen).expect("it is legal");
    }
    positions
}

/// The earliest position comes first, since it has the most moves to choose from.
fn puzzles_in<G: AppGame>(positions: &[G]) -> Vec<Puzzle> {
    let graphs = positions.iter().rev().map_while(|game| Some((game, GameGraph::of(game)?)));
    let mut found = Vec::from_iter(graphs.filter_map(|(game, graph)| puzzle_at(game, &graph)));
    found.reverse();
    found
}

pub fn winning_moves<G: AppGame>(
    game: &G,
    mover: Seat,
    values: Vec<(G::Move, Score)>,
) -> Vec<G::Move> {
    let wins = |&(_, gain): &(G::Move, Score)| game.score().margin(mover) + gain > Score::default();
    values.into_iter().filter(wins).map(|(played, _)| played).collect()
}

fn puzzle_at<G: AppGame>(game: &G, graph: &GameGraph<G>) -> Option<Puzzle> {
    let mover = game.turn().mover()?;
    let (answers, count) =
        (winning_moves(game, mover, move_values(game)), game.count_legal(mover.into()));
    if answers.is_empty() || count < FEWEST_MOVES.max(MOVES_PER_ANSWER * answers.len()) {
        return None;
    }
    let wins = |played: &G::Move| answers.contains(played);
    let favourites = Vec::from_iter(graph.values_by_depth().take(DEEPEST).map(best_moves));
    // A harder puzzle must not be won by the move that scores most at once, unless all score alike.
    let may_greed_win = favourites[0].len() < count && favourites[0].iter().any(wins);
    let depth =
        favourites.iter().rposition(|moves| !moves.iter().all(wins)).map_or(1, |last| last + 2);
    (depth == 1 || !may_greed_win).then(|| Puzzle {
        record: Record::of(game),
        answers: answers.iter().map(ToString::to_string).collect(),
        grade: 1 + DEPTHS.partition_point(|&most| most < depth),
    })
}

pub fn best_moves<M>(values: Vec<(M, Score)>) -> Vec<M> {
    let best = values.iter().map(|(_, value)| *value).max();
    values.into_iter().filter(|(_, value)| Some(*value) == best).map(|(played, _)| played).collect()
}
