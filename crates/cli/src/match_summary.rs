//! A match's result in words.

use std::cmp::Ordering;

use lionshare_arena::{MatchScore, Tally, Verdict, lead_text, percent};

use crate::output::{counted, distinct_notice};

/// `sprt_margin` is that of the match's sequential test, if it had one.
pub fn summary(names: &[String; 2], score: &MatchScore, sprt_margin: Option<u64>) -> Vec<String> {
    let (tallies, games) = (&score.tallies, score.tallies[0].games());
    let has_more_wins = match tallies[0].wins.cmp(&tallies[1].wins) {
        Ordering::Greater => Some(0),
        Ordering::Less => Some(1),
        Ordering::Equal => None,
    };
    let advice = if score.distinct == games { ": --sprt would tell" } else { "" };
    let about =
        |player: usize, finding: &str| (format!("{} {finding}.", names[player]), Some(player));
    let (headline, leader) =
        match (sprt_margin, score.leader_by_wins(), score.margin.leader(), has_more_wins) {
            (Some(margin), ..) => {
                (test_headline(names, score.verdict, margin, games), has_more_wins)
            }
            (_, Some(player), ..) => about(player, "was stronger"),
            (_, _, Some(player), _) if tallies[player].forfeits == 0 => {
                about(player, "was stronger, by its margin")
            }
            (.., Some(player)) if tallies[1 - player].forfeits == tallies[player].wins => {
                about(player, "won only by its opponent's forfeits")
            }
            (.., Some(player)) => about(
                player,
                &format!("won more games, but in this many that could be luck{advice}"),
            ),
            _ => ("Neither was stronger.".to_owned(), None),
        };
    let player = leader.unwrap_or(0);
    let mut lines = vec![headline, figures(&names[player], tallies[player])];
    lines.extend(paired_margin(score, player));
    for (name, tally) in names.iter().zip(tallies).filter(|(_, tally)| tally.forfeits > 0) {
        let forfeits = counted(tally.forfeits, "game");
        lines.push(format!("{name} forfeited {forfeits}, which the margin leaves out."));
    }
    lines.push(distinct_notice(score.distinct, games));
    lines
}

fn test_headline(names: &[String; 2], verdict: Option<Verdict>, margin: u64, games: u64) -> String {
    let games = counted(games, "game");
    match verdict {
        Some(Verdict::Better(player)) => {
            format!("{} is stronger, with 95% confidence, after {games}.", names[player])
        }
        Some(Verdict::Close) => format!(
            "Neither is stronger by {margin} Elo or more, with 95% confidence, after {games}."
        ),
        None => format!("The test is undecided after {games}."),
    }
}

fn figures(name: &str, tally: Tally) -> String {
    let [wins, draws, losses] =
        [(tally.wins, "win"), (tally.draws, "draw"), (tally.losses, "loss")]
            .map(|(count, noun)| counted(count, noun));
    let mut text = format!("{name}: {wins}, {draws}, {losses}");
    if let Some(margin) = tally.mean_margin() {
        text += &format!("; mean margin {}", lead_text(margin, None));
    }
    if let share @ Some(_) = tally.share() {
        text += &format!(", with {} of the score", percent(&share));
    }
    text + "."
}

/// The margin from one player's side. One pair says no more than the figures do.
fn paired_margin(MatchScore { margin, tallies, .. }: &MatchScore, player: usize) -> Option<String> {
    let mean = if player == 0 { margin.mean } else { 0.0 - margin.mean };
    let (lead, pairs) = (lead_text(mean, margin.error()), margin.distinct());
    let subject = match tallies[player].played_out - 2 * margin.count() {
        0 => "Its mean margin".to_owned(),
        single => format!("Without {}, its mean margin", counted(single, "unpaired game")),
    };
    match margin.error() {
        Some(_) => Some(format!("{subject} over {pairs} pairs of games is {lead} (95% interval).")),
        None => {
            (pairs > 1).then(|| format!("{subject} was {lead} in each of {pairs} pairs of games."))
        }
    }
}
