//! The three ways that five points can lie, and five-point boards under other options.

use std::error::Error;

use lionshare_core::{Game, Seat, Seed};
use lionshare_triangles::{Line, Question, Rules, Scoring, Triangles};

use crate::{doc, order_types, results, solve, value};

const LAYOUTS: [[[i32; 2]; 5]; 3] = [
    [[100, 0], [195, 69], [159, 181], [41, 181], [5, 69]],
    [[10, 0], [190, 0], [190, 180], [10, 180], [100, 135]],
    [[100, 0], [200, 180], [0, 180], [76, 118], [124, 118]],
];
const BOARDS: u64 = 2000;

pub fn print_layouts() -> Result<(), Box<dyn Error>> {
    println!("| Hull | Points | Margin | Best first lines | A perfect game | Margin by area |");
    println!("|---|---|---|---|---|---|");
    for points in LAYOUTS {
        let rules = Rules::new(points.map(Into::into).to_vec())?;
        let points = points.map(|[x, y]| format!("{x},{y}")).join("; ");
        let hull = order_types::hull(rules.points()).len();
        let by_area = value(&Triangles::new(rules.clone().with_scoring(Scoring::Area)));
        let mut game = Triangles::new(rules);
        let margin = solve(&game, Question::Value).lower;
        let mut best = game.legal_moves(Seat::First.into());
        best.retain(|&line| solve(&game, Question::Line(line)).lower == margin);
        while let Some((actor, line)) =
            game.turn().next_actor().zip(solve(&game, Question::Value).best)
        {
            game.play(actor, line)?;
        }
        let list = |lines: Vec<Line>| Vec::from_iter(lines.iter().map(Line::to_string)).join(" ");
        let played = list(game.history().iter().map(|step| step.played).collect());
        println!("| {hull} | `{points}` | {margin} | {} | {played} | {by_area} |", list(best));
        std::fs::write(doc(&format!("pictures/five-points-{hull}.svg")), game.picture())?;
    }
    Ok(())
}

pub fn print_options() -> Result<(), Box<dyn Error>> {
    // These are the boards that Python and a match deal for each seed.
    let seeds = (0..BOARDS).map(|seed| Seed(seed).child("board", 0));
    let boards: Vec<Rules> =
        seeds.map(|seed| Rules::standard(5, seed)).collect::<Result<_, _>>()?;
    println!(
        "\n| Scoring | Clearance | First player wins | Draws | Loses |\n|---|---|---|---|---|"
    );
    for scoring in [Scoring::Count, Scoring::Area] {
        for clearance in [0, 5, 20] {
            let with_options =
                |rules: &Rules| rules.clone().with_scoring(scoring).with_clearance(clearance);
            let values = boards.iter().map(|rules| value(&Triangles::new(with_options(rules))));
            println!("| {scoring} | {clearance} | {} |", results(&Vec::from_iter(values)));
        }
    }
    Ok(())
}
