//! Numbers as people read them.

/// A chance to a tenth of a percent. Only the impossible is `0%`, and only the certain `100%`.
pub fn percent(chance: f64) -> String {
    match chance {
        ..=0.0 => "0%".to_owned(),
        ..0.001 => "<0.1%".to_owned(),
        ..=0.999 => format!("{:.1}%", chance * 100.0),
        ..1.0 => ">99.9%".to_owned(),
        _ => "100%".to_owned(),
    }
}

/// A mean or a spread, to about three figures.
pub fn decimal(number: f64) -> String {
    match number.abs() {
        0.0 => "0".to_owned(),
        ..0.001 => format!("{number:.0e}"),
        ..0.1 => format!("{number:.3}"),
        ..100.0 => format!("{number:.2}"),
        ..1e12 => format!("{number:.1}"),
        _ => format!("{number:.3e}"),
    }
}

/// A count with commas between its thousands.
pub fn thousands(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// The standard errors either side of an estimate that make a 95% interval.
pub(crate) const Z95: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for a chance that came up in this share of so many trials.
/// Unlike the usual formula, it stays honest for a share of 0 or 1.
pub fn interval(share: f64, trials: u64) -> (f64, f64) {
    let (trials, square) = (trials.max(1) as f64, Z95 * Z95);
    let middle = (share * trials + square / 2.0) / (trials + square);
    let half = Z95 * (share * (1.0 - share) * trials + square / 4.0).sqrt() / (trials + square);
    ((middle - half).clamp(0.0, share), (middle + half).clamp(share, 1.0))
}

/// A difference with its sign, or `same` where it is no more than rounding in the arithmetic.
pub(crate) fn change(difference: f64, written: impl Fn(f64) -> String) -> String {
    match difference {
        _ if difference.abs() < 1e-12 => "same".to_owned(),
        ..0.0 => format!("-{}", written(-difference)),
        _ => format!("+{}", written(difference)),
    }
}

/// The least of 1, 2, 5, 10, 20… and 0.5, 0.2… that is at least `size`.
pub(crate) fn round_step(size: f64) -> f64 {
    let power = 10_f64.powf(size.max(1e-300).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|step| *step >= size).unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_possible_result_is_never_nought_or_a_hundred() {
        let chances = [0.0, f64::MIN_POSITIVE, 0.001, 0.5, 0.999, 0.9996, 1.0_f64.next_down(), 1.0];
        assert_eq!(chances.map(percent), ["0%", "<0.1%", "0.1%", "50.0%", "99.9%", ">99.9%", ">99.9%", "100%"]);
    }

    #[test]
    fn small_means_do_not_vanish() {
        assert_eq!([0.0, 0.00002, 0.0123, -2.5, 123.45].map(decimal), ["0", "2e-5", "0.012", "-2.50", "123.5"]);
        assert_eq!(thousands(1_002_030), "1,002,030");
    }

    #[test]
    fn intervals_stay_open_at_the_ends() {
        let rounded = |(low, high): (f64, f64)| format!("{low:.4} {high:.4}");
        assert_eq!(rounded(interval(81.0 / 263.0, 263)), "0.2553 0.3662");
        assert_eq!(rounded(interval(0.0, 20)), "0.0000 0.1611");
    }
}
