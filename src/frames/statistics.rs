//! Means and percentiles.

/// The mean, or 0 if there are no values.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let add = |(sum, count), value| (sum + value, count + 1);
    let (sum, count) = values.into_iter().fold((0.0, 0u32), add);
    sum / f64::from(count.max(1))
}

/// The percentile by nearest rank, or 0 if there are no values.
pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    let Some(rank) = (values.len() * percent).div_ceil(100).checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}

/// A few thousand of about `count` items, which is enough for a median or a share. The stride is
/// odd, so that the sample takes both halves of an alternation.
pub fn sampled<I: Iterator>(all: I, count: usize) -> std::iter::StepBy<I> {
    const SAMPLE_SIZE: usize = 4096;
    all.step_by((count / SAMPLE_SIZE) | 1)
}
