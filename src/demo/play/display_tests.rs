//! The race's figures against a modelled driver, which knows when its screen showed each picture.

use crate::{
    demo::play::{Game, Live, Request, SettingAction, Settings, Source, VsyncSupport},
    frames::{Disturbances, RandomFaults, VISIBLE_ERROR_MS},
};

const VARIABLE: usize = 1;
const STEADY: usize = 3;
const DRAWING_S: f64 = 0.001;
const MAX_WAKE_S: f64 = 0.002;

/// The race on a driver with three images. It frees one when the next is on the screen, and wakes
/// the game up to 2 ms after that.
struct Run {
    game: Game,
    source: Source,
    true_hz: f64,
    wakes: RandomFaults,
    now_s: f64,
    shown_s: Vec<f64>,
    /// Each lane's true errors.
    errors_s: [Vec<f64>; 4],
}

impl Run {
    fn new(stated_hz: f64, true_hz: f64, settings: Settings, seed: u64) -> Self {
        let first_settings = Settings { vsync: true, ..settings };
        let mut game = Game::new(Request { race: true, first_settings, ..Request::default() });
        game.set_monitor(Some(stated_hz), VsyncSupport::Switchable);
        let (source, wakes) = (Source::Live(Live::new(seed)), RandomFaults::new(!seed));
        // The queue starts full, as the window's does.
        let shown_s = vec![1.0 / true_hz, 2.0 / true_hz];
        Self { game, source, true_hz, wakes, now_s: 0.0, shown_s, errors_s: Default::default() }
    }

    fn present(&mut self) {
        let [.., free_s, last_s] = self.shown_s[..] else { unreachable!() };
        if free_s > self.now_s {
            self.now_s = free_s + MAX_WAKE_S * self.wakes.next_signed().abs();
        }
        let refresh_s = (self.now_s * self.true_hz).ceil() / self.true_hz;
        let shown_s = refresh_s.max(last_s + 1.0 / self.true_hz);
        self.shown_s.push(shown_s);
        for (errors_s, lane) in self.errors_s.iter_mut().zip(self.game.race.track.world.lanes()) {
            errors_s.push(lane.drawn_gain_s - (shown_s - last_s));
        }
        self.source.note_shown(self.now_s, &mut self.game);
    }

    /// Takes the steps of `GameLoop::frame`.
    fn run_until(&mut self, seconds: f64) {
        while self.now_s < seconds {
            self.game.update(self.source.frames_at(self.now_s, &self.game));
            self.now_s += DRAWING_S;
            if !self.source.holds_picture(&self.game) {
                self.present();
            }
            self.source.note_drawn(self.now_s);
            self.now_s = self.source.due_s(&self.game).unwrap().max(self.now_s);
            if self.source.holds_picture(&self.game) {
                self.present();
            }
        }
    }

    fn stutter_ms(&self, lane: usize) -> f64 {
        self.game.race.score(lane).unwrap().stutter_ms
    }

    #[track_caller]
    fn assert_figures_are_true(&self, case: &str) {
        for (lane, errors_s) in self.errors_s.iter().enumerate() {
            let mean_ms = |of: &dyn Fn(f64) -> f64| {
                let settled_s = &errors_s[10..];
                1e3 * settled_s.iter().map(|&error_s| of(error_s)).sum::<f64>()
                    / settled_s.len() as f64
            };
            let bias_s = mean_ms(&|error_s| error_s) / 1e3;
            for (figure_ms, true_ms) in [
                (self.stutter_ms(lane), mean_ms(&|error_s| (error_s - bias_s).abs())),
                (self.game.race.track.stutter.error_ms(lane).unwrap(), mean_ms(&f64::abs)),
            ] {
                let is_near = (figure_ms - true_ms).abs() <= 0.15 + 0.2 * true_ms;
                assert!(is_near, "{case}, lane {lane}: {figure_ms} ms, and {true_ms} in truth");
            }
        }
    }
}

fn disturbed(load_ms: Option<f64>, jitter_ms: Option<f64>) -> Settings {
    let disturbances = Disturbances { load_ms, jitter_ms, ..Disturbances::default() };
    Settings { disturbances, ..Settings::default() }
}

#[test]
fn under_vsync_each_lanes_stutter_is_what_the_screen_showed() {
    let capped = |fps| Settings { cap_fps: Some(fps), ..Settings::default() };
    let all_settings = [
        Settings::default(),
        capped(50.0),
        disturbed(Some(5.0), None),
        disturbed(Some(40.0), None),
        disturbed(None, Some(8.0)),
    ];
    for (seed, (stated_hz, true_hz)) in (1..).zip([(60.0, 60.0), (60.0, 59.94), (144.0, 144.0)]) {
        for settings in all_settings {
            let mut run = Run::new(stated_hz, true_hz, settings, seed);
            run.run_until(20.0);
            run.assert_figures_are_true(&format!("{true_hz} Hz, {settings:?}"));
        }
    }
}

#[test]
fn a_driver_that_wakes_late_shakes_variable_and_not_steady_whatever_rate_the_monitor_states() {
    for (stated_hz, true_hz) in [(60.0, 60.0), (60.0, 59.79), (74.0, 74.97), (144.0, 144.0)] {
        let mut run = Run::new(stated_hz, true_hz, Settings::default(), 1);
        run.run_until(15.0);
        let [variable_ms, steady_ms] = [VARIABLE, STEADY].map(|lane| run.stutter_ms(lane));
        assert!(
            steady_ms < VISIBLE_ERROR_MS && variable_ms > 2.0 * VISIBLE_ERROR_MS,
            "{true_hz} Hz: {steady_ms} and {variable_ms}"
        );
    }
}

#[test]
fn after_a_key_the_figures_and_the_graph_hold_only_the_new_settings() {
    let mut run = Run::new(60.0, 60.0, disturbed(Some(40.0), None), 1);
    let times_on_screen_ms = |run: &Run| {
        let ranges =
            run.game.race.track.history.columns.iter().filter_map(|column| column.on_screen);
        let mut times_ms: Vec<_> = ranges.map(|range| range.max_ms.round() as u32).collect();
        times_ms.sort_unstable();
        times_ms.dedup();
        times_ms
    };
    run.run_until(5.0);
    assert_eq!(times_on_screen_ms(&run), [33, 50]);
    run.game.apply(SettingAction::Load.into());
    run.errors_s = Default::default();
    run.run_until(15.0);
    run.assert_figures_are_true("with the load off");
    assert_eq!(times_on_screen_ms(&run), [17]);
}

#[test]
fn frames_that_outrun_the_refreshes_are_shown_as_they_are_presented() {
    let mut run = Run::new(60.0, 500.0, Settings::default(), 1);
    run.run_until(0.9);
    let error_ms = run.game.race.track.stutter.error_ms(STEADY).unwrap();
    assert!(error_ms < 1e3 * MAX_WAKE_S, "{error_ms}");
}
