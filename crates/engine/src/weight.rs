//! Whole numbers of any size, which stay off the heap while they fit in 128 bits.

use std::borrow::Cow;
use std::fmt;
use std::ops::{AddAssign, Div, Mul, Rem, Sub};

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

/// A count of equally likely rolls. `Big` only ever holds what `Small` cannot.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Weight {
    Small(u128),
    Big(BigUint),
}

use Weight::{Big, Small};

impl Weight {
    pub(crate) const ZERO: Self = Small(0);
    pub(crate) const ONE: Self = Small(1);

    pub(crate) fn is_zero(&self) -> bool {
        matches!(self, Small(0))
    }

    pub(crate) fn is_one(&self) -> bool {
        matches!(self, Small(1))
    }

    fn big(&self) -> Cow<'_, BigUint> {
        match self {
            Small(small) => Cow::Owned((*small).into()),
            Big(big) => Cow::Borrowed(big),
        }
    }

    pub(crate) fn bits(&self) -> u64 {
        match self {
            Small(small) => (128 - small.leading_zeros()).into(),
            Big(big) => big.bits(),
        }
    }

    /// Its length in machine words, which is what arithmetic on it costs.
    pub(crate) fn words(&self) -> u64 {
        self.bits() / 64 + 1
    }

    /// Itself, where it is known to be a count of dice or cards.
    pub(crate) fn small(&self) -> u64 {
        if let Small(small) = self { *small as u64 } else { u64::MAX }
    }

    /// Lists its machine words, lowest first.
    pub(crate) fn digits(&self, digits: &mut Vec<u64>) {
        digits.clear();
        match self {
            Small(small) => digits.extend(&[*small as u64, (small >> 64) as u64][..self.bits().div_ceil(64) as usize]),
            Big(big) => digits.extend(big.iter_u64_digits()),
        }
    }

    pub(crate) fn from_digits(digits: &[u64]) -> Self {
        BigUint::new(digits.iter().flat_map(|digit| [*digit as u32, (digit >> 32) as u32]).collect()).into()
    }

    pub(crate) fn twos(&self) -> u64 {
        match self {
            Small(small) => small.trailing_zeros().into(),
            Big(big) => big.trailing_zeros().unwrap_or(0),
        }
    }

    pub(crate) fn halved(&self, times: u64) -> Self {
        match self {
            Small(small) => Small(if times < 128 { small >> times } else { 0 }),
            Big(big) => (big >> times).into(),
        }
    }

    pub(crate) fn pow(&self, exponent: u32) -> Self {
        match self {
            Small(small) if let Some(power) = small.checked_pow(exponent) => Small(power),
            _ => self.big().pow(exponent).into(),
        }
    }

    pub(crate) fn gcd(&self, other: &Self) -> Self {
        // Binary GCD is slow on numbers of very different sizes, so one division evens them first.
        match (self, other) {
            (Small(0), any) | (any, Small(0)) => any.clone(),
            (Small(1), _) | (_, Small(1)) => Self::ONE,
            (Small(a), Small(b)) => Small(a.min(b).gcd(&(a.max(b) % a.min(b)))),
            _ if self < other => other.gcd(self),
            (_, Small(_)) => other.gcd(&(self % other)),
            _ => other.big().gcd(&(self % other).big()).into(),
        }
    }

    pub(crate) fn lcm(&self, other: &Self) -> Self {
        if self == other || (self % other).is_zero() { self.clone() } else { self * &(other / &self.gcd(other)) }
    }

    /// `self += a * b`, the engine's inner loop.
    #[inline]
    pub(crate) fn add_product(&mut self, a: &Self, b: &Self) {
        if let (Small(sum), Small(a), Small(b)) = (&mut *self, a, b)
            && let Some(next) = a.checked_mul(*b).and_then(|product| product.checked_add(*sum))
        {
            *sum = next;
        } else if self.is_zero() {
            *self = a * b;
        } else {
            *self += &(a * b);
        }
    }

    /// `self / total` as a float. Only 0 gives 0, and only `total` gives 1.
    pub(crate) fn over(&self, total: &Self) -> f64 {
        let leading = |weight: &Self| match weight {
            Small(small) => (*small as f64, 0),
            Big(big) => {
                let mut words = big.iter_u64_digits().rev().map(u128::from);
                let top = words.next().unwrap_or(0) << 64 | words.next().unwrap_or(0);
                (top as f64, words.len() as i64 * 64)
            }
        };
        let ((above, up), (below, down)) = (leading(self), leading(total));
        // In two halves, since the scale alone can be out of a float's range when the ratio is not.
        let half = ((up - down) / 2).clamp(-1000, 1000) as i32;
        let ratio = if half == 0 { above / below } else { above / below * 2_f64.powi(half) * 2_f64.powi(half) };
        match ratio {
            0.0 if !self.is_zero() => 0.0_f64.next_up(),
            1.0.. if self < total => 1.0_f64.next_down(),
            ratio => ratio,
        }
    }
}

impl Default for Weight {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<u64> for Weight {
    fn from(number: u64) -> Self {
        Small(number.into())
    }
}

impl From<BigUint> for Weight {
    fn from(big: BigUint) -> Self {
        big.to_u128().map_or(Big(big), Small)
    }
}

impl AddAssign<&Self> for Weight {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        match (&mut *self, other) {
            (Small(a), Small(b)) => *self = a.checked_add(*b).map_or_else(|| Big(BigUint::from(*a) + *b), Small),
            (Small(a), Big(b)) => *self = Big(b + *a),
            (Big(a), Small(b)) => *a += *b,
            (Big(a), Big(b)) => *a += b,
        }
    }
}

impl Mul for &Weight {
    type Output = Weight;

    #[inline]
    fn mul(self, other: Self) -> Weight {
        match (self, other) {
            (Small(a), Small(b)) => a.checked_mul(*b).map_or_else(|| Big(BigUint::from(*a) * *b), Small),
            (Small(a), Big(b)) | (Big(b), Small(a)) => (b * *a).into(),
            (Big(a), Big(b)) => Big(a * b),
        }
    }
}

/// The caller knows that the first is no smaller than the second.
impl Sub for &Weight {
    type Output = Weight;

    fn sub(self, other: Self) -> Weight {
        match (self, other) {
            (Small(a), Small(b)) => Small(a - b),
            _ => (&*self.big() - &*other.big()).into(),
        }
    }
}

impl Div for &Weight {
    type Output = Weight;

    fn div(self, other: Self) -> Weight {
        match (self, other) {
            (_, Small(1)) => self.clone(),
            (Small(a), Small(b)) if (a | b) >> 64 == 0 => Small((*a as u64 / *b as u64).into()),
            (Small(a), Small(b)) => Small(a / b),
            _ => (&*self.big() / &*other.big()).into(),
        }
    }
}

impl Rem for &Weight {
    type Output = Weight;

    fn rem(self, other: Self) -> Weight {
        match (self, other) {
            (Small(a), Small(b)) if (a | b) >> 64 == 0 => Small((*a as u64 % *b as u64).into()),
            (Small(a), Small(b)) => Small(a % b),
            (Big(a), Small(b)) => (a % *b).into(),
            _ => (&*self.big() % &*other.big()).into(),
        }
    }
}

impl<'a> std::iter::Sum<&'a Self> for Weight {
    fn sum<I: Iterator<Item = &'a Self>>(weights: I) -> Self {
        weights.fold(Self::ZERO, |mut sum, weight| {
            sum += weight;
            sum
        })
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Small(small) => small.fmt(f),
            Big(big) => big.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_agrees_with_big_integers_across_the_128_bit_edge() {
        let edge = BigUint::from(u128::MAX);
        let numbers =
            [1_u8.into(), 6_u8.into(), u64::MAX.into(), &edge - 1_u8, edge.clone(), &edge + 1_u8, &edge * &edge];
        for (a, b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
            let (x, y) = (Weight::from(a.clone()), Weight::from(b.clone()));
            let mut sum = x.clone();
            sum.add_product(&x, &y);
            assert_eq!(sum, (a + a * b).into());
            assert_eq!(&sum - &x, (a * b).into());
            assert_eq!((&x / &y, &x % &y), ((a / b).into(), (a % b).into()));
            assert_eq!((x.gcd(&y), x.lcm(&y)), (a.gcd(b).into(), a.lcm(b).into()));
            assert_eq!(x.cmp(&y), a.cmp(b));
        }
    }

    #[test]
    fn a_float_never_turns_the_possible_into_the_impossible_or_the_certain() {
        let huge = Weight::from(6).pow(1000);
        assert!(Weight::ONE.over(&huge) > 0.0);
        assert!((&huge - &Weight::ONE).over(&huge) < 1.0);
        assert!((Weight::from(6).pow(900).over(&huge) * 6_f64.powi(100) - 1.0).abs() < 1e-14);
    }
}
