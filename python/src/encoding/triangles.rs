use std::sync::LazyLock;

use anyhow::Result;
use lionshare_core::{Game, Seat, View};
use lionshare_triangles::{Line, Point, Rules, Scoring, Triangles};

use super::bits::unpack;
use super::{ArrayEncoding, Isometry, Parts, next_part, write_scores_and_turn};

/// More than an observation's rounding, and less than the least distance between two points.
const TOLERANCE: f32 = 2e-7;

/// Lines go by their higher end, so each has the same action on a board of any size.
fn action(line: Line) -> usize {
    let [low, high] = line.ends();
    high * (high - 1) / 2 + low
}

/// Each action's line.
static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| {
    let highs = 1..*Rules::POINTS.end() as u8;
    highs.flat_map(|high| (0..high).map(move |low| Line::new(low, high))).collect()
});

/// Its top left corner, and its side.
fn bounding_square(points: &[Point]) -> (Point, f32) {
    let (mut least, mut most) = (points[0], points[0]);
    for &Point { x, y } in points {
        least = Point { x: least.x.min(x), y: least.y.min(y) };
        most = Point { x: most.x.max(x), y: most.y.max(y) };
    }
    (least, (most.x - least.x).max(most.y - least.y) as f32)
}

impl ArrayEncoding for Triangles {
    fn action_count(&self) -> usize {
        let points = self.rules().points().len();
        points * (points - 1) / 2
    }

    fn encode(&self, _: Seat, line: Line) -> Option<usize> {
        Some(action(line))
    }

    fn decode(&self, _: Seat, action: usize) -> Result<Line> {
        Ok(LINES[action])
    }

    fn prefetch(&self, action: usize) {
        Triangles::prefetch(self, LINES[action]);
    }

    fn write_mask(&self, _: Seat, mask: &mut [u8]) {
        unpack(self.legal_ends().iter().copied().zip(0..), mask);
    }

    fn parts(&self) -> Parts {
        vec![
            ("drawn", vec![self.action_count()]),
            ("gain", vec![self.action_count()]),
            ("points", vec![self.rules().points().len(), 2]),
            ("score", vec![2]),
            ("to_move", vec![1]),
        ]
    }

    fn observe(view: &View<Triangles>, observation: &mut [f32]) {
        observation.fill(0.0);
        let (points, mut rest) = (view.rules().points(), &mut *observation);
        let [drawn, _] = [(); 2].map(|()| next_part(&mut rest, view.action_count()));
        view.history().iter().for_each(|step| drawn[action(step.played)] = 1.0);
        let (corner, side) = bounding_square(points);
        for (place, point) in rest.as_chunks_mut().0.iter_mut().zip(points) {
            *place = [point.x - corner.x, point.y - corner.y].map(|offset| offset as f32 / side);
        }
        Self::update_observation(view, observation);
    }

    fn clear_stale(&self, observation: &mut [f32]) {
        let gains = &mut observation[self.action_count()..];
        self.open_captures().for_each(|(line, _)| gains[action(line)] = 0.0);
    }

    fn update_observation(view: &View<Triangles>, mut rest: &mut [f32]) {
        let (rules, [drawn, gains]) =
            (view.rules(), [(); 2].map(|()| next_part(&mut rest, view.action_count())));
        if let Some(step) = view.history().last() {
            drawn[action(step.played)] = 1.0;
        }
        let unit = match rules.scoring() {
            Scoring::Count => 1.0,
            Scoring::Area => {
                let (_, side) = bounding_square(rules.points());
                1.0 / (side * side)
            }
        };
        for (line, gain) in view.open_captures() {
            gains[action(line)] = gain.to_f64() as f32 * unit;
        }
        write_scores_and_turn(view, unit, rest);
    }

    fn write_key(&self, key: &mut Vec<u8>) {
        let (rules, points) = (self.rules(), self.rules().points());
        // A key of cookies has its side here.
        key.extend([0, points.len() as u8, rules.scoring() as u8, rules.extra_move().into()]);
        key.extend(rules.clearance().to_le_bytes());
        key.extend(points.iter().flat_map(|point| [point.x, point.y]).flat_map(i32::to_le_bytes));
        let mut drawn = vec![0; self.action_count().div_ceil(8)];
        for line in self.history().iter().map(|step| action(step.played)) {
            drawn[line / 8] |= 1 << (line % 8);
        }
        key.extend(drawn);
    }

    fn text(&self) -> String {
        let mut lines = Vec::from_iter(self.history().iter().map(|step| step.played));
        lines.sort_unstable();
        let points = self.rules().points().iter().map(|point| format!(" {point}"));
        let lines = lines.iter().map(|line| format!(" {line}"));
        format!("points:{}\nlines:{}", String::from_iter(points), String::from_iter(lines))
    }

    /// The points move and keep their numbers. A board that maps onto itself stays, and its lines move.
    fn map_observation(&self, by: Isometry, from: &[f32], to: &mut [f32]) -> Result<()> {
        let points = from[self.part("points")].as_chunks().0;
        if renumbering(points, by).is_none() {
            to[self.part("points")]
                .copy_from_slice(Vec::from_iter(images(points, by)).as_flattened());
            return Ok(());
        }
        let parts = ["drawn", "gain"].map(|name| self.part(name).start);
        for (action, image) in self.map_actions(by, from)?.into_iter().enumerate() {
            parts.iter().for_each(|start| to[start + image] = from[start + action]);
        }
        Ok(())
    }

    fn map_actions(&self, by: Isometry, observation: &[f32]) -> Result<Vec<usize>> {
        let actions = 0..self.action_count();
        let Some(numbers) = renumbering(observation[self.part("points")].as_chunks().0, by) else {
            return Ok(actions.collect());
        };
        let image = |action| {
            let [a, b] = self.decode(Seat::First, action)?.ends().map(|end| numbers[end]);
            anyhow::ensure!(a != b, "the observation has two points in one place");
            Ok(self.encode(Seat::First, Line::new(a, b)).unwrap_or(action))
        };
        actions.map(image).collect()
    }
}

fn images(points: &[[f32; 2]], by: Isometry) -> impl Iterator<Item = [f32; 2]> {
    let most = [0, 1].map(|axis| points.iter().map(|point| point[axis]).fold(0.0, f32::max));
    points.iter().map(move |&point| by.image(point, most))
}

/// The point that each one lands on, if each lands on one.
fn renumbering(points: &[[f32; 2]], by: Isometry) -> Option<Vec<u8>> {
    let is_at = |a: [f32; 2], b: [f32; 2]| (0..2).all(|axis| (a[axis] - b[axis]).abs() < TOLERANCE);
    let number = |image| Some(points.iter().position(|&point| is_at(point, image))? as u8);
    images(points, by).map(number).collect()
}
