//! `lionshare serve`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use anstream::AutoStream;
use anyhow::{Context, Result};
use directories::ProjectDirs;
use lionshare_arena::PlayerSpec;
use lionshare_system::on_termination;
use lionshare_system::options::whole_number;
use lionshare_web::{OwnPlayer, Sharing, Store};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::{output, usage_error};

#[derive(clap::Args)]
pub struct Arguments {
    /// The port to listen on. 0 is any free port
    #[arg(long, value_name = "N", default_value_t = 4444, value_parser = whole_number::<u16>(0..))]
    port: u16,
    /// The folder that keeps your games [default: your account's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Don't open the browser
    #[arg(long)]
    no_open: bool,
    /// Let phones and friends on your network in, with a key. It listens on all addresses, or on this one
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    host: Option<IpAddr>,
    /// Add your own bot to play or watch. It may be given many times
    #[arg(long, value_name = "[NAME=]PLAYER")]
    bot: Vec<PlayerSpec>,
}

pub fn run(Arguments { port, data, no_open, host, bot }: Arguments) -> Result<()> {
    let players = own_players(bot)?;
    let listener = listen(host.unwrap_or(Ipv4Addr::LOCALHOST.into()), port)?;
    let own_folder = || Some(ProjectDirs::from("", "", "lionshare")?.data_dir().to_owned());
    let folder =
        data.or_else(own_folder).context("you have no data folder; name one with --data")?;
    let store = Store::open(&folder)?;

    let origin = format!("http://{}", reachable_address(listener.local_addr()?)?);
    let sharing = host
        .map(|_| store.access_key().map(|key| Sharing { origin: origin.clone(), key }))
        .transpose()?;
    let url = sharing
        .as_ref()
        .map_or(format!("{origin}/"), |Sharing { key, .. }| format!("{origin}/?key={key}"));
    // Ctrl-C waits for any commit, so that the database's file is whole by itself.
    let closing = store.clone();
    on_termination(move |signal| closing.between_commits(|| signal.end_process()))?;
    announce(&url, !no_open);
    if sharing.is_some() {
        // Black on white, whatever the terminal's own colours. Windows's console needs the stream's help.
        let code = QrCode::new(&url)?.render::<Dense1x2>().build();
        for line in code.lines() {
            let _ = writeln!(AutoStream::always(io::stderr()), "\x1b[30;107m{line}\x1b[0m");
        }
        output::note(
            "Scan this with a phone on the same network. Whoever has the link has all your games.",
        );
    }
    output::note(format!("Games are kept in {}. Press Ctrl-C to stop.", folder.display()));
    Ok(lionshare_web::serve(listener, store, sharing, players)?)
}

pub fn own_players(bots: Vec<PlayerSpec>) -> Result<Vec<OwnPlayer>> {
    if HashSet::<&String>::from_iter(bots.iter().map(|bot| &bot.label)).len() < bots.len() {
        return Err(usage_error("two bots have the same name"));
    }
    bots.into_iter().map(OwnPlayer::new).collect()
}

pub fn listen(address: IpAddr, port: u16) -> Result<TcpListener> {
    TcpListener::bind((address, port)).with_context(|| {
        format!(
            "cannot listen on port {port} of {address}; if it is busy, choose another with --port"
        )
    })
}

/// An address that others can use, for a server that may listen on all of them.
fn reachable_address(mut address: SocketAddr) -> Result<SocketAddr> {
    if address.ip().is_unspecified() {
        let own =
            if_addrs::get_if_addrs()?.into_iter().filter_map(|interface| match interface.ip() {
                IpAddr::V4(ip) => Some(ip),
                IpAddr::V6(_) => None,
            });
        // Home networks are mostly 192.168, and containers' and tunnels' seldom are.
        let likeliest =
            own.min_by_key(|ip| (ip.is_loopback(), !ip.is_private(), ip.octets()[0] != 192));
        address.set_ip(likeliest.unwrap_or(Ipv4Addr::LOCALHOST).into());
    }
    Ok(address)
}

/// Prints the address of a page, and may open it.
pub fn announce(url: &str, opens_browser: bool) {
    output::print(url);
    if opens_browser && open::that_detached(url).is_err() {
        output::note("No browser opened. Open that address in yours.");
    }
}
