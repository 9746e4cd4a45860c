use crate::{Game, Score, Turn, View};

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

impl<M> Analysis<M> {
    /// Keeps `count` of the mover's `moves`, which come from the best. Each comes with what the
    /// mover gains from here on. In a draft, the mover is the view's seat.
    #[doc(hidden)]
    pub fn new<G: Game>(view: &View<G>, count: usize, mut moves: Vec<(M, Outlook)>) -> Self {
        let (seat, turn) = (view.seat(), view.turn());
        let lead = view.score().margin(seat).to_f64();
        let sign = if turn == Turn::Seat(seat.other()) { -1.0 } else { 1.0 };
        moves.iter_mut().for_each(|(_, outlook)| outlook.margin = lead + sign * outlook.margin);
        let as_it_stands = Outlook { margin: lead, is_exact: turn == Turn::Over };
        let outlook = moves.first().map_or(as_it_stands, |&(_, outlook)| outlook);
        moves.truncate(if turn.awaits(seat) { count } else { 0 });
        Analysis { outlook, moves }
    }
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
    /// Compares a search's best move with the played one. Each comes with what the mover gains from
    /// here on, and `lead` is the mover's so far.
    pub fn new(lead: Score, mut best: (M, Outlook), mut played: (M, Outlook)) -> Self {
        best.1.margin += lead.to_f64();
        played.1.margin += lead.to_f64();
        let played_outlook = played.1;
        let (best, best_outlook) =
            if best.1.margin > played_outlook.margin { best } else { played };
        Comparison { best, best_outlook, played_outlook }
    }
}
