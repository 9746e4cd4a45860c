//! The games of a batch, and their rows of its arrays.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use lionshare_core::{Level, Referee, Rng, Seat, Seed, Turn};
use lionshare_games::RuleOptions;
use lionshare_system::{StopSignal, WallClock};

use super::threads::BatchThreads;
use crate::any_referee::AnyReferee;
use crate::encoding::ArrayEncoding;
use crate::reward::Reward;
use crate::turns;

/// A large clearance can leave a random board without a move. This many in a row is an error.
const MAX_BOARDS_WITHOUT_A_MOVE: usize = 1000;
/// A thread takes as many games at once as have about this many actions: a few microseconds of work.
const ACTIONS_IN_A_CHUNK: usize = 3_100;

/// The arrays of some games, each with a row for every game.
pub struct Rows<'a> {
    pub observations: &'a mut [f32],
    pub masks: &'a mut [i8],
    pub seats: &'a mut [i8],
    pub rewards: &'a mut [f32],
    pub done: &'a mut [bool],
}

impl<'a> Rows<'a> {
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
    fn choose(&mut self, level: Level, actions: &mut [i64], stop: &StopSignal) -> Result<()>;
    fn referee(&self, index: usize) -> AnyReferee;
}

/// It plays one game after another. Its own generators make the threads' order irrelevant.
struct Environment<G> {
    referee: Referee<G>,
    boards: Rng,
    choices: Rng,
    /// Outside this, its mask is known to be zeros.
    nonzero_mask: Range<usize>,
}

impl<G: ArrayEncoding> Environment<G> {
    fn start_new_game(&mut self, options: &RuleOptions) -> Result<()> {
        for _ in 0..MAX_BOARDS_WITHOUT_A_MOVE {
            let referee = turns::start::<G>(options, Seed(self.boards.bits()))?;
            if referee.awaited().is_some() {
                self.referee = referee;
                return Ok(());
            }
        }
        bail!("these rules leave no legal move: the clearance is too large")
    }

    fn write_row(&mut self, row: &mut Rows) {
        let (game, mover) = (self.referee.game(), self.referee.awaited().unwrap_or(Seat::First));
        let candidates = game.candidate_actions();
        if self.nonzero_mask != candidates {
            row.masks[std::mem::replace(&mut self.nonzero_mask, candidates.clone())].fill(0);
        }
        game.write_mask(mover, &mut row.masks[candidates]);
        let observe = if game.history().is_empty() { G::observe } else { G::update_observation };
        observe(&game.view(mover), row.observations);
        row.seats[0] = mover as i8;
    }
}

pub struct Environments<G> {
    environments: Vec<Environment<G>>,
    options: RuleOptions,
    reward: Reward,
    /// Of an observation and of a mask.
    sizes: [usize; 2],
    threads: BatchThreads,
}

impl<G: ArrayEncoding> Environments<G> {
    /// Copies of one game, until they are reset.
    pub fn new(
        sample: Referee<G>,
        count: usize,
        options: RuleOptions,
        reward: Reward,
        threads: usize,
    ) -> Self {
        let sizes = [sample.game().observation_size(), sample.game().action_count()];
        let environment = |_| Environment {
            referee: sample.clone(),
            boards: Seed(0).rng(),
            choices: Seed(0).rng(),
            nonzero_mask: 0..0,
        };
        Environments {
            environments: (0..count).map(environment).collect(),
            options,
            reward,
            sizes,
            threads: BatchThreads::new(threads),
        }
    }

    fn games_in_a_chunk(&self) -> usize {
        (ACTIONS_IN_A_CHUNK / self.sizes[1].max(100)).max(2)
    }

    /// Does `work` for each environment, with its index and its row, and then writes the row.
    fn update(
        &mut self,
        rows: Rows,
        work: impl Fn(usize, &mut Environment<G>, &RuleOptions, &mut Rows) -> Result<()> + Sync,
    ) -> Result<()> {
        let (games, sizes) = (self.games_in_a_chunk(), self.sizes);
        let chunks = self.environments.chunks_mut(games).zip(rows.chunks(games, sizes)).enumerate();
        self.threads.for_each(chunks, |(chunk, (environments, rows))| {
            for (index, (environment, mut row)) in
                (chunk * games..).zip(environments.iter_mut().zip(rows.chunks(1, sizes)))
            {
                work(index, environment, &self.options, &mut row)?;
                environment.write_row(&mut row);
            }
            Ok(())
        })
    }
}

impl<G: ArrayEncoding> AnyEnvironments for Environments<G>
where
    AnyReferee: From<Referee<G>>,
{
    fn reset(&mut self, seed: Option<Seed>, rows: Rows) -> Result<()> {
        self.update(rows, |index, environment, options, row| {
            if let Some(seed) = seed {
                [environment.boards, environment.choices] =
                    ["boards", "choices"].map(|purpose| seed.child(purpose, index as u64).rng());
            }
            row.rewards.fill(0.0);
            row.done[0] = false;
            environment.start_new_game(options)
        })
    }

    fn step(&mut self, actions: &[usize], rows: Rows) -> Result<()> {
        let reward = self.reward;
        self.update(rows, |index, environment, options, row| {
            let before = reward.total(environment.referee.game());
            environment.referee.game().clear_stale(row.observations);
            turns::play_action(&mut environment.referee, actions[index])?;
            let after = reward.total(environment.referee.game());
            row.rewards.copy_from_slice(
                &[after - before, before - after].map(|paid| paid.to_f64() as f32),
            );
            row.done[0] = environment.referee.game().turn() == Turn::Over;
            if row.done[0] { environment.start_new_game(options) } else { Ok(()) }
        })
    }

    fn choose(&mut self, level: Level, actions: &mut [i64], stop: &StopSignal) -> Result<()> {
        let games = if level > Level::Easy { 1 } else { self.games_in_a_chunk() };
        let clock = WallClock::start(Duration::MAX, stop);
        let chunks = self.environments.chunks_mut(games).zip(actions.chunks_mut(games));
        self.threads.for_each(chunks, |(environments, actions)| {
            ensure!(!stop.is_raised(), "interrupted");
            for (Environment { referee, choices, .. }, action) in
                environments.iter_mut().zip(actions)
            {
                let seat = turns::mover(referee)?;
                let chosen = match level {
                    // Making a player would take longer than the move.
                    Level::Random => referee.game().random_move(seat.into(), choices),
                    _ => G::player(level, Seed(choices.bits()), 1)
                        .choose(&referee.game().view(seat), &clock),
                };
                let chosen = chosen.and_then(|chosen| referee.game().encode(seat, chosen));
                *action = chosen.context("the player has no move")? as i64;
            }
            Ok(())
        })
    }

    fn referee(&self, index: usize) -> AnyReferee {
        self.environments[index].referee.clone().into()
    }
}
