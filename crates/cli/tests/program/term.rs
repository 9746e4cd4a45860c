//! Whole terms of random events, with plain files or with Canvas. After each, the command has either refused and changed nothing, or
//! the grades are those of a plain model.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::time::Duration;

use lionshare_core::{Rng, Seed};

use crate::class::{TINY_BOT, TINY_ROUND, all_bytes, crashing_bot};
use crate::folder::Folder;

const TEAMS: usize = 3;
const MEMBERS: usize = 5;

/// On three points the first player wins, unless it crashes.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Code {
    Sound,
    Crashing,
    Unstartable,
}

/// What `class.toml` says.
#[derive(Clone, Debug)]
struct Settings {
    /// Whether teams hand in on Canvas, where a submission is known by its sender alone.
    is_canvas: bool,
    /// Each team's names, from the first.
    teams: [Vec<String>; TEAMS],
    team_of_member: [usize; MEMBERS],
    rounds: Vec<ListedRound>,
}

#[derive(Clone, Debug, Default)]
struct ListedRound {
    names: Vec<String>,
    weight: usize,
    withdrawn: BTreeSet<usize>,
}

#[derive(Clone, Debug)]
struct PlayedRound {
    code: [Option<Code>; TEAMS],
    team_of_member: [usize; MEMBERS],
    withdrawn: BTreeSet<usize>,
}

struct Term {
    folder: Folder,
    rng: Rng,
    settings: Settings,
    /// With the file's path.
    submitted: [Option<(Code, String)>; TEAMS],
    played: Vec<PlayedRound>,
    story: Vec<String>,
}

fn id(member: usize) -> String {
    format!("480{member}")
}

impl Settings {
    fn to_toml(&self) -> String {
        let names = |names: &[String]| {
            let (name, earlier) = names.split_last().unwrap();
            format!("name = {name:?}\nearlier_names = {earlier:?}\n")
        };
        let rounds = self.rounds.iter().map(|round| {
            let withdrawn =
                Vec::from_iter(round.withdrawn.iter().map(|&team| self.name(team).to_uppercase()));
            format!(
                "[[round]]\n{}weight = {}\nwithdraw = {withdrawn:?}\n{TINY_ROUND}",
                names(&round.names),
                round.weight
            )
        });
        let teams = self.teams.iter().enumerate().map(|(team, own)| {
            let members = (0..MEMBERS).filter(|&it| self.team_of_member[it] == team);
            let files =
                if self.is_canvas { String::new() } else { format!("files = ['file{team}']\n") };
            format!(
                "[[team]]\n{}{files}members = {:?}\n",
                names(own),
                Vec::from_iter(members.map(id))
            )
        });
        format!("sandbox = false\n{}", String::from_iter(rounds.chain(teams)))
    }

    fn name(&self, team: usize) -> &str {
        self.teams[team].last().unwrap()
    }
}

impl PlayedRound {
    fn playing(&self, team: usize) -> Option<Code> {
        self.code[team].filter(|code| *code != Code::Unstartable && !self.withdrawn.contains(&team))
    }

    fn grade(&self, team: usize) -> f64 {
        let Some(own) = self.playing(team) else { return 0.0 };
        let others =
            (0..TEAMS).filter(|&other| other != team).filter_map(|other| self.playing(other));
        let results = others.chain([Code::Sound]).map(|other| match own {
            _ if own == other => 50.0,
            Code::Sound => 100.0,
            _ => 0.0,
        });
        let results = Vec::from_iter(results);
        results.iter().sum::<f64>() / results.len() as f64
    }

    fn has_a_team(&self) -> bool {
        (0..TEAMS).any(|team| self.playing(team).is_some())
    }
}

impl Term {
    fn new(seed: u64) -> Term {
        let first =
            ListedRound { names: vec!["round 1".to_owned()], weight: 1, ..Default::default() };
        let teams = [0, 1, 2].map(|team| vec![format!("team {team}")]);
        let (is_canvas, team_of_member) = (seed % 2 == 1, [0, 1, 2, 0, 1]);
        let settings = Settings { is_canvas, teams, team_of_member, rounds: vec![first] };
        let folder = Folder::new();
        folder.run("class init c");
        let mut term = Term {
            folder,
            rng: Seed(seed).rng(),
            settings,
            submitted: Default::default(),
            played: Vec::new(),
            story: Vec::new(),
        };
        term.hand_in(0, Some(Code::Sound));
        term.run_last();
        term
    }

    fn source(code: Code) -> String {
        match code {
            Code::Sound => TINY_BOT.to_owned(),
            Code::Crashing => crashing_bot(),
            Code::Unstartable => "import nothing_of_this_name".to_owned(),
        }
    }

    /// On Canvas, the member with the team's own number sends its files, each with a new id.
    fn file_name(&self, team: usize) -> String {
        match self.settings.is_canvas {
            true => format!("student{team}_{}_{}_bot.py", id(team), 9000 + self.story.len()),
            false => format!("file{team}.py"),
        }
    }

    fn hand_in(&mut self, team: usize, code: Option<Code>) {
        if let Some((_, file)) = self.submitted[team].take() {
            fs::remove_file(self.folder.path(&file)).unwrap();
        }
        if let Some(code) = code {
            let file = format!("c/submissions/{}", self.file_name(team));
            self.folder.write(&file, Term::source(code));
            self.submitted[team] = Some((code, file));
        }
    }

    fn happen(&mut self) {
        let (team, member, round) =
            (self.rng.below(TEAMS), self.rng.below(MEMBERS), self.rng.below(self.played.len()));
        let code = [Code::Sound, Code::Sound, Code::Crashing, Code::Crashing, Code::Unstartable]
            [self.rng.below(5)];
        let (event, is_closed) = (self.rng.below(13), round + 1 < self.played.len());
        self.story
            .push(format!("event {event}: team {team}, member {member}, round {round}, {code:?}"));
        let (new_name, round_name) = (
            format!("name {}", self.story.len()),
            self.settings.rounds[round].names.last().unwrap().clone(),
        );
        let mut changed = self.played.clone();
        let can_move = !self.settings.is_canvas || member >= TEAMS;
        match event {
            0..=2 => self.hand_in(team, Some(code)),
            3 => self.hand_in(team, None),
            4 if self.settings.rounds.len() == self.played.len() => self
                .settings
                .rounds
                .push(ListedRound { names: vec![new_name], weight: 1, ..Default::default() }),
            5 => self.settings.teams[team].push(new_name),
            6 => self.settings.rounds[round].names.push(new_name),
            7 if can_move => {
                let own = self.settings.team_of_member[member];
                if self.settings.team_of_member.iter().filter(|&&it| it == own).count() > 1 {
                    self.settings.team_of_member[member] = team;
                }
            }
            8 => {
                let listed = &mut self.settings.rounds[round];
                listed.weight = 1 + member;
                listed.withdrawn =
                    if listed.withdrawn.is_empty() { [team].into() } else { [].into() };
            }
            9 => return self.contradict(round),
            10 | 11 if is_closed => {
                changed[round].withdrawn.clone_from(&self.settings.rounds[round].withdrawn);
                let mut line = format!("class run c --round '{round_name}'");
                if event == 10 && !changed[round].withdrawn.contains(&team) {
                    let file = format!("late/{}", self.file_name(team));
                    self.folder.write(&file, Term::source(code));
                    changed[round].code[team] = Some(code);
                    line += &format!(" --from {file}");
                }
                let is_possible = changed[round].has_a_team();
                return self.command(&line, is_possible.then_some(changed));
            }
            12 if can_move
                && self.played[round]
                    .team_of_member
                    .iter()
                    .filter(|&&it| it == self.played[round].team_of_member[member])
                    .count()
                    > 1 =>
            {
                changed[round].team_of_member[member] = team;
                let members = (0..MEMBERS).filter(|&it| changed[round].team_of_member[it] == team);
                let members = String::from_iter(members.map(|it| format!(" {}", id(it))));
                let line = format!(
                    "class members c '{}'{members} --round '{round_name}'",
                    self.settings.name(team)
                );
                return self.command(&line, Some(changed));
            }
            _ => {}
        }
        // A change to the files alone changes no grade.
        self.command("class report c", Some(self.played.clone()));
        if event <= 4 || self.rng.below(3) == 0 {
            self.run_last();
        }
    }

    fn run_last(&mut self) {
        let (last, mut played) = (self.settings.rounds.len() - 1, self.played.clone());
        let team_of_member =
            played.get(last).map_or(self.settings.team_of_member, |it| it.team_of_member);
        played.truncate(last);
        played.push(PlayedRound {
            code: self.submitted.each_ref().map(|it| it.as_ref().map(|(code, _)| *code)),
            team_of_member,
            withdrawn: self.settings.rounds[last].withdrawn.clone(),
        });
        let is_possible = played[last].has_a_team();
        self.command("class run c", is_possible.then_some(played));
    }

    fn contradict(&mut self, round: usize) {
        let (mut wrong, is_alone) = (self.settings.clone(), self.played.len() == 1);
        match self.rng.below(4) {
            0 => wrong.rounds[round].names = vec!["another".to_owned()],
            1 if !is_alone => wrong.rounds.swap(0, 1),
            2 => wrong.teams[0].insert(0, "nobody".to_owned()),
            _ => wrong.teams[0].insert(0, self.settings.name(1).to_owned()),
        }
        self.folder.write("c/class.toml", wrong.to_toml());
        let before = all_bytes(&self.folder);
        for line in ["class run c", "class report c"] {
            self.folder.refuses(line, 1, "class.toml");
            assert!(all_bytes(&self.folder) == before, "{:#?}", self.story);
        }
    }

    /// Runs a command, perhaps after killing it once. With no `outcome`, it must refuse.
    fn command(&mut self, line: &str, outcome: Option<Vec<PlayedRound>>) {
        self.folder.write("c/class.toml", self.settings.to_toml());
        self.story.push(line.to_owned());
        if self.rng.below(4) == 0 {
            let _killed = self.folder.start(line);
            std::thread::sleep(Duration::from_millis(self.rng.below(250) as u64));
        }
        let output = self.folder.command(line).output().unwrap();
        assert_eq!(output.status.success(), outcome.is_some(), "{output:?} {:#?}", self.story);
        match outcome {
            Some(played) => self.played = played,
            None => _ = self.folder.run("class report c"),
        }
        self.check_grades();
    }

    fn check_grades(&self) {
        let file = self.folder.read("c/grades.csv");
        let rows = file.lines().skip(1).map(|row| Vec::from_iter(row.split(',')));
        let rows = BTreeMap::from_iter(rows.map(|row| (row[1], row)));
        assert_eq!(
            (rows.len(), file.lines().count()),
            (MEMBERS, MEMBERS + 1),
            "{file} {:#?}",
            self.story
        );
        for (member, row) in rows.values().enumerate() {
            let mut expected =
                Vec::from_iter(self.played.iter().map(|it| it.grade(it.team_of_member[member])));
            let weights =
                || self.settings.rounds.iter().take(self.played.len()).map(|it| it.weight as f64);
            expected.push(
                expected.iter().zip(weights()).map(|(grade, weight)| grade * weight).sum::<f64>()
                    / weights().sum::<f64>(),
            );
            let is_right = |(cell, grade): (&&str, &f64)| {
                cell.parse().is_ok_and(|it: f64| (it - grade).abs() < 0.06)
            };
            let are_right =
                row.len() == expected.len() + 2 && row[2..].iter().zip(&expected).all(is_right);
            assert!(
                are_right,
                "member {member} should have {expected:?} in\n{file}{:#?}",
                self.story
            );
            assert_eq!(row[0], self.settings.name(self.settings.team_of_member[member]));
        }
    }
}

#[test]
fn the_grades_of_any_term_are_those_of_the_model() {
    let terms = std::env::var("TERMS").map_or(4, |count| count.parse().unwrap());
    for seed in 0..terms {
        let mut term = Term::new(seed);
        (0..30).for_each(|_| term.happen());
    }
}
