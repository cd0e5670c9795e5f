//! Means, percentiles and shares.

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

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values, 50)
}

/// `part` as a share of `whole`, or 0 if `whole` is 0.
pub fn share_of(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// Whether `part` is more than half of `whole`.
pub fn is_majority(part: usize, whole: usize) -> bool {
    2 * part > whole
}

/// Thins `all`, which has about `count` items, to a few thousand: enough for a median. The stride
/// is odd, so that if short and long frames take turns, the sample has both.
pub fn sampled<I: Iterator>(all: I, count: usize) -> std::iter::StepBy<I> {
    const SAMPLE_SIZE: usize = 4096;
    all.step_by((count / SAMPLE_SIZE) | 1)
}
