//! Games as numbers: one action for each move, and an array for each view. `docs/research.md` has
//! the layouts, which are a promise to trained agents.

pub mod bits;
pub mod cookies;
mod triangles;

use std::ops::{Range, Sub};

use anyhow::Result;
use lionshare_core::{Seat, View};
use lionshare_games::BuiltInGame;

/// The named parts of an observation, in order, and their shapes.
pub type Parts = Vec<(&'static str, Vec<usize>)>;

/// A mirror from left to right, or none, and then quarter turns clockwise.
#[derive(Clone, Copy)]
pub struct Isometry {
    pub is_mirrored: bool,
    pub turns: usize,
}

impl Isometry {
    /// The image of a place in the rectangle from 0,0 to `most`. The y axis points down.
    fn image<T: Copy + Sub<Output = T>>(self, [x, y]: [T; 2], mut most: [T; 2]) -> [T; 2] {
        let mut place = [if self.is_mirrored { most[0] - x } else { x }, y];
        for _ in 0..self.turns {
            (place, most) = ([most[1] - place[1], place[0]], [most[1], most[0]]);
        }
        place
    }
}

pub trait ArrayEncoding: BuiltInGame {
    /// The size of the action space, which the rule options alone decide.
    fn action_count(&self) -> usize;

    /// The action that makes a move, which `seat` may make now. Chance's moves have none.
    fn encode(&self, seat: Seat, played: Self::Move) -> Option<usize>;

    /// The move that an action below [`ArrayEncoding::action_count`] stands for. It may be illegal.
    fn decode(&self, seat: Seat, action: usize) -> Result<Self::Move>;

    /// Brings into the cache what a legal action will need.
    fn prefetch(&self, _action: usize) {}

    /// The range of actions that holds all those that are legal now.
    fn candidate_actions(&self) -> Range<usize> {
        0..self.action_count()
    }

    /// Fills the mask of [`ArrayEncoding::candidate_actions`], for the seat that is to move.
    fn write_mask(&self, mover: Seat, mask: &mut [u8]);

    fn parts(&self) -> Parts;

    /// Fills an observation, whatever it held.
    fn observe(view: &View<Self>, observation: &mut [f32]);

    /// Clears from the mover's observation what the move may outdate.
    fn clear_stale(&self, _observation: &mut [f32]) {}

    /// As [`ArrayEncoding::observe`], if [`ArrayEncoding::clear_stale`] was called just before the last move.
    fn update_observation(view: &View<Self>, observation: &mut [f32]);

    /// The position as lines of text, without the score and the turn.
    fn text(&self) -> String;

    /// Appends the position and the rules, as bytes that don't depend on how the position arose.
    fn write_key(&self, key: &mut Vec<u8>);

    /// Turns a copy of an observation into its image. Of `self`, only the rule options matter.
    fn map_observation(&self, by: Isometry, from: &[f32], to: &mut [f32]) -> Result<()>;

    /// The image of each of the observer's actions.
    fn map_actions(&self, by: Isometry, observation: &[f32]) -> Result<Vec<usize>>;

    /// Where a part is in an observation.
    fn part(&self, name: &str) -> Range<usize> {
        let mut start = 0;
        for (part, shape) in self.parts() {
            let end = start + shape.iter().product::<usize>();
            if part == name {
                return start..end;
            }
            start = end;
        }
        unreachable!("there is no part {name}")
    }

    fn observation_size(&self) -> usize {
        self.parts().iter().map(|(_, shape)| shape.iter().product::<usize>()).sum()
    }
}

/// Takes the next part off an observation.
fn next_part<'a>(rest: &mut &'a mut [f32], size: usize) -> &'a mut [f32] {
    rest.split_off_mut(..size).expect("an observation has the size of its parts")
}

/// The last two parts of every observation: both scores in some unit, and whether it is to move.
fn write_scores_and_turn<G: BuiltInGame>(view: &View<G>, unit: f32, rest: &mut [f32]) {
    let (seat, score) = (view.seat(), view.score().map(|score| score.to_f64() as f32 * unit));
    let standing = rest.last_chunk_mut().expect("an observation has the size of its parts");
    *standing = [score[seat], score[seat.other()], view.turn().awaits(seat).into()];
}
