//! Exact small fractions: half hits, 1.7 kills, 5 cm in inches.

use std::cmp::Ordering;
use std::fmt;

use num_integer::Integer;
use serde::{Deserialize, Serialize};

use crate::whole;

/// A fraction in lowest terms. Arithmetic returns `None` where the result would not fit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "(i64, i64)", into = "(i64, i64)")]
pub struct Fraction {
    numerator: i64,
    denominator: i64,
}

impl Fraction {
    /// Nought.
    pub const ZERO: Self = Self::whole(0);

    /// A whole number.
    pub const fn whole(number: i64) -> Self {
        Self { numerator: number, denominator: 1 }
    }

    /// `numerator / denominator`, unless the denominator is 0.
    pub fn new(numerator: i64, denominator: i64) -> Option<Self> {
        Self::reduced(numerator.into(), denominator.into())
    }

    fn reduced(numerator: i128, denominator: i128) -> Option<Self> {
        if denominator == 0 {
            return None;
        }
        let common = numerator.gcd(&denominator) * denominator.signum();
        Some(Self {
            numerator: (numerator / common).try_into().ok()?,
            denominator: (denominator / common).try_into().ok()?,
        })
    }

    /// The simplest fraction within rounding error of a float, so that `0.1 + 0.2` is 3/10.
    pub fn from_f64(number: f64) -> Option<Self> {
        if !number.is_finite() || number.abs() > 9e15 {
            return None;
        }
        let tolerance = (number.abs() * 1e-14).max(1e-15);
        let (mut before, mut last) = ((0_i128, 1_i128), (1_i128, 0_i128));
        let mut rest = number.abs();
        loop {
            let term = rest.floor();
            let next = (term as i128 * last.0 + before.0, term as i128 * last.1 + before.1);
            if next.0.max(next.1) > i64::MAX.into() {
                break;
            }
            (before, last) = (last, next);
            if (last.0 as f64 / last.1 as f64 - number.abs()).abs() <= tolerance || rest - term < 1e-18 {
                break;
            }
            rest = 1.0 / (rest - term);
        }
        Self::reduced(if number < 0.0 { -last.0 } else { last.0 }, last.1)
    }

    /// Reads `2`, `-2.5`, `2,5`, `2½`, `1/2`, `2 1/2` or `1 200`. `1.200` is a decimal, and `1,200` is not guessed at.
    pub fn parse(text: &str) -> Option<Self> {
        const PARTS: [(char, &str); 9] = [
            ('½', "1/2"),
            ('¼', "1/4"),
            ('¾', "3/4"),
            ('⅓', "1/3"),
            ('⅔', "2/3"),
            ('⅛', "1/8"),
            ('⅜', "3/8"),
            ('⅝', "5/8"),
            ('⅞', "7/8"),
        ];
        let (sign, text) = whole::signed(text);
        let spelt = PARTS.iter().find_map(|(part, plain)| Some(format!("{} {plain}", text.strip_suffix(*part)?)));
        let text = spelt.as_deref().unwrap_or(text).trim();
        let size = match text.split_once('/') {
            Some((above, below)) => {
                let (whole, above) = above.trim().split_once(' ').unwrap_or(("0", above));
                Self::new(digits(above.trim())?, digits(below.trim())?)?.plus(digits(whole)?.into())?
            }
            None => Self::decimal(text)?,
        };
        size.times(sign.into())
    }

    fn decimal(text: &str) -> Option<Self> {
        let Some((whole, part)) = text.split_once(['.', ',']).filter(|(_, part)| !part.contains(['.', ','])) else {
            return whole::parse(text).filter(|_| text.starts_with(|it: char| it.is_ascii_digit())).map(Self::whole);
        };
        // `1,000` is a thousand to some and one to others, so neither is guessed.
        if text.contains(',') && part.len() == 3 && !whole.starts_with('0') && !whole.is_empty() {
            return None;
        }
        if part.len() > 12 && part.bytes().all(|byte| byte.is_ascii_digit()) && !part.ends_with('0') {
            digits(&format!("0{whole}"))?;
            return Self::from_f64(format!("{whole}.{part}").parse().ok()?);
        }
        digits(whole).or(part.bytes().next().map(i64::from))?;
        let part = part.trim_end_matches('0');
        Self::new(digits(&format!("0{whole}{part}"))?, 10_i64.checked_pow(part.len().try_into().ok()?)?)
    }

    /// The number above the line.
    pub fn numerator(self) -> i64 {
        self.numerator
    }

    /// The number below the line, at least 1.
    pub fn denominator(self) -> i64 {
        self.denominator
    }

    /// The whole number that this is, if it is one.
    pub fn as_whole(self) -> Option<i64> {
        (self.denominator == 1).then_some(self.numerator)
    }

    /// Rounded down.
    pub fn floor(self) -> i64 {
        self.numerator.div_euclid(self.denominator)
    }

    /// Rounded up.
    pub fn ceil(self) -> i64 {
        self.floor() + i64::from(self.denominator != 1)
    }

    /// What is left over after rounding down.
    pub fn part(self) -> Self {
        Self { numerator: self.numerator.rem_euclid(self.denominator), ..self }
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    fn wide(self) -> (i128, i128) {
        (self.numerator.into(), self.denominator.into())
    }

    /// The sum.
    pub fn plus(self, other: Self) -> Option<Self> {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        Self::reduced(a * d + c * b, b * d)
    }

    /// The difference.
    pub fn minus(self, other: Self) -> Option<Self> {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        Self::reduced(a * d - c * b, b * d)
    }

    /// The product.
    pub fn times(self, other: Self) -> Option<Self> {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        Self::reduced(a * c, b * d)
    }

    /// The quotient.
    pub fn over(self, other: Self) -> Option<Self> {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        Self::reduced(a * d, b * c)
    }
}

fn digits(text: &str) -> Option<i64> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

impl From<i64> for Fraction {
    fn from(number: i64) -> Self {
        Self::whole(number)
    }
}

impl From<Fraction> for (i64, i64) {
    fn from(fraction: Fraction) -> Self {
        (fraction.numerator, fraction.denominator)
    }
}

impl TryFrom<(i64, i64)> for Fraction {
    type Error = &'static str;

    fn try_from((numerator, denominator): (i64, i64)) -> Result<Self, Self::Error> {
        Self::new(numerator, denominator).ok_or("not a fraction")
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        (a * d).cmp(&(c * b))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A decimal: exact where six places are enough, and otherwise rounded to three.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_whole() {
            Some(whole) => whole.fmt(f),
            None if 1_000_000 % self.denominator == 0 || self.to_f64().abs() < 0.001 => self.to_f64().fmt(f),
            None => f.pad(&format!("{:.3}", self.to_f64())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_write_them() {
        for text in ["2.5", "2,5", "2½", "2 ½", "2 1/2", "5/2", "+2.50", " 2.500000000000000000000 "] {
            assert_eq!(Fraction::parse(text), Fraction::new(5, 2), "{text}");
        }
        assert_eq!(Fraction::parse("-½"), Fraction::new(-1, 2));
        for text in ["1 200 000", "1'200'000", "1,200,000", "1.200.000"] {
            assert_eq!(Fraction::parse(text), Some(1_200_000.into()), "{text}");
        }
        assert_eq!(Fraction::parse("1.500"), Fraction::new(3, 2));
        assert_eq!(Fraction::parse(".5"), Fraction::new(1, 2));
        assert_eq!(Fraction::parse("0.3333333333333333"), Fraction::new(1, 3));
    }

    #[test]
    fn other_text_is_not_a_number() {
        for text in ["", ".", "-", "1/0", "1,000", "1.2.3", "nan", "1e9", "--1", "99999999999999999999", "2.-5"] {
            assert_eq!(Fraction::parse(text), None, "{text}");
        }
    }

    #[test]
    fn floats_find_the_fraction_that_was_meant() {
        assert_eq!(Fraction::from_f64(0.1 + 0.2), Fraction::new(3, 10));
        assert_eq!(Fraction::from_f64(0.1 + 0.2 - 0.3), Some(Fraction::ZERO));
        assert_eq!(Fraction::from_f64(f64::NAN), None);
        for denominator in 1..150 {
            for numerator in -150..150 {
                let float = numerator as f64 / denominator as f64;
                assert_eq!(Fraction::from_f64(float), Fraction::new(numerator, denominator));
            }
        }
    }

    #[test]
    fn rounding_goes_down_and_up_below_zero_too() {
        let number = Fraction::new(-7, 4).unwrap();
        assert_eq!((number.floor(), number.ceil()), (-2, -1));
        assert_eq!(Some(number.part()), Fraction::new(1, 4));
    }
}
