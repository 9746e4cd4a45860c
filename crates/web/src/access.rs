//! Who is asking: the owner, an invited friend, or someone to keep out.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Query, Request, State};
use axum::http::HeaderMap;
use axum::http::header::{COOKIE, HOST, ORIGIN, SET_COOKIE};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::Response;
use serde::Deserialize;

use crate::App;
use crate::error::ApiError;

const KEY_COOKIE: &str = "lionshare-key=";

/// How other machines reach the server.
#[derive(Clone, Debug)]
pub struct Sharing {
    /// Such as `http://192.168.1.20:4444`.
    pub origin: String,
    /// What makes a visitor the owner.
    pub key: String,
}

#[derive(Clone, Debug)]
pub enum Visitor {
    Owner,
    /// With what it claims is the invitation to one game.
    Friend(String),
}

#[derive(Default, Deserialize)]
struct Credentials {
    key: Option<String>,
    invite: Option<String>,
}

pub async fn admit(
    State(app): State<Arc<App>>,
    mut request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let (headers, is_api) = (request.headers(), request.uri().path().starts_with("/api"));
    refuse_foreign(headers, app.sharing.is_some(), is_api)?;
    let Credentials { key, invite } =
        Query::try_from_uri(request.uri()).map(|query| query.0).unwrap_or_default();
    let is_key =
        |text: &str| app.sharing.as_ref().is_some_and(|sharing| is_same_secret(text, &sharing.key));
    let key = key.filter(|key| is_key(key));
    let cookies = headers.get_all(COOKIE).iter().filter_map(|line| line.to_str().ok());
    let has_cookie = cookies
        .flat_map(|line| line.split("; "))
        .filter_map(|pair| pair.strip_prefix(KEY_COOKIE))
        .any(is_key);
    let visitor = match invite {
        Some(invite) => Some(Visitor::Friend(invite)),
        None => (app.sharing.is_none() || key.is_some() || has_cookie).then_some(Visitor::Owner),
    };
    // The page's own files are no secret, and it explains a missing key.
    if is_api {
        request.extensions_mut().insert(visitor.ok_or(ApiError::NoKey)?);
    }
    let mut response = next.run(request).await;
    if let Some(key) = key {
        let cookie =
            format!("{KEY_COOKIE}{key}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Strict");
        response.headers_mut().insert(SET_COOKIE, cookie.parse().map_err(ApiError::damaged)?);
    }
    Ok(response)
}

/// Any page in the user's browser can reach the server, so it must tell its own from the others.
fn refuse_foreign(headers: &HeaderMap, is_shared: bool, is_api: bool) -> Result<(), ApiError> {
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = host.ok_or(ApiError::Foreign)?;
    // Any name but localhost may be a site's own, rebound to this machine.
    let address = host.host().trim_matches(['[', ']']).parse::<IpAddr>();
    let is_ours = host.host() == "localhost"
        || address.is_ok_and(|address| is_shared || address.is_loopback());
    let has_other_origin =
        headers.get(ORIGIN).is_some_and(|origin| *origin != format!("http://{host}"));
    // An image or a script has no Origin. A link from elsewhere may still open the page.
    let is_embedded =
        headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
    if is_ours && !has_other_origin && !(is_api && is_embedded) {
        Ok(())
    } else {
        Err(ApiError::Foreign)
    }
}

/// Its time doesn't tell how much of a guess is right.
pub fn is_same_secret(guess: &str, secret: &str) -> bool {
    guess.len() == secret.len()
        && guess.bytes().zip(secret.bytes()).fold(0, |differs, (a, b)| differs | a ^ b) == 0
}

/// For the routes that no friend may use.
pub async fn require_owner(request: Request) -> Result<Request, ApiError> {
    match request.extensions().get() {
        Some(Visitor::Owner) => Ok(request),
        _ => Err(ApiError::Forbidden("an invitation is to one game, and nothing more")),
    }
}
