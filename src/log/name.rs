//! The name of a number in a log: its column's heading, or the words printed just before it. This
//! file has the lists of names that mean a frame time, a clock, a counter and so on.

use super::Unit;

/// Names that mean a frame's time, in lower case and without spaces. Add any that a log lacks here.
const FRAME_TIMES: &str =
    "dt delta deltatime frametime framems frametook framedelta frameinterval frameduration";
/// Names that may mean a frame time, a clock or a setting, so that the values must decide.
const AMBIGUOUS_TIMES: &str = "elapsed elapsedtime interval";
const FRAME_RATES: &str = "fps framerate framespersecond framespersec framessec framess";
const CLOCKS: &str = "t ts now clock stamp timestamp elapsed";
const FRAME_COUNTERS: &str =
    "frame framecount framecounter framenumber framenum frameno frameindex frameid";
const MEANS: &str = "avg average mean smooth smoothed";
const LOG_LEVELS: &str = "trace verbose debug dbg info notice log warn warning wrn critical fatal";
/// These are log levels only in capitals. In lower case, `w` or `d` may be a number's name.
const CAPITAL_LOG_LEVELS: &str = "V D I W E INF ERR ERROR AM PM";

pub fn is_in_list(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

#[derive(Clone, Debug, Default)]
pub struct Name {
    /// The words in lower case, as `--column` takes them.
    pub words: String,
    /// The name in a form to compare: in lower case, with no spaces, no plural and no unit.
    pub key: String,
    /// The unit that ends the name, as in `dt_s`, `Time (ms)` and `times in us`.
    pub unit: Option<Unit>,
}

impl Name {
    pub fn of(text: &str) -> Self {
        let mut words: Vec<_> = words(text).map(str::to_lowercase).collect();
        let (spelt, mut unit) = (words.join(" "), ending_unit(text));
        if unit.is_some() && words.len() > 1 {
            words.pop();
            words.pop_if(|word| word == "in");
        }
        let mut key = words.concat();
        let split_unit = |name| Some((name, Unit::spelt(key.strip_prefix(name)?)?));
        let mut joined = FRAME_TIMES.split(' ').chain(["step"]).filter_map(split_unit);
        if let Some((name, joined_unit)) = joined.find(|(name, _)| key.len() > name.len() + 1) {
            key = name.to_owned();
            unit = Some(joined_unit);
        }
        // `frame` and `steps` name counters, while `frame (ms)` and `step` name times. So these two
        // must keep their unit and their plural, or each pair would get the same key.
        let is_plural =
            key.len() > 2 && key.ends_with('s') && !key.ends_with("ms") && key != "steps";
        if key == "frame" && unit.is_some() {
            key += "ms";
        } else if is_plural && !key.contains("fps") && !is_in_list(FRAME_RATES, &key) {
            key.pop();
        }
        let unit = unit.or((key == "framems").then_some(Unit::Ms));
        Self { words: spelt, key, unit }
    }

    pub fn is_a_frame_time(&self) -> bool {
        is_in_list(FRAME_TIMES, &self.key)
    }

    /// Whether the name ends in a frame time's name, as `raw dt` and `dt` both do.
    pub fn ends_in_a_frame_time(&self) -> bool {
        FRAME_TIMES.split(' ').any(|name| self.key.ends_with(name))
    }

    pub fn is_an_ambiguous_time(&self) -> bool {
        is_in_list(AMBIGUOUS_TIMES, &self.key)
    }

    pub fn is_a_rate(&self) -> bool {
        FRAME_RATES.split(' ').any(|name| self.key.contains(name)) || self.key.ends_with("hz")
    }

    /// `target fps` and `video fps` are rates too, but not the one that the game ran at.
    pub fn is_the_games_rate(&self) -> bool {
        is_in_list(FRAME_RATES, self.key.trim_start_matches("current").trim_start_matches("avg"))
    }

    pub fn is_a_clock(&self) -> bool {
        is_in_list(CLOCKS, &self.key) || self.key.ends_with("time")
    }

    pub fn counts_frames(&self) -> bool {
        is_in_list(FRAME_COUNTERS, &self.key)
    }

    pub fn is_a_mean(&self) -> bool {
        self.words.split(' ').any(|word| is_in_list(MEANS, word))
    }
}

/// Splits the text before a printed number into a tag and a name. The name is the last run of
/// words, and the tag is the words before it. `[game] INFO frame time: ` gives `game` and `frame
/// time`.
pub fn split_lead(lead: &str) -> (String, Name) {
    let is_noise = |word: &str| {
        let is_an_id = word.bytes().filter(u8::is_ascii_digit).count() > 1
            || word.starts_with(|c: char| c.is_ascii_digit());
        is_an_id
            || is_in_list(LOG_LEVELS, &word.to_lowercase())
            || is_in_list(CAPITAL_LOG_LEVELS, word)
    };
    // `state=walk` is a field of its own, and no part of the next name.
    let is_a_field = |piece: &str| piece.split_once('=').is_some_and(|(_, rest)| is_one_word(rest));
    let pieces =
        lead.split(' ').map(|piece| if piece == "-" || is_a_field(piece) { "|" } else { piece });
    let lead = pieces.collect::<Vec<_>>().join(" ");
    let without_noise = |run: &str| -> String {
        let pieces = run.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_');
        pieces
            .filter(|piece| !is_noise(piece.trim_end_matches(|c: char| !c.is_alphanumeric())))
            .collect()
    };
    let runs = lead.split(|c: char| !c.is_alphanumeric() && !" _-/([".contains(c));
    let mut runs: Vec<_> = runs.map(without_noise).filter(|run| has_words(run)).collect();
    let name = Name::of(&runs.pop().unwrap_or_default());
    (Name::of(&runs.join(" ")).words, name)
}

fn is_one_word(text: &str) -> bool {
    has_words(text) && !text.contains(['=', ':'])
}

pub fn has_words(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// The words of `text`, with `deltaTime` and `raw_dt` split in two.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).flat_map(|mut word| {
        std::iter::from_fn(move || {
            let is_hump =
                |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
            let end = word.as_bytes().windows(2).position(is_hump).map_or(word.len(), |at| at + 1);
            let (part, rest) = word.split_at(end);
            word = rest;
            Some(part).filter(|part| !part.is_empty())
        })
    })
}

/// The unit that ends a name. `Tom's`, `about us` and `the last ten seconds` have none.
fn ending_unit(text: &str) -> Option<Unit> {
    let word = words(text).last()?;
    let lead = text[..text.rfind(word)?].to_lowercase();
    let is_marked = lead.ends_with(['(', '[', '_']) || lead.ends_with(" in ") || !has_words(&lead);
    let is_symbol = word.chars().count() == 2 && !word.eq_ignore_ascii_case("us");
    Unit::spelt(word).filter(|_| is_marked || is_symbol)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_words_just_before_less_levels_case_plural_and_unit() {
        for (lead, tag, key, unit) in [
            ("| WARN render dt=", "", "renderdt", None),
            ("[game] I Time.deltaTime: ", "game time", "deltatime", None),
            ("Frame Times (us) ", "", "frametime", Some(Unit::Us)),
            ("state=walk FRAMETIMEMS=", "", "frametime", Some(Unit::Ms)),
            (" - game - INFO - ", "", "game", None),
            (" step_s=", "", "step", Some(Unit::S)),
            (" steps=", "", "steps", None),
            ("frame_ms: ", "", "framems", Some(Unit::Ms)),
        ] {
            let (words, name) = split_lead(lead);
            assert_eq!((&*words, &*name.key, name.unit), (tag, key, unit), "{lead}");
        }
    }
}
