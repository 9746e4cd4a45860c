use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::MAIN_SEPARATOR;
use std::sync::{Arc, Mutex, MutexGuard};

use lazy_regex::{Captures, regex};

use crate::BotCommand;

/// This much is kept of a log's start, and as much of its end.
const KEPT_BYTES: usize = 256 * 1024;
const LAST_LINES_BYTES: usize = 1500;
const LAST_LINES: usize = 12;
/// This much is kept of the end of what is printed for one move.
const UNREAD_BYTES: usize = 4096;

/// Output of any length in bounded memory. Its copies share the content.
#[derive(Clone, Debug, Default)]
pub struct Log(Arc<Mutex<HeadAndTail>>);

#[derive(Debug, Default)]
struct HeadAndTail {
    start: Vec<u8>,
    dropped: usize,
    end: VecDeque<u8>,
    unread: VecDeque<u8>,
    is_echoed: bool,
    copy: Option<CopyNames>,
}

/// The names in a bot's copy that its author wouldn't know.
#[derive(Debug)]
struct CopyNames {
    /// The start of every path in it.
    folder: String,
    /// What the author calls the file that is `bot.py` there, or the like.
    lone_file: Option<String>,
}

impl HeadAndTail {
    fn as_text(&self, bytes: &[u8]) -> String {
        let text = String::from_utf8_lossy(bytes);
        let Some(CopyNames { folder, lone_file }) = &self.copy else { return text.into_owned() };
        let text = text.replace(folder, "");
        let Some(name) = lone_file else { return text };
        let renamed = |found: &Captures| format!("{}{name}", &found[1]);
        regex!(r#"(?m)(^|["(])(?:\./)?[Bb]ot\.(?:py|java|cpp)\b"#)
            .replace_all(&text, renamed)
            .into()
    }
}

impl Log {
    /// If the bot runs in a copy, a traceback in this log names the author's own files.
    pub fn of(bot: &BotCommand) -> Log {
        let copy = (bot.is_frozen || bot.is_build).then(|| {
            // A program on Unix sees its folder without any links.
            let real = bot.working_folder.canonicalize().ok().filter(|_| cfg!(unix));
            let folder = real.as_ref().unwrap_or(&bot.working_folder).display();
            CopyNames {
                folder: format!("{folder}{MAIN_SEPARATOR}"),
                lone_file: bot.lone_file.clone(),
            }
        });
        Log(Arc::new(Mutex::new(HeadAndTail { copy, ..HeadAndTail::default() })))
    }

    pub fn push(&self, bytes: &[u8]) {
        let kept = &mut *self.lock();
        let (start, end) = bytes.split_at(bytes.len().min(KEPT_BYTES - kept.start.len()));
        kept.start.extend(start);
        kept.end.extend(end);
        let excess = kept.end.len().saturating_sub(KEPT_BYTES);
        kept.end.drain(..excess);
        kept.dropped += excess;
        kept.unread.extend(&bytes[bytes.len().saturating_sub(UNREAD_BYTES)..]);
        kept.unread.drain(..kept.unread.len().saturating_sub(UNREAD_BYTES));
        if kept.is_echoed {
            let _ = io::stderr().write_all(kept.as_text(bytes).as_bytes());
        }
    }

    /// From now on, the output goes to stderr too.
    pub fn echo(&self) {
        self.lock().is_echoed = true;
    }

    /// The end of what has come since the last call, without control characters.
    pub fn take_unread(&self) -> String {
        let kept = &mut *self.lock();
        let bytes = Vec::from(std::mem::take(&mut kept.unread));
        let is_dropped = |c: char| c.is_control() && c != '\n' && c != '\t';
        kept.as_text(&bytes).trim_end().replace(is_dropped, "")
    }

    /// The number of bytes that have come.
    pub fn length(&self) -> usize {
        let kept = self.lock();
        kept.start.len() + kept.dropped + kept.end.len()
    }

    /// With plain line ends, on Windows too.
    pub fn text(&self) -> String {
        let kept = self.lock();
        let mut bytes = kept.start.clone();
        if kept.dropped > 0 {
            bytes.extend(format!("\n[{} bytes left out]\n", kept.dropped).bytes());
        }
        bytes.extend(&kept.end);
        kept.as_text(&bytes).replace("\r\n", "\n")
    }

    pub fn last_lines(&self) -> String {
        let text = self.text();
        let text = text.trim_end();
        let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(LAST_LINES_BYTES))..];
        let lines = Vec::from_iter(tail.lines());
        lines[lines.len().saturating_sub(LAST_LINES)..].join("\n")
    }

    fn lock(&self) -> MutexGuard<'_, HeadAndTail> {
        self.0.lock().expect("nothing panics while it holds a log")
    }
}
