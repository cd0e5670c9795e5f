//! Step 2: a file for each finding, with its sentences and its remedy. `coarse_clock.rs` is the
//! shortest example.

pub mod alternating;
pub mod coarse_clock;
pub mod coarse_sleep;
mod long_frame_words;

pub mod missed_refresh;
pub mod missing_time;
pub mod off_refresh;
pub mod rate_change;
pub mod sampled;
pub mod spikes;
pub mod stall;
pub mod tick_beat;
pub mod too_short;
pub mod uneven_display;
pub mod uneven_frames;
pub mod uneven_steps;
mod where_it_went;
pub mod wrong_speed;

use serde_json::Value;

use super::measure::{Causes, ClassifiedFrames, Measurements, StepErrors};
use crate::output::counted;

/// A finding's name, as reports and `--fail-on` spell it.
pub type Kind = &'static str;
type Find = fn(&Measurements) -> Option<Finding>;

/// What is looked for in a log that can be judged. Findings that cost the same keep this order.
const FINDINGS: &[(Kind, Find)] = &[
    (wrong_speed::KIND, wrong_speed::find),
    (missing_time::KIND, missing_time::find),
    (missed_refresh::KIND, missed_refresh::find),
    (spikes::KIND, spikes::find),
    (stall::KIND, stall::find),
    (alternating::KIND, alternating::find),
    (coarse_clock::KIND, coarse_clock::find),
    (coarse_sleep::KIND, coarse_sleep::find),
    (uneven_frames::KIND, uneven_frames::find),
    (uneven_display::KIND, uneven_display::find),
    (off_refresh::KIND, off_refresh::find),
    (rate_change::KIND, rate_change::find),
    (tick_beat::KIND, tick_beat::find),
    (uneven_steps::KIND, uneven_steps::find),
];

pub fn all_kinds() -> impl Iterator<Item = Kind> {
    FINDINGS.iter().map(|&(kind, _)| kind).chain([too_short::KIND, sampled::KIND])
}

/// Every finding of a trace, with the one that explains the most error first.
pub fn find_all(measured: &Measurements) -> Vec<Finding> {
    let mut findings: Vec<_> = FINDINGS.iter().filter_map(|(_, find)| find(measured)).collect();
    // One bad frame hardly moves the mean error, so a finding names that frame. The search runs
    // from the end of the list, where the findings about the steps are, since those are the
    // likelier cause.
    let blamed = findings.iter_mut().rfind(|found| found.is_unevenness && !found.is_slight);
    if let Some(finding) = blamed.filter(|_| measured.has_a_lone_leap()) {
        let StepErrors { worst_ms, worst_frame, .. } = measured.steps.now;
        finding.marks = marks(&measured.classified, [worst_frame]);
        if finding.kind != uneven_steps::KIND {
            let at_s = finding.marks[0].at_s;
            finding.seen += &format!(" The worst frame is {worst_ms:.0} ms off, at {at_s:.1} s.");
        }
    }
    findings.sort_by(|a, b| b.squared_error_ms2.total_cmp(&a.squared_error_ms2));
    findings
}

/// One frame that a finding is about, for a plot.
#[derive(Clone, Debug)]
pub struct Mark {
    pub index: usize,
    pub at_s: f64,
    pub frame_ms: f64,
}

fn marks(classified: &ClassifiedFrames, indices: impl IntoIterator<Item = usize>) -> Vec<Mark> {
    let mark = |index: usize| {
        let frame = classified.frames[index];
        Mark { index, at_s: frame.start_s, frame_ms: 1e3 * frame.length_s }
    };
    indices.into_iter().map(mark).collect()
}

#[derive(Clone, Debug, Default)]
pub struct Finding {
    pub kind: Kind,
    /// What was seen in the log. A report keeps its line breaks.
    pub seen: String,
    /// What to do, in any engine.
    pub remedy: String,
    /// The finding's own keys in the JSON.
    pub figures: Value,
    pub marks: Vec<Mark>,
    /// Where the time of the finding's slow frames went.
    pub causes: Causes,
    /// How much of the squared error the finding explains. The eye notices the big jumps, so the
    /// finding with the most comes first.
    pub squared_error_ms2: f64,
    /// Whether the finding explains the error of the ordinary frames.
    pub is_unevenness: bool,
    /// Whether the finding is only the jitter that every real game has.
    pub is_slight: bool,
}

impl Finding {
    pub fn text(&self) -> String {
        format!("{} {}", self.seen.replace('\n', " "), self.remedy)
    }

    /// Adds what is known of where the time went. `them` stands for the slow frames, and `for_work`
    /// words the remedy for the game's own parts, which replaces the general one.
    fn with_causes(
        mut self,
        causes: Causes,
        classified: &ClassifiedFrames,
        them: &str,
        for_work: fn(&str) -> String,
    ) -> Self {
        for sentence in where_it_went::sentences(&causes, classified, them) {
            self.seen += &format!("\n{sentence}");
        }
        let remedy = where_it_went::remedy(&causes, for_work).unwrap_or(self.remedy);
        Self { remedy, causes, ..self }
    }

    /// As `with_causes`, for a finding about how the ordinary frames vary.
    fn with_causes_of_unevenness(self, measured: &Measurements) -> Self {
        let causes = measured.causes_of_unevenness();
        let them = format!("the {}", counted(causes.slow_frames, "slowest frame"));
        self.with_causes(causes, &measured.classified, &them, where_it_went::even_out_the_work)
    }
}
