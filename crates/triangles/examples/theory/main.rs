//! Prints the tables of `docs/triangles.md`, and draws its pictures:
//!
//!     cargo run --release -p lionshare-triangles --example theory -- [MOST_CONVEX_POINTS]

mod order_types;

use std::error::Error;
use std::path::Path;

use lionshare_core::{Game, Seat, Unlimited, cores};
use lionshare_triangles::{Line, Point, Proof, Question, Rules, Solver, Triangles, parse_points};

fn main() -> Result<(), Box<dyn Error>> {
    let most: i32 = std::env::args().nth(1).map_or(Ok(13), |count| count.parse())?;
    five_points()?;
    order_types()?;
    println!("\n| Convex points | First player's margin | With the extra move |\n|---|---|---|");
    for count in 3..=most {
        let rules = Rules::new((0..count).map(|x| Point { x, y: x * x }).collect())?;
        println!(
            "| {count} | {} | {} |",
            margin(rules.clone()),
            margin(rules.with_extra_move(true))
        );
    }
    Ok(())
}

fn solve(game: &Triangles, question: Question) -> Proof {
    Solver::new(game, cores(), 4096).solve(question, &Unlimited, |_| ())
}

fn margin(rules: Rules) -> i64 {
    solve(&Triangles::new(rules), Question::Value).lower.halves() / 2
}

fn five_points() -> Result<(), Box<dyn Error>> {
    println!("| Hull | Margin | Best first lines | A perfect game |\n|---|---|---|---|");
    for (hull, points) in [
        (5, "100,0; 195,69; 159,181; 41,181; 5,69"),
        (4, "10,0; 190,0; 190,180; 10,180; 100,135"),
        (3, "100,0; 200,180; 0,180; 76,118; 124,118"),
    ] {
        let mut game = Triangles::new(Rules::new(parse_points(points)?)?);
        let value = solve(&game, Question::Value).lower;
        let mut best = game.legal_moves(Seat::First.into());
        best.retain(|&line| solve(&game, Question::Line(line)).lower == value);
        while let Some((actor, line)) =
            game.turn().next_actor().zip(solve(&game, Question::Value).best)
        {
            game.play(actor, line)?;
        }
        let list = |lines: Vec<Line>| Vec::from_iter(lines.iter().map(Line::to_string)).join(" ");
        let played = game.history().iter().map(|step| step.played).collect();
        println!("| {hull} | {value} | {} | {} |", list(best), list(played));
        let picture = format!("../../docs/pictures/five-points-{hull}.svg");
        std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(picture), game.picture())?;
    }
    Ok(())
}

fn order_types() -> Result<(), Box<dyn Error>> {
    println!(
        "\n| Points | On the hull | Order types | First player wins | Draws | Loses | Margins |"
    );
    println!("|---|---|---|---|---|---|---|");
    for count in 3..=7 {
        let mut solved = Vec::new();
        for points in order_types::all(count) {
            solved.push((order_types::hull(&points).len(), margin(Rules::new(points)?)));
        }
        solved.sort_unstable();
        for group in solved.chunk_by(|a, b| a.0 == b.0) {
            let [wins, draws, losses] =
                [1, 0, -1].map(|sign| group.iter().filter(|of| of.1.signum() == sign).count());
            let margins =
                Vec::from_iter(group.chunk_by(PartialEq::eq).map(|same| same[0].1.to_string()));
            println!(
                "| {count} | {} | {} | {wins} | {draws} | {losses} | {} |",
                group[0].0,
                group.len(),
                margins.join(", ")
            );
        }
    }
    Ok(())
}
