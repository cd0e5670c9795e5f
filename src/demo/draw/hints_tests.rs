use std::cell::Cell;

use super::*;
use crate::{
    demo::play::{Request, action_of_key},
    frames::{Frame, walk::SPEED_PX_PER_S},
};

thread_local! {
    static CPU_S: Cell<f64> = const { Cell::new(0.0) };
}

/// The game on a machine that draws 200 frames a second, unless a throttle holds it back.
struct User {
    game: Game,
    now_s: f64,
    /// The share of a core that is used while the game waits.
    waiting_cpu: f64,
}

impl User {
    fn new(waiting_cpu: f64) -> Self {
        let mut game = Game::new(Request::default());
        game.stats.cpu_clock = Some(|| CPU_S.get());
        game.update(&[Frame::read_as(0.0, 0.0)]);
        Self { game, now_s: 0.0, waiting_cpu }
    }

    fn press(&mut self, keys: &str) {
        for key in keys.split_whitespace() {
            self.game.apply(action_of_key(key).unwrap());
        }
    }

    fn run_frame(&mut self) {
        let (settings, work_s) = (self.game.controls.settings, 0.005);
        let frame_s = (work_s + settings.rest_s())
            .max(settings.cap_fps.map_or(0.0, f64::recip))
            .max(if settings.vsync { 1.0 / 60.0 } else { 0.0 });
        self.now_s += frame_s;
        CPU_S.set(CPU_S.get() + work_s + self.waiting_cpu * (frame_s - work_s));
        self.game.update(&[Frame::read_as(self.now_s, self.now_s)]);
    }

    fn wait(&mut self, seconds: f64) {
        let until_s = self.now_s + seconds;
        while self.now_s < until_s {
            self.run_frame();
        }
    }

    /// Obeys each hint after a second. Returns the keys, and the hint that asked for T first.
    fn obey_the_hints(&mut self) -> (String, &'static str) {
        let (mut pressed, mut summary) = (String::new(), "");
        for _ in 0..60 {
            self.wait(1.0);
            if let (hint, true) = advice(&self.game) {
                summary = if pressed.contains('T') { summary } else { hint };
                for key in hint.split(['[', ']']).skip(1).step_by(2) {
                    self.press(key);
                    pressed += key;
                }
            }
        }
        (pressed, summary)
    }
}

#[test]
fn obeying_the_hints_leads_through_c_v_s_and_t_and_wastes_no_lap() {
    let mut user = User::new(0.0);
    assert_eq!(user.obey_the_hints().0, "CCVVSTT");
    let table = &user.game.stats.table;
    assert_eq!((table.rows.len(), table.mixed_laps), (5, 0));
}

#[test]
fn the_throttles_are_said_to_save_cpu_and_keep_his_speed_only_where_they_did() {
    for (waiting_cpu, keys, opening) in [
        (0.0, "", "All three save CPU"),
        (1.0, "", "None of the three changes his speed"),
        (0.0, "Down Down Down F", "Press [T]"),
    ] {
        let mut user = User::new(waiting_cpu);
        user.wait(7.0);
        user.press(keys);
        let (_, summary) = user.obey_the_hints();
        assert!(summary.starts_with(opening), "{summary}");
    }
}

#[test]
fn whatever_a_hint_says_of_his_speed_is_so_under_every_combination_of_keys() {
    let mut claims = [0; 4];
    for (mask, method) in (0..64).flat_map(|mask| (0..Method::ALL.len()).map(move |m| (mask, m))) {
        let cap = if mask & 32 == 0 { "Down Down Down C" } else { "Up C" };
        let keys = ["V", "S", "C", "F", "T"].into_iter().enumerate();
        let keys: Vec<_> =
            keys.filter(|(bit, _)| mask >> bit & 1 == 1).map(|(_, key)| key).collect();
        let keys = format!("{}{cap} {}", "M ".repeat(method), keys.join(" "));
        let mut user = User::new(0.0);
        user.wait(0.5);
        user.press(&keys);
        user.run_frame();

        // The truth comes from where he is drawn, and from the test's own clock.
        let (from_s, mut walked_px, mut x) = (user.now_s, 0.0, user.game.lane().drawn_walker().x);
        while user.game.stats.last_lap.is_none() {
            let (hint, passed_s) = (explanation(&user.game), user.now_s - from_s);
            let percent = 100.0 * walked_px / SPEED_PX_PER_S / passed_s;
            let slack = 1.5 + 4.0 / passed_s;
            assert!(hint.len() <= 90, "{hint}");
            if hint.contains("keeps his speed") {
                claims[0] += 1;
                assert!((percent - 100.0).abs() < slack, "{keys}: {percent}");
            }
            if let Some((start, _)) = hint.split_once('%') {
                let said: f64 = start.rsplit(' ').next().unwrap().parse().unwrap();
                assert!((percent - said).abs() < slack, "{keys}: {percent} {hint}");
            }
            let is_limited = mask & 12 == 12 && mask & 32 == 0;
            if hint.contains("limit on long frames") {
                claims[1] += 1;
                assert!(is_limited, "{keys}");
            }
            user.run_frame();
            let last_x = std::mem::replace(&mut x, user.game.lane().drawn_walker().x);
            walked_px += (x - last_x).rem_euclid(crate::frames::walk::LAP_PX);
        }

        let (hint, lap_s) = (explanation(&user.game), user.now_s - from_s);
        assert!(hint.len() <= 90, "{hint}");
        if hint.contains("changes nothing") {
            claims[2] += 1;
            assert!((user.game.stats.rates.fps() - 60.0).abs() < 0.5 && (lap_s - 6.5).abs() < 0.1);
        }
        if hint.contains("loses time") {
            claims[3] += 1;
            assert!(lap_s > 7.0, "{keys}");
        }
        assert!(!hint.contains("would take 6.50 s"), "{keys}");
    }
    assert!(!claims.contains(&0), "{claims:?}");
}

#[test]
fn the_first_row_stays_on_the_screen_with_the_newest() {
    let mut user = User::new(0.0);
    for keys in ["", "V", "S", "C", "V", "S", "Up", "Up"] {
        user.press(keys);
        user.wait(7.0);
    }
    let labels: Vec<_> = user.game.stats.table.rows_on_screen(3).map(|row| &row.label).collect();
    assert_eq!(labels, ["no throttle", "cap 60", "cap 120"]);
}

#[test]
fn the_hints_lead_to_the_pan_once_the_first_laps_are_compared() {
    let mut user = User::new(0.0);
    assert!(!advice(&user.game).0.contains("[P]"));
    user.obey_the_hints();
    assert!(advice(&user.game).0.starts_with("Press [P]"));
}

#[test]
fn a_sleep_is_said_to_fit_inside_vsync_only_where_it_leaves_the_rate_alone() {
    for (keys, fits) in
        [("V S", true), ("S", false), ("V", false), ("V S L", false), ("V S C", false)]
    {
        let mut user = User::new(0.0);
        user.press(keys);
        for seconds in [1.0, 7.0] {
            user.wait(seconds);
            assert_eq!(explanation(&user.game).contains("fits inside"), fits, "{keys}");
        }
        assert!(!fits || (user.game.stats.rates.fps() - 60.0).abs() < 0.1);
    }
}
