//! Where a slow frame's time went. The truth is the cause that each log was made with.

use serde_json::json;
use walkby::{
    analysis::{AnalysisOptions, Verdict, findings::Kind},
    frames::RandomFaults,
    log::{self, LogFlags},
};

use crate::harness::*;

const FRAMES: usize = 600;

/// From 0 to 1.
fn share(rng: &mut RandomFaults) -> f64 {
    (rng.next_signed() + 1.0) / 2.0
}

/// A game with from 1 to 12 spikes, and numbers and lines that have nothing to do with them. With
/// `culprit`, that part holds the spikes, on their own lines or on the lines above.
fn noisy_log(seed: u64, culprit: Option<&str>) -> String {
    let rng = &mut RandomFaults::new(seed);
    let (usual_ms, delay) = (5.0 + 20.0 * share(rng), seed as usize % 2);
    let mut extra_ms = vec![0.0; FRAMES + 1];
    for _ in 0..=seed % 12 {
        let place = 20 + (share(rng) * (FRAMES - 40) as f64) as usize;
        extra_ms[place] = usual_ms * (0.7 + 3.0 * share(rng)) + 4.0;
    }
    let (mut text, mut wander, mut heap) = (String::new(), 0.5, 1.0);
    for frame in 0..FRAMES {
        for (line, chance) in
            [("Footstep", 0.3), ("Spawned enemy 7", 0.02), ("Saved slot 2", 0.002)]
        {
            if share(rng) < chance {
                text += &format!("{line}\n");
            }
        }
        wander = (wander + 0.05 * rng.next_signed()).clamp(0.0, 1.0);
        heap = if heap > 9.0 { 1.0 } else { heap + 0.1 * share(rng) };
        let dt = usual_ms + 0.05 * rng.next_signed() + extra_ms[frame];
        let mut now_and_then =
            |chance: f64| if share(rng) < chance { 4.0 * usual_ms * share(rng) } else { 0.0 };
        let (loader, audio) = (now_and_then(0.003), now_and_then(0.015));
        text += &format!(
            "dt={dt:.3} step={dt:.3} ai={:.2} net={:.2} y={:.2} heap={heap:.1} loader={loader:.2} \
             audio={audio:.2} hits={:.0} dx={:.3}",
            usual_ms * share(rng),
            -0.2 * usual_ms * share(rng).ln(),
            usual_ms * wander,
            5.0 * share(rng),
            0.6 * dt,
        );
        text.extend(
            culprit
                .map(|name| format!(" {name}={:.2}", 1.0 + share(rng) + extra_ms[frame + delay])),
        );
        text.push('\n');
    }
    text
}

/// The parts that the spikes are put down to, and whether a line is quoted.
fn named_in(text: &str) -> (Vec<String>, bool) {
    let trace = log::read(text.as_bytes(), &LogFlags::default()).unwrap().trace;
    let verdict = Verdict::of(&trace, &AnalysisOptions::default());
    let causes = &verdict.finding(Kind::Spikes).expect("it has spikes").causes;
    (causes.parts.iter().map(|part| part.name.clone()).collect(), causes.output.is_some())
}

#[test]
fn numbers_and_lines_that_have_nothing_to_do_with_the_spikes_are_named_in_under_1_log_of_100() {
    let is_blamed = |&seed: &u64| named_in(&noisy_log(seed, None)) != (Vec::new(), false);
    let blamed: Vec<_> = (0..1000).filter(is_blamed).collect();
    assert!(blamed.len() < 10, "{blamed:?}");
}

#[test]
fn among_the_same_numbers_a_real_cause_of_several_spikes_is_named_alone() {
    let seeds = (0..240).filter(|seed| seed % 12 >= 2);
    let missed: Vec<_> =
        seeds.filter(|&seed| named_in(&noisy_log(seed, Some("gc"))).0 != ["gc"]).collect();
    assert!(missed.len() <= 4, "{missed:?}");
}

#[test]
fn a_part_is_named_if_it_is_logged_up_to_four_frames_early_or_late() {
    for shift in -5..=5 {
        let gc_ms = |frame: usize| if (frame as i32 + shift) % 100 == 50 { 41.0 } else { 1.0 };
        let folder = spiky("", |frame, ms| format!("dt={:.2} gc={:.1}", 10.0 + ms, gc_ms(frame)));
        let run = folder.compare("--log log");
        assert_eq!(run["findings"][0]["parts"][0]["name"] == "gc", shift.abs() <= 4, "{shift}");
    }
}

#[test]
fn a_series_that_grew_and_was_passed_over_is_named_and_no_distance_is_a_part() {
    for speed in [0.4, 0.6, 0.96] {
        let line = |_, ms: f64| format!("dt={:.2} dx={:.2}", 10.0 + ms, speed * (10.0 + ms));
        let run = spiky("", line).compare("--log log");
        let words = run["verdict"].to_string();
        assert_eq!(run["findings"][0]["parts"], json!([]));
        assert!(words.contains("dx grew as well") && !words.contains("nothing that"), "{words}");
    }
}

#[test]
fn a_quoted_address_mention_or_issue_number_is_no_link_in_markdown() {
    let folder = spiky("", |_, ms| {
        let output = if ms > 9.0 { "Asked www.example.org for @name, #12.\n" } else { "" };
        format!("{output}dt={:.2}", 10.0 + ms)
    });
    let (markdown, _) = folder.run("compare --log log --export-markdown -");
    assert!(markdown.contains("Asked `www.example.org` for `@name`, `#12`."), "{markdown}");
}

#[test]
fn no_two_entries_of_a_plots_legend_share_a_colour() {
    let folder = spiky("", |frame, ms| {
        let (uneven_ms, speed) = ([0.0, 3.0, 1.0][frame % 3], if frame < 300 { 1.0 } else { 1.3 });
        let dt = speed * (10.0 + uneven_ms) + ms + if frame == 222 { 900.0 } else { 0.0 };
        format!("dt={dt:.2} step={:.2}", 2.0 * dt)
    });
    let (svg, _) = folder.run("compare --log log --plot -");
    let lines: Vec<_> = svg.lines().collect();
    let entries = lines.windows(2).filter(|pair| pair[1].starts_with(['●', '—']));
    let colours: Vec<_> = entries.map(|pair| pair[0].split("fill=").nth(1).unwrap()).collect();
    let distinct: std::collections::BTreeSet<_> = colours.iter().collect();
    assert!(colours.len() >= 4 && distinct.len() == colours.len(), "{colours:?}");
}

/// A log whose frames take 10 ms, but for 50 ms in every hundredth. `line` gets each frame's
/// number, and the time that a part of it takes beyond the usual.
fn spiky(header: &str, line: impl Fn(usize, f64) -> String) -> Folder {
    let extra_ms =
        |frame: usize| if frame % 100 == 50 { 40.0 } else { 0.0 } + (frame * 7 % 5) as f64 / 50.0;
    let lines = (0..FRAMES).map(|frame| line(frame, extra_ms(frame)) + "\n");
    Folder::with("log", header.to_owned() + &lines.collect::<String>())
}

#[test]
fn the_part_is_named_however_the_log_holds_it() {
    type Line = fn(usize, f64) -> String;
    let logs: [(&str, Line, &str); 8] = [
        ("", |_, ms| format!("draw: {:.2} ms\ndt={:.2}", 3.0 + ms, 10.0 + ms), "draw"),
        ("", |_, ms| format!("dt={:.2}\ndraw={:.2}", 10.0 + ms, 3.0 + ms), "draw"),
        ("", |_, ms| format!("dt={:.5} draw={:.5}", (10.0 + ms) / 1e3, (3.0 + ms) / 1e3), "draw"),
        ("", |_, ms| format!("dt={:.2} draw={:.0}", 10.0 + ms, 3.0 + ms), "draw"),
        (
            "EVENTS,FrameTime,GameThreadTime,RenderThreadTime,GPUTime\n",
            |_, ms| format!(",{},4,{},6", 10.0 + ms, 5.0 + ms),
            "render thread",
        ),
        (
            "Time (sec),Frame (ms), GT (ms), RT (ms), GPU (ms),DynRes,Context\n",
            |_, ms| format!("0,{},{},5,6,100.00,0", 10.0 + ms, 4.0 + ms),
            "game thread",
        ),
        (
            "Application,FrameTime,CPUBusy,CPUWait,GPUBusy\n",
            |_, ms| format!("a,{},9,{},6", 10.0 + ms, 1.0 + ms),
            "Present",
        ),
        (
            "Application,FrameTime,CPUBusy,CPUWait,GPUBusy\n",
            |_, ms| format!("a,{0},9,{1},{0}", 10.0 + ms, 1.0 + ms),
            "GPU",
        ),
    ];
    for (header, line, name) in logs {
        let run = spiky(header, line).compare("--log log");
        let parts = &finding(&run, "spikes").unwrap()["parts"];
        assert_eq!(
            (&parts[0]["name"], &parts[0]["frames"], &parts[1]),
            (&json!(name), &json!(6), &json!(null)),
            "{run:#}"
        );
        assert_near(number(&parts[0]["slow_ms"]) - number(&parts[0]["usual_ms"]), 40.0, 0.2);
    }
}

#[test]
fn the_remedy_is_for_the_cause_and_the_guesses_stay_only_where_none_is_known() {
    type Line = fn(usize, f64) -> String;
    let logs: [(Line, &str, bool); 3] = [
        (
            |_, ms| format!("dt={:.2} gc={ms:.2}", 10.0 + ms),
            "If that is work, spread the work in gc",
            false,
        ),
        (
            |frame, ms| format!("dt={:.2} ai=2.{}", 10.0 + ms, frame * 3 % 7),
            "what is not timed",
            false,
        ),
        (|_, ms| format!("dt={:.2}", 10.0 + ms), "print the time of each part", true),
    ];
    for (line, says, has_guesses) in logs {
        let words = spiky("", line).compare("--log log")["verdict"].to_string();
        assert!(words.contains(says) && words.contains("garbage") == has_guesses, "{words}");
    }
}

#[test]
fn a_part_with_cells_that_cannot_be_read_is_not_said_not_to_have_grown() {
    let folder = spiky("dt,gc\n", |_, ms| {
        format!("{:.2},{}", 10.0 + ms, if ms > 9.0 { "#####" } else { "0.0" })
    });
    let (report, warnings) = folder.run("compare --log log");
    assert!(
        warnings.contains("\"gc\" was not read") && !report.contains("gc)"),
        "{warnings}{report}"
    );
}

#[test]
fn a_slow_gpu_is_one_spike_and_no_frozen_screen_as_well() {
    let run =
        Folder::with("log", include_str!("../../logs/spikes-on-the-gpu.csv")).compare("--log log");
    assert!(run["findings"][0]["count"] == 6 && !run["verdict"].to_string().contains("overlay"));
}

#[test]
fn the_worst_frames_have_their_own_lines_whatever_is_left_out_above_them() {
    let folder = spiky("Starting\n\n", |frame, ms| {
        format!("dt={:.2} gc={ms:.2}", 10.0 + ms + if frame == 350 { 9.0 } else { 0.0 })
    });
    let run = folder.compare("--log log --skip 1");
    let (found, text) = (finding(&run, "spikes").unwrap(), folder.text("log"));
    assert!(found["text"].to_string().contains("(line 353)") && found["parts"][0]["frames"] == 5);
    assert_eq!(found["worst"].as_array().unwrap().len(), 5);
    for worst in found["worst"].as_array().unwrap() {
        let line = text.lines().nth(number(&worst["line"]) as usize - 1).unwrap();
        assert!(line.starts_with(&format!("dt={:.2} ", number(&worst["ms"]))), "{line}");
    }
}

#[test]
fn a_quoted_line_stays_text_and_the_plot_names_the_part_at_each_peak() {
    let folder = spiky("", |_, ms| {
        format!("{}dt={:.2} gc={ms:.2}", if ms > 9.0 { "<b>*saved*\u{7}\n" } else { "" }, 10.0 + ms)
    });
    let (text, _) = folder.run("compare --log log --export-markdown a.md --plot a.svg");
    assert!(text.contains(r"<b>*saved*\u{7}") && !text.contains('\u{7}'), "{text}");
    assert!(folder.text("a.md").contains(r"&lt;b&gt;\*saved\*"));
    let svg = folder.text("a.svg");
    assert!(
        svg.contains("&lt;b&gt;*saved*") && svg.lines().filter(|line| *line == "gc").count() == 6
    );
}
