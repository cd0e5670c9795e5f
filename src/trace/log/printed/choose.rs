//! Which shape of line holds the frame times, and which of its numbers. In doubt, it asks.

use anyhow::{Result, bail, ensure};

use super::shape::{Shape, Slot};
use crate::trace::log::{
    ColumnChoice, Hints, Unit,
    unit::{is_step_name, key_of, time_name},
};

/// Words that mark a time, though not surely a frame's.
const TIME_WORDS: [&str; 5] = ["took", "time", "elapsed", "duration", "ft"];
const RATE_WORDS: [&str; 3] = ["fps", "hz", "framerate"];
/// A line that comes less often than this share of the commonest is not printed once a frame.
const LEAST_SHARE: f64 = 0.25;
/// Two lines that come this nearly as often are both printed once a frame.
const TIE_SHARE: f64 = 0.9;

pub struct Choice {
    pub shape: usize,
    pub slot: usize,
    pub step_slot: Option<usize>,
}

/// How surely a number is the frame's time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// It only rises, so it is worth taking only to point to `--timestamps`.
    Clock,
    Unlabelled,
    UnitOrLabel,
    UnitAndLabel,
}

fn is_rate(slot: &Slot) -> bool {
    let is_labelled = slot.labels.iter().any(|label| RATE_WORDS.contains(&label.as_str()));
    // In `16.7 fps: 60`, the word belongs to the next number.
    let is_followed = RATE_WORDS.iter().any(|word| slot.after.starts_with(word))
        && !slot.after.contains([':', '=']);
    is_labelled || is_followed
}

fn claim(slot: &Slot, shape: &Shape, hints: &Hints) -> Option<Claim> {
    let has_unit = slot.times.stated_unit.is_some();
    let is_named =
        slot.labels.iter().any(|label| time_name(label).is_some() && Unit::spelt(label).is_none());
    let is_labelled =
        is_named || slot.labels.first().is_some_and(|word| TIME_WORDS.contains(&word.as_str()));
    let is_alone = shape.slots.len() == 1;
    let is_counter = slot.times.is_counter() && !(is_alone && shape.is_bare);
    let is_step = !is_alone && slot.labels.iter().any(|label| is_step_name(label));
    // A few frame times may rise by chance, so a label or a unit counts for more than that.
    let is_trusted = is_named || (has_unit && shape.lines < 4);
    let is_clock = slot.times.only_rise() && (hints.timestamps || !is_trusted);
    if is_step || (!has_unit && !is_named && (is_counter || is_rate(slot))) {
        None
    } else if is_clock != hints.timestamps {
        Some(Claim::Clock)
    } else if has_unit && is_named {
        Some(Claim::UnitAndLabel)
    } else if has_unit || is_labelled {
        Some(Claim::UnitOrLabel)
    } else {
        Some(Claim::Unlabelled)
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    shape: usize,
    slot: usize,
    claim: Claim,
    count: usize,
}

fn candidates(shapes: &[Shape], hints: &Hints) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (shape_index, shape) in shapes.iter().enumerate() {
        for (slot_index, slot) in shape.slots.iter().enumerate() {
            let is_chosen = hints.column.as_ref().is_none_or(|column| match column {
                ColumnChoice::At(index) => *index == slot_index,
                ColumnChoice::Named(name) => slot.labels.contains(&key_of(name)),
            });
            let claim = claim(slot, shape, hints).or(hints.column.as_ref().map(|_| Claim::Clock));
            let count = if shape.is_list { slot.times.values.len() } else { shape.lines };
            let candidate =
                |claim| Candidate { shape: shape_index, slot: slot_index, claim, count };
            candidates.extend(claim.filter(|_| is_chosen).map(candidate));
        }
    }
    candidates
}

/// `first_text` is the log's first line.
pub fn choose(shapes: &[Shape], hints: &Hints, first_text: &str) -> Result<Choice> {
    let mut candidates = candidates(shapes, hints);
    let is_frequent = |count: usize, most: usize| count as f64 >= LEAST_SHARE * most as f64;
    // A game that prints only its FPS each frame may still say "loaded in 3 s" a few times.
    let commonest = shapes.iter().max_by_key(|shape| shape.lines);
    let most = candidates.iter().map(|candidate| candidate.count).max().unwrap_or(0);
    let has_only_rates = commonest
        .is_some_and(|shape| shape.slots.iter().any(is_rate) && !is_frequent(most, shape.lines));
    ensure!(
        !has_only_rates || hints.column.is_some(),
        "it lists frame rates, which hide stutter; log each frame's time in milliseconds"
    );
    // A single line of other output is no rival to several of any kind.
    candidates.retain(|candidate| {
        is_frequent(candidate.count, most) && (candidate.count > 1 || most == 1)
    });
    candidates.sort_by_key(|candidate| std::cmp::Reverse((candidate.claim, candidate.count)));
    let Some(best) = candidates.first().filter(|best| best.count > 1 || shapes[best.shape].is_bare)
    else {
        if let Some(column) = &hints.column {
            bail!(
                "it has no column or label {column} in or below \"{first_text}\"; correct --column"
            );
        }
        bail!(
            "it has no frame times in or below \"{first_text}\"; give a capture tool's log, a table with --column, \
             or print one frame time a line"
        );
    };

    let shape = &shapes[best.shape];
    let is_rival = |rival: &&Candidate| {
        rival.claim == best.claim && rival.count as f64 >= TIE_SHARE * best.count as f64
    };
    if let Some(rival) = candidates.get(1).filter(is_rival) {
        let (other, ours) = (&shapes[rival.shape], &shape.slots[best.slot].first_number);
        ensure!(
            rival.shape == best.shape,
            "lines like \"{}\" and like \"{}\" could both hold the frame time; give --column its label",
            shape.example,
            other.example
        );
        bail!(
            "in lines like \"{}\", {ours} and {} could both be the frame time; choose with --column {} or --column {}, \
             and add --timestamps for a clock",
            shape.example,
            other.slots[rival.slot].first_number,
            best.slot + 1,
            rival.slot + 1
        );
    }
    let is_step =
        |slot: &Slot| slot.fault.is_none() && slot.labels.iter().any(|label| is_step_name(label));
    let step_slot =
        shape.slots.iter().position(is_step).filter(|&slot| slot != best.slot && !hints.timestamps);
    Ok(Choice { shape: best.shape, slot: best.slot, step_slot })
}
