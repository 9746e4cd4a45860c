//! `lionshare view`.

use std::net::Ipv4Addr;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lionshare_arena::PlayerSpec;
use lionshare_core::Record;
use lionshare_site::{GameList, Site};
use lionshare_system::files;
use lionshare_system::options::whole_number;
use lionshare_system::sqlite::is_database;
use lionshare_web::Store;

use crate::output::{self, counted};
use crate::serve;

#[derive(clap::Args)]
pub struct Arguments {
    /// Records, or a tournament's database. It is only read
    file: PathBuf,
    /// Open this game, counted from 1
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>(1..))]
    record: Option<u64>,
    /// Open the game at the position after so many moves [default: all]
    #[arg(long, value_name = "K", value_parser = whole_number::<usize>(0..))]
    step: Option<usize>,
    /// Review the game from this seat's side, with its mistakes first [default: 0]
    #[arg(long, value_parser = whole_number::<u8>(0..=1))]
    seat: Option<u8>,
    /// The port to listen on [default: any free port]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true, value_parser = whole_number::<u16>(0..))]
    port: u16,
    /// Don't open the browser
    #[arg(long)]
    no_open: bool,
    /// Add your own bot, for "Play on from here". It may be given many times
    #[arg(long, value_name = "[NAME=]PLAYER")]
    bot: Vec<PlayerSpec>,
}

pub fn run(Arguments { file, record, step, seat, port, no_open, bot }: Arguments) -> Result<()> {
    let players = serve::own_players(bot)?;
    let (listener, store) = (serve::listen(Ipv4Addr::LOCALHOST.into(), port)?, Store::temporary()?);
    let (name, mut count) = (file.display(), 0);
    let mut add = |record: Result<Record>| {
        count += 1;
        let shown = record.and_then(|record| store.show(&count.to_string(), record, None));
        shown.with_context(|| format!("{name}, record {count}"))
    };
    let site = if is_database(&file) {
        let site = Site::of_tournament(&file)?;
        site.rounds[0].database.for_each(|_, record| add(Ok(record)))?;
        site.pages_for_app()?
    } else {
        let mut list = GameList::default();
        files::read_records(&file)?
            .try_for_each(|record| add(record.inspect(|it| list.add(it))))?;
        list.pages_for_app(&file.file_name().unwrap_or_default().to_string_lossy())?
    };
    ensure!(count > 0, "{name} has no game");
    ensure!(record <= Some(count), "{name} has only {}", counted(count, "record"));
    let fields = [step.map(|step| format!("step={step}")), seat.map(|seat| format!("seat={seat}"))];
    let query = Vec::from_iter(fields.into_iter().flatten()).join("&");
    let page = match record.or((count == 1 || !query.is_empty()).then_some(1)) {
        Some(number) if query.is_empty() => format!("games/{number}/review"),
        Some(number) => format!("games/{number}/review?{query}"),
        None => "history".to_owned(),
    };
    serve::announce(&format!("http://{}/{page}", listener.local_addr()?), !no_open);
    output::note("Nothing that you play here is kept. Press Ctrl-C to stop.");
    Ok(lionshare_web::serve_with_site(listener, store, players, site)?)
}
