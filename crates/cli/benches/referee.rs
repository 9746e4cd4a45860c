//! What the referee costs with bots that answer at once: `cargo bench -p lionshare --bench referee`.
//!
//! The bots are this program, repeating a recorded game of cookies.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::Result;
use lionshare_arena::{
    GameRunner, PlayerKind, PlayerSpec, RunSetup, ScheduledGame, play_in_parallel,
};
use lionshare_bots::{BotLimits, set_program_command};
use lionshare_core::{Game, Seat, Seed};
use lionshare_games::{Cookies, GameKind};
use lionshare_system::StopSignal;

const GAMES: u64 = 200;
static STOP: StopSignal = StopSignal::new();

fn main() -> Result<()> {
    if let [_, word, scripts @ ..] = &Vec::from_iter(std::env::args())[..]
        && word == "play_script"
    {
        return play_script(scripts);
    }
    set_program_command(vec![env!("CARGO_BIN_EXE_lionshare").into()]);
    let command = scripted_bot()?;
    let bot = PlayerSpec::new("bot", PlayerKind::Command(command.clone()));
    let runner = runner(&bot)?;
    let scheduled = |number| ScheduledGame::new([&bot; 2], number);

    let (mut bare, mut refereed) = (Vec::new(), Vec::new());
    for number in 0..GAMES {
        bare.push(bare_round_trip(&command)?);
        let mut times = Vec::new();
        let record =
            runner.play_observed(scheduled(number), &STOP, &mut |_| times.push(Instant::now()))?;
        assert_eq!(record.map(|game| game.record.forfeit), Some(None));
        refereed.push((times[times.len() - 1] - times[0]) / (times.len() as u32 - 1));
    }
    let [bare, refereed] = [bare, refereed].map(median);
    println!("a move over bare pipes: {bare:.1?}; through the referee: {refereed:.1?}");

    let mut times = [Vec::new(), Vec::new()];
    for jobs in [1, 2].repeat(5) {
        let (started, play) = (Instant::now(), |number| runner.play(scheduled(number), &STOP));
        play_in_parallel(jobs, &STOP, 0..GAMES, play, |_, _| Ok(()))?;
        times[jobs - 1].push(started.elapsed() / GAMES as u32);
    }
    let [one, two] = times.map(median);
    println!(
        "a game with one job: {one:.2?}; with two: {two:.2?}, {:.2} times as fast",
        one.div_duration_f64(two)
    );
    Ok(())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn runner(player: &PlayerSpec) -> Result<GameRunner> {
    let setup = RunSetup::new(GameKind::Cookies, Default::default(), Seed(1));
    GameRunner::new(setup, std::slice::from_ref(player), &BotLimits::default(), None, &STOP)
}

/// The command of a bot that knows both seats' moves of one random game.
fn scripted_bot() -> Result<Vec<String>> {
    let random: PlayerSpec = "random".parse()?;
    let record = runner(&random)?.play(ScheduledGame::new([&random; 2], 0), &STOP)?;
    let game: Cookies = record.expect("nothing stops it").record.replay()?;
    let scripts = Seat::BOTH.map(|seat| {
        let own = game.history().iter().filter(|step| step.actor == seat.into());
        own.map(|step| format!("move {}\n", step.played)).collect()
    });
    let program = std::env::current_exe()?.display().to_string();
    Ok([program, "play_script".to_owned()].into_iter().chain(scripts).collect())
}

fn play_script(scripts: &[String]) -> Result<()> {
    let mut answers = scripts[0].split_inclusive('\n');
    for line in io::stdin().lines() {
        match line?.split(' ').collect::<Vec<_>>()[..] {
            ["lionshare", ..] => println!("ready"),
            ["game", _, "seat=1", ..] => answers = scripts[1].split_inclusive('\n'),
            ["go" | "pick", ..] => {
                print!("{}", answers.next().expect("the game is the recorded one"))
            }
            _ => {}
        }
    }
    Ok(())
}

/// The baseline: two such bots asked in turn, with blocking pipes and no rules.
fn bare_round_trip(command: &[String]) -> Result<Duration> {
    let mut start = Command::new(&command[0]);
    start.args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut bots = [start.spawn()?, start.spawn()?];
    let mut pipes = bots
        .each_mut()
        .map(|bot| (bot.stdin.take().unwrap(), BufReader::new(bot.stdout.take().unwrap())));
    let mut ask = |turn: usize| -> Result<usize> {
        let (input, output) = &mut pipes[turn % 2];
        input.write_all(b"go time=1000\n")?;
        Ok(output.skip_until(b'\n')?)
    };
    (0..2).try_for_each(|turn| ask(turn).map(drop))?;
    let started = Instant::now();
    (0..180).try_for_each(|turn| ask(turn).map(drop))?;
    let took = started.elapsed() / 180;
    drop(pipes);
    bots.iter_mut().try_for_each(|bot| bot.wait().map(drop))?;
    Ok(took)
}
