//! A command as words, quoted as this system's own shell has them.

/// A command's words, or `None` if it has an unclosed quote.
pub fn split_words(command: &str) -> Option<Vec<String>> {
    #[cfg(windows)]
    return Some(winsplit::split(command));
    #[cfg(not(windows))]
    shlex::split(command)
}

/// The command that has these words.
pub fn join_words(words: &[String]) -> String {
    #[cfg(windows)]
    return Vec::from_iter(words.iter().map(|word| shell_escape::escape(word.into()))).join(" ");
    #[cfg(not(windows))]
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "))
}
