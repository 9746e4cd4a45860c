//! What each request does.

use std::time::Duration;

use lionshare_core::{Clock, Level};
use lionshare_games::with_game;
use serde::Deserialize;

use crate::error::Result;
use crate::request::json;
use crate::{
    Action, App, AppError, AppGame, FreshValues, GameState, ReplayedGame, Reply, Request, Role,
    StartClock, Storage, StoredGame, Visitor,
};

struct Route<S> {
    method: &'static str,
    /// `ID` and `STEP` stand for any segment.
    path: &'static str,
    handler: Handler<S>,
    is_open_to_friends: bool,
    /// It takes as long as a search at this level.
    search: Option<Level>,
}

type Handler<S> = fn(&App<S>, &Call) -> Result<Reply>;

/// A request, with all that its handler needs.
struct Call<'a, 'clock> {
    request: &'a Request,
    /// The path's game or exercise.
    id: &'a str,
    step: usize,
    visitor: &'a Visitor,
    fresh: &'a FreshValues,
    start_clock: StartClock<'clock>,
}

/// What the simpler routes take.
#[derive(Deserialize)]
struct Query {
    before: Option<i64>,
    after: Option<u64>,
    step: Option<usize>,
    today: Option<i32>,
    #[serde(rename = "move")]
    move_text: Option<String>,
}

fn routes<S: Storage>() -> Vec<Route<S>> {
    let (get, post) = (Route::<S>::get, Route::<S>::post);
    vec![
        get("catalog", |app, _| json(app.catalog())),
        get("progress", |app, it| json(app.progress(required(it.query()?.today, "today")?))),
        get("exercises/ID", |app, it| json(app.exercise(it.id))),
        post("exercises/ID", |app, it| json(app.attempt(it.id, &it.request.body()?))),
        post("points", |app, it| json(app.read_points(&it.request.body::<String>()?))),
        get("games", |app, it| json(app.list(it.query()?.before))),
        post("games", |app, it| {
            Ok(Reply { status: 201, ..json(app.start_game(&it.request.body()?, it.fresh))? })
        }),
        Route::new("DELETE", "games/ID", |app, it| json(app.delete(it.id))),
        get("games/ID", state).for_friends(),
        post("games/ID/moves", |app, it| act(app, it, Action::Move)).for_friends(),
        post("games/ID/undo", |app, it| act(app, it, Action::Undo)),
        post("games/ID/redo", |app, it| act(app, it, Action::Redo)),
        post("games/ID/finish", |app, it| act(app, it, Action::Finish))
            .for_friends()
            .searching(Level::Hard),
        post("games/ID/resignation", |app, it| act(app, it, Action::Resign)).for_friends(),
        post("games/ID/name", set_name).for_friends(),
        post("games/ID/rematch", |app, it| json(app.rematch(it.id, it.visitor, it.fresh)))
            .for_friends(),
        get("games/ID/refusal", refusal).for_friends(),
        get("games/ID/record", |app, it| json(Ok(app.load(it.id, it.visitor)?.record)))
            .for_friends(),
        get("games/ID/picture", picture).for_friends(),
        get("games/ID/analysis", analysis).searching(Level::Engine),
        get("games/ID/steps", |app, it| json(app.steps(it.id, it.visitor))).for_friends(),
        get("games/ID/steps/STEP", |app, it| json(app.state_at(it.id, it.visitor, it.step)))
            .for_friends(),
        get("games/ID/steps/STEP/judgement", |app, it| {
            json(app.judge(it.id, it.step, &*it.endless_clock()))
        })
        .searching(Level::Engine),
        get("games/ID/steps/STEP/explanation", |app, it| {
            json(app.explain(it.id, it.step, &*it.endless_clock()))
        })
        .searching(Level::Engine),
        post("games/ID/steps/STEP/retry", retry).searching(Level::Engine),
    ]
}

impl<S: Storage> App<S> {
    /// Does what a request asks.
    pub fn answer(
        &self,
        request: &Request,
        visitor: &Visitor,
        fresh: &FreshValues,
        start_clock: StartClock,
    ) -> Reply {
        let answer = || {
            let route = Route::of(request)?;
            if !route.is_open_to_friends && !matches!(visitor, Visitor::Owner) {
                return Err(AppError::OwnerOnly);
            }
            let segment = |name| {
                route.path.split('/').zip(request.path.split('/')).find(|(it, _)| *it == name)
            };
            let id = segment("ID").map_or("", |(_, id)| id);
            let step = segment("STEP")
                .map_or(Ok(0), |(_, step)| step.parse().map_err(|_| AppError::NoSuchStep))?;
            (route.handler)(self, &Call { request, id, step, visitor, fresh, start_clock })
        };
        answer().unwrap_or_else(Reply::from)
    }

    /// The level whose search a request takes as long as, if it searches.
    pub fn search_level(&self, request: &Request) -> Option<Level> {
        Route::<S>::of(request).ok()?.search
    }
}

impl<S: Storage> Route<S> {
    fn new(method: &'static str, path: &'static str, handler: Handler<S>) -> Self {
        Route { method, path, handler, is_open_to_friends: false, search: None }
    }

    fn get(path: &'static str, handler: Handler<S>) -> Self {
        Route::new("GET", path, handler)
    }

    fn post(path: &'static str, handler: Handler<S>) -> Self {
        Route::new("POST", path, handler)
    }

    fn for_friends(self) -> Self {
        Route { is_open_to_friends: true, ..self }
    }

    fn searching(self, level: Level) -> Self {
        Route { search: Some(level), ..self }
    }

    fn of(request: &Request) -> Result<Self> {
        let given = Vec::from_iter(request.path.split('/'));
        let mut routes = routes();
        routes.retain(|route: &Self| {
            let own = Vec::from_iter(route.path.split('/'));
            own.len() == given.len()
                && own
                    .iter()
                    .zip(&given)
                    .all(|(own, given)| own == given || ["ID", "STEP"].contains(own))
        });
        let error = if routes.is_empty() { AppError::NoSuchRoute } else { AppError::WrongMethod };
        routes.into_iter().find(|route| route.method == request.method).ok_or(error)
    }
}

impl Call<'_, '_> {
    fn query(&self) -> Result<Query> {
        self.request.query()
    }

    /// The clock of a search whose work is fixed. It can still be stopped.
    fn endless_clock(&self) -> Box<dyn Clock + '_> {
        (self.start_clock)(Duration::MAX)
    }
}

fn required<T>(value: Option<T>, name: &str) -> Result<T> {
    value.ok_or_else(|| AppError::Malformed(format!("the query has no {name}")))
}

fn act<S: Storage>(app: &App<S>, call: &Call, action: Action) -> Result<Reply> {
    json(app.act(call.id, call.visitor, action, &call.request.body()?, call.start_clock))
}

fn set_name<S: Storage>(app: &App<S>, call: &Call) -> Result<Reply> {
    json(app.set_name(call.id, call.visitor, &call.request.body::<String>()?))
}

fn refusal<S: Storage>(app: &App<S>, call: &Call) -> Result<Reply> {
    json(app.refusal(call.id, call.visitor, &required(call.query()?.move_text, "move")?))
}

fn picture<S: Storage>(app: &App<S>, call: &Call) -> Result<Reply> {
    let body = app.picture(call.id, call.visitor, call.query()?.step)?;
    Ok(Reply { status: 200, media_type: "image/svg+xml", body })
}

fn analysis<S: Storage>(app: &App<S>, call: &Call) -> Result<Reply> {
    json(app.analyse(call.id, call.request.query()?, call.start_clock))
}

fn retry<S: Storage>(app: &App<S>, call: &Call) -> Result<Reply> {
    json(app.retry(call.id, call.step, &call.request.body()?, &*call.endless_clock()))
}

/// Has the computer move while the revision is `after`. It never waits for a person or a bot: that
/// is for whoever carries the request.
fn state<S: Storage>(app: &App<S>, call: &Call) -> Result<Reply> {
    fn advance<G: AppGame>(
        app: &App<impl Storage>,
        stored: StoredGame,
        call: &Call,
    ) -> Result<GameState> {
        let (mut game, after) = (ReplayedGame::<G>::new(stored)?, call.query()?.after);
        while after == Some(game.revision())
            && let Some((seat, Role::Computer(level))) = game.automatic_turn()
        {
            game.play_level(seat, level, call.start_clock)?;
            app.save(&mut game)?;
        }
        Ok(game.state(call.visitor))
    }
    let stored = app.load(call.id, call.visitor)?;
    with_game!(stored.kind()?, G => json(advance::<G>(app, stored, call)))
}
