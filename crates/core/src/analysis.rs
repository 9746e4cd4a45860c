/// How a game is expected to end, for one seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    /// Its final score less the opponent's, with the points already won.
    pub margin: f64,
    /// Whether that is proved under best play, and not an estimate.
    pub is_exact: bool,
}

/// An engine's opinion of a position, for the seat whose view it was given.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis<M> {
    /// The position's value.
    pub outlook: Outlook,
    /// The seat's best moves, from the best, and the value after each. There are none unless the
    /// game is waiting for that seat.
    pub moves: Vec<(M, Outlook)>,
}
