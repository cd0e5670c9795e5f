//! What a column's name, or the words before a printed number, say that the number is.

use std::sync::LazyLock;

use super::Unit;

/// Log levels and alarms. They say how a frame went, so they are no part of its label.
static LOG_LEVELS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let levels = "trace verbose debug dbg info inf notice log warn warning wrn error err critical \
        fatal v d i w e ok good bad fast am pm";
    levels.split(' ').chain(ALARMS).collect()
});
const ALARMS: [&str; 8] = ["slow", "long", "late", "lag", "hitch", "spike", "jank", "stutter"];
/// Words that mark a time, though not surely a frame's.
const TIME_WORDS: [&str; 5] = ["took", "time", "elapsed", "duration", "ft"];
/// Words that need the word before them to mean anything.
const LINKING_WORDS: [&str; 6] = ["in", "is", "was", "of", "at", "for"];
const AVERAGE_WORDS: [&str; 5] = ["avg", "average", "mean", "smooth", "smoothed"];
/// These make `dt` another quantity, as in `max dt` and `physics dt`.
const QUALIFIERS: [&str; 9] =
    ["min", "max", "worst", "target", "fixed", "physics", "tick", "cpu", "gpu"];
/// Beside `fps`, these and the qualifiers mean that it is not the rate that the game ran at.
const OTHER_RATES: [&str; 10] =
    ["hz", "cap", "limit", "low", "lowest", "anim", "animation", "video", "server", "net"];
const CLOCK_NAMES: [&str; 7] = ["t", "ts", "now", "clock", "stamp", "timestamp", "uptime"];
const COUNTER_ENDINGS: [&str; 9] =
    ["", "s", "count", "counter", "number", "num", "no", "index", "id"];
const RATE_NAMES: [&str; 7] =
    ["fps", "hz", "framerate", "framespersecond", "framespersec", "framessec", "framess"];

/// The last four are in order of how surely they are the frame time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    FrameRate,
    Step,
    #[default]
    Unknown,
    SomeTime,
    Delta,
    FrameTime,
}

#[derive(Clone, Debug, Default)]
pub struct Label {
    /// The label's words in lower case, without log levels.
    pub words: Vec<String>,
    /// The last words, which name the quantity: `dt` in `render dt`, but all of `frame took`.
    pub name: String,
    /// How many words come before the name.
    pub leading_words: usize,
    pub meaning: Meaning,
    /// It speaks of a frame or a hitch, as `Slow frame detected` does.
    pub may_be_a_slow_frame: bool,
    /// It holds a word such as `slow` or `hitch`.
    pub has_alarm: bool,
    /// The unit that the label states, as in `dt_s`, `Time (ms)` and `times in us`.
    pub unit: Option<Unit>,
}

impl Label {
    pub fn of(text: &str) -> Self {
        let words: Vec<_> = words(text).map(str::to_lowercase).collect();
        let marked_unit = marked_unit(text).filter(|_| !words.is_empty());
        let named = &words[..words.len() - usize::from(marked_unit.is_some())];
        let ending = |count: usize| named[named.len().saturating_sub(count)..].concat();
        let known = (1..=named.len().min(3)).rev().find_map(|count| {
            let (meaning, unit) = meaning_of(&named[named.len() - count..])?;
            Some((count, meaning, unit))
        });
        let last = ending(1);
        let (count, meaning, unit) = known.unwrap_or(match last.as_str() {
            "frame" if marked_unit.is_some() => (1, Meaning::Delta, None),
            word if TIME_WORDS.contains(&word) => (2, Meaning::SomeTime, None),
            _ if named.iter().rev().take(2).any(|word| word == "fps") => {
                (2, Meaning::FrameRate, None)
            }
            word if LINKING_WORDS.contains(&word) => (2, Meaning::Unknown, None),
            _ => (1, Meaning::Unknown, None),
        });
        let (name, leading_words) = (ending(count), named.len().saturating_sub(count));
        let mut all_words = text.split(|c: char| !c.is_alphabetic());
        let is_alarm = |word: &str| ALARMS.iter().any(|alarm| alarm.eq_ignore_ascii_case(word));
        let has_alarm = all_words.clone().any(is_alarm);
        let may_be_a_slow_frame = has_alarm || all_words.any(|w| w.eq_ignore_ascii_case("frame"));
        let unit = unit.or(marked_unit);
        Self { words, name, leading_words, meaning, may_be_a_slow_frame, has_alarm, unit }
    }

    pub fn names_a_clock(&self) -> bool {
        CLOCK_NAMES.contains(&self.name.as_str())
    }

    pub fn counts_frames(&self) -> bool {
        COUNTER_ENDINGS.iter().any(|ending| self.ends_with(&format!("frame{ending}")))
    }

    /// Whether it is such a rate as `target fps`, `fps limit` or `video fps`.
    pub fn names_another_rate(&self) -> bool {
        let mut last_words = self.words.iter().rev().take(3).map(String::as_str);
        last_words.any(|word| QUALIFIERS.contains(&word) || OTHER_RATES.contains(&word))
    }

    fn word_before_name(&self) -> &str {
        self.words[..self.leading_words].last().map_or("", String::as_str)
    }

    pub fn is_average(&self) -> bool {
        AVERAGE_WORDS.contains(&self.word_before_name())
    }

    /// The word that makes it another quantity than its name says, if there is one.
    pub fn qualifier(&self) -> Option<&str> {
        Some(self.word_before_name()).filter(|word| QUALIFIERS.contains(word) || self.is_average())
    }

    /// Whether its last words spell `key`.
    pub fn ends_with(&self, key: &str) -> bool {
        (0..self.words.len()).any(|first| self.words[first..].concat() == key)
    }
}

/// A name in lower case, with only its letters and digits.
pub fn key_of(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The words of a label, with `deltaTime` and `slow_dt` split in two.
/// Log levels and stamps are left out.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_stamp = |word: &str| word.bytes().filter(u8::is_ascii_digit).count() > 1;
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !LOG_LEVELS.iter().any(|level| level.eq_ignore_ascii_case(word)))
        .flat_map(|name| name.split('_'))
        .filter(move |word| word.starts_with(char::is_alphabetic) && !is_stamp(word))
        .flat_map(split_camel_case)
}

fn split_camel_case(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_hump = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
        let end = word.as_bytes().windows(2).position(is_hump).map_or(word.len(), |at| at + 1);
        let (part, rest) = word.split_at(end);
        word = rest;
        Some(part).filter(|part| !part.is_empty())
    })
}

/// Whether the words that follow a number make it a frame rate, as in `60 fps`.
pub fn starts_with_a_rate(text: &str) -> bool {
    let text = text.trim_start().as_bytes();
    let starts_with = |rate: &&str| {
        text.get(..rate.len()).is_some_and(|start| start.eq_ignore_ascii_case(rate.as_bytes()))
    };
    ["fps", "hz", "frames per sec", "frames/s"].iter().any(starts_with)
}

/// What these words mean together, and the unit at their end, as in `frametimems`.
fn meaning_of(words: &[String]) -> Option<(Meaning, Option<Unit>)> {
    let (name, word_count) = (&*words.concat(), words.len());
    let ends_in_the_word_s = words.last().is_some_and(|word| word == "s");
    if RATE_NAMES.contains(&name) {
        return Some((Meaning::FrameRate, None));
    }
    let stems = [
        ("frametime", Meaning::FrameTime),
        ("deltatime", Meaning::Delta),
        ("delta", Meaning::Delta),
        ("dt", Meaning::Delta),
        ("frame", Meaning::Delta),
        ("step", Meaning::Step),
    ];
    stems.into_iter().find_map(|(stem, meaning)| {
        let rest = name.strip_prefix(stem)?;
        // `frame_ms` is a time, but `frame`, `frames` and `steps` are counts.
        let is_count = word_count == 1 && matches!(name, "frame" | "frames" | "steps");
        // `deltas` is a plural, and `delta_s` is in seconds.
        let is_plural = rest == "s" && !ends_in_the_word_s;
        let unit = Unit::spelt(rest).filter(|_| !is_plural);
        (!is_count && (rest.is_empty() || is_plural || unit.is_some())).then_some((meaning, unit))
    })
}

/// The unit that ends a label. A title such as `the last ten seconds` gives none.
fn marked_unit(text: &str) -> Option<Unit> {
    let word = words(text).last()?;
    let lead = text[..text.rfind(word)?].to_lowercase();
    let is_marked = lead.ends_with(['(', '[', '_']) || lead.ends_with(" in ");
    let is_symbol = word.chars().count() == 2 && !word.eq_ignore_ascii_case("us");
    Unit::spelt(word).filter(|_| is_marked || is_symbol || words(text).count() == 1)
}

#[cfg(test)]
mod tests {
    use super::{Meaning::*, *};

    #[test]
    fn a_label_is_known_by_its_last_words() {
        for (text, name, meaning, unit) in [
            ("[12:00:01] WARN render dt=", "dt", Delta, None),
            ("Time.unscaledDeltaTime: ", "deltatime", Delta, None),
            ("Frame Time (us)", "frametime", FrameTime, Some(Unit::Us)),
            ("step_s", "step", Step, Some(Unit::S)),
            ("Step S", "steps", Step, Some(Unit::S)),
            ("steps", "steps", Unknown, None),
            ("deltas", "deltas", Delta, None),
            ("Frame times", "frametimes", FrameTime, None),
            ("SLOW frame took ", "frametook", SomeTime, None),
            ("Frames per second: ", "framespersecond", FrameRate, None),
            ("Tom's", "s", Unknown, None),
        ] {
            let label = Label::of(text);
            assert_eq!((&*label.name, label.meaning, label.unit), (name, meaning, unit), "{text}");
        }
    }
}
