//! Exact chances, in lowest terms.

use std::fmt::{self, Write};

use rustc_hash::FxHashMap;

use crate::weight::Weight;

/// An exact chance in lowest terms. It prints as `4/9`, and a certainty as `1/1`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Chance {
    numerator: Weight,
    denominator: Weight,
}

impl Chance {
    /// The nearest float that is neither 0 for something possible nor 1 for something uncertain.
    pub fn to_f64(&self) -> f64 {
        self.numerator.over(&self.denominator)
    }

    /// As it prints, given the text of the denominators so far.
    pub(crate) fn written(self, denominators: &mut FxHashMap<Weight, String>) -> String {
        let below = denominators.entry(self.denominator).or_insert_with_key(Weight::to_string);
        let mut text = String::with_capacity(2 * below.len() + 1);
        // Writing to a text cannot fail.
        let _ = write!(text, "{}/{below}", self.numerator);
        text
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

/// A denominator shared by many chances. Dice give denominators made of a few small primes, and
/// cancelling those one by one is far quicker than a GCD of long numbers.
#[derive(Debug)]
pub(crate) struct Denominator {
    whole: Weight,
    twos: u64,
    /// Each small odd prime in it, and how many times.
    primes: Vec<(u64, u32)>,
    /// What is left of it without those.
    rest: Weight,
}

impl Denominator {
    pub(crate) fn new(whole: &Weight) -> Self {
        let twos = whole.twos();
        let (mut rest, mut primes) = (whole.halved(twos), Vec::new());
        for prime in [3, 5, 7, 11, 13] {
            let (times, left) = cancel(rest, prime, u32::MAX);
            primes.extend((times > 0).then_some((prime, times)));
            rest = left;
        }
        Self { whole: whole.clone(), twos, primes, rest }
    }

    pub(crate) fn under(&self, weight: &Weight) -> Chance {
        if weight.is_zero() {
            return Chance { numerator: Weight::ZERO, denominator: Weight::ONE };
        }
        let twos = weight.twos().min(self.twos);
        let mut common = weight.gcd(&self.rest);
        let mut numerator = &weight.halved(twos) / &common;
        for &(prime, most) in &self.primes {
            let (times, left) = cancel(numerator, prime, most);
            common = &common * &Weight::from(prime).pow(times);
            numerator = left;
        }
        Chance { numerator, denominator: &self.whole.halved(twos) / &common }
    }
}

/// Divides `prime` out of `number` up to `most` times, a machine word's worth at a go.
fn cancel(mut number: Weight, prime: u64, most: u32) -> (u32, Weight) {
    let per_word = u32::MAX.ilog(prime as u32);
    let word = Weight::from(prime.pow(per_word));
    let mut cancelled = 0;
    while cancelled < most && !number.is_one() {
        let Weight::Small(remainder) = &number % &word else { break };
        let (mut remainder, mut times) = (remainder as u64, 0);
        while times < per_word.min(most - cancelled) && remainder % prime == 0 {
            (remainder, times) = (remainder / prime, times + 1);
        }
        if times > 0 {
            number = &number / &prime.pow(times).into();
        }
        cancelled += times;
        if times < per_word {
            break;
        }
    }
    (cancelled, number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cancelling_small_primes_gives_what_a_gcd_would() {
        let power = |base: u64, exponent| Weight::from(base).pow(exponent);
        let numbers =
            [power(1, 1), power(6, 3), power(6, 200), power(15, 41), power(34, 60), power(3, 20), power(77, 9)];
        for (a, b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
            for weight in &numbers {
                let (whole, common) = (a * b, weight.gcd(&(a * b)));
                let expected = Chance { numerator: weight / &common, denominator: &whole / &common };
                assert_eq!(Denominator::new(&whole).under(weight), expected);
            }
        }
    }
}
