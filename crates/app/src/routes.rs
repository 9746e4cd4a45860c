//! What each request does.

use lionshare_core::Level;

use crate::actions::Action;
use crate::error::{AppError, Result};
use crate::new_game::read_points;
use crate::request::{Call, json};
use crate::{App, FreshValues, Reply, Request, StartClock, Storage, Visitor, exercise};

struct Route<S> {
    method: &'static str,
    /// `ID` and `STEP` stand for any segment.
    path: &'static str,
    handler: Handler<S>,
    is_open_to_friends: bool,
    /// The level of its search, if it searches. The server queues searches by their level.
    search: Option<Level>,
}

type Handler<S> = fn(&App<S>, &Call) -> Result<Reply>;

fn routes<S: Storage>() -> Vec<Route<S>> {
    let get = |path, handler: Handler<S>| Route::new("GET", path, handler);
    let post = |path, handler: Handler<S>| Route::new("POST", path, handler);
    vec![
        get("catalog", |app, _| json(app.catalog())),
        get("progress", |app, call| json(app.progress(call))),
        get("exercises/ID", |_, call| json(exercise::show(call.id))),
        post("exercises/ID", |app, call| json(app.attempt(call))),
        post("points", |_, call| json(read_points(call))),
        post("links", |app, call| json(app.open_link(call))),
        get("games", |app, call| json(app.list(call))),
        post("games", |app, call| Ok(Reply { status: 201, ..json(app.start_game(call))? })),
        Route::new("DELETE", "games/ID", |app, call| json(app.delete(call))),
        get("games/ID", |app, call| json(app.state(call))).for_friends(),
        post("games/ID/moves", |app, call| json(app.act(call, Action::Move))).for_friends(),
        post("games/ID/undo", |app, call| json(app.act(call, Action::Undo))),
        post("games/ID/redo", |app, call| json(app.act(call, Action::Redo))),
        post("games/ID/finish", |app, call| json(app.act(call, Action::Finish)))
            .for_friends()
            .searching(Level::Hard),
        post("games/ID/resignation", |app, call| json(app.act(call, Action::Resign))).for_friends(),
        post("games/ID/name", |app, call| json(app.set_name(call))).for_friends(),
        post("games/ID/rematch", |app, call| json(app.rematch(call))).for_friends(),
        get("games/ID/refusal", |app, call| json(app.refusal(call))).for_friends(),
        get("games/ID/record", |app, call| json(Ok(app.load(call.id, call.visitor)?.record)))
            .for_friends(),
        get("games/ID/link", |app, call| json(app.link(call))).for_friends(),
        get("games/ID/picture", App::picture).for_friends(),
        get("games/ID/analysis", |app, call| json(app.analyse(call)))
            .for_friends()
            .searching(Level::Engine),
        get("games/ID/steps", |app, call| json(app.steps(call))).for_friends(),
        get("games/ID/steps/STEP", |app, call| json(app.state_at(call))).for_friends(),
        get("games/ID/steps/STEP/judgement", |app, call| json(app.judge(call)))
            .for_friends()
            .searching(Level::Engine),
        get("games/ID/steps/STEP/explanation", |app, call| json(app.explain(call)))
            .for_friends()
            .searching(Level::Engine),
        post("games/ID/steps/STEP/retry", |app, call| json(app.retry(call)))
            .for_friends()
            .searching(Level::Engine),
    ]
}

impl<S: Storage> App<S> {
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
                .map_or(Ok(0), |(_, step)| step.parse().map_err(|_| AppError::NoSuch("step")))?;
            (route.handler)(self, &Call { request, id, step, visitor, fresh, start_clock })
        };
        answer().unwrap_or_else(Reply::from)
    }

    pub fn search_level(&self, request: &Request) -> Option<Level> {
        Route::<S>::of(request).ok()?.search
    }
}

impl<S: Storage> Route<S> {
    fn new(method: &'static str, path: &'static str, handler: Handler<S>) -> Self {
        Route { method, path, handler, is_open_to_friends: false, search: None }
    }

    fn for_friends(self) -> Self {
        Route { is_open_to_friends: true, ..self }
    }

    fn searching(self, level: Level) -> Self {
        Route { search: Some(level), ..self }
    }

    fn has_path(&self, path: &str) -> bool {
        let (own, given) = (self.path.split('/'), path.split('/'));
        own.clone().count() == given.clone().count()
            && own.zip(given).all(|(own, given)| own == given || ["ID", "STEP"].contains(&own))
    }

    fn of(request: &Request) -> Result<Self> {
        let mut routes = routes();
        routes.retain(|route: &Self| route.has_path(&request.path));
        let error =
            if routes.is_empty() { AppError::NoSuch("route") } else { AppError::WrongMethod };
        routes.into_iter().find(|route| route.method == request.method).ok_or(error)
    }
}
