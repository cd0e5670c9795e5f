//! The race's hint: which lane won and why, and which trouble to try next. Each claim about a lane
//! comes from the figures that stand beside it.

use super::lanes::description;
use crate::{
    demo::{
        play::{Action, Game, Score},
        screens::settings::notice,
    },
    frames::VISIBLE_ERROR_MS,
    output::listed,
    timing::Method,
    walk::Lane,
};

/// A lane wins only if its stutter is under this share of another's.
const WINNING_SHARE: f64 = 0.9;

pub fn words(game: &Game) -> String {
    let lanes = game.world.lanes();
    let score =
        |index| Some((&lanes[index], game.stats.standings.score(index, &game.controls.settings)?));
    let scores: Option<Vec<_>> = (0..lanes.len()).map(score).collect();
    match (notice(game), scores) {
        (Some(notice), _) if game.controls.paused => notice,
        (Some(notice), _) => format!("{notice}\n{}", advice(game)),
        (None, Some(scores)) => format!("{}\n{}", result(game, &scores), advice(game)),
        (None, None) => "Every lane gets the same frames. The black line keeps true time.".into(),
    }
}

fn result(game: &Game, scores: &[(&Lane, Score)]) -> String {
    let settings = &game.controls.settings;
    let on_time = || scores.iter().filter(|(_, score)| score.keeps_time);
    let by_stutter =
        |(_, a): &&(&Lane, Score), (_, b): &&(&Lane, Score)| a.stutter_ms.total_cmp(&b.stutter_ms);
    let (Some((winner, best)), Some((_, worst))) =
        (on_time().min_by(by_stutter), on_time().max_by(by_stutter))
    else {
        return match settings.max_factor {
            Some(_) => "No lane keeps time. The factor cap drops part of each long frame.".into(),
            None => "No lane keeps time on these frames.".into(),
        };
    };
    let (name, reason) = (winner.name(), description(winner));
    if worst.stutter_ms < VISIBLE_ERROR_MS {
        let mut off_time = scores.iter().filter(|(_, score)| !score.keeps_time);
        return match (off_time.next(), off_time.next()) {
            (None, _) => "No lane wins: all keep time, and none stutters.".into(),
            (Some((lane, _)), None) if scores.len() > 1 => format!(
                "Only {} loses, because it {}. On even frames the others all keep time.",
                lane.name(),
                description(lane)
            ),
            _ => "The lanes that keep time do not stutter on these frames.".into(),
        };
    }
    let is_smooth = |(_, score): &&(&Lane, Score)| score.stutter_ms < VISIBLE_ERROR_MS;
    let smooth: Vec<_> = on_time().filter(is_smooth).map(|(lane, _)| lane.name()).collect();
    let has_a_winner = best.stutter_ms < WINNING_SHARE * worst.stutter_ms;
    match smooth.len() {
        2.. => format!("{} keep time with no stutter.", listed(&smooth)),
        0 if has_a_winner && settings.disturbances.jitter_ms.is_some() => {
            format!("{name} wins, as it keeps time and {reason}. But no method hides jitter.")
        }
        _ if has_a_winner => format!("{name} wins, because it keeps time and {reason}."),
        _ if game.stats.standings.had_a_hitch_lately() => {
            "No lane wins. No method can hide a long frame, and those that keep time must leap."
                .into()
        }
        _ => "No lane wins: those that keep time stutter alike.".into(),
    }
}

/// Leads through the troubles one at a time.
fn advice(game: &Game) -> String {
    if game.request.playing.is_some() {
        return match game.controls.pan {
            true => {
                "Each rail scrolls by its own lane's steps. Follow a post with your eyes.".into()
            }
            false => "Press [P] to scroll the scenery, which makes stutter plain to see.".into(),
        };
    }
    let now = &game.controls.settings.disturbances;
    let troubles = [
        (Action::ClockNoise, now.clock_noise_ms.is_some(), "a clock that is read early or late"),
        (Action::Jitter, now.jitter_ms.is_some(), "frames of uneven length"),
        (Action::Load, now.load_ms.is_some(), "slow, even frames"),
        (Action::Hitch, false, "one very long frame"),
    ];
    let is_untried = |action| !game.controls.tried_in_the_race.contains(action);
    let next = troubles.iter().find(|(action, is_on, _)| !is_on && is_untried(action));
    let Some((next, _, trouble)) = next else {
        let has_lane = |method| game.world.method_lanes().iter().any(|lane| lane.method == method);
        return match [Method::Variable, Method::Steady].into_iter().all(has_lane) {
            true => {
                "Use variable on even frames, steady if motion shakes, and fixed for physics: \
                 see lesson [4]."
            }
            false => "Press [1] for the lessons, which show each fault beside its cure.",
        }
        .into();
    };
    let next = next.key_name();
    match troubles.iter().find(|(_, is_on, _)| *is_on) {
        Some((on, ..)) => {
            format!("Turn [{}] off, and press [{next}] for {trouble}.", on.key_name())
        }
        None => format!("Press [{next}] for {trouble}."),
    }
}
