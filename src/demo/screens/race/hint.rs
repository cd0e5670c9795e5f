//! The race's hint: which lane won and why, and which trouble to try next. Each claim about a lane
//! comes from the figures that stand beside it.

use crate::{
    demo::{
        draw::Painter,
        play::{Game, Pace, Score, SettingAction},
        screens::{prose, settings::notice},
    },
    output::listed,
    timing::Method,
    walk::Lane,
};

/// More lanes than this are counted, and not named.
const MAX_NAMES: usize = 3;

pub fn paint(painter: &mut Painter, game: &Game) {
    let lanes = game.race.track.world.lanes().iter().enumerate();
    let scores: Option<Vec<_>> =
        lanes.map(|(index, lane)| Some((lane, game.race.score(index)?))).collect();
    // The vsync button already says if the driver disobeys it.
    let notice = notice(game).filter(|_| game.is_paused || game.judders());
    let advice = notice.or_else(|| scores.is_some().then(|| advice(game))).unwrap_or_default();
    let start =
        "The black line keeps true time. Each lap, and each new setting, starts them level.";
    let result = scores.map_or(start.into(), |scores| result(game, &scores));
    prose::hint(painter, game, &result, &advice);
}

/// A lane wins if it keeps time with no stutter, and another does not. `locked` never wins.
fn result(game: &Game, scores: &[(&Lane, Score)]) -> String {
    let is_locked = |lane: &Lane| lane.method == Method::Locked;
    let rivals: Vec<_> = scores.iter().filter(|(lane, _)| !is_locked(lane)).collect();
    let names_of = |test: fn(&Score) -> bool| -> Vec<_> {
        rivals.iter().filter(|(_, score)| test(score)).map(|(lane, _)| lane.name()).collect()
    };
    let on_time = names_of(|score| score.pace == Pace::Right);
    let smooth = names_of(|score| score.pace == Pace::Right && score.is_smooth());
    let settings = &game.controls.settings;
    let locked = scores.iter().find(|(lane, _)| is_locked(lane)).map(|(_, score)| score);
    let about_locked = match locked.map(|score| score.pace) {
        Some(Pace::TooFast) => "locked ignores dt, so it is too fast.",
        Some(Pace::TooSlow) => "locked ignores dt, so it is too slow.",
        Some(Pace::Right) => "locked is only lucky with this frame rate.",
        None => "",
    };
    let (verdict, reason) = match (&smooth[..], &on_time[..]) {
        ([], []) if settings.max_factor.is_some() && !rivals.is_empty() => {
            ("No lane wins".into(), "The factor cap drops part of each long frame.")
        }
        ([], []) => ("No lane wins".into(), about_locked),
        ([], names) => {
            let does =
                if names.len() == 1 { "keeps time but stutters" } else { "keep time but stutter" };
            let reason = match settings.disturbances.jitter_ms {
                _ if game.race.standings.had_a_hitch_lately() => "No method can hide a long frame.",
                Some(_) => "No method can hide uneven frames.",
                // `locked` always takes the same step, so only the display can make it stutter.
                None if locked.is_some_and(|score| !score.is_smooth()) => {
                    "These frames reach the screen unevenly."
                }
                None => about_locked,
            };
            (format!("No lane wins: {} {does}", subject(names)), reason)
        }
        ([name], _) => (format!("{name} wins: it keeps time, with no stutter"), about_locked),
        (names, _) => {
            let verb = if names.len() == rivals.len() { "tie" } else { "win" };
            (format!("{} {verb}: they keep time, with no stutter", subject(names)), about_locked)
        }
    };
    format!("{verdict}. {reason}")
}

fn subject(names: &[&str]) -> String {
    if names.len() > MAX_NAMES { format!("{} lanes", names.len()) } else { listed(names) }
}

/// Leads through the troubles one at a time.
fn advice(game: &Game) -> String {
    if game.request.playing.is_some() {
        return match game.controls.pan {
            true => "Each rail scrolls by its own lane's steps. Follow a post with your eyes.",
            false => "Press [P] to scroll the scenery, which makes any stutter plain to see.",
        }
        .into();
    }
    let now = &game.controls.settings.disturbances;
    let troubles = [
        (SettingAction::ClockNoise, now.clock_noise_ms, "a clock that is read early or late"),
        (SettingAction::Jitter, now.jitter_ms, "frames of uneven length"),
        (SettingAction::Load, now.load_ms, "slow, even frames"),
        (SettingAction::Hitch, None, "one very long frame"),
    ];
    let key_of = |&action: &SettingAction| game.key_name(action.into()).unwrap_or_default();
    let next = troubles.iter().find(|(it, ms, _)| ms.is_none() && !game.race.tried.contains(it));
    let Some((next, _, trouble)) = next else {
        return "Press [1] for the lessons, which show each fault beside its cure.".into();
    };
    match troubles.iter().find(|(_, ms, _)| ms.is_some()) {
        Some((on, ..)) => {
            format!("Turn [{}] off, and press [{}] for {trouble}.", key_of(on), key_of(next))
        }
        None => format!("Press [{}] for {trouble}.", key_of(next)),
    }
}
