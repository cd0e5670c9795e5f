//! Whether a change to the game helped.

use super::{Figure, FigureChange, PartChange, Shift, figures::median_of};
use crate::analysis::{
    advice::{Caveat, Verdict},
    findings::{Kind, all_kinds},
    measure::{RunFigures, Stepping, frame_rates::is_a_crawl, unevenness::SLIGHT_SHARE},
};

/// A cap at 60 FPS, less a monitor's slack, is never too high a price for less stutter.
const FULL_RATE_FPS: f64 = 59.0;

#[derive(Clone, Debug)]
pub struct Change {
    pub outcome: Outcome,
    /// The figures of both sides. There are none if a run cannot be judged.
    pub figures: Vec<FigureChange>,
    pub part: Option<PartChange>,
    /// The faults that most runs of the old build have, and those that most of the new one's have.
    pub faults: [Vec<Kind>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Fixed,
    Better,
    Same,
    Worse,
    Unknown(Doubt),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// The run at this place, counted through both sides, lacks something.
    Lacks(usize, Lack),
    /// One figure is clearly better, and another is clearly worse.
    Mixed,
    TooLittleEvidence,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    /// It has this finding, and so cannot be judged.
    Verdict(Kind),
    Steps,
    DisplayTimes,
    MeasuredTimes,
    Movement,
}

impl Change {
    /// Each side has at least one run.
    pub fn of(before: &[&Verdict], after: &[&Verdict]) -> Self {
        let faults = [before, after].map(|side| {
            let has_it =
                |kind: &Kind, run: &Verdict| run.finding(kind).is_some_and(|it| !it.is_slight);
            all_kinds().filter(|kind| most(side, |run| has_it(kind, run))).collect::<Vec<_>>()
        });
        if let Some(doubt) = what_a_run_lacks(before, after) {
            return Self {
                outcome: Outcome::Unknown(doubt),
                figures: Vec::new(),
                part: None,
                faults,
            };
        }
        let [from, to] =
            [before, after].map(|side| Vec::from_iter(side.iter().flat_map(|run| &run.figures)));
        let figures: Vec<_> =
            Figure::ALL.into_iter().filter_map(|it| FigureChange::of(it, &from, &to)).collect();
        let outcome = match weigh(&figures, &from, &to) {
            Outcome::Better if !faults[0].is_empty() && faults[1].is_empty() => Outcome::Fixed,
            // A finding near its bar comes and goes from run to run.
            Outcome::Same if faults[0] != faults[1] => Outcome::Unknown(Doubt::TooLittleEvidence),
            outcome => outcome,
        };
        let has_changed = matches!(outcome, Outcome::Fixed | Outcome::Better | Outcome::Worse);
        let part =
            has_changed.then(|| PartChange::of(&from, &to, outcome == Outcome::Worse)).flatten();
        Self { outcome, figures, part, faults }
    }
}

/// Stutter counts first. The frame rate decides where that is unchanged, or where one side crawls.
fn weigh(figures: &[FigureChange], before: &[&RunFigures], after: &[&RunFigures]) -> Outcome {
    let shift_of = |figure| figures.iter().find(|it| it.figure == figure).map(|it| it.shift);
    let [from_fps, to_fps] = [before, after].map(|side| 1e3 / median_of(side, |run| run.frame_ms));
    // A slight error gives way where any other figure has changed, since it is hardly seen.
    let is_slight = |it: &FigureChange| {
        it.figure == Figure::Error
            && it.before.median.max(it.after.median) < SLIGHT_SHARE * 1e3 / from_fps.max(to_fps)
    };
    let has_moved = |it: &&FigureChange| matches!(it.shift, Shift::Rose | Shift::Fell);
    let mut moved: Vec<_> = figures.iter().filter(has_moved).collect();
    if moved.len() > 1 {
        moved.retain(|it| !is_slight(it));
    }
    let stutter =
        |shift| moved.iter().any(|it| it.figure != Figure::FrameTime && it.shift == shift);
    let crawls = |fast_fps, slow_fps| is_a_crawl(fast_fps, slow_fps) && slow_fps < FULL_RATE_FPS;
    // A cap at the lowest rate that the game fell to is walkby's own advice.
    let is_capped_at_its_low = 1e3 / to_fps <= 1.05 * median_of(before, |run| run.slowest_frame_ms)
        && median_of(after, |run| run.rate_ratio) == 1.0;
    match (
        shift_of(Figure::FrameTime),
        shift_of(Figure::Speed),
        [stutter(Shift::Rose), stutter(Shift::Fell)],
    ) {
        (Some(Shift::Rose), ..) if crawls(from_fps, to_fps) => Outcome::Worse,
        (Some(Shift::Fell), _, [true, _]) if crawls(to_fps, from_fps) => {
            Outcome::Unknown(Doubt::Mixed)
        }
        // A wrong speed matters more than any stutter.
        (_, Some(Shift::Rose), _) | (.., [true, false]) => Outcome::Worse,
        (_, Some(Shift::Fell), _)
        | (.., [false, true])
        | (Some(Shift::Fell), _, [false, false]) => Outcome::Better,
        (.., [true, true]) => Outcome::Unknown(Doubt::Mixed),
        (Some(Shift::Rose), ..) if is_capped_at_its_low => {
            Outcome::Unknown(Doubt::TooLittleEvidence)
        }
        (Some(Shift::Rose), ..) => Outcome::Worse,
        _ if figures.iter().all(|it| it.shift == Shift::Same) => Outcome::Same,
        _ => Outcome::Unknown(Doubt::TooLittleEvidence),
    }
}

fn most(side: &[&Verdict], holds: impl Fn(&Verdict) -> bool) -> bool {
    2 * side.iter().filter(|run| holds(run)).count() > side.len()
}

/// The first run that cannot be judged, or else the first new one that shows less than the old.
fn what_a_run_lacks(before: &[&Verdict], after: &[&Verdict]) -> Option<Doubt> {
    let mut runs = before.iter().chain(after).enumerate();
    if let Some((place, kind)) = runs.find_map(|(place, run)| Some((place, run.spoiler()?))) {
        return Some(Doubt::Lacks(place, Lack::Verdict(kind)));
    }
    type Has = fn(&Verdict) -> bool;
    let needs: [(Lack, Has); 4] = [
        (Lack::Steps, |run| run.stepping == Stepping::OwnSteps),
        (Lack::DisplayTimes, |run| run.has_display_times),
        (Lack::MeasuredTimes, |run| !run.caveats.contains(&Caveat::IdenticalTimes)),
        (Lack::Movement, |run| {
            run.figures.as_ref().is_some_and(|it| 2.0 * run.paused_s < it.seconds)
        }),
    ];
    needs.into_iter().filter(|(_, has)| most(before, has)).find_map(|(lack, has)| {
        Some(Doubt::Lacks(before.len() + after.iter().position(|run| !has(run))?, lack))
    })
}
