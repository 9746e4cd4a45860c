//! New games.

use std::hash::{BuildHasher, RandomState};

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use lionshare_arena::{GameKind, Hosted, RuleOptions, with_game};
use lionshare_core::{BySeat, Game, Level, Record, Seed};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Body, Reply, Shared, check_open_to_study, rewound, scene};
use crate::access::Visitor;
use crate::error::ApiError;
use crate::ladder::Ladder;
use crate::saved::{Backstage, Occupant, Saved};
use crate::store::Entry;
use crate::table::at_table;
use crate::{App, off_thread};

pub async fn catalog(State(app): Shared) -> Reply {
    off_thread(move || {
        let mut ladders = Map::new();
        for game in GameKind::ALL.map(|game| game.to_string()) {
            ladders.insert(game.clone(), json!(Ladder::of(&app.store.ladder(&game)?)));
        }
        Ok(Json(json!({
            "games": GameKind::ALL,
            "levels": Vec::from_iter(Level::ALL.iter().map(|level| level.name())),
            "bots": app.bots.catalog(),
            "ladders": ladders,
            "shared_origin": app.sharing.as_ref().map(|sharing| &sharing.origin),
        })))
    })
    .await
}

pub async fn read_points(text: Body<String>) -> Reply {
    let Json(text) = text?;
    off_thread(move || {
        Ok(Json(json!(lionshare_triangles::parse_points(&text).map_err(ApiError::refused)?)))
    })
    .await
}

#[derive(Deserialize)]
pub struct Order {
    game: GameKind,
    /// Without them, it is the ladder's next game.
    players: Option<BySeat<Occupant>>,
    #[serde(default)]
    options: RuleOptions,
    /// A position to play on from, whose rules replace the options.
    from: Option<Origin>,
}

#[derive(Deserialize)]
struct Origin {
    id: String,
    step: Option<usize>,
}

pub async fn start(
    State(app): Shared,
    order: Body<Order>,
) -> Result<(StatusCode, Json<Value>), ApiError> {
    let Json(order) = order?;
    let scene = off_thread(move || {
        let (id, invite) = (app.store.secret()?, app.store.secret()?);
        let seed = Seed(RandomState::new().hash_one(())).child("game", 0);
        let mut record = opening(&app, &order, seed)?;
        let ladder = order.players.is_none().then(|| order.game.to_string());
        let (id, saved) = app.store.insert(ladder.as_deref(), |mut rated| {
            // Leaving a rated game doesn't get rid of it.
            if let Some(Entry { id, saved, .. }) = rated.pop_if(|last| !last.saved.is_over) {
                return Ok((id, saved));
            }
            let players = order.players.clone().unwrap_or_else(|| {
                let mut players = [Occupant::Human, Ladder::of(&rated).opponent];
                players.rotate_left(rated.len() % 2);
                BySeat(players)
            });
            (record.players, record.rated) =
                (Some(players.clone().map(Occupant::label)), ladder.is_some().then_some(true));
            let invite = players.0.contains(&Occupant::Friend).then_some(invite);
            let saved = Saved {
                record,
                is_over: false,
                backstage: Backstage { invite, ..Backstage::new(players, seed) },
            };
            Ok((id, at_table!(saved, table => table.save())))
        })?;
        scene(&id, saved, &Visitor::Owner)
    });
    Ok((StatusCode::CREATED, scene.await?))
}

/// The record that an order starts from, once the order is checked.
fn opening(
    app: &App,
    Order { game, players, options, from }: &Order,
    seed: Seed,
) -> Result<Record, ApiError> {
    let Some(BySeat(players)) = players else {
        let standard = RuleOptions {
            side: options.side,
            points: options.points,
            scoring: options.scoring,
            extra_move: options.extra_move,
            ..Default::default()
        };
        let is_sizeable = options.side.is_none_or(|side| side >= 20)
            && options.points.is_none_or(|points| points >= 12);
        return match from.is_none() && *options == standard && is_sizeable {
            true => fresh(*game, options, seed),
            false => Err(ApiError::refused("a rated game starts on a standard board")),
        };
    };
    for player in players {
        match player {
            Occupant::Bot(name) if !app.bots.named(name)?.plays(*game) => {
                return Err(ApiError::Refused(format!("{name} doesn't play {game}")));
            }
            Occupant::Friend if !players.contains(&Occupant::Human) => {
                return Err(ApiError::refused("a friend plays against a human"));
            }
            Occupant::Outside => {
                return Err(ApiError::refused("outside players only appear in imported games"));
            }
            _ => {}
        }
    }
    let Some(Origin { id, step }) = from else { return fresh(*game, options, seed) };
    let source = app.store.load(id)?;
    check_open_to_study(&source)?;
    let mut record = rewound(source, *step)?.record;
    (record.forfeit, record.time_ms) = (None, None);
    let is_same_game = record.game.parse::<GameKind>().is_ok_and(|kind| kind == *game);
    is_same_game
        .then_some(record)
        .ok_or(ApiError::Refused(format!("that position is not one of {game}")))
}

fn fresh(game: GameKind, options: &RuleOptions, seed: Seed) -> Result<Record, ApiError> {
    with_game!(game, G => Ok(Record::of(&G::new(G::rules_for(options, seed.child("board", 0)).map_err(ApiError::refused)?))))
}
