//! The starter bots, as a student meets them.

use lionshare_cookies::{Cell, Cookies, Shape};
use lionshare_core::{Game, Record, Seat};
use lionshare_triangles::Triangles;
use serde_json::json;

use crate::folder::{Folder, assert_says};

/// The cap and the sandbox must suit all three languages.
const CONFINED: &str = "--memory 256 --sandbox";
const CLOCK_SECONDS: f64 = 200.0;

struct Starter {
    language: &'static str,
    file: &'static str,
    /// The comment before which `probe` goes.
    protocol_heading: &'static str,
    /// A function that wraps `choose`. It prints the clock, and then the state three times: as it
    /// is, after moves of both seats were tried and taken back, and after the chosen move.
    probe: &'static str,
}

const PYTHON: Starter = Starter {
    language: "python",
    file: "bot.py",
    protocol_heading: "# The protocol",
    probe: r"
def describe(game):
    for seat in 0, 1:
        usable = game.usable(seat).bit_count() if isinstance(game, Cookies) else 0
        print(len(game.legal_moves(seat)), game.count_moves(seat), game.score[seat], usable, end=' ')
    print(-1 if game.mover() is None else game.mover())

def probe(game):
    print(game.time_left)
    describe(game)
    for seat in 0, 1:
        for move in game.legal_moves(seat)[:3]:
            game.play(seat, move)
            if game.count_moves(1 - seat):
                game.play(1 - seat, game.legal_moves(1 - seat)[0])
                game.undo()
            game.undo()
    chosen = choose(game)
    describe(game)
    game.play(game.me, chosen)
    describe(game)
    game.undo()
    return chosen
",
};

const JAVA: Starter = Starter {
    language: "Java",
    file: "Bot.java",
    protocol_heading: "// The protocol",
    probe: r#"
static void describe(Game game) {
  for (int seat = 0; seat < 2; seat++) {
    int usable = game instanceof Cookies cookies ? cookies.usable(seat).bitCount() : 0;
    System.out.print(game.legalMoves(seat).size() + " " + game.countMoves(seat) + " ");
    System.out.print(game.score[seat] + " " + usable + " ");
  }
  System.out.println(game.mover());
}

static int[] probe(Game game) {
  System.out.println(game.timeLeft);
  describe(game);
  for (int seat = 0; seat < 2; seat++) {
    for (int[] move : game.legalMoves(seat).stream().limit(3).toList()) {
      game.play(seat, move);
      if (game.countMoves(1 - seat) > 0) {
        game.play(1 - seat, game.legalMoves(1 - seat).get(0));
        game.undo();
      }
      game.undo();
    }
  }
  int[] chosen = choose(game);
  describe(game);
  game.play(game.me, chosen);
  describe(game);
  game.undo();
  return chosen;
}
"#,
};

const CPP: Starter = Starter {
    language: "c++",
    file: "bot.cpp",
    protocol_heading: "// The protocol",
    probe: r#"
template <class Game>
void describe(Game& game) {
  for (int seat : {0, 1}) {
    int usable = 0;
    if constexpr (Game::is_cookies) usable = game.usable(seat).count();
    cout << game.legal_moves(seat).size() << " " << game.count_moves(seat) << " ";
    cout << fixed << game.score[seat] << " " << usable << " ";
  }
  cout << game.mover() << endl;
}

template <class Game>
Move probe(Game& game) {
  cout << game.time_left << endl;
  describe(game);
  for (int seat : {0, 1}) {
    vector<Move> moves = game.legal_moves(seat);
    moves.resize(min<size_t>(moves.size(), 3));
    for (const Move& move : moves) {
      game.play(seat, move);
      if (game.count_moves(1 - seat) > 0) {
        game.play(1 - seat, game.legal_moves(1 - seat)[0]);
        game.undo();
      }
      game.undo();
    }
  }
  Move chosen = choose(game);
  describe(game);
  game.play(game.me, chosen);
  describe(game);
  game.undo();
  return chosen;
}
"#,
};

impl Starter {
    fn written(&self) -> Folder {
        let folder = Folder::new();
        folder.run(&format!("init {}", self.language));
        folder
    }

    fn written_with_probe(&self) -> Folder {
        let (folder, heading) = (self.written(), self.protocol_heading);
        let source = folder.read(self.file).replace("(choose(game))", "(probe(game))");
        folder.write(self.file, source.replace(heading, &format!("{}\n{heading}", self.probe)));
        folder
    }

    fn play_itself(&self, folder: &Folder, game: &str, options: &str) -> Record {
        let players = format!("a={0} b={0} --time {CLOCK_SECONDS}", self.file);
        folder.run(&format!("match {game} {players} {options} --games 1 --seed 1 --out game.json"));
        let record: Record = serde_json::from_str(&folder.read("game.json")).unwrap();
        assert_eq!(record.forfeit, None, "{options}");
        record
    }
}

/// What a probe should print of a position, given a seat's number of moves and of usable cells.
fn state<G: Game>(game: &G, counts: impl Fn(Seat) -> [usize; 2]) -> Vec<f64> {
    let of_seats = Seat::BOTH.into_iter().flat_map(|seat| {
        let [moves, usable] = counts(seat).map(|count| count as f64);
        [moves, moves, game.score()[seat].to_f64(), usable]
    });
    of_seats.chain([game.turn().mover().map_or(-1.0, |seat| u8::from(seat).into())]).collect()
}

fn triangles_state(game: &Triangles) -> Vec<f64> {
    let moves = game.turn().next_actor().map_or(0, |mover| game.count_legal(mover));
    state(game, |_| [moves, 0])
}

fn cookies_state(game: &Cookies) -> Vec<f64> {
    state(game, |seat| {
        let is_mover = game.turn().mover() == Some(seat);
        let cuts = if is_mover { game.count_legal(seat.into()) } else { count_cuts(game, seat) };
        [cuts, game.usable(seat).count()]
    })
}

/// The referee counts only the mover's cuts, so this tries every place.
fn count_cuts(game: &Cookies, seat: Seat) -> usize {
    let (side, is_first_cut) = (game.rules().side() as u8, game.cuts().next().is_none());
    let smallest = game.rules().sizes().iter().min().copied();
    let allowed = |cutter: &&Shape| !is_first_cut || Some(cutter.size()) == smallest;
    let count_places = |shape: Shape| {
        let corners = (0..side).flat_map(|top| (0..side).map(move |left| (top, left)));
        let fits = |&(top, left): &(u8, u8)| {
            let shifted = |cell: &Cell| Cell { row: cell.row + top, column: cell.column + left };
            shape.cells().iter().all(|cell| game.dough().contains(shifted(cell)))
        };
        corners.filter(fits).count()
    };
    game.cutters(seat).iter().filter(allowed).flat_map(Shape::rotations).map(count_places).sum()
}

/// Checks what the probes printed for each cut or line after the `given` ones.
fn assert_printouts_agree<G: Game>(record: &Record, given: usize, state: fn(&G) -> Vec<f64>) {
    let mut positions = Vec::new();
    let last = record.replay_with(|game: &G| positions.push(game.clone())).unwrap();
    positions.push(last);
    let turns = positions.iter().filter(|game| game.turn().mover().is_some()).count();
    assert!(turns > given);
    assert_eq!(record.printouts.len(), turns - given);
    for printout in &record.printouts {
        let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
        let printed: Vec<Vec<f64>> = printout.text.lines().map(numbers).collect();
        let [before, after] = [0, 1].map(|moves| state(&positions[printout.step + moves]));
        assert!((CLOCK_SECONDS / 2.0..=CLOCK_SECONDS).contains(&printed[0][0]), "{printout:?}");
        assert_eq!(printed[1..], [before.clone(), before, after], "{printout:?} {}", record.rules);
    }
}

fn assert_keeps_the_state(starter: &Starter) {
    let folder = starter.written_with_probe();
    // After a clash, seat 0 gets a bar and seat 1 a square. Three cuts then leave room only for
    // two bars, so seat 1 is skipped.
    let (tee, bar, square) = ("0,0;0,1;0,2;1,1", "0,0;0,1;0,2;0,3", "0,0;0,1;1,0;1,1");
    let moves = [tee, tee, bar, square, "1,0;1,1;1,2;1,3", "2,1;2,2;3,1;3,2", "1,4;2,4;3,4;4,4"];
    let rules = json!({"side": 5, "sizes": [4]});
    let opening = json!({"format": 1, "game": "cookies", "rules": rules, "moves": moves});
    folder.write("opening.json", opening.to_string());
    let mut skipped_turns = 0;
    for (rules, given) in [
        ("--side 14", 0),
        ("--side 9 --sizes 4,6", 0),
        ("--side 4 --sizes 4", 0),
        ("--openings opening.json", 3),
        ("--side 64 --sizes 12,11 --random-opening 190", 190),
    ] {
        let record = starter.play_itself(&folder, "cookies", rules);
        assert_printouts_agree(&record, given, cookies_state);
        let seats = Vec::from_iter(record.replay::<Cookies>().unwrap().cuts().map(|cut| cut.0));
        skipped_turns += seats.windows(2).filter(|pair| pair[0] == pair[1]).count();
    }
    assert!(skipped_turns > 0);

    folder.write("grid.txt", "1 1 1 1\n1 1 1 1\n1 1 1 1\n");
    folder.write(
        "vast.txt",
        "-1000000 -1000000\n1000000 -999999\n999999 1000000\n-1000000 999997\n3 -400000\n-500000 7",
    );
    for (rules, given) in [
        ("--points 12 --scoring area --extra-move", 0),
        ("--points 64 --clearance 9 --random-opening 60", 60),
        ("--board grid.txt", 0),
        ("--board vast.txt --scoring area --clearance 300000", 0),
    ] {
        let record = starter.play_itself(&folder, "triangles", rules);
        assert_printouts_agree(&record, given, triangles_state);
    }
}

fn assert_has_five_offers_of_every_size(starter: &Starter) {
    let folder = starter.written();
    for sizes in ["4,5,6,7,8", "9,10,11,12"] {
        let record = starter.play_itself(&folder, "cookies", &format!("--side 12 --sizes {sizes}"));
        let draws = record.moves.iter().filter(|played| played.starts_with("draw"));
        assert_eq!(draws.count(), sizes.split(',').count());
    }
}

fn assert_passes_the_check(starter: &Starter) {
    let (folder, init) = (Folder::new(), format!("init {}", starter.language));
    let advice = folder.run(&init);
    for game in [Cookies::NAME, Triangles::NAME] {
        assert_says(&advice, &format!("\n    lionshare match {game} {} easy\n", starter.file));
    }
    let check = advice.lines().last().unwrap().trim().strip_prefix("lionshare ").unwrap();
    assert_says(&folder.run(&format!("{check} --time 120 {CONFINED}")), "No faults.");
    folder.refuses(&init, 1, "there is already");
}

#[test]
fn python_passes_the_check() {
    assert_passes_the_check(&PYTHON);
}

#[test]
fn java_passes_the_check() {
    assert_passes_the_check(&JAVA);
}

#[test]
fn cpp_passes_the_check() {
    assert_passes_the_check(&CPP);
}

#[test]
fn python_keeps_the_state_as_the_referee_does() {
    assert_keeps_the_state(&PYTHON);
}

#[test]
fn java_keeps_the_state_as_the_referee_does() {
    assert_keeps_the_state(&JAVA);
}

#[test]
fn cpp_keeps_the_state_as_the_referee_does() {
    assert_keeps_the_state(&CPP);
}

#[test]
fn each_has_five_offers_of_every_size() {
    [PYTHON, JAVA, CPP].iter().for_each(assert_has_five_offers_of_every_size);
}

#[test]
fn each_reads_a_saved_position() {
    for (starter, run) in [
        (PYTHON, "python3 bot.py"),
        (JAVA, "java Bot.java"),
        (CPP, "c++ -std=c++17 -o bot bot.cpp && ./bot"),
    ] {
        let folder = starter.written();
        folder.run("match cookies easy medium --side 14 --games 1 --seed 1 --out game.json");
        let mut record: Record = serde_json::from_str(&folder.read("game.json")).unwrap();
        record.moves.truncate(record.moves.len() - 4);
        record.score = None;
        let mut game: Cookies = record.replay().unwrap();
        let step = game.history().len();
        folder.run(&format!("ask easy game.json --step {step} --save position.txt"));

        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("{run} position.txt")]).current_dir(folder.path(""));
        let output = String::from_utf8(shell.output().unwrap().stdout).unwrap();
        let answer = output.strip_prefix("ready\nmove ").expect(&output).trim();
        assert_eq!(game.play_text(game.turn().next_actor().unwrap(), answer), Ok(()));
    }
}
