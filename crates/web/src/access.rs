//! Who is asking: the owner, an invited friend, a guest, or someone to keep out.

use std::net::IpAddr;

use axum::extract::{Query, Request, State};
use axum::http::header::{COOKIE, HOST, ORIGIN, SET_COOKIE};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{AppendHeaders, IntoResponse, Response};
use cookie::{Cookie, SameSite, time};
use lionshare_app::{AppError, Visitor};
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use crate::error::ApiError;

/// A cookie's name starts with this. The port follows, as all of a machine's ports share their cookies.
const KEY_COOKIE: &str = "lionshare-key";
const OTHER_SITE: &str = "Lionshare answers only its own page";
const NO_KEY: &str =
    "this needs the link with the access key, which Lionshare printed when it started";

/// How other machines reach the server.
#[derive(Clone, Debug)]
pub struct Sharing {
    /// Such as `http://192.168.1.20:4444`.
    pub origin: String,
    /// What makes a visitor the owner.
    pub key: String,
}

/// How a request stands to the access key.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Access {
    /// The server needs no key.
    Open,
    Granted,
    Guest,
}

#[derive(Default, Deserialize)]
struct Credentials {
    key: Option<String>,
    invite: Option<String>,
}

/// Refuses other sites' requests, and tells the API's handlers who the [`Visitor`] is.
pub async fn check_access(
    State(sharing): State<Option<Sharing>>,
    mut request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let (headers, is_api) = (request.headers(), request.uri().path().starts_with("/api"));
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = host.filter(|host| is_from_own_page(headers, host, sharing.is_some(), is_api));
    let host = host.ok_or_else(|| ApiError::new(StatusCode::FORBIDDEN, OTHER_SITE))?;
    let Query(Credentials { key, invite }) = Query::try_from_uri(request.uri()).unwrap_or_default();
    let own_key = sharing.as_ref().map(|sharing| sharing.key.as_bytes());
    let is_key = |guess: &str| own_key.is_some_and(|own| own.ct_eq(guess.as_bytes()).into());
    let key = key.filter(|key| is_key(key));
    let is_key_cookie =
        |cookie: Cookie| cookie.name().starts_with(KEY_COOKIE) && is_key(cookie.value());
    let access = match sharing {
        None => Access::Open,
        Some(_) if key.is_some() || cookies(headers).any(is_key_cookie) => Access::Granted,
        Some(_) => Access::Guest,
    };
    request.extensions_mut().insert(access);
    let owner = (access != Access::Guest).then_some(Visitor::Owner);
    if let Some(visitor) = invite.map(Visitor::Friend).or(owner) {
        request.extensions_mut().insert(visitor);
    }
    let set_cookie = key.map(|key| (SET_COOKIE, key_cookie(key, &host).to_string()));
    Ok((AppendHeaders(set_cookie), next.run(request).await).into_response())
}

pub async fn require_visitor(request: Request) -> Result<Request, ApiError> {
    match request.extensions().get::<Visitor>() {
        Some(_) => Ok(request),
        None => Err(ApiError::new(StatusCode::UNAUTHORIZED, NO_KEY)),
    }
}

pub async fn require_owner(request: Request) -> Result<Request, ApiError> {
    match request.extensions().get() {
        Some(Visitor::Owner) => Ok(request),
        _ => Err(AppError::OwnerOnly.into()),
    }
}

fn cookies(headers: &HeaderMap) -> impl Iterator<Item = Cookie<'_>> {
    let lines = headers.get_all(COOKIE).iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(Cookie::split_parse).flatten()
}

fn key_cookie(key: String, host: &Authority) -> Cookie<'static> {
    Cookie::build((format!("{KEY_COOKIE}-{}", host.port_u16().unwrap_or(80)), key))
        .path("/")
        .max_age(time::Duration::days(365))
        .http_only(true)
        .same_site(SameSite::Strict)
        .build()
}

/// Any page in the user's browser can reach the server, so it must tell its own from the others.
fn is_from_own_page(headers: &HeaderMap, host: &Authority, is_shared: bool, is_api: bool) -> bool {
    // Any name but localhost may be another site's, pointed here by DNS rebinding.
    let address = host.host().trim_matches(['[', ']']).parse::<IpAddr>();
    let is_own_host = host.host() == "localhost"
        || address.is_ok_and(|address| is_shared || address.is_loopback());
    let has_other_origin =
        headers.get(ORIGIN).is_some_and(|origin| *origin != format!("http://{host}"));
    // An image or a script has no Origin. A link from elsewhere may still open the page.
    let is_from_other_site =
        headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
    is_own_host && !has_other_origin && !(is_api && is_from_other_site)
}
