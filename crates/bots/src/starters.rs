/// A short bot for a student to begin from.
#[derive(Debug)]
pub struct Starter {
    /// The names of its language, the usual one first.
    pub names: &'static [&'static str],
    pub file: &'static str,
    pub source: &'static str,
}

/// Python's program. On Windows, `python3` is only a link to a shop.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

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
