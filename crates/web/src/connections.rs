//! Accepting connections, and closing those that are idle, half sent or too many.

use std::io;
use std::time::{Duration, Instant};

use axum::Router;
use axum::http::{Method, Request};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::{JoinHandle, yield_now};
use tokio::time::sleep;
use tower::ServiceExt;
use tower_http::timeout::RequestBodyTimeoutLayer;

/// A client gets this long to send a request's head, and each further piece of its body.
const CLIENT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_CONNECTIONS: usize = 512;
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(10);

/// What a connection is doing. When there are too many, the least in this order is closed: the one
/// that has been idle longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Activity {
    /// Whether it has sent a whole request, and waits for the answer.
    awaits_answer: bool,
    since: Instant,
}

impl Activity {
    fn from_now(awaits_answer: bool) -> Activity {
        Activity { awaits_answer, since: Instant::now() }
    }
}

type SharedActivity = watch::Sender<Activity>;

/// Returns only if the listener is unusable from the start.
pub async fn accept_forever(listener: std::net::TcpListener, routes: Router) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    let routes = routes.layer(RequestBodyTimeoutLayer::new(CLIENT_TIMEOUT));
    let (mut open, limit) = (Vec::<(SharedActivity, JoinHandle<()>)>::new(), connection_limit());
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
            continue;
        };
        open.retain(|(_, task)| !task.is_finished());
        if open.len() >= limit
            && let Some(idlest) = (0..open.len()).min_by_key(|&index| *open[index].0.borrow())
        {
            open.swap_remove(idlest).1.abort();
        }
        let activity = SharedActivity::new(Activity::from_now(false));
        open.push((activity.clone(), tokio::spawn(serve_one(stream, routes.clone(), activity))));
        // This lets it read its request, before a flood of others makes it the oldest.
        yield_now().await;
    }
}

async fn serve_one(stream: TcpStream, routes: Router, activity: SharedActivity) {
    let answer = service_fn(|request: Request<Incoming>| {
        let (routes, activity) = (routes.clone(), activity.clone());
        async move {
            // Only a GET is whole at this point, and only a GET can wait long for its answer.
            activity.send_replace(Activity::from_now(request.method() == Method::GET));
            routes
                .oneshot(request)
                .await
                .inspect(|_| _ = activity.send_replace(Activity::from_now(false)))
        }
    });
    let mut server = http1::Builder::new();
    server.timer(TokioTimer::new()).header_read_timeout(CLIENT_TIMEOUT);
    // A failure here is the client's, and ends only its own connection.
    let _ = server.serve_connection(TokioIo::new(stream), answer).await;
}

/// Half of the files that a process may have open are left for the database and the bots.
fn connection_limit() -> usize {
    #[cfg(unix)]
    if let Some(files) = rustix::process::getrlimit(rustix::process::Resource::Nofile).current {
        return (files / 2).min(MAX_CONNECTIONS as u64) as usize;
    }
    MAX_CONNECTIONS
}
