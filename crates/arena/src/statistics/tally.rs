use lionshare_core::{Record, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// Games won, by score or by the opponent's forfeit.
    pub wins: u64,
    pub draws: u64,
    /// Games lost, by score or by forfeit.
    pub losses: u64,
    pub forfeits: u64,
    /// Games that neither side forfeited. Only these have a meaningful score.
    pub played_out: u64,
    /// Its own and its opponents' scores in those games, in half points.
    halves: [i128; 2],
}

impl Tally {
    /// Counts a finished game in which the player had `seat`.
    pub fn add(&mut self, record: &Record, seat: Seat) {
        match record.winner() {
            None => self.draws += 1,
            Some(winner) if winner == seat => self.wins += 1,
            Some(_) => self.losses += 1,
        }
        if let Some(forfeit) = &record.forfeit {
            self.forfeits += u64::from(forfeit.seat == seat);
        } else if let Some(score) = record.score {
            self.played_out += 1;
            self.halves[0] += i128::from(score[seat].halves());
            self.halves[1] += i128::from(score[seat.other()].halves());
        }
    }

    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// One for each win and a half for each draw.
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Its points for each game.
    pub fn score_rate(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    /// Its mean lead in the games that were played out.
    pub fn mean_margin(&self) -> Option<f64> {
        let [own, other] = self.halves;
        (self.played_out > 0).then(|| (own - other) as f64 / 2.0 / self.played_out as f64)
    }

    /// Its part, from 0 to 1, of all that was scored in the games that were played out.
    pub fn share(&self) -> Option<f64> {
        let [own, other] = self.halves;
        (own + other > 0).then(|| own as f64 / (own + other) as f64)
    }
}

/// A part from 0 to 1 in percent, or a dash.
pub fn percent(part: &Option<f64>) -> String {
    part.map_or("–".to_owned(), |part| format!("{:.1}%", 100.0 * rounded(part)))
}

/// A figure as the standings have it. Text is made from this too, so that it never rounds the other way.
pub fn rounded(figure: f64) -> f64 {
    (figure * 1e4).round() / 1e4
}
