use lionshare_core::Game;
use lionshare_triangles::Triangles;

use super::ProtocolGame;

impl ProtocolGame for Triangles {
    fn rule_words(&self) -> String {
        let rules = self.rules();
        let points = Vec::from_iter(rules.points().iter().map(ToString::to_string)).join(";");
        let (scoring, clearance, extra) = (rules.scoring(), rules.clearance(), rules.extra_move());
        format!("scoring={scoring} clearance={clearance} extra_move={extra} points={points}")
    }
}
