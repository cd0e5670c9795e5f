//! Words the advice to change the time-step method. It stands in the remedy of the finding that it
//! cures, so that the report says it once.

use super::{
    Verdict,
    method::{Recommendation, is_about_frame_times},
};
use crate::{
    analysis::findings::{Finding, Kind},
    output::{listed, sentence},
    timing::Method,
};

/// Smoothing `dt` would hide these faults, or make them worse.
const CURED_BEFORE_SMOOTHING: [Kind; 3] =
    [Kind::WrongSpeed, Kind::MissedRefresh, Kind::UnevenSteps];

impl Verdict {
    /// What to do about `finding`: its own remedy, with any advice on the method that belongs to
    /// it.
    pub fn remedy_for(&self, finding: &Finding) -> String {
        let remedy = finding.words().remedy;
        let cure = self.advice.recommended.filter(|_| self.cured_kind() == Some(finding.kind()));
        let sentences = match cure.map(|cure| (cure.method, self.gain(cure))) {
            None => remedy.and(self.why_not_to_smooth(finding)).sentences(),
            Some((method @ (Method::Fixed | Method::Variable), gain)) => {
                remedy.and([format!("That method ({method}) {gain}.")]).sentences()
            }
            Some((method, gain)) if finding.is_slight() => {
                vec![format!("If you can see it, {}. That {gain}.", action(method))]
            }
            Some((method, gain)) => {
                let cause = format!("To remove the cause, {}.", remedy.action);
                [vec![sentence(&action(method)), format!("That {gain}."), cause], remedy.further]
                    .concat()
            }
        };
        sentences.join(" ")
    }

    /// The advice to change the method, if it belongs to none of the findings.
    pub(super) fn advice_apart(&self) -> Option<String> {
        let cure = self.advice.recommended.filter(|_| self.cured_kind().is_none())?;
        Some(format!("After that, {}. That {}.", action(cure.method), self.gain(cure)))
    }

    /// The finding that the recommended method cures.
    fn cured_kind(&self) -> Option<Kind> {
        let method = self.advice.recommended?.method;
        self.findings.iter().map(Finding::kind).find(|&kind| match method {
            Method::Fixed => kind == Kind::TickBeat,
            Method::Variable => kind == Kind::WrongSpeed,
            _ => kind.is_unevenness(),
        })
    }

    /// Programmers reach for smoothing when frame times vary, so say why it is not advised.
    fn why_not_to_smooth(&self, finding: &Finding) -> Option<String> {
        if !is_about_frame_times(finding) || self.advice.smooths() {
            return None;
        }
        let kinds = self.findings.iter().map(Finding::kind);
        match &kinds.filter(|kind| CURED_BEFORE_SMOOTHING.contains(kind)).collect::<Vec<_>>()[..] {
            [] => {
                self.advice.knows_the_method.then(|| "Smoothing dt would gain little here.".into())
            }
            first => Some(format!("Do not smooth dt until you have cured {}.", listed(first))),
        }
    }

    fn gain(
        &self,
        Recommendation { from_ms, to_ms, has_long_frames, .. }: Recommendation,
    ) -> String {
        if !self.advice.knows_the_method {
            return "may help, but walkby cannot tell how the game steps now, so log again to see"
                .to_owned();
        }
        let frames = if has_long_frames { " of the ordinary frames" } else { "" };
        // The percentage is rounded down, so that it never promises too much.
        let percent = (100.0 * (1.0 - to_ms / from_ms) + 1e-3).floor();
        format!("cuts the error{frames} by {percent}%, from {from_ms:.2} to {to_ms:.2} ms")
    }
}

/// What a programmer would do to get `method`, followed by its name.
fn action(method: Method) -> String {
    let action = match method {
        Method::Locked => "move by the same step every frame",
        Method::Variable => "multiply each speed by the measured dt",
        Method::Blended => "step by half of dt plus half of its recent mean",
        Method::Average => "step by the mean of the recent frame times",
        Method::Fixed => "interpolate between the last two ticks",
        Method::FixedRaw => "run fixed ticks, and draw the last one",
        Method::Snapped => "round dt to whole refreshes, and carry the rest over",
        Method::Steady => "smooth dt, and slowly pay back the difference",
    };
    format!("{action} ({method})")
}
