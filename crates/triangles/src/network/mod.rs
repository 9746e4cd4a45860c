//! The graph neural networks, which guide the engine's search and order the solver's moves.

pub mod evaluator;
pub mod features;
pub mod graph;
pub mod inference;
pub mod legal_lines;
pub mod nimbers;
pub mod root_geometry;
pub mod tempo;
pub mod weights;
