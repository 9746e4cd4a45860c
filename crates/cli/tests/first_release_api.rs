//! A user's program, written against the first release's libraries. It compiles and passes at
//! commit 7af130f, and must go on doing so without an edit.

use std::borrow::Cow;
use std::time::Duration;

use lionshare_cookies::{self as cookies, Cell, Cookies, Cut, Grid, MAX_CLASHES, Move, Shape};
use lionshare_core::{
    Actor, Analysis, BySeat, Clock, Forfeit, Game, Level, Outlook, Player, RandomPlayer, Record,
    RecordError, Score, Seat, Seed, Step, Turn, Unlimited, View,
};
use lionshare_triangles::{
    self as triangles, Capture, Line, Point, Proof, Question, Scoring, Solver, Triangles,
};

/// The user's own player.
struct FirstLegalMove;

impl<G: Game> Player<G> for FirstLegalMove {
    fn choose(&mut self, view: &View<G>, _: &dyn Clock) -> Option<G::Move> {
        view.legal_moves(view.seat().into()).first().copied()
    }
}

/// The user's own clock.
struct Stopped;

impl Clock for Stopped {
    fn left(&self) -> Duration {
        Duration::ZERO
    }
}

/// The user's own game, in which seat 0 names its score.
#[derive(Clone, Debug)]
struct NameYourScore(Vec<Step<u8>>);

impl Game for NameYourScore {
    const NAME: &'static str = "name-your-score";
    type Rules = ();
    type Move = u8;
    type MoveError = std::num::ParseIntError;

    fn new((): ()) -> Self {
        NameYourScore(Vec::new())
    }

    fn rules(&self) -> &() {
        &()
    }

    fn turn(&self) -> Turn {
        if self.0.is_empty() { Turn::Seat(Seat::First) } else { Turn::Over }
    }

    fn score(&self) -> BySeat<Score> {
        BySeat([self.0.first().map_or(0, |step| step.played.into()), 0]).map(Score::whole)
    }

    fn history(&self) -> &[Step<u8>] {
        &self.0
    }

    fn view(&self, seat: Seat) -> View<'_, Self> {
        View::new(Cow::Borrowed(self), seat)
    }

    fn parse_move(&self, text: &str) -> Result<u8, Self::MoveError> {
        text.parse()
    }

    fn play(&mut self, actor: Actor, played: u8) -> Result<(), Self::MoveError> {
        self.0.push(Step { actor, played });
        Ok(())
    }

    fn legal_moves(&self, _: Actor) -> Vec<u8> {
        vec![7]
    }

    fn picture(&self) -> String {
        String::new()
    }
}

fn play_out<G: Game>(rules: G::Rules, mut players: BySeat<Box<dyn Player<G>>>) -> G {
    let (mut game, mut rng) = (G::new(rules), Seed(9).rng());
    loop {
        // These matches have no wildcard, so a new variant would break them.
        let actor = match game.turn() {
            Turn::Seat(seat) => Actor::Seat(seat),
            Turn::Offers(_) => game.turn().next_actor().unwrap(),
            Turn::Chance => Actor::Chance,
            Turn::Over => return game,
        };
        let chosen = match actor {
            Actor::Seat(seat) => players[seat].choose(&game.view(seat), &Unlimited),
            Actor::Chance => game.random_move(actor, &mut rng),
        };
        game.play(actor, chosen.unwrap()).unwrap();
    }
}

#[test]
fn seeds_give_the_same_numbers_and_boards() {
    let mut rng = Seed(7).child("board", 1).rng();
    assert_eq!(
        (rng.bits(), rng.below(1000), rng.pick(&[1, 2, 3])),
        (14066296896198552048, 849, Some(&1))
    );
    let rules = triangles::Rules::standard(4, Seed(1)).unwrap();
    assert_eq!(rules.points(), [[250, 62], [142, 286], [113, 222], [120, 291]].map(Point::from));
}

#[test]
fn cookies_is_played_and_inspected() {
    let rules: Result<_, cookies::RulesError> = cookies::Rules::new(12, &[6, 4]);
    let players = BySeat::from_fn(|_| cookies::player(Level::Medium, Seed(1)));
    let game: Cookies = play_out(rules.unwrap(), players);
    assert_eq!(game.score(), BySeat([56, 56]).map(Score::whole));

    let mut counts = [0; 3];
    for Step { actor: _, played } in game.history() {
        match played {
            Move::Offer(_) => counts[0] += 1,
            Move::Draw(BySeat([_, _])) => counts[1] += 1,
            Move::Cut(Cut { shape: _, corner: Cell { row: _, column: _ } }) => counts[2] += 1,
        }
    }
    assert_eq!(counts, [4 * MAX_CLASHES, 2, game.cuts().count()]);
    let dough: &Grid = game.dough();
    assert_eq!((dough.count(), game.usable(Seat::First).count()), (32, 0));
    assert_eq!((game.drafting(), game.clashes(), game.legal_cuts().count()), (None, &[][..], 0));
    assert!(Shape::all(6).contains(&game.cutters(Seat::First)[0].canonical()));
    assert_eq!("0,0;2,2".parse::<Shape>(), Err(cookies::MoveError::Disconnected));

    let start = Cookies::new(game.rules().clone());
    assert!(cookies::engine(Seed(1), 1).choose(&start.view(Seat::First), &Stopped).is_some());
    let Analysis { outlook: Outlook { margin, is_exact }, moves } =
        cookies::analyse(&game.view(Seat::First), 3, &Stopped);
    assert_eq!((margin, is_exact), (game.score().margin(Seat::First).to_f64(), true));
    assert!(moves.is_empty());
}

#[test]
fn triangles_is_played_and_solved() {
    let points = [[0, 0], [4, 0], [4, 4], [0, 4]].map(Point::from).to_vec();
    let rules: Result<_, triangles::RulesError> = triangles::Rules::new(points);
    let rules = rules.unwrap().with_scoring(Scoring::Area).with_clearance(1).with_extra_move(false);
    let mut solver = Solver::new(&Triangles::new(rules.clone()), 1, 16);
    let Proof { lower, upper, best, .. } = solver.solve(Question::Value, &Unlimited, |_| ());
    assert_eq!((lower, upper, best.is_some()), (Score::whole(16), Score::whole(16), true));

    let players = [Box::new(FirstLegalMove), triangles::player(Level::Easy, Seed(1))];
    let game: Triangles = play_out(rules, BySeat(players));
    let Capture { worth, corners: [_, _, _], .. } = game.captures()[0];
    assert_eq!(worth.halves(), 16);
    assert_eq!(game.refusal(Line::new(1, 0)), Some(triangles::MoveError::Repeated));
    assert!(triangles::analyse(&game.view(Seat::First), 1, &Stopped).outlook.is_exact);
    assert_eq!(triangles::engine(Seed(1), 1).choose(&game.view(Seat::First), &Stopped), None);
}

#[test]
fn a_record_of_the_users_own_game_is_written_and_read() {
    let players: [Box<dyn Player<_>>; 2] =
        [Box::new(RandomPlayer::new(Seed(1))), Box::new(FirstLegalMove)];
    let mut record = Record::of(&play_out::<NameYourScore>((), BySeat(players)));
    record.rules = serde_json::json!([]);
    record.players = Some(BySeat(["a", "b"]).map(String::from));
    record.forfeit = Some(Forfeit { seat: Seat::First, reason: "left".to_owned(), kind: None });
    (record.seed, record.time_ms, record.rated) = (Some(Seed(3)), Some(BySeat([1, 2])), Some(true));

    let json = serde_json::to_string(&record).unwrap();
    assert_eq!(
        json,
        r#"{"format":1,"game":"name-your-score","rules":[],"players":["a","b"],"moves":["7"],"score":[7,0],"forfeit":{"seat":0,"reason":"left"},"seed":3,"time_ms":[1,2],"rated":true}"#
    );
    let read: Record = serde_json::from_str(&json).unwrap();
    assert_eq!((&read, read.winner()), (&record, Some(Seat::Second)));
    assert!(matches!(read.replay::<Cookies>(), Err(RecordError::OtherGame { .. })));
    let Forfeit { seat, reason, .. } = read.forfeit.unwrap();
    assert_eq!((u8::from(seat), &*reason), (0, "left"));
    let unknown: Result<Level, _> = "best".parse();
    assert!(unknown.is_err() && Level::ALL.len() >= 5);
}
