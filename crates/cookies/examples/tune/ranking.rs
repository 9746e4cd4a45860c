//! Measures which cutters win in the standard game.
//!
//! Cutters are dealt at random, and the engine plays both seats. Then each cutter gets the worth
//! that best explains the leads. A cutter and its mirror image count as one.

use fearless_simd::Level;
use lionshare_cookies::lab::*;
use lionshare_cookies::{Cookies, Rules, Shape};
use lionshare_core::{Budget, BySeat, Game, Rng, Seat, Seed, Turn, Unlimited};

use crate::families::Family;
use crate::shared::{draft, mean_lead, no_limit, parallel_map};

/// The cutters ranked for each size. It is enough for all those of size 5.
const CANDIDATES: usize = 12;
/// The engine's favourites are the cutters that it offers most in this many drafts.
const DRAFTS: usize = 100;
const GAMES: usize = 1200;
const UNITS_PER_CUT: u64 = 400;

/// A cutter, and the points that it brings over the mean of its size's candidates.
pub type Ranked = (Shape, f64);

/// Each seat's cutters as indexes of the candidates, and the finished game.
type Outcome = (Vec<BySeat<usize>>, Cookies);

/// Each size's candidates, from the best.
pub fn ranking(seed: Seed) -> Vec<Vec<Ranked>> {
    let candidates = candidates(seed);
    let outcomes =
        parallel_map(GAMES, |game| play(&candidates, &mut seed.child("game", game as u64).rng()));
    let worths = fit(&outcomes, candidates.len());
    let ranked = |round: usize| {
        let mean = worths[round].iter().sum::<f64>() / CANDIDATES as f64;
        let worths = worths[round].map(|worth| worth - mean);
        let mut ranked = Vec::from_iter(candidates[round].iter().copied().zip(worths));
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    };
    let games =
        Vec::from_iter(outcomes.iter().map(|outcome| (&outcome.1, unexplained(outcome, &worths))));
    print_nesting(&games);
    let squares: f64 = games.iter().map(|(_, lead)| lead.powi(2)).sum();
    let error = (squares / GAMES as f64).sqrt();
    let interval = 2.0 * error / (2.0 * GAMES as f64 / CANDIDATES as f64).sqrt();
    println!(
        "The worths miss a game's lead by {error:.0}, and are ± {interval:.0} (95% interval)."
    );
    (0..candidates.len()).map(ranked).collect()
}

/// For each size: the kinds that people try first, and then the engine's favourites.
fn candidates(seed: Seed) -> Vec<Vec<Shape>> {
    let drafts = parallel_map(DRAFTS, |index| {
        let mut offers = Vec::new();
        draft(&mut seed.child("draft", index as u64).rng(), |game, seat, rng| {
            offers.push(RoundPlan::new(game, &no_limit()).offer(game, seat, rng));
            offers[offers.len() - 1]
        });
        offers
    });
    let offers = Vec::from_iter(drafts.iter().flatten().map(kind));
    let mut favourites = offers.clone();
    favourites.sort_by_cached_key(|own| offers.iter().filter(|&other| other != own).count());

    let mut rng = seed.rng();
    let of_size = |&size: &usize| {
        let sprawling = Family::Sprawling.cutter(size, &mut rng);
        let mut cutters = [pool(size, 8), vec![sprawling], favourites.clone()].concat();
        cutters.extend(Shape::all(size));
        let mut seen = std::collections::HashSet::new();
        let kinds = cutters.iter().filter(|cutter| cutter.size() == size).map(kind);
        kinds.filter(|&kind| seen.insert(kind)).take(CANDIDATES).collect()
    };
    Rules::default().sizes().iter().map(of_size).collect()
}

/// The same for a cutter and its mirror image.
fn kind(cutter: &Shape) -> Shape {
    cutter.canonical().min(cutter.mirrored().canonical())
}

fn play(candidates: &[Vec<Shape>], rng: &mut Rng) -> Outcome {
    let mut deal = |_| {
        let first = rng.below(CANDIDATES);
        BySeat([first, (first + 1 + rng.below(CANDIDATES - 1)) % CANDIDATES])
    };
    let dealt = Vec::from_iter(candidates.iter().map(&mut deal));
    let mut game = draft(rng, |game, seat, rng| {
        let round = game.cutters(seat).len();
        let cutter = candidates[round][dealt[round][seat]];
        [cutter, cutter.mirrored()][rng.below(2)]
    });
    cut_to_the_end(&mut game);
    (dealt, game)
}

fn cut_to_the_end(game: &mut Cookies) {
    let mut boards = Boards::new(Level::new(), game, 1);
    while let Turn::Seat(seat) = game.turn() {
        let cut = boards.best_cut(&Budget::work(&Unlimited, UNITS_PER_CUT));
        game.play(seat.into(), cut.expect("it has a cut")).expect("it is legal");
        boards = boards.follow(game).expect("it is the same game");
    }
}

/// Least squares, by coordinate descent.
fn fit(outcomes: &[Outcome], rounds: usize) -> Vec<[f64; CANDIDATES]> {
    let mut worths = vec![[0.0; CANDIDATES]; rounds];
    for step in 0..20 * rounds * CANDIDATES {
        let (round, cutter) = (step / CANDIDATES % rounds, step % CANDIDATES);
        let errors = Vec::from_iter(outcomes.iter().filter_map(|outcome| {
            let holder = Seat::BOTH.into_iter().find(|&seat| outcome.0[round][seat] == cutter)?;
            Some(f64::from(holder.sign()) * unexplained(outcome, &worths))
        }));
        worths[round][cutter] += errors.iter().sum::<f64>() / errors.len() as f64;
    }
    worths
}

fn unexplained((dealt, game): &Outcome, worths: &[[f64; CANDIDATES]]) -> f64 {
    let lead = game.score().margin(Seat::First).to_f64();
    let rounds = dealt.iter().zip(worths);
    lead - rounds.map(|(held, of)| of[held[Seat::First]] - of[held[Seat::Second]]).sum::<f64>()
}

/// Prints what it is worth that one's smaller cutter fits inside the opponent's larger one.
/// Each game comes with the part of seat 0's lead that the cutters' own worths leave unexplained.
fn print_nesting(games: &[(&Cookies, f64)]) {
    let rules = Rules::default();
    for (larger, smaller) in [(0, 1), (0, 2), (1, 2)] {
        let fits_inside = |game: &Cookies, seat: Seat| {
            nests(&game.cutters(seat)[smaller], &game.cutters(seat.other())[larger])
        };
        let leads = Vec::from_iter(games.iter().filter_map(|&(game, lead)| {
            match Seat::BOTH.map(|seat| fits_inside(game, seat)) {
                [true, false] => Some(lead),
                [false, true] => Some(-lead),
                _ => None,
            }
        }));
        let [smaller, larger] = [smaller, larger].map(|round| rules.sizes()[round]);
        println!(
            "If only its {smaller} fits inside the other's {larger}, a seat gains {}.",
            mean_lead(&leads)
        );
    }
}
