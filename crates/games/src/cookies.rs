use lionshare_cookies::{Cookies, Move, Rules};
use lionshare_core::{Analysis, Budget, Level, Player, Seat, Seed, View};

use crate::{BuiltInGame, GameKind, OptionsError, RuleOptions};

impl BuiltInGame for Cookies {
    const KIND: GameKind = GameKind::Cookies;
    const OPTIONS: &[&str] = &["side", "sizes"];

    fn rules_with(options: &RuleOptions, _: Seed) -> Result<Rules, OptionsError> {
        let standard = Rules::default();
        let sizes = options.sizes.as_deref().unwrap_or(standard.sizes());
        Ok(Rules::new(options.side.unwrap_or(standard.side()), sizes)?)
    }

    fn player(level: Level, seed: Seed, threads: usize) -> Box<dyn Player<Cookies>> {
        match level {
            Level::Engine => lionshare_cookies::engine(seed, threads),
            _ => lionshare_cookies::player(level, seed),
        }
    }

    fn analyse(view: &View<Cookies>, count: usize, budget: &Budget) -> Analysis<Move> {
        lionshare_cookies::analyse_within(view, count, budget)
    }

    fn sealed_move(&self, seat: Seat) -> Option<Move> {
        self.sealed_offer(seat).map(Move::Offer)
    }
}
