//! The pool of opponents that the weights are tuned against.

use lionshare_cookies::Shape;
use lionshare_cookies::lab::{Greedy, Spot, Weights, nested, slim_cutters, staircase};
use lionshare_core::{BySeat, Rng, Seat};

#[derive(Clone, Copy)]
pub enum Style<'a> {
    /// The engine at one ply.
    Territory(&'a [Weights; 2]),
    /// Spoils the most of the opponent's placements.
    Blocker,
    /// Spoils the most of the opponent's less its own, with its largest cutter. This lays stripes.
    Striper,
    /// Packs its largest cutter from the top left.
    Tiler,
    /// Packs every fourth row, then every second, and then plays as the striper.
    LaneLayer,
}

pub const POOL: [Style; 4] = [Style::Blocker, Style::Striper, Style::LaneLayer, Style::Tiler];

/// Weights with no evaluation, and a policy that prices all placements alike.
fn flat(price: f64, appeals: [f64; 3]) -> Weights {
    let mut rows = vec![[0.0; 5]; 18];
    rows[12..15].fill([price; 5]);
    rows.push([0.0, 0.0, appeals[0], appeals[1], appeals[2]]);
    Weights(rows)
}

impl Style<'_> {
    fn seated(self, seat: Seat, side: usize, cutters: BySeat<&[Shape]>) -> Greedy {
        let [own, other] = match self {
            Style::Territory(weights) => weights.clone(),
            Style::Blocker => [flat(0.0, [0.1; 3]), flat(1.0, [0.1; 3])],
            _ => [(); 2].map(|()| flat(1.0, [0.0, 2.0, 3.0])),
        };
        Greedy::new(
            side,
            cutters,
            BySeat::from_fn(|owner| if owner == seat { &own } else { &other }),
        )
    }

    fn choose(self, player: &mut Greedy, seat: Seat, rng: &mut Rng) -> Option<Spot> {
        let cutters = player.searcher.kit.cutters_of(seat);
        match self {
            Style::Territory(_) => player.choose(seat, 32, rng),
            _ if player.position.is_uncut => player.choose(seat, 1, rng),
            Style::Tiler => cutters.rev().find_map(|cutter| first_fit(player, cutter, 1)),
            Style::LaneLayer => {
                let in_lane =
                    [4, 2].into_iter().find_map(|gap| first_fit(player, cutters.end - 1, gap));
                in_lane.or_else(|| player.choose(seat, 1, rng))
            }
            _ => player.choose(seat, 1, rng),
        }
    }
}

/// A cutter's first place in every `gap`th row, lying flat if there are gaps.
fn first_fit(player: &Greedy, cutter: usize, gap: usize) -> Option<Spot> {
    let kit = &player.searcher.kit;
    let is_flat = |turn: &usize| kit.turns[*turn].shape.width() >= kit.turns[*turn].shape.height();
    let turns = kit.cutters[cutter].turns.clone().filter(|turn| gap == 1 || is_flat(turn));
    let earliest = turns.filter_map(|turn| {
        let rows = kit.span.clone().step_by(kit.stride).skip(gap / 4).step_by(gap);
        let at = rows
            .flat_map(|row| row..row + kit.stride)
            .find(|&at| player.position.fits[turn][at] != 0)?;
        Some(Spot { turn: turn as u8, at: at as u16 })
    });
    earliest.min_by_key(|spot| spot.at)
}

/// Seat 0's share of the cut dough, in percent.
pub fn play(side: usize, cutters: BySeat<&[Shape]>, styles: BySeat<Style>, mut rng: Rng) -> f64 {
    let mut players = BySeat::from_fn(|seat| styles[seat].seated(seat, side, cutters));
    let (mut score, mut can_cut) = (BySeat([0; 2]), BySeat([true; 2]));
    while can_cut.0.contains(&true) {
        for seat in Seat::BOTH {
            let chosen =
                can_cut[seat].then(|| styles[seat].choose(&mut players[seat], seat, &mut rng));
            can_cut[seat] = chosen.flatten().is_some();
            if let Some(spot) = chosen.flatten() {
                score[seat] += players[seat].follow(spot);
                players[seat.other()].follow(spot);
            }
        }
    }
    100.0 * f64::from(score[Seat::First]) / f64::from(score[Seat::First] + score[Seat::Second])
}

/// Cutters such as sensible players end up with.
pub fn likely_cutters(rng: &mut Rng) -> BySeat<Vec<Shape>> {
    let mut cutters = BySeat::<Vec<Shape>>::default();
    for size in [11, 8, 5] {
        let picks = loop {
            let picks = BySeat::from_fn(|_| {
                let earlier = cutters[Seat::BOTH[rng.below(2)]].first();
                let choices = match (rng.below(8), earlier) {
                    (0..4, Some(earlier)) => nested(earlier, size),
                    (0..2 | 4, _) => slim_cutters(size)[..3].to_vec(),
                    (2 | 5, _) => slim_cutters(size),
                    (3 | 6, _) => vec![staircase(size)],
                    _ => Shape::all(size).to_vec(),
                };
                choices[rng.below(choices.len())].canonical()
            });
            if picks[Seat::First] != picks[Seat::Second] {
                break picks;
            }
        };
        Seat::BOTH.into_iter().for_each(|seat| cutters[seat].push(picks[seat]));
    }
    cutters
}
