/// A short bot for a student to begin from.
#[derive(Debug)]
pub struct Starter {
    /// The names of its language, the usual one first.
    pub names: &'static [&'static str],
    pub file: &'static str,
    pub source: &'static str,
}

pub const STARTERS: &[Starter] = &[
    Starter {
        names: &["python", "py", "python3"],
        file: "bot.py",
        source: include_str!("../embedded/bot.py"),
    },
    Starter { names: &["policy"], file: "bot.py", source: include_str!("../embedded/policy.py") },
    Starter { names: &["java"], file: "Bot.java", source: include_str!("../embedded/Bot.java") },
    Starter {
        names: &["cpp", "c++"],
        file: "bot.cpp",
        source: include_str!("../embedded/bot.cpp"),
    },
];
