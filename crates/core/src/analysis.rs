/// How a game is expected to end, for one seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    /// Its final score less the opponent's, with the points already won.
    pub margin: f64,
    /// Whether that is proved under best play, and not an estimate.
    pub is_exact: bool,
}

/// An engine's opinion of a position, for the seat whose view it was given.
///
/// ```
/// use lionshare_core::{Game, Seat, Unlimited};
/// use lionshare_triangles::{Rules, Triangles, analyse};
///
/// let square = Triangles::new(Rules::new([[0, 0], [0, 4], [4, 0], [4, 4]].map(Into::into).to_vec())?);
/// let analysis = analyse(&square.view(Seat::First), 1, &Unlimited);
/// assert_eq!((analysis.outlook.margin, analysis.outlook.is_exact), (2.0, true));
/// let (_best_line, after_it) = analysis.moves[0];
/// assert_eq!(after_it, analysis.outlook);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis<M> {
    /// The position's value.
    pub outlook: Outlook,
    /// The seat's best moves, from the best, and the value after each. There are none unless the
    /// game is waiting for that seat.
    pub moves: Vec<(M, Outlook)>,
}

/// A played move beside the best one. Both values are for the mover and from one search, so their
/// difference is what the played move loses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison<M> {
    /// The best move, which is the played one unless another is better.
    pub best: M,
    /// The value after it.
    pub best_outlook: Outlook,
    /// The value after the played move.
    pub played_outlook: Outlook,
}

impl<M> Comparison<M> {
    /// Of a search's favourite and the played move, each with its value.
    pub fn new(favourite: (M, Outlook), played: (M, Outlook)) -> Self {
        let played_outlook = played.1;
        let is_better = favourite.1.margin > played_outlook.margin;
        let (best, best_outlook) = if is_better { favourite } else { played };
        Comparison { best, best_outlook, played_outlook }
    }
}
