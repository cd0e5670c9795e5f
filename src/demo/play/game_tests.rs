use super::*;
use crate::{
    demo::play::{Settings, VsyncSupport},
    timing::Method,
    walk::Rules,
};

/// A game with a clock that is advanced by hand.
struct Run(Game, f64);

impl Run {
    fn new(request: Request) -> Self {
        let mut game = Game::new(request);
        game.update(&[Frame::read_as(0.0, 0.0)]);
        Self(game, 0.0)
    }

    fn walk(&mut self, fps: f64, seconds: f64) -> &mut Self {
        for _ in 0..(fps * seconds).round() as u32 {
            self.1 += 1.0 / fps;
            self.0.update(&[Frame::read_as(self.1, self.1)]);
        }
        self
    }

    fn press(&mut self, key: &str) -> &mut Self {
        self.0.apply(self.0.action_of_key(key).expect(key));
        self
    }

    fn table(&self) -> Vec<String> {
        let line = |index: usize| {
            let row = &self.0.table.rows[index];
            format!(
                "{} {}: {} at {:.0}, {:.3}",
                row.conditions.method,
                row.words.join(", "),
                row.laps,
                row.fps(),
                row.walk_by_s()
            )
        };
        (0..self.0.table.rows.len()).map(line).collect()
    }

    fn lanes(&self) -> Vec<Method> {
        self.0.track().unwrap().world.lanes().iter().map(|lane| lane.method).collect()
    }
}

#[test]
fn a_change_starts_a_flying_lap_so_that_no_key_press_is_wasted() {
    let mut run = Run::new(Request { keeps_laps: true, ..Request::default() });
    run.walk(1000.0, 7.0).press("C").walk(30.0, 7.0);
    run.press("T").walk(30.0, 14.0);
    run.press("T").press("C").walk(1000.0, 7.0);
    assert_eq!(
        run.table(),
        [
            "variable no throttle: 2 at 1000, 6.500",
            "variable cap 30: 1 at 30, 6.500",
            "locked cap 30: 1 at 30, 13.000"
        ]
    );
    let exported: Vec<_> = run.0.journal.laps.iter().map(|ended| ended.lap.mixed).collect();
    assert_eq!(exported, [false, true, true, true], "the export's laps run from line to line");
}

#[test]
fn a_flying_lap_is_exact_for_every_method_at_any_rate_and_from_anywhere() {
    for method in [Method::Variable, Method::Fixed, Method::FixedRaw, Method::Steady] {
        for (fps, before_s) in [(5.0, 0.2), (47.0, 6.4), (1000.0, 3.0)] {
            let mut run = Run::new(Request { methods: vec![method], ..Request::default() });
            run.walk(fps, before_s).press("S").walk(fps, 14.0);
            assert_eq!(run.table(), [format!("{method} sleep 10 ms: 2 at {fps}, 6.500")]);
        }
    }
}

#[test]
fn the_lap_with_ks_hitch_has_a_row_of_its_own() {
    let mut run = Run::new(Request::default());
    run.press("F").walk(60.0, 1.0).press("K").walk(60.0, 0.1).walk(5.0, 0.2).walk(60.0, 14.0);
    assert_eq!(
        run.table(),
        [
            "variable factor cap 4, one hitch: 1 at 58, 6.633",
            "variable factor cap 4: 1 at 60, 6.500"
        ]
    );
}

#[test]
fn classic_laps_and_the_races_still_run_from_line_to_line() {
    let classic =
        Request { rules: Rules { classic: true, ..Rules::default() }, ..Request::default() };
    let race = Request { race: true, methods: vec![Method::Variable], ..Request::default() };
    for request in [classic, race] {
        let mut run = Run::new(request);
        run.walk(60.0, 1.0).press("S").walk(60.0, 7.0);
        assert_eq!((run.table().len(), run.0.table.mixed_laps), (0, 1));
    }
}

#[test]
fn a_row_says_what_scaling_buys_and_what_it_cost_the_processor() {
    thread_local!(static CPU_S: std::cell::Cell<f64> = const { std::cell::Cell::new(0.0) });
    let mut run = Run::new(Request::default());
    run.0.table.cpu_clock = Some(|| CPU_S.get());
    for (fps, share) in [(1000.0, 0.9), (30.0, 0.02)] {
        for _ in 0..7 * fps as u32 {
            CPU_S.set(CPU_S.get() + share / fps);
            run.walk(fps, 1.0 / fps);
        }
        run.press("C");
    }
    let rows = run.0.table.rows.iter();
    let cells: Vec<_> = rows
        .map(|row| format!("{:.3} {:.1}", row.unscaled_s(), row.cpu_percent().unwrap()))
        .collect();
    assert_eq!(cells, ["0.390 90.0", "13.000 2.0"]);
}

#[test]
fn a_trace_offers_only_the_keys_that_act_on_it() {
    let run = Run::new(Request { playing: Some("log".into()), ..Request::default() });
    let works = ["K", "C", "3", "F", "P"].map(|key| run.0.action_of_key(key).is_some());
    assert_eq!(works, [false, false, false, true, true]);
}

#[test]
fn a_cap_that_does_not_divide_the_refresh_judders_under_vsync() {
    for (vsync, cap_fps, judders) in
        [(true, 50.0, true), (true, 30.0, false), (true, 144.0, false), (false, 50.0, false)]
    {
        let first_settings = Settings { vsync, cap_fps: Some(cap_fps), ..Settings::default() };
        assert_eq!(
            Game::new(Request { first_settings, ..Request::default() }).judders(),
            judders,
            "{cap_fps}"
        );
    }
}

#[test]
fn keys_that_only_change_the_view_spoil_no_lap() {
    let mut run = Run::new(Request::default());
    for key in ["G", "H", "X", "Space"] {
        run.walk(60.0, 1.7).press(key);
    }
    assert_eq!(run.table(), ["variable no throttle: 1 at 60, 6.500"]);
}

#[test]
fn the_estimate_and_the_fps_answer_a_key_within_one_frame() {
    let mut run = Run::new(Request::default());
    run.walk(1000.0, 2.5).press("T").press("C").walk(30.0, 1.0 / 30.0);
    assert!((run.0.walker.estimated_lap_s().unwrap() - 13.0).abs() < 1e-6);
    assert!((run.0.walker.track.rates.fps() - 30.0).abs() < 1e-6);
}

#[test]
fn t_goes_back_to_the_method_that_it_left() {
    let mut run = Run::new(Request { methods: vec![Method::Steady], ..Request::default() });
    assert_eq!(run.press("T").lanes(), [Method::Locked]);
    assert_eq!(run.press("T").lanes(), [Method::Steady]);
    assert_eq!(run.press("M").lanes(), [Method::Locked]);
}

#[test]
fn the_arrows_step_the_cap_and_stop_at_its_ends() {
    let settings = Settings { cap_fps: Some(50.0), ..Settings::default() };
    let mut run = Run::new(Request { first_settings: settings, ..Request::default() });
    let mut caps = |key, presses| -> Vec<_> {
        (0..presses).map(|_| run.press(key).0.controls.settings.cap_fps.unwrap_or(0.0)).collect()
    };
    assert_eq!(caps("Up", 6), [60.0, 120.0, 144.0, 240.0, 1000.0, 1000.0]);
    assert_eq!(caps("C", 2), [0.0, 1000.0]);
    assert_eq!(caps("Down", 9), [240.0, 144.0, 120.0, 60.0, 30.0, 15.0, 10.0, 5.0, 5.0]);
}

#[test]
fn the_race_borrows_a_cap_of_30_only_when_nothing_throttles() {
    let mut run = Run::new(Request::default());
    assert_eq!(
        run.press("Tab").lanes(),
        [Method::Locked, Method::Variable, Method::Fixed, Method::Steady]
    );
    assert_eq!(run.0.controls.settings.cap_fps, Some(30.0));
    assert_eq!(run.press("Tab").lanes(), Method::ALL);
    assert_eq!(run.press("Tab").lanes(), [Method::Variable]);
    assert_eq!(run.0.controls.settings.cap_fps, None);
    assert_eq!(run.press("S").press("Tab").0.controls.settings.cap_fps, None);
}

#[test]
fn the_lanes_laps_are_not_added_up_when_the_race_is_left() {
    let mut run = Run::new(Request { race: true, until_laps: Some(3), ..Request::default() });
    run.walk(60.0, 7.0).press("Tab").press("Tab");
    assert!(!run.walk(60.0, 14.0).0.has_its_laps());
    assert!(run.walk(60.0, 6.0).0.has_its_laps());
}

#[test]
fn snapped_follows_the_window_to_another_monitor_unless_a_rate_was_given() {
    for (follows_monitor, step_s) in [(true, 3.0 / 144.0), (false, 1.0 / 60.0)] {
        let methods = vec![Method::Snapped];
        let mut run = Run::new(Request { methods, follows_monitor, ..Request::default() });
        run.0.set_monitor(Some(60.0), VsyncSupport::None);
        run.walk(60.0, 1.0).0.set_monitor(Some(144.0), VsyncSupport::None);
        assert!(
            (run.walk(48.0, 1.0 / 48.0).0.walker.track.lane().advance.step_s - step_s).abs() < 1e-9
        );
    }
}

#[test]
fn a_visit_to_the_race_leaves_the_users_cap_and_table_alone() {
    let first_settings = Settings { cap_fps: Some(144.0), ..Settings::default() };
    let mut run = Run::new(Request { first_settings, ..Request::default() });
    run.walk(144.0, 7.0).press("C");
    for _ in 0..2 {
        run.press("Tab").walk(30.0, 7.0);
    }
    run.press("Tab").press("C");
    assert_eq!(run.0.controls.settings.cap_fps, Some(144.0));
    assert_eq!(run.table(), ["variable cap 144: 1 at 144, 6.500"]);
}

#[test]
fn a_lap_that_carries_the_old_rates_lag_is_kept_apart() {
    let first_settings = Settings { cap_fps: Some(30.0), ..Settings::default() };
    let methods = vec![Method::Average];
    let mut run = Run::new(Request { first_settings, methods, ..Request::default() });
    run.walk(30.0, 3.0).press("Up").walk(60.0, 20.0);
    assert_eq!(
        run.table(),
        ["average cap 60, lagging: 1 at 60, 6.025", "average cap 60: 2 at 60, 6.500"]
    );
}

#[test]
fn a_walk_by_time_from_other_settings_is_cleared() {
    for key in ["T", "C"] {
        let mut run = Run::new(Request::default());
        assert!(run.walk(60.0, 7.0).0.walker.last_lap.is_some());
        assert!(run.press(key).walk(60.0, 2.0).0.walker.last_lap.is_none());
    }
}

#[test]
fn a_clicker_goes_through_all_eighteen_pages_to_the_summary_and_back() {
    let mut run = Run::new(Request::default());
    let mut screen_after = |key| match &run.press(key).0.screen {
        Screen::Lessons(Course::Lesson(player)) => 2 * player.index + usize::from(player.is_cured),
        Screen::Lessons(Course::Summary) => 18,
        _ => panic!("no lesson is open"),
    };
    assert!((0..19).chain([18]).all(|screen| screen_after("PgDn") == screen));
    assert!((0..18).rev().chain([0]).all(|screen| screen_after("PgUp") == screen));
}

#[test]
fn a_logs_own_steps_race_in_a_lane_of_their_own() {
    let own_steps_s = Some([0.03, -0.01].repeat(50));
    let mut run = Run::new(Request { race: true, own_steps_s, ..Request::default() });
    let own_lane = run.walk(50.0, 2.0).0.race.track.world.lanes().last().unwrap();
    assert_eq!((own_lane.name(), own_lane.stepped_s()), ("your game", -0.01));
    assert!((own_lane.drift_s + 1.0).abs() < 1e-9);
}

#[test]
fn a_new_screen_runs_but_a_restart_stays_paused() {
    for (key, is_still_paused) in [("PgDn", false), ("Tab", false), ("R", true)] {
        let mut run = Run::new(Request::default());
        assert_eq!(run.press("Space").press(key).0.is_paused, is_still_paused);
    }
}

#[test]
fn esc_closes_the_help_then_leaves_full_screen_and_only_then_quits() {
    let mut game = Game::new(Request::default());
    game.apply(GameAction::Help.into());
    game.is_full_screen = true;
    assert_eq!((game.apply(GameAction::Quit.into()), game.shows_help), (None, false));
    assert_eq!(game.apply(GameAction::Quit.into()), Some(LoopCommand::FullScreen));
    game.is_full_screen = false;
    assert_eq!(game.apply(GameAction::Quit.into()), Some(LoopCommand::Quit));
}
