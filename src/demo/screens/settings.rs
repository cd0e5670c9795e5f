//! A button for each setting, which shows its value.

use super::{
    style::{LEFT, SMALL},
    widgets::{Button, State},
};
use crate::{
    demo::{
        draw::{Area, Painter},
        play::{Game, SettingAction, ViewAction, Vsync},
    },
    output::{colours::GREY, rounded},
    walk::{Lane, SPEED_PX_PER_S},
};

/// The gap between two of the main buttons.
pub const GAP: f64 = 8.0;
/// A row of the small buttons, with the gap under it.
const EXTRAS_ROW_HEIGHT: f64 = 22.0;
/// The X key multiplies each error by this, since a millisecond is only 0.12 px.
const MAGNIFICATION: f64 = 20.0;
/// A file's name is the one text whose length has no limit, so its middle is left out.
const MAX_NAME_LETTERS: usize = 24;

fn button(game: &Game, action: SettingAction) -> Button {
    let (settings, troubles) = (&game.controls.settings, &game.controls.settings.disturbances);
    let amount = |sign: &str, value: Option<f64>, unit: &str| {
        value.map(|value| {
            format!("{sign}{}{unit}", rounded(value, if value < 10.0 { 2 } else { 1 }))
        })
    };
    let (label, value) = match action {
        SettingAction::Vsync => return vsync_button(game),
        SettingAction::Sleep => ("Sleep", amount("", settings.sleep_ms, " ms")),
        SettingAction::Cap | SettingAction::RaiseCap | SettingAction::LowerCap => {
            ("Cap", settings.cap_fps.map(|fps| format!("{} FPS", rounded(fps, 2))))
        }
        SettingAction::FactorCap => ("Factor cap", amount("", settings.max_factor, "")),
        SettingAction::Load => ("Load", amount("", troubles.load_ms, " ms")),
        SettingAction::Jitter => ("Jitter", amount("±", troubles.jitter_ms, " ms")),
        SettingAction::Hitch => match troubles.hitch {
            Some(hitch) => ("Hitch", amount("", Some(hitch.length_ms), " ms")),
            // K makes one hitch, and has nothing to turn off.
            None => return Button::plain(game, action, "One hitch"),
        },
        SettingAction::ClockNoise => ("Noisy clock", amount("±", troubles.clock_noise_ms, " ms")),
        SettingAction::CoarseTimer => {
            ("Coarse clock", amount("", troubles.timer_resolution_ms, " ms"))
        }
    };
    Button::plain(game, action, label).showing(value)
}

fn vsync_button(game: &Game) -> Button {
    let (value, is_wrong) = match game.vsync() {
        Vsync::Off => (None, false),
        Vsync::Driver => (Some("on"), false),
        Vsync::Timer => (Some("on, by timer"), false),
        Vsync::IgnoredByDriver => (Some("ignored"), true),
        Vsync::ForcedByDriver | Vsync::HeldByDisplay => (Some("forced on"), true),
    };
    let button = Button::plain(game, SettingAction::Vsync, "Vsync");
    button.showing(value.map(Into::into)).wrong_if(is_wrong)
}

/// Shares `row` among the buttons of `main`. Under it, any other setting that is on has a small
/// button, after the screen's `own`. The small buttons end before `right`.
pub fn paint_buttons(
    painter: &mut Painter,
    game: &Game,
    main: &[SettingAction],
    own: Option<Button>,
    (row, right): (Area, f64),
) {
    let width = (row.width() + GAP) / main.len() as f64;
    match &game.request.playing {
        Some(name) => paint_playing(painter, game, name, row),
        None => {
            for (index, &action) in (0..).zip(main) {
                let left = row.left + f64::from(index) * width;
                paint_button(
                    painter,
                    game,
                    action,
                    Area { left, right: left + width - GAP, ..row },
                );
            }
        }
    }
    let others = SettingAction::SHOWN.into_iter().filter(|action| !main.contains(action));
    let others = others.filter(|&action| game.key_name(action.into()).is_some());
    let magnified = game.controls.magnify.then(|| format!("×{MAGNIFICATION}"));
    let magnify = Button::plain(game, ViewAction::Magnify, "Stutter").showing(magnified);
    let extras = own.into_iter().chain(others.map(|action| button(game, action))).chain([magnify]);
    let (mut left, mut top) = (LEFT, row.bottom + 3.0);
    for button in extras.filter(|button| button.state != State::Off) {
        if left + button.width() > right {
            left = LEFT;
            top += EXTRAS_ROW_HEIGHT;
        }
        let area = Area::new(left, top, button.width(), EXTRAS_ROW_HEIGHT - 2.0);
        match painter.is_slide {
            true => button.paint_as_words(painter, area),
            false => button.paint(painter, area),
        }
        left += button.width() + 6.0;
    }
}

fn paint_button(painter: &mut Painter, game: &Game, action: SettingAction, area: Area) {
    let (up, down) = (SettingAction::RaiseCap.into(), SettingAction::LowerCap.into());
    match action {
        SettingAction::Cap => button(game, action).paint_with_arrows(painter, area, up, down),
        _ => button(game, action).paint(painter, area),
    }
}

/// Says what is being played, in the place of the buttons that a trace turns off.
fn paint_playing(painter: &mut Painter, game: &Game, name: &str, area: Area) {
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
        _ if game.is_paused => "Paused. [Space] goes on, and [.] takes one frame.".into(),
        _ if game.request.playing.is_some() => return None,
        Vsync::IgnoredByDriver => "Vsync is on, but the driver ignores it.".into(),
        Vsync::ForcedByDriver => "This driver cannot turn vsync off.".into(),
        Vsync::HeldByDisplay => "Vsync is off, but the display still waits for its refresh.".into(),
        _ if game.judders() => {
            let hz = game.refresh_hz();
            format!(
                "With vsync, this frame rate judders on a {hz:.0} Hz monitor. Lesson [9] shows why."
            )
        }
        _ => return None,
    })
}
