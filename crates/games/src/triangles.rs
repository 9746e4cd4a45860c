use lionshare_core::{Analysis, Budget, Level, Player, Seed, View};
use lionshare_triangles::{Line, Rules, Triangles};

use crate::{BuiltInGame, GameKind, OptionsError, RuleOptions};

impl BuiltInGame for Triangles {
    const KIND: GameKind = GameKind::Triangles;
    const OPTIONS: &[&str] = &["points", "board", "scoring", "clearance", "extra_move"];

    fn rules_with(options: &RuleOptions, board_seed: Seed) -> Result<Rules, OptionsError> {
        let rules = match (&options.board, options.points) {
            (Some(_), Some(_)) => return Err(OptionsError::BoardAndPoints),
            (Some(points), None) => Rules::new(points.clone())?,
            (None, Some(count)) => Rules::standard(count, board_seed)?,
            (None, None) => Rules::standard(random_point_count(board_seed), board_seed)?,
        };
        let clearance = options.clearance.unwrap_or(rules.clearance());
        let scoring = options.scoring.unwrap_or_default();
        Ok(rules
            .with_clearance(clearance)
            .with_scoring(scoring)
            .with_extra_move(options.extra_move))
    }

    fn player(level: Level, seed: Seed, threads: usize) -> Box<dyn Player<Triangles>> {
        match level {
            Level::Engine => lionshare_triangles::engine(seed, threads),
            _ => lionshare_triangles::player(level, seed),
        }
    }

    fn analyse(view: &View<Triangles>, count: usize, budget: &Budget) -> Analysis<Line> {
        lionshare_triangles::analyse_within(view, count, budget)
    }
}

fn random_point_count(board_seed: Seed) -> usize {
    let (fewest, most) = Rules::STANDARD_POINTS.into_inner();
    fewest + board_seed.child("points", 0).rng().below(most - fewest + 1)
}
