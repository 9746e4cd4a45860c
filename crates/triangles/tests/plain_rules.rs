//! The bitset rules against a plain reading of them, on small lattices full of collinear points.

use lionshare_core::{BySeat, Game, Level, Score, Seat, Seed, Turn, Unlimited};
use lionshare_triangles::{Line, MoveError, Point, Rules, RulesError, Scoring, Triangles, player};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone)]
struct Plain {
    rules: Rules,
    drawn: Vec<Line>,
}

impl Plain {
    fn at(&self, index: usize) -> (i128, i128) {
        (self.rules.points()[index].x.into(), self.rules.points()[index].y.into())
    }

    fn area(&self, corners: [usize; 3]) -> i128 {
        let [a, b, c] = corners.map(|corner| self.at(corner));
        a.0 * (b.1 - c.1) + b.0 * (c.1 - a.1) + c.0 * (a.1 - b.1)
    }

    /// Measures to the segment's nearest point, with everything scaled by its squared length.
    fn blocks(&self, point: usize, line: Line) -> bool {
        let ([a, b], p) = (line.ends().map(|end| self.at(end)), self.at(point));
        let (along, to_point) = ((b.0 - a.0, b.1 - a.1), (p.0 - a.0, p.1 - a.1));
        let scale = along.0.pow(2) + along.1.pow(2);
        let part = (along.0 * to_point.0 + along.1 * to_point.1).clamp(0, scale);
        let distance = (to_point.0 * scale - along.0 * part).pow(2)
            + (to_point.1 * scale - along.1 * part).pow(2);
        distance == 0 || distance < (i128::from(self.rules.clearance()) * scale).pow(2)
    }

    fn cross(&self, one: Line, other: Line) -> bool {
        let ([a, b], [c, d]) = (one.ends(), other.ends());
        self.area([a, b, c]) * self.area([a, b, d]) < 0
            && self.area([c, d, a]) * self.area([c, d, b]) < 0
    }

    fn legal(&self) -> Vec<Line> {
        let count = self.rules.points().len();
        let lines =
            (0..count as u8).flat_map(|a| (a + 1..count as u8).map(move |b| Line::new(a, b)));
        lines
            .filter(|&line| {
                self.drawn.iter().all(|&drawn| drawn != line && !self.cross(drawn, line))
            })
            .filter(|&line| {
                (0..count).all(|point| line.ends().contains(&point) || !self.blocks(point, line))
            })
            .collect()
    }

    /// Whether `line` breaks the rule that `error` names.
    fn breaks(&self, line: Line, error: &MoveError) -> bool {
        let [a, b] = line.ends();
        match *error {
            MoveError::NoSuchPoint(point) => point == b && b >= self.rules.points().len(),
            MoveError::SamePoint => a == b,
            MoveError::Repeated => self.drawn.contains(&line),
            MoveError::Crosses(other) => self.drawn.contains(&other) && self.cross(line, other),
            MoveError::ThroughPoint(point) => {
                self.area([a, b, point]) == 0 && self.blocks(point, line)
            }
            MoveError::TooNear { point, .. } => {
                self.rules.clearance() > 0 && self.blocks(point, line)
            }
            _ => false,
        }
    }

    /// In half points.
    fn gain(&self, line: Line) -> i64 {
        let ([a, b], count) = (line.ends(), self.rules.points().len());
        let is_drawn =
            |from: usize, to: usize| self.drawn.contains(&Line::new(from as u8, to as u8));
        let size = |corners| self.area(corners).abs();
        let holds = |c, p| size([a, b, p]) + size([b, c, p]) + size([c, a, p]) == size([a, b, c]);
        (0..count)
            .filter(|&c| is_drawn(a, c) && is_drawn(b, c))
            .filter(|&c| (0..count).all(|p| [a, b, c].contains(&p) || !holds(c, p)))
            .map(|c| if self.rules.scoring() == Scoring::Area { size([a, b, c]) as i64 } else { 2 })
            .sum()
    }

    /// How the original game's stronger opponent ranks a line.
    fn merit(&self, line: Line) -> (i64, i64) {
        let (gain, mut after) = (self.gain(line), self.clone());
        after.drawn.push(line);
        let mut open: Vec<i64> = after
            .legal()
            .into_iter()
            .map(|reply| after.gain(reply))
            .filter(|&gain| gain > 0)
            .collect();
        open.sort_by_key(|gain| -gain);
        let signs = if !self.rules.extra_move() {
            [-1, 1]
        } else if gain > 0 {
            [1, 1]
        } else {
            [-1, -1]
        };
        (
            gain + open
                .iter()
                .zip(signs.iter().cycle())
                .map(|(gain, sign)| gain * sign)
                .sum::<i64>(),
            -(open.len() as i64),
        )
    }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let lattice = proptest::collection::btree_set((-4..5, -4..5), 3..14);
    let scale = prop_oneof![Just(1), Just(3), Just(250_000)];
    (lattice, scale, 0..3u32, any::<[bool; 2]>()).prop_map(
        |(points, scale, clearance, [by_area, extra_move])| {
            let points =
                points.into_iter().map(|(x, y)| Point { x: x * scale, y: y * scale }).collect();
            let rules =
                Rules::new(points).unwrap().with_clearance(clearance * (scale as u32).div_ceil(3));
            rules
                .with_scoring(if by_area { Scoring::Area } else { Scoring::Count })
                .with_extra_move(extra_move)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn turns_lines_scores_and_levels_match(rules in any_rules(), seed: u64) {
        let (mut game, mut plain) = (Triangles::new(rules.clone()), Plain { rules: rules.clone(), drawn: Vec::new() });
        let (mut rng, mut seat, mut halves) = (Seed(seed).rng(), Seat::First, BySeat([0, 0]));
        while let legal @ [_, ..] = &plain.legal()[..] {
            prop_assert_eq!(game.turn(), Turn::Seat(seat));
            prop_assert_eq!(&game.legal_moves(seat.into()), legal);
            let gains = legal.iter().map(|&line| (line, Score::from_halves(plain.gain(line))));
            let mut open = Vec::from_iter(game.open_captures());
            open.sort();
            prop_assert_eq!(open, Vec::from_iter(gains.filter(|(_, gain)| gain.halves() > 0)));
            prop_assert_eq!(game.legal_ends().len(), rules.points().len());
            for (a, ends) in (0..).zip(game.legal_ends()) {
                prop_assert!((0..64).all(|b| (ends >> b & 1 == 1) == legal.contains(&Line::new(a, b))));
            }
            let count = rules.points().len() as u8;
            for line in (0..=count).flat_map(|a| (0..=a).map(move |b| Line::new(a, b))) {
                prop_assert_eq!(game.refusal(line).is_none(), legal.contains(&line));
                prop_assert!(game.refusal(line).is_none_or(|error| plain.breaks(line, &error)), "{}", line);
            }
            if plain.drawn.len() % 5 == 4 {
                let choice = |level| player(level, Seed(seed)).choose(&game.view(seat), &Unlimited).unwrap();
                prop_assert_eq!(Some(plain.gain(choice(Level::Easy))), legal.iter().map(|&line| plain.gain(line)).max());
                prop_assert_eq!(Some(plain.merit(choice(Level::Medium))), legal.iter().map(|&line| plain.merit(line)).max());
            }

            let line = *rng.pick(legal).unwrap();
            game.play(seat.into(), line).unwrap();
            halves[seat] += plain.gain(line);
            if !rules.extra_move() || plain.gain(line) == 0 {
                seat = seat.other();
            }
            plain.drawn.push(line);
            prop_assert_eq!(game.score(), halves.map(Score::from_halves));
            let captured = |seat| game.captures().iter().filter(|it| it.seat == seat).map(|it| it.worth.halves()).sum();
            prop_assert_eq!(BySeat::from_fn(captured), halves);
        }
        prop_assert_eq!(game.turn(), Turn::Over);
    }

    #[test]
    fn standard_boards_keep_their_margin_and_spacing(count in Rules::POINTS, seed: u64) {
        let rules = Rules::standard(count, Seed(seed)).unwrap();
        prop_assert_eq!((rules.points().len(), rules.clearance()), (count, 5));
        for (index, a) in rules.points().iter().enumerate() {
            prop_assert!((10..=290).contains(&a.x) && (10..=390).contains(&a.y));
            prop_assert!(rules.points()[..index].iter().all(|b| (a.x - b.x).pow(2) + (a.y - b.y).pow(2) >= 256));
        }
    }
}

#[test]
fn exactly_the_clearance_is_allowed() {
    let rules = Rules::new([[0, 0], [40, 30], [17, 19]].map(Point::from).to_vec()).unwrap();
    let allows = |clearance| {
        Triangles::new(rules.clone().with_clearance(clearance)).refusal(Line::new(0, 1)).is_none()
    };
    assert!(allows(5) && !allows(6));
}

#[test]
fn a_board_is_checked_at_its_limits() {
    let row = |count| Rules::new((0..count).map(|x| Point { x, y: 0 }).collect());
    assert_eq!(row(2), Err(RulesError::TooFewPoints(2)));
    assert_eq!(row(65), Err(RulesError::TooManyPoints(65)));
    let largest = Triangles::new(row(64).unwrap());
    assert_eq!(largest.refusal(Line::new(0, 64)), Some(MoveError::NoSuchPoint(64)));

    let read = |third: [f64; 2]| {
        let json = serde_json::json!({"points": [[0, 0], [1, 2], third]});
        serde_json::from_value::<Rules>(json).map_err(|error| error.to_string())
    };
    assert!(read([1e6, -1e6]).is_ok());
    for (third, words) in [
        ([1.0, 2.0], "1 and 2 are both at 1,2"),
        ([0.5, 7.0], "point 2 has the fractional coordinate 0.5"),
        ([7.0, -1_000_001.0], "point 2 has the coordinate -1000001"),
    ] {
        assert!(read(third).is_err_and(|error| error.contains(words)), "{words}");
    }
}

#[test]
fn options_are_kept_and_read_back() {
    let rules = Rules::standard(5, Seed(1)).unwrap();
    assert_eq!((rules.scoring(), rules.extra_move()), (Scoring::Count, false));
    let rules = rules.with_scoring("Area".parse().unwrap()).with_clearance(9).with_extra_move(true);
    assert_eq!((rules.scoring(), rules.clearance(), rules.extra_move()), (Scoring::Area, 9, true));
    assert_eq!(serde_json::from_value::<Rules>(serde_json::json!(rules)).unwrap(), rules);
}
