use std::time::Duration;

use lionshare_core::{Clock, Comparison, Game, Seat, Seed, View};
use lionshare_triangles::{Capture, Line, MoveError, Point, Rules, Scoring, Triangles};
use serde::Serialize;
use ts_rs::TS;

use super::{AnyBoard, AppGame, Explanation, Obstacle, Sequel};
use crate::digits::{DigitReader, DigitWriter};

/// Each point of a casual board is the farthest from the others among this many random candidates.
const CANDIDATES_PER_POINT: usize = 8;
/// An estimated loss of at most this many typical triangles may be the estimate's error.
const NOISE: f64 = 1.25;
/// A clear mistake loses more than this fraction of a typical triangle by the opponent's reply.
const VISIBLE_LOSS: f64 = 0.2;
/// A person doesn't count more safe lines than this.
const COUNTABLE_LINES: usize = 9;
const SCORINGS: [Scoring; 2] = [Scoring::Count, Scoring::Area];

/// A line is the indexes of its two points.
#[derive(Clone, Debug, Serialize, TS)]
pub struct TrianglesBoard {
    /// Each is x and y.
    points: Vec<[i32; 2]>,
    #[ts(type = r#""count" | "area""#)]
    scoring: Scoring,
    clearance: u32,
    extra_move: bool,
    /// In the order in which they were drawn.
    lines: Vec<[usize; 2]>,
    /// The seat that drew each of them.
    drawn_by: Vec<Seat>,
    /// In the order in which they were captured.
    triangles: Vec<CapturedTriangle>,
    /// The lines that the seat may draw now.
    legal: Vec<[usize; 2]>,
}

#[derive(Clone, Debug, Serialize, TS)]
struct CapturedTriangle {
    seat: Seat,
    corners: [usize; 3],
}

impl AppGame for Triangles {
    /// The slowest move is a proof that fails and then a search. On this clock they take under a second.
    const ENGINE_CLOCK: Duration = Duration::from_millis(1700);
    const LESSON: &str = include_str!("../../exercises/triangles-lesson.jsonl");

    fn board(view: &View<Triangles>) -> AnyBoard {
        let rules = view.rules();
        let triangle = |&Capture { seat, corners, .. }| CapturedTriangle { seat, corners };
        AnyBoard::Triangles(TrianglesBoard {
            points: rules.points().iter().map(|&point| point.into()).collect(),
            scoring: rules.scoring(),
            clearance: rules.clearance(),
            extra_move: rules.extra_move(),
            lines: view.history().iter().map(|step| step.played.ends()).collect(),
            drawn_by: view.history().iter().filter_map(|step| step.actor.seat()).collect(),
            triangles: view.captures().iter().map(triangle).collect(),
            legal: view.legal_moves(view.seat().into()).into_iter().map(Line::ends).collect(),
        })
    }

    fn write_rules(rules: &Rules, digits: &mut DigitWriter) {
        digits.list(rules.points(), |digits, point| {
            digits.signed(point.x.into());
            digits.signed(point.y.into());
        });
        digits.one_of(&rules.scoring(), &SCORINGS);
        digits.number(rules.clearance().into());
        digits.flag(rules.extra_move());
    }

    fn read_rules(digits: &mut DigitReader) -> Option<Rules> {
        let points = digits.list(|digits| {
            Some(Point { x: digits.signed().try_into().ok()?, y: digits.signed().try_into().ok()? })
        });
        let rules = Rules::new(points?).ok()?.with_scoring(digits.one_of(&SCORINGS)?);
        Some(rules.with_clearance(digits.number().try_into().ok()?).with_extra_move(digits.flag()))
    }

    fn puzzle_start(seed: Seed) -> Triangles {
        let standard = Rules::standard(9 + seed.rng().below(4), seed).expect("it is a valid count");
        Triangles::new(Triangles::casual_rules(standard, seed))
    }

    /// Mitchell's best-candidate sampling, which leaves few slivers.
    fn casual_rules(standard: Rules, seed: Seed) -> Rules {
        let mut points: Vec<Point> = Vec::new();
        for index in 0..standard.points().len() {
            let distance_squared = |new: &&Point| {
                points.iter().map(|old| (new.x - old.x).pow(2) + (new.y - old.y).pow(2)).min()
            };
            let candidates =
                Rules::standard(CANDIDATES_PER_POINT, seed.child("point", index as u64));
            let candidates = candidates.expect("it is a valid count");
            points.extend(candidates.points().iter().max_by_key(distance_squared).copied());
        }
        let spread = Rules::new(points).map(|rules| {
            rules
                .with_clearance(standard.clearance())
                .with_scoring(standard.scoring())
                .with_extra_move(standard.extra_move())
        });
        spread.unwrap_or(standard)
    }

    fn obstacle(error: &MoveError) -> Option<Obstacle> {
        match *error {
            MoveError::Crosses(line) => Some(Obstacle::Line(line.ends())),
            MoveError::ThroughPoint(point) | MoveError::TooNear { point, .. } => {
                Some(Obstacle::Point(point))
            }
            _ => None,
        }
    }

    fn compare(&self, played: Option<Line>, clock: &dyn Clock) -> Option<Comparison<Line>> {
        lionshare_triangles::compare(self, played, clock)
    }

    /// Estimates often misjudge the ending's parity, so a mistake must also show an immediate loss.
    fn is_clear_mistake(&self, played: Line, best: Line, loss: f64) -> bool {
        let typical = typical_worth(self);
        loss > NOISE * typical
            && lead_after_reply(self, best) - lead_after_reply(self, played)
                > VISIBLE_LOSS * typical
    }

    fn explain(&self, mover: Seat, played: &Sequel<Self>, best: &Sequel<Self>) -> Explanation {
        let opponent = mover.other();
        let closed = |later: &Triangles, seat| {
            later.captures()[self.captures().len()..]
                .iter()
                .filter(|capture| capture.seat == seat)
                .count()
        };
        let missed = best.moved.score()[mover] - played.moved.score()[mover];
        let allowed = played.answered.score()[opponent] - best.answered.score()[opponent];
        let (given, unavoidable) =
            (closed(&played.answered, opponent), closed(&best.answered, opponent));
        let (taken, available) = (closed(&played.moved, mover), closed(&best.moved, mover));
        let safe = [played, best].map(|sequel| count_safe_lines(&sequel.moved, opponent));

        let (kind, sentence) = if allowed.halves() > 0 && allowed > missed {
            let given = more_triangles(self, given, unavoidable);
            ("gave a capture away", format!("This let the opponent close {given}."))
        } else if missed.halves() > 0 {
            let missed = more_triangles(self, available, taken);
            ("missed a capture", format!("There was a line that closes {missed}."))
        } else if taken > available {
            let text = "This closed a triangle too soon, which lets the opponent close more later.";
            ("captured too soon", text.to_owned())
        } else if safe[0] > 0 && safe[1] == 0 {
            let text = "This left the opponent a safe line. The best move leaves none.";
            ("miscounted the safe lines", text.to_owned())
        } else if safe[0] % 2 != safe[1] % 2 && safe.iter().all(|&count| count <= COUNTABLE_LINES) {
            let [left, best] = safe.map(in_words);
            let text = format!(
                "The safe lines matter here: this left the opponent {left}, and the best move leaves {best}."
            );
            ("miscounted the safe lines", text)
        } else {
            let text = match given {
                0 => "No triangle was lost at once, but this lets the opponent win more later.",
                _ => {
                    "The best move also lets the opponent close a triangle, but this one loses more later."
                }
            };
            ("lost triangles later on", text.to_owned())
        };
        Explanation { kind, sentence }
    }
}

/// The mean worth of a triangle, when the board is filled.
fn typical_worth(game: &Triangles) -> f64 {
    let mut filled = game.clone();
    while let Some(mover) = filled.turn().mover() {
        filled.play(mover.into(), filled.legal_moves(mover.into())[0]).expect("it is legal");
    }
    let [first, second] = filled.score().0;
    (first + second).to_f64() / filled.captures().len().max(1) as f64
}

/// The mover's lead after a legal line, and after the largest capture that is then open.
fn lead_after_reply(game: &Triangles, line: Line) -> f64 {
    let (mover, mut after) = (game.turn().mover().expect("a line is legal"), game.clone());
    after.play(mover.into(), line).expect("it is legal");
    let capture = after.open_captures().map(|(_, worth)| worth.to_f64()).fold(0.0, f64::max);
    let sign = if after.turn().awaits(mover) { 1.0 } else { -1.0 };
    after.score().margin(mover).to_f64() + sign * capture
}

/// Names `count` triangles that are worth more than `other` ones.
fn more_triangles(game: &Triangles, count: usize, other: usize) -> String {
    match count {
        _ if count <= other && game.rules().scoring() == Scoring::Area => {
            "a larger area".to_owned()
        }
        1 => "a triangle".to_owned(),
        _ => format!("{} triangles", in_words(count)),
    }
}

fn in_words(count: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// The seat's lines after which no triangle can be closed.
fn count_safe_lines(game: &Triangles, seat: Seat) -> usize {
    let is_safe = |line: &Line| {
        let mut after = game.clone();
        after.play(seat.into(), *line).is_ok() && after.open_captures().next().is_none()
    };
    game.legal_moves(seat.into()).into_iter().filter(is_safe).count()
}
