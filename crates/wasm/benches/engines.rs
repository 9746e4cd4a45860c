//! The engines' speed in a browser against native code, on the same work:
//!
//!     scripts/build-app target/offline-app && cargo bench -p lionshare-wasm --bench engines
//!
//! Both get a clock that ticks each time that it is read, so they search the same positions. The
//! benchmark checks that their answers are the same.

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use serde_json::{Value, json};

/// `engines.js` has the same clock.
const TICK_MS: f64 = 0.125;
static TICKS: AtomicU64 = AtomicU64::new(0);

fn now_ms() -> f64 {
    TICKS.fetch_add(1, Relaxed) as f64 * TICK_MS
}

/// An answer, and the seconds that it took.
type Run = (String, f64);

fn timed(question: &str) -> serde_json::Result<Run> {
    TICKS.store(0, Relaxed);
    let started = Instant::now();
    Ok((lionshare_wasm::answer(question, now_ms)?, started.elapsed().as_secs_f64()))
}

fn question(request: Value, row: &Value) -> String {
    json!({
        "request": request,
        "fresh": { "id": "1", "invite": "", "seed": 1, "now_us": 0 },
        "known": { r#"["game","1"]"#: row },
    })
    .to_string()
}

/// The question for each move of a game between two engines, and its native run.
fn play_natively(game: &str, options: &Value) -> serde_json::Result<(Vec<String>, Vec<Run>)> {
    let start = json!({ "game": game, "players": ["engine", "engine"], "options": options });
    let mut questions = vec![question(
        json!({ "method": "POST", "path": "games", "body": start.to_string() }),
        &Value::Null,
    )];
    let mut runs = Vec::new();
    loop {
        let run = timed(&questions[questions.len() - 1])?;
        let answer: Value = serde_json::from_str(&run.0)?;
        runs.push(run);
        let state: Value = serde_json::from_str(answer["body"].as_str().unwrap_or_default())?;
        if !state["result"].is_null() {
            return Ok((questions.split_off(1), runs.split_off(1)));
        }
        let row = answer["writes"]["games"].as_array().and_then(|rows| rows.last());
        let row = row.expect("the game was stored");
        questions.push(question(json!({ "method": "GET", "path": "games/1", "query": format!("after={}", state["revision"]) }), row));
    }
}

fn in_chromium(questions: &[String]) -> Result<Vec<Run>, Box<dyn Error>> {
    let mut node = Command::new("node");
    node.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .arg("crates/wasm/benches/engines.js");
    let mut node = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    node.stdin.take().ok_or("it has no input")?.write_all(&serde_json::to_vec(questions)?)?;
    Ok(serde_json::from_slice(&node.wait_with_output()?.stdout)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    for (game, options) in [
        ("cookies", json!({ "side": 20 })),
        ("cookies", json!({ "side": 50 })),
        ("triangles", json!({ "points": 16 })),
        ("triangles", json!({ "points": 16, "scoring": "area" })),
    ] {
        let (questions, native) = play_natively(game, &options)?;
        let browser = in_chromium(&questions)?;
        assert!(
            native.iter().map(|run| &run.0).eq(browser.iter().map(|run| &run.0)),
            "the answers differ"
        );
        let [native, browser] =
            [native, browser].map(|runs| runs.iter().map(|run| run.1).sum::<f64>());
        println!(
            "{game} {options}: {native:.2} s native, {browser:.2} s in Chromium, {:.2} of the speed",
            native / browser
        );
    }
    Ok(())
}
