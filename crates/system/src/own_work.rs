//! A class's submissions must be their teams' own work.

use anyhow::{Result, ensure};

/// A class sets this variable for each team's bot, unless the round allows the engine.
pub const OWN_WORK_VARIABLE: &str = "LIONSHARE_OWN_WORK";

/// Checks that this process may use the built-in players, the analysis and the solver.
pub fn check_engine_allowed() -> Result<()> {
    ensure!(
        std::env::var_os(OWN_WORK_VARIABLE).is_none(),
        "a class's submission may not use the built-in players, analyse or solve, unless its round has allow_engine = true"
    );
    Ok(())
}
