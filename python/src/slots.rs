//! The games of a batch, and their rows of its arrays.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use lionshare_arena::{Deadline, RuleOptions, Stop};
use lionshare_core::{Level, Rng, Seat, Seed, Turn};

use crate::crew::Crew;
use crate::encoding::Encoded;
use crate::table::{AnyTable, Reward, Table};

/// A large clearance can leave a random board without a move. This many in a row is an error.
const MOST_DEAD_BOARDS: usize = 1000;
/// A thread takes as many games at once as have about this many actions: a few microseconds of work.
const ACTIONS_IN_A_SHARE: usize = 3_100;

/// The arrays of some games, each with a row for every game.
pub struct Rows<'a> {
    pub observations: &'a mut [f32],
    pub masks: &'a mut [i8],
    pub seats: &'a mut [i8],
    pub rewards: &'a mut [f32],
    pub done: &'a mut [bool],
}

impl<'a> Rows<'a> {
    /// Cuts the rows into runs of `games`.
    fn chunks(
        self,
        games: usize,
        [observation, mask]: [usize; 2],
    ) -> impl Iterator<Item = Rows<'a>> {
        let wide = self
            .observations
            .chunks_mut(games * observation)
            .zip(self.masks.chunks_mut(games * mask));
        let narrow = self.seats.chunks_mut(games).zip(self.rewards.chunks_mut(games * 2));
        wide.zip(narrow).zip(self.done.chunks_mut(games)).map(
            |(((observations, masks), (seats, rewards)), done)| Rows {
                observations,
                masks,
                seats,
                rewards,
                done,
            },
        )
    }
}

/// A batch's games, whichever game they are of.
pub trait Games: Send + Sync {
    /// Starts every game afresh. Without a seed, each slot goes on with its own randomness.
    fn reset(&mut self, seed: Option<Seed>, rows: Rows) -> Result<()>;
    /// Plays a legal action in each game, and replaces those that end.
    fn step(&mut self, actions: &[usize], rows: Rows) -> Result<()>;
    fn choose(&mut self, level: Level, actions: &mut [i64], stop: &Stop) -> Result<()>;
    fn table(&self, index: usize) -> AnyTable;
}

/// A place for one game after another. Its own generators make the threads' order irrelevant.
struct Slot<G> {
    table: Table<G>,
    boards: Rng,
    choices: Rng,
    /// Outside this, its mask is known to be zeros.
    marked: Range<usize>,
}

impl<G: Encoded> Slot<G> {
    fn deal(&mut self, options: &RuleOptions) -> Result<()> {
        for _ in 0..MOST_DEAD_BOARDS {
            let table = Table::<G>::new(options, Seed(self.boards.bits()))?;
            if table.mover().is_some() {
                self.table = table;
                return Ok(());
            }
        }
        bail!("these rules leave no legal move: the clearance is too large")
    }

    fn show(&mut self, row: &mut Rows) {
        let (game, mover) = (&self.table.game, self.table.mover().unwrap_or(Seat::First));
        let live = game.live_actions();
        if self.marked != live {
            row.masks[std::mem::replace(&mut self.marked, live.clone())].fill(0);
        }
        game.write_mask(mover, &mut row.masks[live]);
        let observe = if game.history().is_empty() { G::observe } else { G::observe_again };
        observe(&game.view(mover), row.observations);
        row.seats[0] = mover as i8;
    }
}

pub struct Slots<G> {
    slots: Vec<Slot<G>>,
    options: RuleOptions,
    reward: Reward,
    /// Of an observation and of a mask.
    sizes: [usize; 2],
    crew: Crew,
}

impl<G: Encoded> Slots<G> {
    /// Copies of one game, until they are reset.
    pub fn new(
        sample: Table<G>,
        count: usize,
        options: RuleOptions,
        reward: Reward,
        threads: usize,
    ) -> Self {
        let sizes = [sample.game.observation_size(), sample.game.action_count()];
        let slot = |_| Slot {
            table: sample.clone(),
            boards: Seed(0).rng(),
            choices: Seed(0).rng(),
            marked: 0..0,
        };
        Slots {
            slots: (0..count).map(slot).collect(),
            options,
            reward,
            sizes,
            crew: Crew::new(threads),
        }
    }

    fn games_in_a_share(&self) -> usize {
        (ACTIONS_IN_A_SHARE / self.sizes[1].max(100)).max(2)
    }

    /// Does `work` for each slot, with its index and its row, and then shows the slot in the row.
    fn update(
        &mut self,
        rows: Rows,
        work: impl Fn(usize, &mut Slot<G>, &RuleOptions, &mut Rows) -> Result<()> + Sync,
    ) -> Result<()> {
        let (games, sizes) = (self.games_in_a_share(), self.sizes);
        let runs = self.slots.chunks_mut(games).zip(rows.chunks(games, sizes)).enumerate();
        self.crew.share_out(runs, |(share, (slots, rows))| {
            for (index, (slot, mut row)) in
                (share * games..).zip(slots.iter_mut().zip(rows.chunks(1, sizes)))
            {
                work(index, slot, &self.options, &mut row)?;
                slot.show(&mut row);
            }
            Ok(())
        })
    }
}

impl<G: Encoded> Games for Slots<G>
where
    AnyTable: From<Table<G>>,
{
    fn reset(&mut self, seed: Option<Seed>, rows: Rows) -> Result<()> {
        self.update(rows, |index, slot, options, row| {
            if let Some(seed) = seed {
                [slot.boards, slot.choices] =
                    ["boards", "choices"].map(|purpose| seed.child(purpose, index as u64).rng());
            }
            row.rewards.fill(0.0);
            row.done[0] = false;
            slot.deal(options)
        })
    }

    fn step(&mut self, actions: &[usize], rows: Rows) -> Result<()> {
        let reward = self.reward;
        self.update(rows, |index, slot, options, row| {
            let before = slot.table.earnings(reward);
            slot.table.game.wipe(row.observations);
            slot.table.play_action(actions[index])?;
            let after = slot.table.earnings(reward);
            row.rewards.copy_from_slice(
                &[after - before, before - after].map(|paid| paid.to_f64() as f32),
            );
            row.done[0] = slot.table.game.turn() == Turn::Over;
            if row.done[0] { slot.deal(options) } else { Ok(()) }
        })
    }

    fn choose(&mut self, level: Level, actions: &mut [i64], stop: &Stop) -> Result<()> {
        let games = if level > Level::Easy { 1 } else { self.games_in_a_share() };
        let clock = Deadline::start(Duration::MAX, stop);
        let runs = self.slots.chunks_mut(games).zip(actions.chunks_mut(games));
        self.crew.share_out(runs, |(slots, actions)| {
            ensure!(!stop.is_raised(), "interrupted");
            for (Slot { table, choices, .. }, action) in slots.iter_mut().zip(actions) {
                let seat = table.awaited()?;
                let chosen = match level {
                    // Making a player would take longer than the move.
                    Level::Random => table.game.random_move(seat.into(), choices),
                    _ => G::player(level, Seed(choices.bits()), 1)
                        .choose(&table.game.view(seat), &clock),
                };
                let chosen = chosen.and_then(|chosen| table.game.encode(seat, chosen));
                *action = chosen.context("the player has no move")? as i64;
            }
            Ok(())
        })
    }

    fn table(&self, index: usize) -> AnyTable {
        self.slots[index].table.clone().into()
    }
}
