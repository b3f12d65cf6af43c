//! The numbers that options take, read as they are everywhere else.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::time::Duration;

use linstock_core::{Kind, whole};
use linstock_engine::limits;
use linstock_report::number::thousands;

fn within(typed: &str, allowed: RangeInclusive<u64>) -> Result<u64, String> {
    let with_exponent = || {
        let number = typed.parse().ok().filter(|number: &f64| typed.contains(['e', 'E']) && number.fract() == 0.0)?;
        (0.0..1e15).contains(&number).then_some(number as u64)
    };
    let number = whole::parse(typed).or_else(with_exponent).filter(|number| allowed.contains(number));
    number.ok_or_else(|| {
        format!("give a whole number from {} to {}", thousands(*allowed.start()), thousands(*allowed.end()))
    })
}

pub(crate) fn any(typed: &str) -> Result<u64, String> {
    within(typed, 0..=u64::MAX)
}

pub(crate) fn trials(typed: &str) -> Result<u64, String> {
    within(typed, 1..=limits::TRIALS)
}

pub(crate) fn threads(typed: &str) -> Result<u16, String> {
    within(typed, 1..=256).map(|threads| threads as u16)
}

pub(crate) fn men(typed: &str) -> Result<NonZeroU32, String> {
    within(typed, 1..=100_000).map(|men| NonZeroU32::new(men as u32).unwrap_or(NonZeroU32::MIN))
}

pub(crate) fn seconds(typed: &str) -> Result<Duration, String> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let typed = typed.trim_end_matches('s');
    let seconds = typed.parse().or_else(|_| match Kind::NUMBER.parse(typed) {
        Ok(seconds) => Ok(seconds.as_number().map_or(0.0, |seconds| seconds.to_f64())),
        Err(fault) => Err(format!("give a number of seconds: {fault}")),
    })?;
    (seconds > 0.0).then(|| Duration::from_secs_f64(seconds.min(YEAR))).ok_or("give a number of seconds above 0".into())
}
