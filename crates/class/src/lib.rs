//! A class's rounds: from a folder of submissions to a site and grades.
//!
//! This crate is the inside of the `lionshare` program, and may change in any release. What is
//! promised is the class's folder, as `docs/class.md` describes it.

mod class;
mod course_sites;
mod gradebook;
mod grades;
mod hand_ins;
mod intake;
mod listed_team;
mod names;
mod private_files;
mod record;
mod references;
mod reports;
mod reviews;
mod round;
mod round_settings;
mod run;
mod single_games;
mod submission;
mod teams;

pub use class::Class;
pub use gradebook::{FilledGradebook, GradebookRequest};
pub use intake::{Team, TeamState, same_code};
pub use record::Rename;
pub use reports::Report;
pub use round::Round;
pub use round_settings::default_limits;
pub use run::{ClassEvent, RoundOptions};
pub use single_games::{Appeal, Show};
pub use submission::{Prepared, check_fits_round};
