//! The lanes, all fed the same frames. The window, `compare` and `render` each only feed this.

use super::{Lane, Rules};
use crate::timing::Method;

/// The game time by which one picture moved each of the window's lanes on. A picture from before
/// the lanes set off has none.
pub struct LaneSteps(Option<[f64; Method::ALL.len()]>);

#[derive(Clone, Debug, Default)]
pub struct World {
    lanes: Vec<Lane>,
    /// The last frame's true start, and what the clock read then.
    last_frame_s: Option<(f64, f64)>,
    /// True time since the lanes set off.
    pub elapsed_s: f64,
    /// The last frame's true length, and its length by the game's clock.
    pub frame_s: f64,
    pub read_s: f64,
}

impl World {
    pub fn new(methods: &[Method], rules: Rules) -> Self {
        let lanes = methods.iter().map(|&method| Lane::new(method, &rules)).collect();
        Self { lanes, ..Self::default() }
    }

    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    /// Adds a last lane, which walks by the steps that [`set_own_step`](Self::set_own_step) gives.
    pub fn add_own_lane(&mut self, rules: Rules) {
        let mut lane = Lane::new(Method::Variable, &rules);
        lane.own_step_s = Some(0.0);
        self.lanes.push(lane);
    }

    pub fn set_own_step(&mut self, step_s: f64) {
        if let Some(lane) = self.lanes.last_mut().filter(|lane| lane.is_own()) {
            lane.own_step_s = Some(step_s);
        }
    }

    /// The lanes, without the one for a log's own steps.
    pub fn method_lanes(&self) -> &[Lane] {
        &self.lanes[..self.lanes.partition_point(|lane| !lane.is_own())]
    }

    /// The first lane stands in for a method that has none.
    pub fn lane_index(&self, method: Method) -> usize {
        self.method_lanes().iter().position(|lane| lane.method == method).unwrap_or(0)
    }

    /// Runs the frame that truly starts at `start_s`, when the game's clock reads `clock_s`.
    /// The first only sets the clocks, however late it comes, and returns false.
    pub fn advance(&mut self, start_s: f64, clock_s: f64) -> bool {
        let last_frame_s = self.last_frame_s;
        self.last_frame_s = Some((start_s, clock_s));
        let Some((last_start_s, last_clock_s)) = last_frame_s else { return false };
        self.frame_s = start_s - last_start_s;
        self.read_s = clock_s - last_clock_s;
        self.elapsed_s += self.frame_s;
        for lane in &mut self.lanes {
            lane.run_frame(self.frame_s, self.read_s);
        }
        true
    }

    /// Notes when the last frame reached the screen, which gives each lane its animation error.
    pub fn show(&mut self, shown_s: f64) {
        if self.last_frame_s.is_some() {
            for lane in &mut self.lanes {
                let step_s = lane.take_step_s();
                lane.show(step_s, shown_s);
            }
        }
    }

    /// Under vsync, a picture's time on the screen is known only some frames later. So its steps
    /// are taken as it is presented, and given to [`show_steps`](Self::show_steps) then.
    pub fn take_steps(&mut self) -> LaneSteps {
        let step_s = |index| self.lanes.get_mut(index).map_or(0.0, Lane::take_step_s);
        LaneSteps(self.last_frame_s.is_some().then(|| std::array::from_fn(step_s)))
    }

    /// Gives each lane the animation error of an earlier picture.
    pub fn show_steps(&mut self, steps: &LaneSteps, shown_s: f64) {
        for (lane, &step_s) in self.lanes.iter_mut().zip(steps.0.iter().flatten()) {
            lane.show(step_s, shown_s);
        }
    }

    pub fn set_method(&mut self, lane: usize, method: Method, rules: &Rules) {
        self.lanes[lane].set_method(method, rules);
    }

    /// Takes up a new factor cap or refresh rate, and keeps each method's history.
    pub fn retune(&mut self, rules: &Rules) {
        self.lanes.iter_mut().for_each(|lane| lane.retune(rules));
    }

    pub fn mark_mixed(&mut self) {
        self.lanes.iter_mut().for_each(Lane::mark_mixed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{timing::Options, walk::Lap};

    fn laps(method: Method, rules: Rules, starts_s: impl Iterator<Item = f64>) -> Vec<Lap> {
        let mut world = World::new(&[method], rules);
        let ended_lap = |start_s| {
            world.advance(start_s, start_s);
            world.lanes[0].ended_lap
        };
        starts_s.filter_map(ended_lap).collect()
    }

    fn starts_s(fps: f64, seconds: f64) -> impl Iterator<Item = f64> {
        (0..=(fps * seconds) as u32).map(move |frame| f64::from(frame) / fps)
    }

    #[track_caller]
    fn assert_all_take(laps: &[Lap], seconds: f64) {
        assert!(laps.len() >= 2, "only {} laps", laps.len());
        for lap in laps {
            assert!((lap.seconds - seconds).abs() < 2e-6, "{lap:?} should take {seconds}");
        }
    }

    #[test]
    fn a_lap_takes_six_and_a_half_seconds_at_any_frame_rate_and_base_rate() {
        for method in [Method::Variable, Method::Average, Method::Fixed, Method::Steady] {
            for (fps, base_fps) in [(5.0, 60.0), (59.94, 30.0), (60.0, 60.0), (5000.0, 144.0)] {
                let options = Options { base_fps, tick_rate_hz: 7.0, ..Options::default() };
                let laps = laps(method, Rules { options, classic: false }, starts_s(fps, 30.0));
                assert_all_take(&laps, 6.5);
                assert!(laps.iter().all(|lap| (lap.fps() / fps - 1.0).abs() < 1e-6));
            }
        }
    }

    #[test]
    fn locked_and_the_factor_cap_change_the_pace() {
        assert_all_take(&laps(Method::Locked, Rules::default(), starts_s(120.0, 10.0)), 3.25);
        let options = Options { max_factor: Some(4.0), ..Options::default() };
        for method in [Method::Variable, Method::Fixed] {
            let laps = laps(method, Rules { options, classic: false }, starts_s(10.0, 30.0));
            assert_all_take(&laps, 9.75);
        }
    }

    #[test]
    fn classic_laps_run_up_to_a_frame_long_but_not_at_exactly_60_fps() {
        let classic = Rules { classic: true, ..Rules::default() };
        assert_all_take(&laps(Method::Variable, classic, starts_s(5.0, 30.0)), 6.6);
        assert_all_take(&laps(Method::Variable, classic, starts_s(60.0, 120.0)), 6.5);
    }

    #[test]
    fn a_slow_start_is_in_no_lap() {
        let late_starts_s = starts_s(60.0, 14.0).map(|start_s| start_s + 1.0);
        assert_all_take(&laps(Method::Variable, Rules::default(), late_starts_s), 6.5);
    }

    #[test]
    fn a_minute_long_frame_ends_one_lap_and_flags_both_that_it_touches() {
        let suspended = |start_s| if start_s > 10.0 { start_s + 60.0 } else { start_s };
        let laps = laps(Method::Variable, Rules::default(), starts_s(60.0, 20.0).map(suspended));
        let stalled: Vec<_> = laps.iter().map(|lap| lap.stalled).collect();
        assert_eq!(stalled, [false, true, true, false]);
        assert_all_take(&laps, 6.5);
    }

    #[test]
    fn laps_still_take_six_and_a_half_seconds_after_thirty_days() {
        let days_s = 30.0 * 86_400.0;
        for method in [Method::Variable, Method::Fixed, Method::Steady] {
            let laps = laps(method, Rules::default(), starts_s(7.3, days_s));
            assert_eq!(laps.len(), (days_s / 6.5) as usize);
            assert_all_take(&laps, 6.5);
        }
    }

    #[test]
    fn switching_methods_never_moves_the_walker() {
        for &from in Method::ALL {
            for &to in Method::ALL {
                let mut world = World::new(&[from], Rules::default());
                starts_s(47.0, 2.0).for_each(|start_s| _ = world.advance(start_s, start_s));
                let x = world.lanes[0].drawn_walker().x;
                world.set_method(0, to, &Rules::default());
                assert!((world.lanes[0].drawn_walker().x - x).abs() < 1e-9, "{from} to {to}");
                world.advance(2.02, 2.02);
                assert!((1.9..2.5).contains(&(world.lanes[0].drawn_walker().x - x)));
            }
        }
    }

    #[test]
    fn the_six_poses_come_in_order() {
        let mut world = World::new(&[Method::Variable], Rules::default());
        let pose = |start_s| {
            world.advance(start_s, start_s);
            world.lanes[0].drawn_walker().pose(6)
        };
        let mut poses: Vec<_> = starts_s(60.0, 1.3).map(pose).collect();
        poses.dedup();
        assert_eq!(poses, [0, 1, 2, 3, 4, 5, 0, 1]);
    }
}
