//! A button for each setting, which shows its value.

use super::{
    style::{LEFT, RIGHT, SMALL},
    widgets::{Button, State},
};
use crate::{
    demo::{
        draw::{Area, Painter},
        play::{Action, Game, Vsync},
    },
    output::{colours::GREY, rounded},
    timing::Method,
    walk::{Lane, SPEED_PX_PER_S},
};

/// A row of the small buttons, with the gap under it.
pub const EXTRAS_ROW_HEIGHT: f64 = 22.0;
/// The X key multiplies each error by this, since a millisecond is only 0.12 px.
const MAGNIFICATION: f64 = 20.0;
/// A file's name is the one text whose length has no limit, so its middle is left out.
const MAX_NAME_LETTERS: usize = 24;

/// `action` must be one that changes a setting.
pub fn button(game: &Game, action: Action) -> Button {
    let (controls, settings) = (&game.controls, &game.controls.settings);
    let troubles = &settings.disturbances;
    let amount = |sign: &str, value: Option<f64>, unit: &str| {
        value.map(|value| {
            format!("{sign}{}{unit}", rounded(value, if value < 10.0 { 2 } else { 1 }))
        })
    };
    let is_plain_method = matches!(controls.method, Method::Variable | Method::Locked);
    let (label, value) = match action {
        Action::Vsync => return vsync_button(game.vsync()),
        Action::TimeScaling if controls.method == Method::Locked => {
            return Button {
                action,
                label: "Time scaling",
                value: "off".into(),
                state: State::Wrong,
            };
        }
        Action::TimeScaling => ("Time scaling", Some("on".into())),
        Action::Sleep => ("Sleep", amount("", settings.sleep_ms, " ms")),
        Action::Cap => ("Cap", settings.cap_fps.map(|fps| format!("{} FPS", rounded(fps, 2)))),
        Action::FactorCap => ("Factor cap", amount("", settings.max_factor, "")),
        Action::Load => ("Load", amount("", troubles.load_ms, " ms")),
        Action::Jitter => ("Jitter", amount("±", troubles.jitter_ms, " ms")),
        Action::Hitch => ("Hitch", amount("", troubles.hitch.map(|hitch| hitch.length_ms), " ms")),
        Action::ClockNoise => ("Noisy clock", amount("±", troubles.clock_noise_ms, " ms")),
        Action::CoarseTimer => ("Coarse clock", amount("", troubles.timer_resolution_ms, " ms")),
        Action::Magnify => ("Stutter", controls.magnify.then(|| format!("×{MAGNIFICATION}"))),
        Action::NextMethod => {
            let shows = controls.shows_method || !is_plain_method;
            ("Method", shows.then(|| controls.method.to_string()))
        }
        _ => unreachable!("{action:?} changes no setting"),
    };
    match value {
        Some(value) => Button { action, label, value, state: State::On },
        // K makes one hitch, and has nothing to turn off.
        None if action == Action::Hitch => Button::plain(action, "One hitch"),
        None => Button { action, label, value: "off".into(), state: State::Off },
    }
}

fn vsync_button(vsync: Vsync) -> Button {
    let (value, state) = match vsync {
        Vsync::Off => ("off", State::Off),
        Vsync::Driver => ("on", State::On),
        Vsync::Timer => ("on, by timer", State::On),
        Vsync::IgnoredByDriver => ("ignored", State::Wrong),
        Vsync::ForcedByDriver | Vsync::HeldByDisplay => ("forced on", State::Wrong),
    };
    Button { action: Action::Vsync, label: "Vsync", value: value.into(), state }
}

pub fn paint_button(painter: &mut Painter, game: &Game, action: Action, area: Area) {
    let button = button(game, action);
    match action {
        Action::Cap => button.paint_with_arrows(painter, area, Action::RaiseCap, Action::LowerCap),
        _ => button.paint(painter, area),
    }
}

/// Small buttons, in rows from `top`, for those of `actions` whose settings are on.
pub fn paint_extras(painter: &mut Painter, game: &Game, actions: &[Action], mut top: f64) {
    let offered = actions.iter().filter(|&&action| game.offers(action));
    let buttons = offered.map(|&action| button(game, action));
    let mut left = LEFT;
    for button in buttons.filter(|button| button.state != State::Off) {
        if left + button.width() > RIGHT {
            left = LEFT;
            top += EXTRAS_ROW_HEIGHT;
        }
        button.paint(painter, Area::new(left, top, button.width(), EXTRAS_ROW_HEIGHT - 3.0));
        left += button.width() + 6.0;
    }
}

/// Says what is being played, in the place of the buttons that a trace turns off.
pub fn paint_playing(painter: &mut Painter, game: &Game, name: &str, area: Area) {
    let mut words = vec![format!("Playing {}", short_name(name))];
    words.extend(game.controls.settings.disturbances.descriptions());
    let sentence = words.join(", ") + ".";
    let font = SMALL.fitted(&sentence, area.width());
    painter.text((area.left, font.baseline_around(area.middle_y())), font, GREY, sentence);
}

pub fn short_name(name: &str) -> String {
    let mut letters: Vec<_> = name.chars().collect();
    if letters.len() > MAX_NAME_LETTERS {
        letters.splice(MAX_NAME_LETTERS / 2..letters.len() - MAX_NAME_LETTERS / 2, ['…']);
    }
    letters.into_iter().collect()
}

/// How far the X key moves a walker from his place.
pub fn magnified_error_px(game: &Game, lane: &Lane) -> f64 {
    let error_s = lane.error_s.filter(|_| game.controls.magnify).unwrap_or(0.0);
    // A stall would throw him off the screen.
    (error_s * MAGNIFICATION * SPEED_PX_PER_S).clamp(-120.0, 120.0)
}

/// What a hint must say before all else: that time is stopped, or that vsync is not as it was set.
pub fn notice(game: &Game) -> Option<String> {
    Some(match game.vsync() {
        _ if game.controls.paused => "Paused. [Space] goes on, and [.] takes one frame.".into(),
        _ if game.request.playing.is_some() => return None,
        Vsync::IgnoredByDriver => "Vsync is on, but the driver ignores it.".into(),
        Vsync::ForcedByDriver => "This driver cannot turn vsync off.".into(),
        Vsync::HeldByDisplay => "Vsync is off, but the display still waits for its refresh.".into(),
        _ if game.judders() => {
            format!("With vsync, this frame rate judders on a {:.0} Hz monitor.", game.refresh_hz())
        }
        _ => return None,
    })
}
