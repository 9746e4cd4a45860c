//! Telling a bot's answers from the rest of its stdout.

use std::io;
use std::time::Instant;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tokio::sync::{mpsc, watch};
use tokio::task::yield_now;

use crate::process::log::Log;

pub const READY: &str = "ready";
/// No answer is this long.
const MAX_LINE_BYTES: usize = 4096;
const MAX_WAITING_ANSWERS: usize = 1024;

/// What a bot has said that may be meant for the referee.
#[derive(Debug)]
pub struct Answers {
    /// The answers that had a line to themselves. They end when the bot's stdout closes.
    pub lines: mpsc::Receiver<String>,
    /// The latest of the others.
    pub trailing: watch::Receiver<Option<TrailingAnswer>>,
}

/// The end of a line of the log that reads as an answer. It is one in `thinking... move 3-7`, and is
/// none in `my last move 3-7`. Only what the bot does next tells those apart.
#[derive(Clone, Debug)]
pub struct TrailingAnswer {
    pub text: String,
    pub received: Instant,
}

/// The answers, and the task that finds them and logs all else.
pub fn read_stdout(
    pipe: impl AsyncRead + Unpin,
    log: Log,
) -> (Answers, impl Future<Output = io::Result<()>>) {
    let (line_sender, lines) = mpsc::channel(MAX_WAITING_ANSWERS);
    let (trailing_sender, trailing) = watch::channel(None);
    let pass_on = move |line: &[u8], is_whole: bool| {
        let line = String::from_utf8_lossy(line.trim_ascii());
        let Some(text) = answer_at_end(&line).map(str::to_owned) else { return false };
        if is_whole && text == line {
            return line_sender.try_send(text).is_ok();
        }
        trailing_sender.send_replace(Some(TrailingAnswer { text, received: Instant::now() }));
        false
    };
    (Answers { lines, trailing }, read_lines(pipe, log, pass_on))
}

/// Logs each line that `pass_on` doesn't take. Of a very long line, it is shown only the end.
async fn read_lines(
    pipe: impl AsyncRead + Unpin,
    log: Log,
    pass_on: impl Fn(&[u8], bool) -> bool,
) -> io::Result<()> {
    let (mut pipe, mut line, mut is_whole) = (BufReader::new(pipe), Vec::new(), true);
    loop {
        let count = (&mut pipe).take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line).await?;
        if count == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            log.push(line.drain(..line.len() - MAX_LINE_BYTES).as_slice());
            is_whole = false;
        } else if line.is_empty() {
            return Ok(());
        } else {
            let line = std::mem::take(&mut line);
            if pass_on(&line, std::mem::replace(&mut is_whole, true)) {
                continue;
            }
            log.push(&line);
        }
        // A flood must not hold up the clock, so this yields about once for each buffer.
        if pipe.buffer().len() < count {
            yield_now().await;
        }
    }
}

/// The end of a line from its last word `move`, or else its last word if that is `ready`.
fn answer_at_end(line: &str) -> Option<&str> {
    let mut ends = line.rmatch_indices("move").map(|(start, _)| &line[start..]);
    ends.find(|end| is_move(end)).or(line.ends_with(READY).then_some(READY))
}

pub fn is_move(answer: &str) -> bool {
    answer.split_ascii_whitespace().next() == Some("move")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The answers on lines of their own, the trailing answer and the log.
    fn read(output: &str) -> (Vec<String>, Option<String>, String) {
        let log = Log::default();
        let (mut answers, reading) = read_stdout(output.as_bytes(), log.clone());
        crate::bot_runtime().unwrap().block_on(reading).unwrap();
        let trailing = answers.trailing.borrow().clone().map(|answer| answer.text);
        (std::iter::from_fn(|| answers.lines.try_recv().ok()).collect(), trailing, log.text())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn an_answer_is_found_after_any_text_which_stays_in_the_log(
            words in "(move |moves|ready| |é|\r|\\.){0,4}[a-z.] ?",
            repeats in prop_oneof![1..2usize, 1..3000usize],
        ) {
            let line = format!("{}move 3-7\n", words.repeat(repeats));
            let expected = (vec!["move 1-2".to_owned()], Some("move 3-7".to_owned()), line.clone());
            prop_assert_eq!(read(&format!("{line} move 1-2 \r\n")), expected);
        }
    }
}
