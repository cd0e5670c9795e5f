//! What scaling by time costs, and placing a frame on a refresh: `cargo bench --bench steps`.

use std::{hint::black_box, time::Duration};

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use walkby::timing::{Method, Options, Stepper};

/// Times one call of `advance`, on frames of 12 to 20 ms in no simple order.
fn bench_steps(bencher: &mut criterion::Bencher, method: Method, options: Options) {
    let frames_s: [f64; 1024] =
        std::array::from_fn(|frame| 0.012 + (frame * frame * 7919 % 8009) as f64 * 1e-6);
    let (mut stepper, mut frame) = (Stepper::new(method, options), 0);
    bencher.iter(|| {
        frame += 1;
        stepper.advance(black_box(frames_s[frame % frames_s.len()]))
    });
}

fn methods(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("step");
    for &method in Method::ALL {
        group.bench_function(method.name(), |bencher| {
            bench_steps(bencher, method, Options::default())
        });
    }
}

fn average_frames(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("average over");
    for frames in [60, 6000] {
        let mut options = Options::default();
        options.average_frames = frames;
        group.bench_function(frames.to_string(), |bencher| {
            bench_steps(bencher, Method::Average, options)
        });
    }
}

fn objects(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("objects");
    for count in [1_000, 10_000, 100_000, 1_000_000] {
        let speeds: Vec<[f64; 2]> = (0..count).map(|index| [f64::from(index % 7), 2.0]).collect();
        let mut places = vec![[0.0; 2]; speeds.len()];
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::new("without the factor", count), |bencher| {
            bencher.iter(|| {
                for (place, speed) in black_box(&mut places).iter_mut().zip(&speeds) {
                    *place = [place[0] + speed[0], place[1] + speed[1]];
                }
            });
        });
        group.bench_function(BenchmarkId::new("with the factor", count), |bencher| {
            bencher.iter(|| {
                let factor = black_box(0.97);
                for (place, speed) in black_box(&mut places).iter_mut().zip(&speeds) {
                    *place = [place[0] + speed[0] * factor, place[1] + speed[1] * factor];
                }
            });
        });
    }
}

/// Prints what the slowest frame of a run pays for being placed on a refresh. Each counts with
/// its best of several runs, which leaves out the times that the system held it up.
fn placing(_: &mut Criterion) {
    #[cfg(feature = "app")]
    for hz in [60.0, 360.0] {
        let mut best = vec![Duration::MAX; 5000];
        for _ in 0..5 {
            let mut placer = walkby::frames::LivePlacer::new(hz);
            for (frame, best) in best.iter_mut().enumerate() {
                // Each present is up to 2 ms late, and there is a hitch in every 1,000 frames.
                let late_s = (frame * frame * 7919 % 2003) as f64 * 1e-6;
                let presented_s = frame as f64 / hz + late_s + (frame / 1000) as f64 * 0.5;
                let start = std::time::Instant::now();
                placer.add(black_box(presented_s), true, frame);
                while black_box(placer.take_placed()).is_some() {}
                *best = start.elapsed().min(*best);
            }
        }
        best.sort_unstable();
        let (median, slowest) = (best[best.len() / 2], best[best.len() - 1]);
        println!("placing at {hz} Hz: {median:.1?} in the median frame, {slowest:.1?} at most");
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    targets = methods, average_frames, objects, placing
}
criterion_main!(benches);
