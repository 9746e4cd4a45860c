//! What is left of a game: its legal lines and the triangles that can still be captured, numbered
//! afresh so that `L` and `T` words hold a set of them.

use super::set::Set;
use crate::bits::{has, ones};
use crate::{Line, Triangles};

/// A triangle that can still be captured.
#[derive(Clone, Debug)]
pub struct Open {
    /// The sides that it lacks, as places in the list of legal lines.
    sides: Vec<usize>,
    worth: i64,
}

pub fn open_triangles(game: &Triangles) -> Vec<Open> {
    let (board, legal) = (&game.board, Vec::from_iter(game.position.legal()));
    let mut triangles = Vec::new();
    for (place, &line) in legal.iter().enumerate() {
        let [a, b] = line.ends();
        for c in ones(game.position.apexes(board, line)) {
            let undrawn = [a, b].into_iter().filter(|&end| !has(game.position.joined[end], c));
            let place_of = |end: usize| legal.binary_search(&Line::between(end, c)).ok();
            let others: Option<Vec<usize>> = undrawn.map(place_of).collect();
            // Each is listed once, for its first undrawn side.
            if let Some(others) = others.filter(|others| others.iter().all(|&other| other > place))
            {
                triangles.push(Open {
                    sides: [others, vec![place]].concat(),
                    worth: board.worth([a, b, c]),
                });
            }
        }
    }
    triangles
}

#[derive(Clone, Copy, Debug)]
pub struct State<const L: usize, const T: usize> {
    pub legal: Set<L>,
    /// The triangles that can still be captured, and those of them that lack at least two sides, and three.
    pub lacking: [Set<T>; 3],
}

impl<const L: usize, const T: usize> State<L, T> {
    /// The triangles that one line would capture.
    #[inline(always)]
    pub fn ripe(&self) -> Set<T> {
        self.lacking[0] - self.lacking[1]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Effects<const L: usize, const T: usize> {
    /// The line itself, and those that cross it.
    pub forbids: Set<L>,
    /// The triangles that it is a side of.
    pub borders: Set<T>,
    /// The triangles that it runs through.
    pub spoils: Set<T>,
}

#[derive(Debug)]
pub struct Remainder<const L: usize, const T: usize> {
    pub start: State<L, T>,
    /// Arrays as large as the sets need no check of an index.
    effects: Box<[[Effects<L, T>; 64]; L]>,
    triangles: Box<[[(Set<L>, i64); 64]; T]>,
    pub mean_worth: i64,
    pub has_equal_worths: bool,
    pub extra_move: bool,
}

impl<const L: usize, const T: usize> Remainder<L, T> {
    pub fn new(game: &Triangles, open: &[Open]) -> Self {
        let legal = Vec::from_iter(game.position.legal());
        let those = |holds: &dyn Fn(&Open) -> bool| {
            Set::from_iter((0..open.len()).filter(|&index| holds(&open[index])))
        };
        let mut effects = Box::new(
            [[Effects { forbids: Set::EMPTY, borders: Set::EMPTY, spoils: Set::EMPTY }; 64]; L],
        );
        for (line, effects) in effects.as_flattened_mut()[..legal.len()].iter_mut().enumerate() {
            let forbids = |other: usize| game.board.forbids(legal[line], legal[other]);
            *effects = Effects {
                forbids: (0..legal.len()).filter(|&other| forbids(other)).collect(),
                borders: those(&|triangle| triangle.sides.contains(&line)),
                spoils: those(&|triangle| {
                    triangle.sides.iter().any(|&side| side != line && forbids(side))
                }),
            };
        }
        let mut triangles = Box::new([[(Set::EMPTY, 0); 64]; T]);
        for (slot, triangle) in triangles.as_flattened_mut().iter_mut().zip(open) {
            *slot = (triangle.sides.iter().copied().collect(), triangle.worth);
        }
        Remainder {
            start: State {
                legal: (0..legal.len()).collect(),
                lacking: [1, 2, 3].map(|least| those(&|triangle| triangle.sides.len() >= least)),
            },
            effects,
            triangles,
            mean_worth: (open.iter().map(|triangle| triangle.worth).sum::<i64>()
                / open.len().max(1) as i64)
                .max(1),
            has_equal_worths: open.iter().all(|triangle| triangle.worth == open[0].worth),
            extra_move: game.board.rules.extra_move(),
        }
    }

    #[inline(always)]
    pub fn effects(&self, line: usize) -> &Effects<L, T> {
        &self.effects.as_flattened()[line % (64 * L)]
    }

    /// The sides that a triangle lacked at the start, and its worth.
    #[inline(always)]
    pub fn triangle(&self, triangle: usize) -> (Set<L>, i64) {
        self.triangles.as_flattened()[triangle % (64 * T)]
    }

    #[inline(always)]
    pub fn gain(&self, state: &State<L, T>, line: usize) -> i64 {
        let captured = state.ripe() & self.effects(line).borders;
        if self.has_equal_worths {
            return captured.len() as i64 * self.mean_worth;
        }
        let mut gain = 0;
        captured.each(
            #[inline(always)]
            |triangle| gain += self.triangle(triangle).1,
        );
        gain
    }

    /// The lines that would capture.
    #[inline(always)]
    pub fn captures(&self, state: &State<L, T>) -> Set<L> {
        let mut sides = Set::EMPTY;
        state.ripe().each(
            #[inline(always)]
            |triangle| sides = sides | self.triangle(triangle).0,
        );
        sides & state.legal
    }

    #[inline(always)]
    pub fn play(&self, state: &State<L, T>, line: usize) -> State<L, T> {
        let (&Effects { forbids, borders, spoils }, [one, two, three]) =
            (self.effects(line), state.lacking);
        let lacking = [
            ((one - borders) | two) - spoils,
            ((two - borders) | three) - spoils,
            three - borders - spoils,
        ];
        State { legal: state.legal - forbids, lacking }
    }
}
