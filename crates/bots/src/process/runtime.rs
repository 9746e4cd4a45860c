//! Waiting for bots from synchronous code.

use std::time::Duration;

use anyhow::{Context, Result};
use lionshare_system::StopSignal;
use tokio::runtime::{Builder, Runtime};

const STOP_CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// A runtime for one game's bots. The calling thread both referees and reads their pipes, since
/// waking another would cost more than a move.
pub fn bot_runtime() -> Result<Runtime> {
    Builder::new_current_thread().enable_all().build().context("cannot wait for bots")
}

/// Does `work`, unless `stop` is raised first.
pub async fn unless_stopped<T>(stop: &StopSignal, work: impl Future<Output = T>) -> Option<T> {
    let raised = async {
        while !stop.is_raised() {
            tokio::time::sleep(STOP_CHECK_INTERVAL).await;
        }
    };
    tokio::select! { biased; done = work => Some(done), () = raised => None }
}
