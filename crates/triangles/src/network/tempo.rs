//! How many moves are left, and who will make the last.

use super::graph::{Edge, Graph};
use super::legal_lines::LegalLines;
use super::nimbers::Nimbers;

/// A line's part in the fight for the last move.
#[derive(Clone, Copy, Debug, Default)]
pub struct LineTempo {
    /// Its component's nimber, and that of what it would leave of the component.
    pub before: u8,
    pub after: u8,
    /// Whether some move in its component does more than to flip the parity.
    pub is_contested: bool,
    /// Whether the nimbers are only the parities of one game.
    pub is_guessed: bool,
}

/// The moves in a region or a position, in two games: with the shortest lines first, and the longest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Length {
    pub moves: [usize; 2],
    /// Those captured in the first game.
    pub triangles: usize,
}

impl Length {
    /// With the extra move, the number of turns has this parity, unless a line captures two triangles.
    #[inline(always)]
    pub fn turns(&self) -> usize {
        self.moves[0] + self.triangles
    }
}

#[derive(Debug)]
pub struct Tempo {
    pub lines: Vec<LineTempo>,
    /// The whole position's.
    pub nimber: u8,
    pub contested_components: usize,
    pub guessed_lines: usize,
    games: [Vec<bool>; 2],
}

impl Tempo {
    /// It also gives the first line of each line's component.
    #[inline(always)]
    pub fn new(legal: &LegalLines, nimbers: &mut Nimbers) -> (Tempo, Vec<usize>) {
        let count = legal.count();
        let games = [legal.greedy_game(0..count), legal.greedy_game((0..count).rev())];
        let (lines, mut components) = (vec![LineTempo::default(); count], vec![0; count]);
        let mut tempo =
            Tempo { lines, nimber: 0, contested_components: 0, guessed_lines: 0, games };
        legal.for_each_component(
            #[inline(always)]
            |component| {
                component.iter().for_each(|&line| components[line] = component[0]);
                match nimbers.options(legal, component) {
                    Some(options) => tempo.add_solved(component, &options[..component.len()]),
                    None => tempo.add_guessed(component),
                }
            },
        );
        (tempo, components)
    }

    #[inline(always)]
    fn add_solved(&mut self, component: &[usize], options: &[u8]) {
        let reached = options.iter().fold(0_u64, |reached, option| reached | 1 << option);
        let (before, is_contested) = (reached.trailing_ones() as u8, reached > 2);
        for (&line, &after) in component.iter().zip(options) {
            self.lines[line] = LineTempo { before, after, is_contested, is_guessed: false };
        }
        self.nimber ^= before;
        self.contested_components += usize::from(is_contested);
    }

    #[inline(always)]
    fn add_guessed(&mut self, component: &[usize]) {
        let before = (component.iter().filter(|&&line| self.games[0][line]).count() % 2) as u8;
        let guess = LineTempo { before, after: before ^ 1, is_contested: false, is_guessed: true };
        component.iter().for_each(|&line| self.lines[line] = guess);
        self.nimber ^= before;
        self.guessed_lines += component.len();
    }

    /// The whole position's length, and each region's.
    #[inline(always)]
    pub fn lengths(&self, graph: &Graph) -> (Length, Vec<Length>) {
        let mut regions = vec![Length::default(); graph.region_count];
        for line in 0..graph.lines.len() {
            for (moves, is_drawn) in regions[graph.region(line)].moves.iter_mut().zip(&self.games) {
                *moves += usize::from(is_drawn[line]);
            }
        }
        self.count_triangles(graph, &graph.captures, &mut regions);
        self.count_triangles(graph, &graph.offers, &mut regions);
        self.count_triangles(graph, &graph.untouched, &mut regions);
        let whole = regions.iter().fold(Length::default(), |sum, region| Length {
            moves: [0, 1].map(|game| sum.moves[game] + region.moves[game]),
            triangles: sum.triangles + region.triangles,
        });
        (whole, regions)
    }

    #[inline(always)]
    fn count_triangles<const N: usize>(
        &self,
        graph: &Graph,
        edges: &[Edge<N>],
        regions: &mut [Length],
    ) {
        let is_drawn = |line: &u16| self.games[0][usize::from(*line)];
        // Each triangle has N + 1 edges in a row.
        for edge in edges.iter().step_by(N + 1) {
            let is_captured =
                edge.from.iter().fold(is_drawn(&edge.to), |all, it| all & is_drawn(it));
            regions[graph.region(edge.to.into())].triangles += usize::from(is_captured);
        }
    }
}
