//! Tournaments: a plan, a database of its finished games, and what those games show.

mod cluster;
mod cutters;
mod database;
mod plan;
mod report_files;
mod resuming;
mod run;
mod schema;
mod settings;
mod standings;
mod stored_pair;
mod writer;

pub use cluster::{Cluster, ClusterWorker};
pub use cutters::draft_of;
pub use database::Database;
pub use plan::{MAX_PLAYERS, Pairing, Plan, PlanSettings, StoredPlayer};
pub use report_files::{ReportFiles, report_tournament};
pub use resuming::OtherTournament;
pub use run::{TournamentEvent, run_tournament};
pub use settings::TournamentSettings;
pub use standings::{PlayerStats, Row, Standings};
pub use stored_pair::StoredPair;

const RELEASE: &str = env!("CARGO_PKG_VERSION");
