//! A Python class can't be generic, so it holds a referee of either game.

use lionshare_cookies::Cookies;
use lionshare_core::Referee;
use lionshare_triangles::Triangles;

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "each is alone in a Python object")]
pub enum AnyReferee {
    Cookies(Referee<Cookies>),
    Triangles(Referee<Triangles>),
}

/// Evaluates an expression with a name bound to the referee inside an [`AnyReferee`].
macro_rules! with_referee {
    ($any:expr, $referee:ident => $body:expr) => {
        match $any {
            $crate::any_referee::AnyReferee::Cookies($referee) => $body,
            $crate::any_referee::AnyReferee::Triangles($referee) => $body,
        }
    };
}
pub(crate) use with_referee;

impl From<Referee<Cookies>> for AnyReferee {
    fn from(referee: Referee<Cookies>) -> AnyReferee {
        AnyReferee::Cookies(referee)
    }
}

impl From<Referee<Triangles>> for AnyReferee {
    fn from(referee: Referee<Triangles>) -> AnyReferee {
        AnyReferee::Triangles(referee)
    }
}
