//! The games of a batch, and their rows of its arrays.

use std::mem;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lionshare_core::{Level, Rng, Seat, Seed, Turn};
use lionshare_system::{StopSignal, WallClock};

use super::masks::MaskWriter;
use super::starts::Starts;
use super::threads::BatchThreads;
use crate::any_game::AnyGame;
use crate::encoding::ArrayEncoding;
use crate::reward::Reward;
use crate::sequential::SequentialGame;

/// A chunk of games has at least this many bytes of masks, which is a few microseconds of work.
const MASK_BYTES_PER_CHUNK: usize = 3_100;
/// Enough to even out the work. Each chunk costs a lock, which every thread tries.
const MAX_CHUNKS_PER_THREAD: usize = 8;
/// So many games go through each stage of a step together. That overlaps their waits for memory.
const GAMES_PER_GROUP: usize = 16;
/// A thread's cache holds about this many games, and for those prefetching is only a cost.
const CACHED_GAMES_PER_THREAD: usize = 256;

/// The arrays of some games, each with a row for every game.
pub struct Rows<'a> {
    pub observations: &'a mut [f32],
    pub masks: &'a mut [u8],
    pub seats: &'a mut [i8],
    pub rewards: &'a mut [f32],
    pub done: &'a mut [bool],
}

impl<'a> Rows<'a> {
    /// One game's row of each array.
    #[inline(always)]
    fn row(&mut self, place: usize, [observation, mask]: [usize; 2]) -> Rows<'_> {
        Rows {
            observations: &mut self.observations[place * observation..][..observation],
            masks: &mut self.masks[place * mask..][..mask],
            seats: &mut self.seats[place..=place],
            rewards: &mut self.rewards[place * 2..][..2],
            done: &mut self.done[place..=place],
        }
    }

    /// Cuts the rows into chunks of `games`.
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
pub trait AnyEnvironments: Send + Sync {
    /// Starts every game afresh. Without a seed, each environment goes on with its own randomness.
    fn reset(&mut self, seed: Option<Seed>, rows: Rows) -> Result<()>;
    /// Plays a legal action in each game, and replaces those that end.
    fn step(&mut self, actions: &[usize], rows: Rows) -> Result<()>;
    fn choose(
        &mut self,
        level: Level,
        masks: &[u8],
        actions: &mut [i64],
        stop: &StopSignal,
    ) -> Result<()>;
    fn game(&self, index: usize) -> AnyGame;
}

/// It plays one game after another. It has its own generators, so results don't depend on the threads.
struct Environment<G, M> {
    game: SequentialGame<G>,
    /// The number of the game among the batch's starts.
    number: usize,
    /// Whether its row is still of the game before.
    is_new: bool,
    boards: Rng,
    choices: Rng,
    mask: M,
}

impl<G: ArrayEncoding, M: MaskWriter<G>> Environment<G, M> {
    fn start_game(&mut self, number: usize, starts: &Starts<G>) -> Result<()> {
        (self.game, self.number) = (starts.game(number, &mut self.boards)?, number);
        self.is_new = true;
        Ok(())
    }

    fn write_mask(&mut self, row: Rows) -> Result<()> {
        let mover = self.game.checked_mover()?;
        self.mask.write(self.game.position(), mover, self.is_new, row.masks);
        row.seats[0] = mover as i8;
        Ok(())
    }

    fn write_observation(&mut self, row: Rows) {
        let observe = if mem::take(&mut self.is_new) { G::observe } else { G::update_observation };
        observe(&self.game.position().view(Seat::BOTH[row.seats[0] as usize]), row.observations);
    }
}

/// What is the same for all of a batch's games.
pub struct Settings<G> {
    pub starts: Starts<G>,
    pub reward: Reward,
    /// Of an observation and of a mask.
    pub sizes: [usize; 2],
}

pub struct Environments<G, M> {
    environments: Vec<Environment<G, M>>,
    settings: Settings<G>,
    threads: BatchThreads,
}

impl<G: ArrayEncoding, M: MaskWriter<G>> Environments<G, M> {
    /// Copies of one game, until they are reset.
    pub fn new(
        sample: &SequentialGame<G>,
        count: usize,
        settings: Settings<G>,
        threads: usize,
    ) -> Self {
        let environment = |number| Environment {
            game: sample.clone(),
            number,
            is_new: true,
            boards: Seed(0).rng(),
            choices: Seed(0).rng(),
            mask: M::default(),
        };
        let environments = (0..count).map(environment).collect();
        Environments { environments, settings, threads: BatchThreads::new(threads) }
    }

    fn games_per_chunk(&self) -> usize {
        let share = self.environments.len().div_ceil(self.threads.count() * MAX_CHUNKS_PER_THREAD);
        (MASK_BYTES_PER_CHUNK / self.settings.sizes[1].max(100)).max(share)
    }

    /// Does `work` for each environment, with its index and its row, and then writes its mask and its observation.
    fn update(
        &mut self,
        rows: Rows,
        actions: &[usize],
        work: impl Fn(usize, &mut Environment<G, M>, &Settings<G>, Rows) -> Result<()> + Sync,
    ) -> Result<()> {
        let (games, sizes) = (self.games_per_chunk(), self.settings.sizes);
        let is_cached = self.environments.len() <= self.threads.count() * CACHED_GAMES_PER_THREAD;
        let chunks = self.environments.chunks_mut(games).zip(rows.chunks(games, sizes)).enumerate();
        self.threads.for_each(chunks, |(chunk, (environments, rows))| {
            let groups =
                environments.chunks_mut(GAMES_PER_GROUP).zip(rows.chunks(GAMES_PER_GROUP, sizes));
            for (first, (group, mut rows)) in (chunk * games..).step_by(GAMES_PER_GROUP).zip(groups)
            {
                if !is_cached {
                    for (environment, &action) in group.iter().zip(actions.iter().skip(first)) {
                        environment.game.position().prefetch(action);
                    }
                }
                for (place, environment) in group.iter_mut().enumerate() {
                    work(first + place, environment, &self.settings, rows.row(place, sizes))?;
                }
                for (place, environment) in group.iter_mut().enumerate() {
                    environment.write_mask(rows.row(place, sizes))?;
                }
                for (place, environment) in group.iter_mut().enumerate() {
                    environment.write_observation(rows.row(place, sizes));
                }
            }
            Ok(())
        })
    }
}

impl<G: ArrayEncoding, M: MaskWriter<G>> AnyEnvironments for Environments<G, M>
where
    AnyGame: From<SequentialGame<G>>,
{
    fn reset(&mut self, seed: Option<Seed>, rows: Rows) -> Result<()> {
        self.update(rows, &[], |index, environment, settings, row| {
            if let Some(seed) = seed {
                [environment.boards, environment.choices] =
                    ["boards", "choices"].map(|purpose| seed.child(purpose, index as u64).rng());
            }
            row.rewards.fill(0.0);
            row.done[0] = false;
            environment.start_game(index, &settings.starts)
        })
    }

    fn step(&mut self, actions: &[usize], rows: Rows) -> Result<()> {
        self.update(rows, actions, |index, environment, Settings { starts, reward, .. }, row| {
            let game = &mut environment.game;
            let before = reward.total(game.position());
            game.position().clear_stale(row.observations);
            let mover = game.checked_mover()?;
            game.play(mover, environment.mask.decode(game.position(), mover, actions[index])?)?;
            let after = reward.total(game.position());
            row.rewards.copy_from_slice(
                &[after - before, before - after].map(|paid| paid.to_f64() as f32),
            );
            row.done[0] = game.position().turn() == Turn::Over;
            match row.done[0] {
                true => environment.start_game(environment.number + actions.len(), starts),
                false => Ok(()),
            }
        })
    }

    fn choose(
        &mut self,
        level: Level,
        masks: &[u8],
        actions: &mut [i64],
        stop: &StopSignal,
    ) -> Result<()> {
        let games = if level > Level::Easy { 1 } else { self.games_per_chunk() };
        let clock = WallClock::start(Duration::MAX, stop);
        let mask_size = self.settings.sizes[1];
        let chunks = self.environments.chunks_mut(games).zip(actions.chunks_mut(games));
        self.threads.for_each(
            chunks.zip(masks.chunks(games * mask_size)),
            |((environments, actions), masks)| {
                ensure!(!stop.is_raised(), "interrupted");
                for ((Environment { game, choices, mask, .. }, action), row) in
                    environments.iter_mut().zip(actions).zip(masks.chunks(mask_size))
                {
                    let (position, seat) = (game.position(), game.checked_mover()?);
                    let chosen = match level {
                        // Making a player would take longer than the move.
                        Level::Random => mask.random_action(position, seat, row, choices),
                        _ => G::player(level, Seed(choices.bits()), 1)
                            .choose(&position.view(seat), &clock)
                            .and_then(|chosen| position.encode(seat, chosen)),
                    };
                    *action = chosen.context("the player has no move")? as i64;
                }
                Ok(())
            },
        )
    }

    fn game(&self, index: usize) -> AnyGame {
        self.environments[index].game.clone().into()
    }
}
