//! The games of one run.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use lionshare_core::{Record, Seat, Seed};

use crate::bots::{Bot, Confinement, Fault, Launch};
use crate::bout::{Bout, runtime};
use crate::{
    Entrant, Fixture, GameKind, Hosted, Kind, Referee, Setup, Stop, board_seed, with_game,
};

/// Plays the games of one run, among entrants that are known to start.
#[derive(Debug)]
pub struct Arena {
    setup: Setup,
    launches: HashMap<Entrant, Launch>,
    logs: Option<PathBuf>,
}

/// Sees the game so far after each move. It is handed a way to make the record, which takes time.
pub type Observer<'a> = &'a mut dyn FnMut(&dyn Fn() -> Record);

impl Arena {
    /// Finds, compiles and greets every bot. `logs` is a folder for transcripts and bots' output.
    ///
    /// # Errors
    /// If a bot can't start at all, or can't play this game.
    pub fn prepare(
        setup: Setup,
        entrants: &[Entrant],
        confinement: &Confinement,
        logs: Option<PathBuf>,
        stop: &Stop,
    ) -> Result<Arena> {
        confinement.check()?;
        let mut launches = HashMap::new();
        for entrant in entrants {
            ensure!(
                setup.game == GameKind::Cookies || !matches!(entrant.kind, Kind::Course(_)),
                "{} is a player of the 2015 course, and plays cookies only",
                entrant.label
            );
            if !launches.contains_key(entrant) {
                let launch = try_out(entrant, confinement, stop);
                ensure!(!stop.is_raised(), "interrupted before the first game");
                let launch = launch.with_context(|| format!("{} cannot start", entrant.label))?;
                launches.extend(launch.map(|launch| (entrant.clone(), launch)));
            }
        }
        if let Some(logs) = &logs {
            fs::create_dir_all(logs)
                .with_context(|| format!("cannot create {}", logs.display()))?;
        }
        Ok(Arena { setup, launches, logs })
    }

    /// Plays a game to its end. An interrupted game has no record.
    ///
    /// # Errors
    /// If the system fails. Whatever a bot does is a result.
    pub fn play(&self, fixture: Fixture, stop: &Stop) -> Result<Option<Record>> {
        self.play_observed(fixture, stop, &mut |_| ())
    }

    /// As [`Arena::play`], with an observer whose time is on nobody's clock.
    ///
    /// # Errors
    /// If the system fails.
    pub fn play_observed(
        &self,
        fixture: Fixture,
        stop: &Stop,
        observer: Observer,
    ) -> Result<Option<Record>> {
        with_game!(self.setup.game, G => self.play_game::<G>(fixture, stop, observer))
    }

    fn play_game<G: Hosted>(
        &self,
        fixture: Fixture,
        stop: &Stop,
        observer: Observer,
    ) -> Result<Option<Record>> {
        let (Setup { options, seed, .. }, seated) = (&self.setup, fixture.seated());
        let rules = G::rules_for(options, board_seed(*seed, fixture.number))?;
        let referee = Referee::<G>::new(rules, fixture.game_seed(*seed))
            .with_clocks(seated.map(|entrant| entrant.clock));
        let mut game = Bout::new(referee, stop);
        for seat in Seat::BOTH {
            game.admit(seat, seated[seat], self.launches.get(seated[seat]))?;
        }
        let record = |referee: &Referee<G>| {
            let mut record = referee.record();
            record.players = Some(seated.map(|entrant| entrant.label.clone()));
            record
        };
        while let Some(seat) = game.referee.awaited().filter(|_| !stop.is_raised()) {
            observer(&|| record(&game.referee));
            game.take_turn(seat)?;
        }
        game.finish();
        if stop.is_raised() {
            return Ok(None);
        }
        self.save_logs(fixture, &game)?;
        Ok(Some(record(&game.referee)))
    }

    fn save_logs<G: Hosted>(&self, fixture: Fixture, game: &Bout<G>) -> Result<()> {
        for seat in Seat::BOTH {
            let Some((folder, bot)) = self.logs.as_ref().zip(game.bot(seat)) else { continue };
            for (log, ending) in bot.logs().into_iter().zip(["transcript", "log"]) {
                let path = folder.join(format!("{}-seat{seat}.{ending}", fixture.file_name()));
                fs::write(&path, log.text())
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        Ok(())
    }
}

/// How to start a bot that has just shown that it can start, or `None` for a built-in player.
///
/// # Errors
/// If it can't, with the end of its log.
pub fn try_out(
    entrant: &Entrant,
    confinement: &Confinement,
    stop: &Stop,
) -> Result<Option<Launch>> {
    let Some(launch) = Launch::prepare(entrant, confinement)? else { return Ok(None) };
    runtime()?.block_on(async {
        let mut bot = Bot::spawn(&launch, Seed(0))?;
        let greeted = stop.cancels(bot.greet()).await;
        bot.dismiss().await;
        let explain = |fault| match fault {
            Fault::NotReady(_) => {
                format!("it {fault}; does it flush its output after each answer?")
            }
            _ => format!("it {fault}"),
        };
        greeted.transpose().map_err(|fault| anyhow!(bot.with_log_ending(explain(fault))))?;
        Ok(Some(launch))
    })
}
