//! The frame limiter beside three other ways to wait:
//! `cargo bench --bench limiter [-- SECONDS ROUNDS]`.
//!
//! Every way aims at the same absolute deadlines, so only the waiting differs.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Instant,
};

use walkby::timing::{FrameLimiter, Sleeper};

const WAYS: [&str; 4] = ["walkby", "plain sleep", "spin_sleep", "raylib's way"];

fn wait(way: &str, sleeper: &mut Sleeper, deadline: Instant) {
    let left = deadline.saturating_duration_since(Instant::now());
    match way {
        "walkby" => drop(sleeper.sleep_until(deadline)),
        "plain sleep" => thread::sleep(left),
        "spin_sleep" => spin_sleep::sleep_until(deadline),
        _ => {
            thread::sleep(left.mul_f64(0.95));
            while Instant::now() < deadline {}
        }
    }
}

/// This thread's time on a core. Linux only; elsewhere the CPU column reads NaN.
fn cpu_s() -> f64 {
    let statistics = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    let nanoseconds = statistics.split(' ').next().and_then(|field| field.parse().ok());
    nanoseconds.unwrap_or(f64::NAN) / 1e9
}

fn percentile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

#[derive(Default)]
struct Measured {
    sleeper: Sleeper,
    period_errors_us: Vec<f64>,
    rate_errors_percent: Vec<f64>,
    cpu_percent: Vec<f64>,
}

impl Measured {
    fn add_round(&mut self, way: &str, rate_hz: f64, seconds: f64) {
        let frames = (rate_hz * seconds) as usize;
        let mut limiter = FrameLimiter::new(rate_hz);
        let cpu_before_s = cpu_s();
        let first = limiter.wait();
        let mut previous = first;
        for _ in 0..frames {
            wait(way, &mut self.sleeper, limiter.deadline().expect("a frame has started"));
            let now = Instant::now();
            limiter.start_frame(now);
            self.period_errors_us
                .push((now - previous).abs_diff(limiter.period()).as_secs_f64() * 1e6);
            previous = now;
        }
        let elapsed_s = (previous - first).as_secs_f64();
        self.rate_errors_percent.push((frames as f64 / elapsed_s / rate_hz - 1.0).abs() * 100.0);
        self.cpu_percent.push((cpu_s() - cpu_before_s) / elapsed_s * 100.0);
    }
}

fn print_table(cores: &str, seconds: f64, rounds: usize) {
    for rate_hz in [60.0, 144.0, 240.0, 1000.0] {
        let mut results = WAYS.map(|_| Measured::default());
        for _ in 0..rounds {
            for (way, measured) in WAYS.iter().zip(&mut results) {
                measured.add_round(way, rate_hz, seconds);
            }
        }
        for (way, measured) in WAYS.iter().zip(results) {
            println!(
                "| {cores} | {rate_hz} | {way} | {:.4} | {:.2} | {:.1} | {:.2} |",
                percentile(measured.rate_errors_percent, 0.5),
                percentile(measured.period_errors_us.clone(), 0.5),
                percentile(measured.period_errors_us, 0.99),
                percentile(measured.cpu_percent, 0.5),
            );
        }
    }
}

fn main() {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse::<f64>().ok());
    let (seconds, rounds) = (numbers.next().unwrap_or(2.0), numbers.next().unwrap_or(5.0) as usize);
    println!(
        "| cores | Hz | way | rate error, % | median error, µs | 99th percentile, µs | CPU, % |"
    );
    println!("|---|--:|---|--:|--:|--:|--:|");
    print_table("idle", seconds, rounds);

    let busy = AtomicBool::new(true);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while busy.load(Ordering::Relaxed) {
                    std::hint::black_box(());
                }
            });
        }
        print_table("busy", seconds, rounds);
        busy.store(false, Ordering::Relaxed);
    });
}
