//! The sentences on where the time of slow frames went, and the remedy for that cause.

use crate::{
    analysis::measure::{Causes, ClassifiedFrames, GrownPart, period::period_of},
    frames::{Message, PartRole, statistics::share_of},
    output::{capitalised, listed, rounded},
};

/// The remedy points at untimed work if no part grew in over this share of the slow frames.
const MIN_UNTIMED_SHARE: f64 = 0.75;

/// One sentence for each cause. `them` stands for the slow frames.
pub fn sentences(causes: &Causes, classified: &ClassifiedFrames, them: &str) -> Vec<String> {
    let all = causes.slow_frames;
    let in_so_many = |count: usize| match count {
        1 if all == 1 => "In that frame".to_owned(),
        _ if count == all => format!("In each of {them}"),
        _ => format!("In {count} of {them}"),
    };
    let ms = |ms: f64| rounded(ms, usize::from(ms < 20.0));
    let of_a_part = |part: &GrownPart| {
        // With only one cause, the finding has already given the period.
        let period = period_of(classified, &part.frames)
            .filter(|it| causes.parts.len() > 1 && it.among_strays.is_none());
        format!(
            "{}{}, the time went to {}: {} ms, not the usual {}.",
            in_so_many(part.frames.len()),
            period.map(|period| format!(", every {:.2} s", period.seconds)).unwrap_or_default(),
            name(part),
            ms(part.slow_ms),
            ms(part.usual_ms)
        )
    };
    let mut sentences: Vec<_> = causes.parts.iter().map(of_a_part).collect();
    if let Some(Message { quote, frames }) = &causes.output {
        let owner = causes.parts.iter().position(|part| part.frames == *frames);
        match owner.filter(|_| all > 1) {
            Some(place) => sentences[place] += &format!(" Each came with a line such as {quote}."),
            None if all == 1 => sentences.push(format!("It came with the line {quote}.")),
            None => sentences
                .push(format!("{} of {them} came with a line such as {quote}.", frames.len())),
        }
    }
    if !causes.passed_over.is_empty() {
        sentences.push(format!(
            "The log's {} grew as well, but that may be chance, or an effect of the slow frames.",
            shortened_list(&causes.passed_over)
        ));
    }
    // Ordinary frames also vary a little by themselves, so a few with no cause say nothing.
    if none_grew(causes)
        || (causes.are_long && causes.untimed_frames > 0 && !causes.timed.is_empty())
    {
        let names = shortened_list(&causes.timed);
        sentences.push(format!(
            "{}, nothing that the log times ({names}) grew enough to explain it.",
            in_so_many(causes.untimed_frames)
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
    match &*part.name {
        _ if part.role == PartRole::CpuOrGpu => "the CPU or the GPU".to_owned(),
        name if name.ends_with(" thread") || ["CPU", "GPU"].contains(&name) => {
            format!("the {name}")
        }
        name => name.to_owned(),
    }
}

/// Whether parts were timed, and explain under a quarter of the frames.
fn none_grew(causes: &Causes) -> bool {
    causes.parts.is_empty()
        && !causes.timed.is_empty()
        && share_of(causes.untimed_frames, causes.slow_frames) > MIN_UNTIMED_SHARE
}

/// The remedy for the causes, if any is known. `for_work` gives the clause for parts that are work.
pub fn remedy(causes: &Causes, for_work: fn(&str) -> String) -> Option<String> {
    let names =
        |role| listed(&Vec::from_iter(causes.parts.iter().filter(|it| it.role == role).map(name)));
    let mut roles: Vec<_> = Vec::new();
    for part in &causes.parts {
        if !roles.contains(&part.role) {
            roles.push(part.role);
        }
    }
    let for_role = |role| match role {
        PartRole::Work => capitalised(&for_work(&names(role))) + ".",
        PartRole::WorkOrWait => format!(
            "If that is work, {}. If it is a wait for the GPU or the display, cut the GPU's work, \
             and look at vsync and the limiter.",
            for_work(&names(role))
        ),
        PartRole::CpuOrGpu => {
            "This capture has no GPU time, so it cannot tell the CPU from the GPU. \
                               Capture with PresentMon 2, or see whether a lower resolution helps."
                .to_owned()
        }
        PartRole::Cpu => "Profile the game's own code in those frames, with any sleep in it. A \
                          lower resolution will not help there."
            .to_owned(),
        PartRole::Gpu => "Cut the GPU's work in those frames: try a lower resolution or fewer \
                          effects, and spread out any uploads."
            .to_owned(),
        PartRole::Wait => format!(
            "Find what the game waits for in {}: vsync, a limiter, the GPU or the driver.",
            names(role)
        ),
    };
    match roles[..] {
        [] if causes.output.is_some() => {
            Some("Look at what the game does when it prints that line.".to_owned())
        }
        [] => none_grew(causes).then(|| {
            "Look at what is not timed: the swap, the limiter's wait, or another program."
                .to_owned()
        }),
        _ => Some(roles.into_iter().map(for_role).collect::<Vec<_>>().join(" ")),
    }
}

pub fn spread_the_work(names: &str) -> String {
    format!("spread the work in {names} over several frames, or move it off the main thread")
}

pub fn even_out_the_work(names: &str) -> String {
    format!("even out the work in {names}, so that it takes about as long in every frame")
}
