//! How soon a move is acknowledged among 100 games: `cargo bench -p lionshare-web --bench moves`.
//!
//! Half are cookies on the full dough and half are triangles of 30 points. Ten are against `engine`,
//! which keeps every core searching. The rest are against `medium`, with a move about every second.

use std::net::TcpListener;
use std::thread;
use std::time::{Duration, Instant};

use lionshare_web::Store;
use serde_json::{Value, json};

const LENGTH: Duration = Duration::from_secs(15);

fn main() -> anyhow::Result<()> {
    let (listener, data) = (TcpListener::bind("127.0.0.1:0")?, tempfile::tempdir()?);
    let (url, store) =
        (format!("http://{}/api", listener.local_addr()?), Store::open(data.path())?);
    thread::spawn(|| lionshare_web::serve(listener, store, None, Vec::new()));
    let people = (0..100)
        .map(|person| (person, url.clone()))
        .map(|(person, url)| thread::spawn(move || play(person, &url)));
    let (mut moves, mut catalogs) = (Vec::new(), Vec::new());
    for person in Vec::from_iter(people) {
        let [own_moves, own_catalogs] = person.join().expect("nobody panics")?;
        moves.extend(own_moves);
        catalogs.extend(own_catalogs);
    }
    for (name, mut times) in [("a move", moves), ("the catalog, which stores nothing", catalogs)] {
        times.sort();
        let [median, worst] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        println!("{name}: median {median:.1?}, 99th percentile {worst:.1?}, of {}", times.len());
    }
    Ok(())
}

/// One person's times for moves, and for a request that is the baseline.
fn play(person: u64, url: &str) -> anyhow::Result<[Vec<Duration>; 2]> {
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let post = |path: &str, body: Value| {
        agent.post(format!("{url}/{path}")).send_json(body)?.body_mut().read_json::<Value>()
    };
    let get =
        |path: &str| agent.get(format!("{url}/{path}")).call()?.body_mut().read_json::<Value>();
    let (game, options) = [("cookies", json!({})), ("triangles", json!({ "points": 30 }))]
        [person as usize % 2]
        .clone();
    let opponent = if person < 10 { "engine" } else { "medium" };
    let mut state =
        post("games", json!({ "game": game, "players": ["human", opponent], "options": options }))?;
    let path = format!("games/{}", state["id"].as_str().unwrap_or_default());
    let (started, mut times) = (Instant::now(), [Vec::new(), Vec::new()]);
    while started.elapsed() < LENGTH {
        thread::sleep(Duration::from_millis(500 + 10 * person));
        let (body, sent) = (
            json!({ "seat": 0, "revision": state["revision"], "move": any_move(&state["board"]) }),
            Instant::now(),
        );
        let acknowledged = post(&format!("{path}/moves"), body)?;
        times[0].push(sent.elapsed());
        state = get(&format!("{path}?after={}", acknowledged["revision"]))?;
        let sent = Instant::now();
        get("catalog")?;
        times[1].push(sent.elapsed());
    }
    Ok(times)
}

fn any_move(board: &Value) -> Option<String> {
    let cells_text = |cells: &Value, top: usize, left: usize| {
        let cell = |cell: &Value| {
            Some(format!(
                "{},{}",
                cell[0].as_u64()? as usize + top,
                cell[1].as_u64()? as usize + left
            ))
        };
        Some(cells.as_array()?.iter().map(cell).collect::<Option<Vec<_>>>()?.join(";"))
    };
    if board["points"].is_array() {
        return Some(format!("{}-{}", board["legal"][0][0], board["legal"][0][1]));
    } else if let Some(offer) = board["suggestions"].as_array()?.last() {
        return cells_text(offer, 0, 0);
    }
    let rotation = board["legal"].as_array()?.iter().find_map(|rotations| rotations.get(0))?;
    let mut rows = rotation["fits"].as_array()?.iter().enumerate();
    let (top, left) = rows.find_map(|(top, row)| Some((top, row.as_str()?.find('1')?)))?;
    cells_text(&rotation["cells"], top, left)
}
