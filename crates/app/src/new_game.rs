//! Starting a game.

use lionshare_core::{BySeat, Record, Seed};
use lionshare_games::{GameKind, RuleOptions, parse_points, with_game};
use serde::Deserialize;
use ts_rs::TS;

use crate::error::Result;
use crate::ladder::{Ladder, is_ratable};
use crate::request::Call;
use crate::{
    App, AppError, AppGame, Change, Condition, FreshValues, GameState, PrivateState, ReplayedGame,
    Role, Storage, StoredGame, Visitor,
};

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct NewGame {
    game: GameKind,
    /// Without them, it is the ladder's next game.
    players: Option<BySeat<Role>>,
    #[serde(default)]
    #[ts(as = "Option<RuleOptions>")]
    options: RuleOptions,
    /// Whether cutters are dealt, in place of a draft. A rated game has a draft.
    deal: Option<bool>,
    /// A position to play on from, whose rules replace the options.
    from: Option<StartingPosition>,
    /// The owner's name, in a game with a friend.
    name: Option<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(optional_fields)]
struct StartingPosition {
    /// The game that has it.
    id: String,
    /// Its number of moves. Without it, all of them.
    step: Option<usize>,
    /// A first move to make there.
    #[serde(rename = "move")]
    move_text: Option<String>,
}

impl<S: Storage> App<S> {
    /// Starts a game. A request for a rated game gives the unfinished one, if there is one.
    pub(crate) fn start_game(&self, call: &Call) -> Result<GameState> {
        let request: NewGame = call.request.body()?;
        with_game!(request.game, G => {
            let game: ReplayedGame<G> = match &request.players {
                Some(players) => self.start_unrated(&request, players, call.fresh)?,
                None => self.start_rated(&request, call.fresh)?,
            };
            Ok(game.state(&Visitor::Owner))
        })
    }

    fn start_unrated<G: AppGame>(
        &self,
        request: &NewGame,
        players: &BySeat<Role>,
        fresh: &FreshValues,
    ) -> Result<ReplayedGame<G>> {
        self.check_players(players, G::KIND)?;
        let mut game = match &request.from {
            Some(from) => self.game_from(from, players, fresh)?,
            None => {
                let mut game = new_game(casual_start(request, fresh.seed)?, players.clone(), fresh);
                let StoredGame { private, record, .. } = &mut game.stored;
                private.has_own_board = request.options.board.is_some();
                private.dealt_moves = record.moves.len();
                game
            }
        };
        if game.stored.has(&Role::Correspondent) && game.referee.turn().mover().is_none() {
            return Err(AppError::invalid(
                "a link can't seal an offer, so the cutters must be dealt",
            ));
        }
        let bot_in =
            |seat| self.bots.iter().find(|bot| players[seat] == Role::Bot(bot.name.clone()));
        game.stored.set_clocks(BySeat::from_fn(|seat| bot_in(seat)?.clock));
        if let Some(name) = &request.name {
            game.stored.set_name(&Role::Human, name)?;
        }
        self.storage.commit(&Change { games: vec![game.stored.clone()], ..Change::default() })?;
        Ok(game)
    }

    fn start_rated<G: AppGame>(
        &self,
        request: &NewGame,
        fresh: &FreshValues,
    ) -> Result<ReplayedGame<G>> {
        if request.from.is_some() || request.deal == Some(true) || !is_ratable(&request.options) {
            return Err(AppError::invalid("a rated game starts on a standard board"));
        }
        let position = G::new(standard_rules::<G>(request, fresh.seed)?);
        // If a rival request adds a rated game first, the next pass finds it unfinished.
        loop {
            let rated = self.storage.rated_games(G::KIND)?;
            let ladder = Ladder::of(&rated);
            // A person can't avoid a loss by starting another game.
            if let Some(unfinished) = &ladder.unfinished {
                return ReplayedGame::new(self.load(unfinished, &Visitor::Owner)?);
            }
            let mut game = new_game(position.clone(), ladder.next_players(), fresh);
            game.stored.record.rated = Some(true);
            // It comes last in its ladder even if the clock was set back.
            game.stored.started_us =
                fresh.now_us.max(rated.last().map_or(0, |last| last.started_us + 1));
            let conditions = vec![Condition::LadderLength(G::KIND, rated.len())];
            let mut change = Change { conditions, ..Change::default() };
            change.put(game.stored.clone())?;
            if self.storage.commit(&change)? {
                return Ok(game);
            }
        }
    }

    fn check_players(&self, BySeat(players): &BySeat<Role>, game: GameKind) -> Result<()> {
        players.iter().try_for_each(|player| match player {
            Role::Bot(name) => self.check_bot(name, game),
            Role::Friend | Role::Correspondent if !players.contains(&Role::Human) => {
                Err(AppError::invalid("a friend plays against a human"))
            }
            Role::Outside => {
                Err(AppError::invalid("outside players only appear in imported games"))
            }
            _ => Ok(()),
        })
    }

    fn check_bot(&self, name: &str, game: GameKind) -> Result<()> {
        match self.bots.iter().find(|bot| bot.name == name) {
            Some(bot) if bot.games.contains(&game) => Ok(()),
            Some(_) => Err(AppError::Invalid(format!("{name} doesn't play {game}"))),
            None => Err(AppError::UnknownBot(name.to_owned())),
        }
    }

    fn game_from<G: AppGame>(
        &self,
        from: &StartingPosition,
        players: &BySeat<Role>,
        fresh: &FreshValues,
    ) -> Result<ReplayedGame<G>> {
        let source = self.load_for_study(&from.id, &Visitor::Owner)?;
        if source.kind()? != G::KIND {
            return Err(AppError::Invalid(format!("that position is not one of {}", G::KIND)));
        }
        let source = ReplayedGame::<G>::at_step(source, from.step)?;
        let mut game = new_game(source.referee.game().clone(), players.clone(), fresh);
        let StoredGame { private, record, .. } = source.stored;
        game.stored.private.has_own_board = private.has_own_board;
        game.stored.private.dealt_moves = private.dealt_moves.min(record.moves.len());
        if let Some(text) = &from.move_text {
            let seat = game.referee.awaited().ok_or(AppError::GameOver)?;
            game = game.play(seat, text)?;
            game.update_stored();
        }
        Ok(game)
    }
}

/// The points in a file's text, for a board of one's own.
pub fn read_points(call: &Call) -> Result<Vec<[i32; 2]>> {
    let points = parse_points(&call.request.body::<String>()?).map_err(AppError::invalid)?;
    Ok(points.into_iter().map(Into::into).collect())
}

fn standard_rules<G: AppGame>(request: &NewGame, seed: Seed) -> Result<G::Rules> {
    G::rules_for(&request.options, seed.child("board", 0)).map_err(AppError::invalid)
}

fn casual_start<G: AppGame>(request: &NewGame, seed: Seed) -> Result<G> {
    let rules = standard_rules::<G>(request, seed)?;
    let is_random = request.options.board.is_none();
    let mut game = G::new(if is_random { G::casual_rules(rules, seed) } else { rules });
    if request.deal == Some(true) {
        game.deal(seed.child("deal", 0));
    }
    Ok(game)
}

/// Any moves that the position already has are the new game's opening.
pub fn new_game<G: AppGame>(
    position: G,
    players: BySeat<Role>,
    fresh: &FreshValues,
) -> ReplayedGame<G> {
    let mut record = Record::of(&position);
    record.players = Some(players.clone().map(Role::label));
    record.opening = (!record.moves.is_empty()).then(|| (0..record.moves.len()).collect());
    let invite = players.0.contains(&Role::Friend).then(|| fresh.invite.clone());
    let private = PrivateState { invite, ..PrivateState::new(players, fresh.seed) };
    let (id, started_us) = (fresh.id.clone(), fresh.now_us);
    let stored = StoredGame { id, started_us, record, is_over: false, private };
    ReplayedGame::at_position(stored, position)
}
