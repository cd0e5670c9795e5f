//! A finding in words: what was seen in the log, and what the programmer should do about it.

use crate::output::sentence;

pub struct Words {
    /// The report starts each of these on a new line.
    pub seen: Vec<String>,
    pub remedy: Remedy,
}

pub struct Remedy {
    /// The first thing to do, such as "read a finer clock". It has no capital or full stop, since
    /// the report may lead into it with words such as "To remove the cause,".
    pub action: String,
    /// The whole sentences that follow the action.
    pub further: Vec<String>,
}

impl Words {
    pub fn new(seen: impl Into<String>, remedy: Remedy) -> Self {
        Self { seen: vec![seen.into()], remedy }
    }

    pub fn and_seen(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.seen.extend(lines);
        self
    }
}

impl Remedy {
    pub fn to(action: impl Into<String>) -> Self {
        Self { action: action.into(), further: Vec::new() }
    }

    pub fn and(mut self, sentences: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.further.extend(sentences.into_iter().map(Into::into));
        self
    }

    pub fn sentences(self) -> Vec<String> {
        [vec![sentence(&self.action)], self.further].concat()
    }
}
