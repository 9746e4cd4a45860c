use anyhow::{Result, ensure};
use lionshare_cookies::{Cookies, Rules};
use lionshare_core::{Level, Player, Seed};

use super::{Hosted, RuleOptions};

impl Hosted for Cookies {
    fn rules_for(options: &RuleOptions, _: Seed) -> Result<Rules> {
        let others = RuleOptions { side: None, sizes: None, ..options.clone() };
        ensure!(
            others == RuleOptions::default(),
            "the only rule options of cookies are side and sizes"
        );
        let standard = Rules::default();
        let sizes = options.sizes.as_deref().unwrap_or(standard.sizes());
        Ok(Rules::new(options.side.unwrap_or(standard.side()), sizes)?)
    }

    fn player(level: Level, seed: Seed) -> Box<dyn Player<Cookies>> {
        lionshare_cookies::player(level, seed)
    }
}
