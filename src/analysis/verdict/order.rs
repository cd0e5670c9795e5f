//! The worst finding comes first. The eye notices the big jumps, so the findings are ordered by how
//! much of the squared error each explains.

use super::{
    Finding, GameFacts,
    evidence::{Class, Evidence},
    step_errors::StepErrors,
    steps::Steps,
};
use crate::frames::DisplayTimes;

pub fn worst_first(
    findings: &mut Vec<Finding>,
    game: &GameFacts,
    evidence: &Evidence,
    steps: &Steps,
) {
    if findings.len() < 2 {
        return;
    }
    let (now, plain) = (steps.now.squares_ms2, steps.plain.squares_ms2);
    let added_by = |claimed: Class| {
        let counts = |class| [Class::Ordinary, Class::CatchingUp, claimed].contains(&class);
        StepErrors::counting(evidence, steps.steps_s.iter().copied(), counts).squares_ms2 - now
    };
    let explained = |finding: &Finding| match *finding {
        // Until these are mended, the other figures cannot be trusted.
        Finding::WrongSpeed { .. } | Finding::MissingTime(_) => f64::INFINITY,
        _ if finding.is_slight() => f64::NEG_INFINITY,
        Finding::MissedRefresh { .. } => added_by(Class::Missed),
        Finding::Spikes { .. } => added_by(Class::Spike),
        Finding::Stall { .. } => added_by(Class::Stall),
        // A slide has no one frame with an error, so it counts by how far the frame times spread.
        Finding::RateChange { from_fps, to_fps, .. } => {
            let variance_ms2 = (1e3 / from_fps - 1e3 / to_fps).powi(2) / 12.0;
            added_by(Class::NewRate) + variance_ms2 * evidence.frames.len() as f64
        }
        Finding::TickBeat { .. } | Finding::UnevenSteps { .. } => now - plain,
        // The log cannot show this error: some pictures stay for one refresh more than the rest.
        Finding::OffRefresh { fps, refresh_hz } if game.display_times == DisplayTimes::Unknown => {
            let longer_share = (refresh_hz / fps).fract();
            let variance_ms2 = longer_share * (1.0 - longer_share) * (1e3 / refresh_hz).powi(2);
            variance_ms2 * evidence.frames.len() as f64
        }
        _ => now.min(plain),
    };
    let mut ranked: Vec<_> =
        findings.iter().map(|finding| (explained(finding), *finding)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.kind().cmp(&b.1.kind())));
    *findings = ranked.into_iter().map(|(_, finding)| finding).collect();
}
