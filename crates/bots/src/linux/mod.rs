//! What only Linux has: the supervisor, the sandbox, and a view of what each thread is doing.

pub mod processes;
mod resources;
mod sandbox;
pub mod supervisor;
pub mod waiting;
