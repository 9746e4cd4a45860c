//! `lionshare class`.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use lionshare_arena::tournament::Cluster;
use lionshare_bots::join_words;
use lionshare_class::{
    Appeal, Class, ClassEvent, FilledGradebook, GradebookRequest, Rename, Report, RoundOptions,
    Team, TeamState, same_code,
};
use lionshare_core::{Record, Seat};
use lionshare_system::options::{parse_seconds, whole_number};

use crate::live_view::LiveView;
use crate::output::{self, counted, on_one_line};
use crate::report::print_table;
use crate::tournament::connect_to_dask;
use crate::{Connect, Progress};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write DIR/class.toml and DIR/submissions/
    Init { dir: PathBuf },
    /// Take in the submissions, play what a round lacks, and write the site and the grades
    Run(RunArguments),
    /// Write the site and the grades again, without taking in or playing anything
    Report { dir: PathBuf },
    /// Fill a column of the gradebook that your course site exports
    Gradebook {
        /// The class's folder
        dir: PathBuf,
        #[command(flatten)]
        request: GradebookRequest,
    },
    /// Correct who a team's members were in a round that has been played
    Members(MembersArguments),
    /// Write a round's code with a folder for each team, as JPlag takes it
    Code {
        /// The class's folder
        dir: PathBuf,
        /// A new folder
        out: PathBuf,
        /// The round [default: the last that was played]
        #[arg(long, value_name = "NAME")]
        round: Option<String>,
    },
    /// Play a disputed game again from the stored code and seed, with full logs
    Appeal(AppealArguments),
    /// Play a live game between two teams' stored code, on a page for a projector
    Show(ShowArguments),
}

#[derive(clap::Args)]
pub struct RunArguments {
    /// The class's folder
    dir: PathBuf,
    #[command(flatten)]
    options: RoundOptions,
    /// Play the games on Dask: a scheduler's address, or its .json file. It needs the Python package
    #[arg(long, value_name = "SCHEDULER")]
    dask: Option<String>,
}

#[derive(clap::Args)]
pub struct AppealArguments {
    /// The class's folder
    dir: PathBuf,
    /// One of the game's players: a team, one of its members, or a reference
    player: String,
    /// The other
    opponent: String,
    /// Which of their games it is, as the site numbers them
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole_number::<u64>(0..))]
    game: u64,
    /// The round [default: the last that was played]
    #[arg(long, value_name = "NAME")]
    round: Option<String>,
}

#[derive(clap::Args)]
pub struct ShowArguments {
    /// The class's folder
    dir: PathBuf,
    /// The team or reference that moves first
    player: String,
    /// The other
    opponent: String,
    /// The round whose code, rules and limits to use [default: the last that was played]
    #[arg(long, value_name = "NAME")]
    round: Option<String>,
    /// The pause after each move, which is on nobody's clock
    #[arg(long, value_name = "SECONDS", default_value = "0.6", value_parser = parse_seconds)]
    pause: Duration,
    /// Don't open the browser
    #[arg(long)]
    no_open: bool,
}

#[derive(clap::Args)]
pub struct MembersArguments {
    /// The class's folder
    dir: PathBuf,
    /// The team
    team: String,
    /// All its members. One who is recorded with another team leaves that one
    #[arg(value_name = "MEMBER", required = true)]
    members: Vec<String>,
    /// The round. It may be given many times [default: the last that was played]
    #[arg(long, value_name = "NAME")]
    round: Vec<String>,
}

pub fn run(command: Command, connect: Connect) -> Result<()> {
    match command {
        Command::Init { dir } => init(&dir),
        Command::Run(arguments) => run_round(arguments, connect),
        Command::Report { dir } => Class::open(&dir)?.report().map(print_report),
        Command::Gradebook { dir, request } => gradebook(&dir, &request),
        Command::Members(MembersArguments { dir, team, members, round }) => {
            Class::open(&dir)?.correct_members(&round, &team, &members).map(print_report)?;
            output::note("If one of them handed in for another team, run that round again.");
            Ok(())
        }
        Command::Code { dir, out, round } => {
            let teams = Class::open(&dir)?.write_code(round.as_deref(), &out)?;
            output::print(format!(
                "Wrote the code of {} to {}.",
                counted(teams as u64, "team"),
                shown(&out)
            ));
            Ok(())
        }
        Command::Appeal(arguments) => appeal(arguments),
        Command::Show(arguments) => show(arguments),
    }
}

fn init(dir: &Path) -> Result<()> {
    Class::init(dir)?;
    let [settings, submissions] = ["class.toml", "submissions"].map(|name| shown(&dir.join(name)));
    output::print(format!(
        "Wrote {settings}. Put your course site's download, or each team's folder, zip or source file, in {submissions}, and then:\n\n    \
         lionshare class run {}",
        on_one_line(&join_words(&[dir.to_string_lossy().into()]))
    ));
    Ok(())
}

fn run_round(RunArguments { dir, options, dask }: RunArguments, connect: Connect) -> Result<()> {
    let class = Class::open(&dir)?;
    let round = class.round(options.round.as_deref())?;
    let scheduler = dask.as_deref().or(round.dask.as_deref());
    let mut cluster = connect_to_dask(scheduler, connect)?;
    let cluster = cluster.as_mut().map(|cluster| &mut **cluster as &mut dyn Cluster);
    let (stop, mut progress) = (output::stop_on_interrupt()?, Progress::default());
    let on_event = move |event: ClassEvent| match event {
        ClassEvent::Ignored(name) => output::note(format!(
            "Ignoring {}, which is not a folder, a zip or a source file.",
            on_one_line(name)
        )),
        ClassEvent::Replaced(name) => output::note(format!(
            "Ignoring {}, since a teammate handed in later.",
            on_one_line(name)
        )),
        ClassEvent::Unchanged(teams, before) => output::note(format!(
            "The code of {} is the same as in {}.",
            counted(teams as u64, "team"),
            on_one_line(before)
        )),
        ClassEvent::Closed(later) => output::note(format!(
            "Since {} has been played, {} keeps its code. To take in late work, add --from PATH.",
            on_one_line(later),
            on_one_line(&round.name)
        )),
        ClassEvent::NewTeam(name) => output::note(format!(
            "{name:?} is a new team. If this is another team's work, add withdraw = [{name:?}] to the \
             round, and run this again with --team."
        )),
        ClassEvent::Building(0) => {}
        ClassEvent::Building(teams) => output::note(format!(
            "Taking in {} for {}.",
            counted(teams as u64, "team"),
            on_one_line(&round.name)
        )),
        ClassEvent::TakenIn([]) => {
            output::note("There is no submission, so only the references play.")
        }
        ClassEvent::TakenIn(teams) => {
            output::print(teams_table(teams));
            let logs = teams.iter().filter_map(Team::games_log);
            progress.refer_to_logs(logs.map(|(label, log)| (label.to_owned(), shown(&log))));
        }
        ClassEvent::Tournament(event) => progress.on_tournament_event(event),
        ClassEvent::Reviewed(teams) => progress.on_review(teams as u64),
    };
    let (standings, report) = class.run(&options, cluster, stop, on_event)?;
    print_table(&standings);
    print_report(report);
    Ok(())
}

fn teams_table(teams: &[Team]) -> String {
    let width = teams.iter().map(|team| team.name.chars().count()).fold(4, usize::max);
    let lines =
        teams.iter().map(|Team { name, public_name, state, is_late, private_folder, .. }| {
            let late = if *is_late { "LATE, " } else { "" };
            let alias = if public_name == name {
                String::new()
            } else {
                format!(", on the site as {public_name}")
            };
            let (word, details) = match state {
                TeamState::Ready(prepared) => {
                    let word = if prepared.is_resubmitted { "resubmitted" } else { "ready" };
                    (word, format!("{late}{}, version {}{alias}", prepared.kind, prepared.version))
                }
                TeamState::LeftOut(reason, _) => {
                    let log = shown(&private_folder.join("submission.log"));
                    (
                        "LEFT OUT",
                        format!(
                            "{late}it {}\n{:indent$}see {log}",
                            on_one_line(reason),
                            "",
                            indent = width + 15
                        ),
                    )
                }
                TeamState::Withdrawn => ("withdrawn", String::new()),
            };
            format!("{:width$}  {word:11}  {details}", on_one_line(name)).trim_end().to_owned()
                + "\n"
        });
    let copies = same_code(teams)
        .into_iter()
        .map(|names| format!("The same code: {}\n", on_one_line(&names.join(", "))));
    format!("{:width$}  State\n{}", "Team", String::from_iter(lines.chain(copies)))
}

fn print_report(Report { site, grades, renames, changes, notes }: Report) {
    for Rename { is_round, from, to } in &renames {
        output::print(format!(
            "The {} {from:?} is now {to:?}.",
            if *is_round { "round" } else { "team" }
        ));
    }
    print_list("Changed grades", &changes);
    if changes.is_empty() && !renames.is_empty() {
        output::print("No earlier grade has changed.");
    }
    notes.iter().for_each(output::note);
    output::print(format!("The site: {}\nThe grades: {}", shown(&site), shown(&grades)));
}

fn print_list(title: &str, lines: &[String]) {
    if !lines.is_empty() {
        output::print(format!("{title}:"));
        lines.iter().for_each(|line| output::print(format!("  {}", on_one_line(line))));
    }
}

fn gradebook(dir: &Path, request: &GradebookRequest) -> Result<()> {
    let FilledGradebook { title, filled, unmatched_members, unmatched_students, stated_points } =
        Class::open(dir)?.fill_gradebook(request)?;
    let full_marks = request.points.unwrap_or(100.0);
    output::print(format!(
        "Wrote {}, with {} out of {full_marks} in {title:?}.",
        shown(&request.out),
        counted(filled as u64, "grade")
    ));
    print_list("Graded, but not filled in", &unmatched_members);
    print_list("In the gradebook, and left as they were", &unmatched_students);
    if let Some(stated) =
        stated_points.filter(|stated| *stated != full_marks && request.points.is_none())
    {
        output::note(format!(
            "WARNING: these grades are out of {full_marks}, but that column is out of {stated}. Before you upload them, add --points {stated} and run this again."
        ));
    }
    Ok(())
}

fn appeal(AppealArguments { dir, player, opponent, game, round }: AppealArguments) -> Result<()> {
    let (class, stop) = (Class::open(&dir)?, output::stop_on_interrupt()?);
    let Appeal { stored, repeated, folder } =
        class.appeal(round.as_deref(), [&player, &opponent], game, stop)?;
    output::print(format!("Stored:   {}", outcome(&stored)));
    output::print(format!("Repeated: {}", outcome(&repeated)));
    output::print(verdict(&stored, &repeated));
    output::print(format!("The records and the full logs: {}", shown(&folder)));
    Ok(())
}

fn show(
    ShowArguments { dir, player, opponent, round, pause, no_open }: ShowArguments,
) -> Result<()> {
    let (class, stop) = (Class::open(&dir)?, output::stop_on_interrupt()?);
    let show = class.show(round.as_deref(), [&player, &opponent], stop)?;
    let mut view = LiveView::new(pause, !no_open)?.for_projector(show.clocks());
    output::print(outcome(&show.play(stop, |record| view.show(record, stop))?));
    view.stay_open(stop);
    Ok(())
}

fn outcome(record: &Record) -> String {
    let (players, score) = (record.players.clone().unwrap_or_default(), record.score);
    let sides =
        Seat::BOTH.map(|seat| format!("{} {}", players[seat], score.unwrap_or_default()[seat]));
    let forfeit = output::forfeit_notice(record).map(|notice| format!("; {notice}"));
    on_one_line(&sides.join(", ")) + forfeit.unwrap_or_default().lines().next().unwrap_or_default()
}

fn verdict(stored: &Record, repeated: &Record) -> String {
    let forfeit = |it: &Record| (it.forfeit.as_ref().map(|it| it.seat), it.forfeit_kind());
    if stored.moves == repeated.moves && forfeit(stored) == forfeit(repeated) {
        return "It came out the same, move for move.".to_owned();
    }
    let same_moves = stored.moves.iter().zip(&repeated.moves).take_while(|(a, b)| a == b).count();
    let winner = if stored.winner() == repeated.winner() { "unchanged" } else { "another" };
    format!(
        "It came out differently from move {}, and its result is {winner}. A player may depend on \
         its clock, or on chance that is not from its seed. The stored result stands.",
        same_moves + 1
    )
}

/// A path from the current folder, if it is in there.
fn shown(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    on_one_line(&path.strip_prefix(here).unwrap_or(path).to_string_lossy())
}
