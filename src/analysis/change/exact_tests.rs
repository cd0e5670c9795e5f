//! How often chance alone would set two sides so far apart. Both tests are exact and one-sided.

/// With more values than this on a side, evenly spaced ones stand for them. That keeps the counts
/// below inside an `i128`, and can only overstate a chance.
const MOST_VALUES: usize = 50;

/// The chance that `high` would rank this far above `low`, if every order were as likely. This is
/// the Mann-Whitney test. A tie counts as half a pair out of order.
pub fn chance_of_ranks(low: &[f64], high: &[f64]) -> f64 {
    let [low, high] = [low, high].map(|values| {
        let mut sorted = values.to_vec();
        sorted.sort_by(f64::total_cmp);
        let stride = values.len().div_ceil(MOST_VALUES).max(1);
        sorted.into_iter().skip(stride / 2).step_by(stride).collect::<Vec<_>>()
    });
    let halves =
        |a: &f64| high.iter().map(|b| usize::from(a >= b) + usize::from(a > b)).sum::<usize>();
    let out_of_order = low.iter().map(halves).sum::<usize>().div_ceil(2);
    // `orders[n]` counts the orders that have `n` pairs out of order. Those are the coefficients of
    // the product of (1 - x^(low.len() + i)) / (1 - x^i), for each i up to `high.len()`.
    let mut orders = vec![0i128; low.len() * high.len() + 1];
    orders[0] = 1;
    for i in 1..=high.len() {
        (low.len() + i..orders.len()).rev().for_each(|n| orders[n] -= orders[n - low.len() - i]);
        (i..orders.len()).for_each(|n| orders[n] += orders[n - i]);
    }
    orders[..=out_of_order].iter().sum::<i128>() as f64 / orders.iter().sum::<i128>() as f64
}

/// The chance that at least `many` of `few + many` events would fall on a side that has `share` of
/// the time.
pub fn chance_of_split(few: usize, many: usize, share: f64) -> f64 {
    // Each term is the last one times a ratio, in logarithms so that none underflows.
    let mut log_term = (few + many) as f64 * share.ln();
    let mut chance = log_term.exp();
    for others in 1..=few {
        log_term += ((few + many + 1 - others) as f64 / others as f64 * (1.0 - share) / share).ln();
        chance += log_term.exp();
    }
    chance
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every way to give each of ten things to one side or the other.
    fn every_split() -> impl Iterator<Item = [Vec<f64>; 2]> + Clone {
        let side =
            |bits: u32, bit| (0..10).filter(|at| bits >> at & 1 == bit).map(f64::from).collect();
        (0..1024).map(move |bits| [side(bits, 0), side(bits, 1)])
    }

    #[test]
    fn both_chances_are_those_that_counting_every_split_gives() {
        let sum = |values: &[f64]| values.iter().sum::<f64>();
        for [low, high] in every_split().step_by(7) {
            let alike = every_split().filter(|[_, other]| other.len() == high.len());
            let as_high = alike.clone().filter(|[_, other]| sum(other) >= sum(&high)).count();
            assert!(
                (chance_of_ranks(&low, &high) - as_high as f64 / alike.count() as f64).abs()
                    < 1e-12
            );

            let as_many = every_split().filter(|[_, other]| other.len() >= high.len());
            let chance = |[low, high]: [Vec<f64>; 2]| {
                0.7f64.powi(low.len() as i32) * 0.3f64.powi(high.len() as i32)
            };
            assert!(
                (chance_of_split(low.len(), high.len(), 0.3) - as_many.map(chance).sum::<f64>())
                    .abs()
                    < 1e-12
            );
        }
    }

    #[test]
    fn ties_are_no_evidence_and_long_lists_do_not_overflow() {
        assert!(chance_of_ranks(&[0.0; 5], &[0.0; 5]) >= 0.5);
        let [low, high] =
            [0, 9000].map(|first| Vec::from_iter((first..first + 9000).map(f64::from)));
        assert!((0.0..1e-20).contains(&chance_of_ranks(&low, &high)));
    }
}
