//! `lionshare serve`.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, Result};
use directories::ProjectDirs;
use lionshare_web::Store;

#[derive(clap::Args)]
pub struct Arguments {
    /// The port to listen on. 0 is any free port
    #[arg(long, value_name = "N", default_value_t = 4444)]
    port: u16,
    /// The folder that keeps your games [default: your account's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Don't open the browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(Arguments { port, data, no_open }: Arguments) -> Result<()> {
    let listener = listen(port)?;
    let own_folder = || Some(ProjectDirs::from("", "", "lionshare")?.data_dir().to_owned());
    let folder =
        data.or_else(own_folder).context("you have no data folder; name one with --data")?;
    let store = Store::open(&folder)?;
    announce(&listener, "/", !no_open)?;
    eprintln!("Games are kept in {}. Press Ctrl-C to stop.", folder.display());
    Ok(lionshare_web::serve(listener, store.into())?)
}

pub fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| {
        format!("cannot listen on port {port}; if it is busy, choose another with --port")
    })
}

/// Prints the address of a page, and may open it.
pub fn announce(listener: &TcpListener, path: &str, opens: bool) -> Result<()> {
    let url = format!("http://{}{path}", listener.local_addr()?);
    writeln!(io::stdout(), "{url}")?;
    if opens && open::that_detached(&url).is_err() {
        eprintln!("No browser opened. Open that address in yours.");
    }
    Ok(())
}
