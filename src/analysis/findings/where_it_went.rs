//! The sentences that name the part of the frame, such as `update` or the GPU, that made some
//! frames slow, and the remedy for that part.

use itertools::Itertools;

use super::{Remedy, Words};
use crate::{
    analysis::measure::{Causes, GrownPart},
    frames::{PartRole, statistics::share_of},
    output::{counted, listed, rounded},
};

/// If no timed part grew in over this share of the slow frames, the remedy points at untimed work.
const MIN_UNTIMED_SHARE: f64 = 0.75;

/// One line for each cause. `them` is the phrase that the lines use for the slow frames.
pub fn sentences(causes: &Causes, them: &str) -> Vec<String> {
    let all = causes.slow_frames;
    let in_so_many = |count: usize| match count {
        1 if all == 1 => "In that frame".to_owned(),
        _ if count == all => format!("In each of {them}"),
        _ => format!("In {count} of {them}"),
    };
    let ms = |ms: f64| rounded(ms, usize::from(ms < 20.0));
    let mut output = causes.output.as_ref();
    let of_a_part = |part: &GrownPart| {
        let its_output = output.take_if(|output| all > 1 && output.frames == part.frames);
        format!(
            "{}{}, the time went to {}: {} ms, not the usual {}.{}",
            in_so_many(part.frames.len()),
            part.period_s.map(|seconds| format!(", every {seconds:.2} s")).unwrap_or_default(),
            name(part),
            ms(part.slow_ms),
            ms(part.median_ms),
            its_output.map_or(String::new(), |it| format!(" Each came with a line such as {it}."))
        )
    };
    let mut sentences: Vec<_> = causes.parts.iter().map(of_a_part).collect();
    sentences.extend(output.map(|line| match all {
        1 => format!("It came with the line {line}."),
        _ => format!("{} of {them} came with a line such as {line}.", line.frames.len()),
    }));
    if !causes.passed_over.is_empty() {
        sentences.push(format!(
            "The log's {} grew as well, but that may be chance, or an effect of the slow frames.",
            shortened_list(&causes.passed_over)
        ));
    }
    // Any spike with no cause is worth a sentence. Mere jitter is not, since frames always vary.
    let has_unexplained_spikes = causes.are_long && causes.untimed_frames > 0;
    if none_grew(causes) || (has_unexplained_spikes && !causes.timed.is_empty()) {
        let (frames, names) = (in_so_many(causes.untimed_frames), shortened_list(&causes.timed));
        sentences.push(format!(
            "{frames}, nothing that the log times ({names}) grew enough to explain it."
        ));
    }
    sentences
}

fn shortened_list(names: &[String]) -> String {
    match names.len() {
        0..=5 => listed(names),
        _ => format!("{} and the rest", names[..4].join(", ")),
    }
}

fn name(part: &GrownPart) -> String {
    match part.role {
        PartRole::CpuOrGpu => "the CPU or the GPU".to_owned(),
        PartRole::Work | PartRole::Cpu => format!("the {}", part.name),
        PartRole::Gpu if part.name == "GPU" => "the GPU".to_owned(),
        _ => part.name.clone(),
    }
}

/// Whether the log times parts of the frame, and yet none of them grew in most of the slow frames.
fn none_grew(causes: &Causes) -> bool {
    causes.parts.is_empty()
        && !causes.timed.is_empty()
        && share_of(causes.untimed_frames, causes.slow_frames) > MIN_UNTIMED_SHARE
}

/// The remedy for the parts that grew, or `None` if the log shows no cause. `for_work` turns the
/// names of parts that are the game's own work into an action, such as "cut the work in update".
pub fn remedy(causes: &Causes, for_work: fn(&str) -> String) -> Option<Remedy> {
    let for_role = |role| {
        let of_the_role = causes.parts.iter().filter(|part| part.role == role);
        let names = listed(&Vec::from_iter(of_the_role.map(name)));
        match role {
            PartRole::Work => Remedy::to(for_work(&names)),
            PartRole::WorkOrWait => Remedy::to(format!("if that is work, {}", for_work(&names)))
                .and(["If it is a wait for the GPU or the display, cut the GPU's work, and look \
                       at vsync and the limiter."]),
            PartRole::CpuOrGpu => {
                Remedy::to("this capture has no GPU time, so it cannot tell the CPU from the GPU")
                    .and(["Capture with PresentMon 2, or see whether a lower resolution helps."])
            }
            PartRole::Cpu => {
                Remedy::to("profile the game's own code in those frames, with any sleep in it")
                    .and(["A lower resolution will not help there."])
            }
            PartRole::Gpu => Remedy::to(
                "cut the GPU's work in those frames: try a lower resolution or fewer effects, and \
                 spread out any uploads",
            ),
            PartRole::Wait => Remedy::to(format!(
                "find what the game waits for in {names}: vsync, a limiter, the GPU or the driver"
            )),
        }
    };
    let remedies = causes.parts.iter().map(|part| part.role).unique().map(for_role);
    let for_output = "look at what the game does when it prints that line";
    let for_untimed = "look at what is not timed: the swap, the limiter's wait, or another program";
    (remedies.reduce(|first, next| first.and(next.sentences())))
        .or(causes.output.is_some().then(|| Remedy::to(for_output)))
        .or(none_grew(causes).then(|| Remedy::to(for_untimed)))
}

pub fn spread_the_work(names: &str) -> String {
    format!("spread the work in {names} over several frames, or move it off the main thread")
}

/// The words for frame times that vary. The `general` remedy is used if the log shows no cause.
pub fn of_unevenness(seen: String, causes: &Causes, general: Remedy) -> Words {
    let for_work = |names: &str| {
        format!("even out the work in {names}, so that it takes about as long in every frame")
    };
    let them = format!("the {}", counted(causes.slow_frames, "slowest frame"));
    Words::new(seen, remedy(causes, for_work).unwrap_or(general)).and_seen(sentences(causes, &them))
}
