//! The referee's side of the conversation with one bot, in one game.

use std::fmt::{Display, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use lionshare_core::{BySeat, ForfeitKind, Referee, Seat};
use lionshare_system::StopSignal;
use tokio::task::yield_now;
use tokio::time::{sleep, timeout, timeout_at};

use crate::fault::Fault;
use crate::process::Process;
use crate::process::answers::{READY, TrailingAnswer, is_move};
use crate::process::log::Log;
use crate::protocol::{question, submit_answer, untold_lines};
use crate::{BotCommand, ProtocolGame, bot_runtime, unless_stopped};

/// The time that a bot gets to exit by itself.
const EXIT_GRACE: Duration = Duration::from_secs(1);
/// A signal that ends the whole run may reach a bot this long before it reaches the referee.
const SIGNAL_DELAY: Duration = Duration::from_millis(50);
const GREETING: &str = "lionshare 1\n";
/// The time that stands for no limit.
const A_WEEK: Duration = Duration::from_secs(7 * 24 * 3600);
const UNANSWERED_HINT: &str = "It was waiting for input. An answer needs a line end and a flush, \
    and after other text on its line it counts only if it is legal.";
/// Where it is unclear what a bot waits for, its later trailing answers count after this time.
const SILENCE: Duration = Duration::from_millis(50);

/// A running bot. It needs a Tokio runtime, on a thread that outlives it.
#[derive(Debug)]
pub struct Bot {
    process: Process,
    command: BotCommand,
    /// How many of the game's events it has been told, once it has been told the rules.
    events_told: Option<usize>,
    transcript: Log,
    has_given_trailing_answer: bool,
    /// Whether it was waiting for the referee when its time ran out.
    was_awaiting_input: bool,
}

#[derive(Clone, Copy)]
enum Expected<'a> {
    Ready,
    /// The function tells whether an answer is a legal move.
    Move(&'a (dyn Fn(&str) -> bool + Sync)),
}

impl Bot {
    /// Starts the program.
    ///
    /// # Errors
    /// If the system won't start a process, which is no fault of the bot's.
    pub fn spawn(command: &BotCommand) -> Result<Bot> {
        Ok(Bot {
            process: Process::spawn(command)?,
            command: command.clone(),
            events_told: None,
            transcript: Log::default(),
            has_given_trailing_answer: false,
            was_awaiting_input: false,
        })
    }

    /// Waits, off the clock, until it is ready to play `seat`. If it never is, the seat forfeits.
    pub async fn join<G: ProtocolGame>(&mut self, referee: &mut Referee<G>, seat: Seat) {
        if let Err(fault) = self.greet().await {
            referee.forfeit(seat, fault.kind(), self.explain(&fault, fault.may_be_due_to_setup()));
        }
    }

    /// Asks for its move, charges the time, and submits the move. On any fault, the seat forfeits.
    pub async fn take_turn<G: ProtocolGame>(&mut self, referee: &mut Referee<G>, seat: Seat) {
        let left = referee.time_left(seat);
        let message = untold_lines(referee, seat, &mut self.events_told) + &question(referee, seat);
        let (answer, took) = self.ask_for_move(&message, referee, seat, left).await;
        // Its stderr is read by another task, which may be a step behind.
        yield_now().await;
        let step = referee.game().history().len();
        referee.add_printout(step, seat, &self.process.log.take_unread());
        // A longer charge would make the referee forfeit it, without the end of its log.
        referee.charge(seat, took.min(left));
        let answer =
            answer.and_then(|line| if took > left { Err(Fault::OutOfTime) } else { Ok(line) });
        let may_be_due_to_setup = answer.as_ref().is_err_and(Fault::may_be_due_to_setup);
        let (kind, reason) = match answer {
            Err(Fault::OutOfTime) => (ForfeitKind::OutOfTime, referee.out_of_time_reason(seat)),
            Err(fault) => (fault.kind(), fault.to_string()),
            Ok(line) => match submit_answer(referee, seat, &line) {
                Ok(_) => return,
                Err(reason) => (ForfeitKind::IllegalMove, reason),
            },
        };
        self.kill().await;
        referee.forfeit(seat, kind, self.explain(reason, may_be_due_to_setup));
    }

    /// Tells it the result, and lets it exit.
    pub async fn finish<G: ProtocolGame>(&mut self, referee: &Referee<G>, seat: Seat) {
        let mut message = untold_lines(referee, seat, &mut self.events_told);
        let BySeat([first, second]) = referee.view(seat).score();
        let _ = writeln!(message, "end {first} {second}");
        if self.process.is_stdin_open() {
            self.add_to_transcript('>', &message);
            self.process.send(&message);
            self.process.stopwatch.start();
            let _ = timeout(EXIT_GRACE, self.process.flush()).await;
        }
        self.process.close_stdin();
        self.process.end(EXIT_GRACE).await;
    }

    /// Ends it now.
    pub async fn kill(&mut self) {
        self.process.end(Duration::ZERO).await;
        self.process.close_stdin();
    }

    /// What it was sent, and what it answered.
    pub fn transcript(&self) -> String {
        self.transcript.text()
    }

    /// All else that it printed.
    pub fn log(&self) -> String {
        self.process.log.text()
    }

    async fn greet(&mut self) -> Result<(), Fault> {
        let startup = self.command.limits.startup;
        match self.exchange(GREETING, Expected::Ready, startup).await {
            (Ok(_), _) => Ok(()),
            (Err(Fault::OutOfTime), _) => Err(Fault::NotReady(startup)),
            (Err(fault), _) => Err(fault),
        }
    }

    async fn ask_for_move<G: ProtocolGame>(
        &mut self,
        message: &str,
        referee: &Referee<G>,
        seat: Seat,
        allowed: Duration,
    ) -> (Result<String, Fault>, Duration) {
        let is_legal = |answer: &str| submit_answer(&mut referee.clone(), seat, answer).is_ok();
        self.exchange(message, Expected::Move(&is_legal), allowed).await
    }

    /// Sends a message, and lets the bot run until it answers. Gives the answer and the time to
    /// charge. A fault ends the bot.
    async fn exchange(
        &mut self,
        message: &str,
        expected: Expected<'_>,
        allowed: Duration,
    ) -> (Result<String, Fault>, Duration) {
        self.add_to_transcript('>', message);
        self.process.answers.trailing.mark_unchanged();
        self.process.send(message);
        self.process.stopwatch.start();
        let answer = self.await_answer(expected, allowed).await;
        let idle = answer.as_ref().map_or(Duration::ZERO, |(_, idle)| *idle);
        let took = self.process.stopwatch.stop_after_idling(idle);
        let fault = match answer {
            Ok((line, _)) => {
                self.add_to_transcript('<', &line);
                return (Ok(line), took);
            }
            Err(Fault::ClosedPipe) => self.why_its_pipe_closed().await,
            Err(fault) => fault,
        };
        self.kill().await;
        (Err(fault), took)
    }

    /// Gives the answer, and how long ago it came.
    async fn await_answer(
        &mut self,
        expected: Expected<'_>,
        allowed: Duration,
    ) -> Result<(String, Duration), Fault> {
        let mut awaited_input = false;
        loop {
            let next_sample = self.process.stopwatch.next_sample();
            if let Ok(line) = timeout_at(next_sample.into(), self.process.next_answer()).await {
                let line = line.ok_or(Fault::ClosedPipe)?;
                if is_move(&line) == matches!(expected, Expected::Move(_)) {
                    return Ok((line, Duration::ZERO));
                }
                self.process.log.push(format!("{line}\n").as_bytes());
                if Instant::now() < next_sample {
                    continue;
                }
            }
            let usage = self.process.stopwatch.family.usage();
            let has_trailing = self.process.answers.trailing.has_changed().unwrap_or(false);
            let awaits_input = if has_trailing { self.process.awaits_input() } else { Some(false) };
            let awaits_input = awaits_input.or((!usage.is_asleep).then_some(false));
            // It may be asleep because it has just answered.
            if (usage.is_asleep || awaited_input) && self.process.has_answered().await {
                continue;
            }
            let is_out_of_time = self.process.stopwatch.add_sample(usage) > allowed;
            // Threads that hand work to each other can all seem asleep in one sample.
            let is_done = awaits_input.map(|awaits| awaits && awaited_input);
            awaited_input = awaits_input == Some(true);
            if let Some(answer) = self.trailing_answer(expected, is_done, is_out_of_time) {
                self.has_given_trailing_answer = true;
                return Ok((answer.text, answer.received.elapsed()));
            }
            if is_out_of_time {
                self.was_awaiting_input = self.process.awaits_input() == Some(true);
                return Err(Fault::OutOfTime);
            }
        }
    }

    /// The end of a line of its log, if that is a legal answer and the bot will give no other.
    /// Where that is unclear, the first such answer counts only once the bot's time is up.
    fn trailing_answer(
        &self,
        expected: Expected<'_>,
        is_done: Option<bool>,
        is_out_of_time: bool,
    ) -> Option<TrailingAnswer> {
        let answer = self.process.answers.trailing.borrow().clone()?;
        let is_habit = self.has_given_trailing_answer && answer.received.elapsed() > SILENCE;
        let is_legal = || match expected {
            Expected::Ready => answer.text == READY,
            Expected::Move(is_legal) => is_move(&answer.text) && is_legal(&answer.text),
        };
        (is_done.unwrap_or(is_habit || is_out_of_time) && is_legal()).then_some(answer)
    }

    async fn why_its_pipe_closed(&mut self) -> Fault {
        sleep(SIGNAL_DELAY).await;
        let status = self.process.end(EXIT_GRACE).await;
        status.map_or(Fault::ClosedPipe, |status| Fault::of_exit(&self.command, status))
    }

    /// A forfeit's reason, with what may show its cause.
    fn explain(&self, reason: impl Display, may_be_due_to_setup: bool) -> String {
        let (mut text, log) = (reason.to_string(), self.process.log.last_lines());
        if self.was_awaiting_input {
            let _ = write!(text, "\n{UNANSWERED_HINT}");
        }
        if !log.is_empty() {
            let _ = write!(text, "\nThe end of its log:\n{log}");
        }
        if let Some(hint) = self.command.hint_for(&log).filter(|_| may_be_due_to_setup) {
            let _ = write!(text, "\n{hint}");
        }
        text
    }

    fn add_to_transcript(&self, direction: char, text: &str) {
        for line in text.lines() {
            self.transcript.push(format!("{direction} {line}\n").as_bytes());
        }
    }
}

/// Starts a bot, waits until it is ready or `stop` is raised, and ends it.
pub fn check_starts(command: &BotCommand, stop: &StopSignal) -> Result<()> {
    bot_runtime()?.block_on(async {
        let mut bot = Bot::spawn(command)?;
        let greeted = unless_stopped(stop, bot.greet()).await;
        bot.kill().await;
        let Some(Err(fault)) = greeted else { return Ok(()) };
        let hint = match fault {
            Fault::NotReady(_) => format!(
                "; if it is just slow, {} gives it longer.",
                command.limits.spelling.of("startup")
            ),
            _ => String::new(),
        };
        bail!(bot.explain(format!("it {fault}{hint}"), fault.may_be_due_to_setup()))
    })
}

/// All that a new bot would read, up to the question for `seat`'s move.
pub fn position_as_input<G: ProtocolGame>(referee: &Referee<G>, seat: Seat) -> String {
    format!("{GREETING}{}{}", untold_lines(referee, seat, &mut None), question(referee, seat))
}

/// Starts a bot, and waits for one move however long that takes. What it prints goes to stderr.
pub fn ask_bot<G: ProtocolGame>(
    command: &BotCommand,
    referee: &Referee<G>,
    seat: Seat,
    stop: &StopSignal,
) -> Result<G::Move> {
    let answer = bot_runtime()?.block_on(async {
        let mut bot = Bot::spawn(command)?;
        bot.process.log.echo();
        let asking = async {
            bot.exchange(GREETING, Expected::Ready, A_WEEK).await.0?;
            let message = untold_lines(referee, seat, &mut None) + &question(referee, seat);
            bot.ask_for_move(&message, referee, seat, A_WEEK).await.0
        };
        let answer = unless_stopped(stop, asking).await;
        bot.kill().await;
        answer.context("interrupted")
    })?;
    let submit = |line: String| submit_answer(&mut referee.clone(), seat, &line);
    answer
        .map_err(|fault| fault.to_string())
        .and_then(submit)
        .or_else(|reason| bail!("it {reason}"))
}
