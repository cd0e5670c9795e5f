//! Two exact, one-sided tests of whether chance could explain a difference between two builds.

/// A side with more values than this is thinned to this many, which keeps the test quick. Thinning
/// can only make a p-value larger.
const MAX_VALUES: usize = 50;

/// The Mann-Whitney test of whether `high` ranks above `low`. It counts every way to split the
/// values between the two sides, so it is exact with ties too.
pub fn rank_p_value(low: &[f64], high: &[f64]) -> f64 {
    let (low, high) = (thinned(low), thinned(high));
    let all = [&low[..], &high[..]].concat();
    // Tied values share their mean rank. Each rank is doubled, so that it is a whole number.
    let rank = |value: &f64| {
        all.iter().map(|other| usize::from(other < value) + usize::from(other <= value)).sum()
    };
    let max_sum: usize = all.iter().map(rank).sum();
    // `splits[count][sum]` is how many ways there are to pick `count` values with that sum of
    // ranks.
    let mut splits = vec![vec![0.0; max_sum + 1]; high.len() + 1];
    splits[0][0] = 1.0;
    for rank in all.iter().map(rank) {
        for count in (1..=high.len()).rev() {
            for sum in rank..=max_sum {
                splits[count][sum] += splits[count - 1][sum - rank];
            }
        }
    }
    let (splits, observed_sum) = (&splits[high.len()], high.iter().map(rank).sum());
    splits[observed_sum..].iter().sum::<f64>() / splits.iter().sum::<f64>()
}

fn thinned(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let stride = values.len().div_ceil(MAX_VALUES).max(1);
    sorted.into_iter().skip(stride / 2).step_by(stride).collect()
}

/// The binomial test: the chance that at least `many` of `few + many` events would fall on a side
/// that has `share` of the frames.
pub fn binomial_p_value(few: usize, many: usize, share: f64) -> f64 {
    // Each term is the last one times a ratio, in logarithms so that none underflows.
    let mut log_term = (few + many) as f64 * share.ln();
    let mut p_value = log_term.exp();
    for others in 1..=few {
        log_term += ((few + many + 1 - others) as f64 / others as f64 * (1.0 - share) / share).ln();
        p_value += log_term.exp();
    }
    p_value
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
    fn both_p_values_are_those_that_counting_every_split_gives() {
        let sum = |values: &[f64]| values.iter().sum::<f64>();
        for [low, high] in every_split().step_by(7) {
            let alike = every_split().filter(|[_, other]| other.len() == high.len());
            let as_high = alike.clone().filter(|[_, other]| sum(other) >= sum(&high)).count();
            assert!(
                (rank_p_value(&low, &high) - as_high as f64 / alike.count() as f64).abs() < 1e-12
            );

            let as_many = every_split().filter(|[_, other]| other.len() >= high.len());
            let chance = |[low, high]: [Vec<f64>; 2]| {
                0.7f64.powi(low.len() as i32) * 0.3f64.powi(high.len() as i32)
            };
            assert!(
                (binomial_p_value(low.len(), high.len(), 0.3) - as_many.map(chance).sum::<f64>())
                    .abs()
                    < 1e-12
            );
        }
    }

    #[test]
    fn ties_are_counted_exactly_and_long_lists_do_not_overflow() {
        assert_eq!(rank_p_value(&[0.0; 5], &[0.0; 5]), 1.0);
        // Of the 252 ways to pick five of these ten runs, six take all four that lost time.
        assert_eq!(rank_p_value(&[0.0; 5], &[0.0, 1.0, 2.0, 3.0, 4.0]), 6.0 / 252.0);
        let [low, high] =
            [0, 9000].map(|first| Vec::from_iter((first..first + 9000).map(f64::from)));
        assert!((0.0..1e-20).contains(&rank_p_value(&low, &high)));
    }
}
