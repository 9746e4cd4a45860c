//! The page, served while a game is played.

use std::net::Ipv4Addr;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use lionshare_core::{BySeat, Record};
use lionshare_system::StopSignal;
use lionshare_web::Store;

use crate::{output, serve};

const GAME_ID: &str = "live";
const CHECK_INTERVAL: Duration = Duration::from_millis(20);

pub struct LiveView {
    store: Store,
    /// After each move. It is on nobody's clock.
    pause: Duration,
    opens_browser: bool,
    /// With these, the page is for a projector, and the game waits until it is opened.
    clocks: Option<BySeat<Duration>>,
    /// Once it is serving.
    moves_shown: Option<usize>,
}

impl LiveView {
    pub fn new(pause: Duration, opens_browser: bool) -> Result<LiveView> {
        Ok(LiveView {
            store: Store::temporary()?,
            pause,
            opens_browser,
            clocks: None,
            moves_shown: None,
        })
    }

    pub fn for_projector(self, clocks: BySeat<Duration>) -> LiveView {
        LiveView { clocks: Some(clocks), ..self }
    }

    /// If the page fails, the game goes on.
    pub fn show(&mut self, record: Record, stop: &StopSignal) {
        let earlier = self.moves_shown.replace(record.moves.len());
        let shown = self.store.show(GAME_ID, record, self.clocks);
        if let Err(error) =
            shown.and_then(|()| if earlier.is_none() { self.serve(stop) } else { Ok(()) })
        {
            output::print_error(&error);
        }
        let began = Instant::now();
        wait_until(|| earlier == self.moves_shown || began.elapsed() >= self.pause, stop);
    }

    fn serve(&self, stop: &StopSignal) -> Result<()> {
        let (listener, store) = (serve::listen(Ipv4Addr::LOCALHOST.into(), 0)?, self.store.clone());
        let query = self.clocks.map(|_| format!("?projector={}", self.pause.as_millis()));
        let url = format!(
            "http://{}/games/{GAME_ID}{}",
            listener.local_addr()?,
            query.unwrap_or_default()
        );
        serve::announce(&url, self.opens_browser);
        thread::spawn(|| lionshare_web::serve(listener, store, None, Vec::new()));
        if self.clocks.is_some() {
            output::note("The game begins when that page is open.");
            wait_until(|| self.store.has_been_watched(), stop);
        }
        Ok(())
    }

    pub fn stay_open(&self, stop: &StopSignal) {
        output::note("The page still shows the game. Press Ctrl-C to stop.");
        wait_until(|| false, stop);
    }
}

fn wait_until(is_ready: impl Fn() -> bool, stop: &StopSignal) {
    while !is_ready() && !stop.is_raised() {
        thread::sleep(CHECK_INTERVAL);
    }
}
