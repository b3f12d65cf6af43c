//! `//! expect` lines: a script's own tests.
//!
//! ```text
//! //! expect result: wins 17/36, tie 11.1%          chances: fractions are exact, decimals rounded
//! //! expect mean kills when bases=6: 2.27           a mean
//! //! expect kills when bases=4 rolling 4,4,5,1,1: 2  one roll, with these dice
//! //! expect refused when artillery range=30         a situation that the rules forbid
//! ```

use linstock_core::{Diagnostic, Fault, Fraction, Kind, Place, Result, Source, Value, names};
use linstock_engine::{Distribution, Method, Query, Situation, TypedDice};
use num_integer::Integer;

/// One `//! expect` line.
#[derive(Debug, Clone)]
pub struct Expectation {
    place: Place,
    words: Vec<String>,
    claim: Claim,
}

#[derive(Debug, Clone)]
enum Claim {
    /// An output, and some of its values with their chances.
    Chances(String, Vec<(String, String)>),
    Mean(String, String),
    Roll(String, TypedDice, String),
    Refused,
}

/// What follows the word `expect` in a `//!` comment.
pub(crate) fn claim(comment: &str) -> Option<&str> {
    let (first, rest) = comment.trim().split_once(char::is_whitespace).unwrap_or((comment.trim(), ""));
    let first = first.trim_end_matches(':').to_lowercase();
    // A slip in the word itself must not turn a test into a comment.
    let slip = rest.contains(':')
        && first.len() >= 5
        && first.starts_with('e')
        && first.chars().all(|it| "expcts".contains(it));
    (first == "expect" || (slip && first != "except")).then_some(rest)
}

/// Reads every `//! expect` line of a script.
pub fn expectations(source: &Source) -> Result<Vec<Expectation>> {
    let lines = source.text().lines().enumerate();
    let claims = lines.filter_map(|(at, line)| Some((source.at(at + 1, 1), claim(line.trim().strip_prefix("//!")?)?)));
    claims.map(|(place, text)| Expectation::parse(text, place.clone()).map_err(|fault| fault.at(place))).collect()
}

fn malformed() -> Diagnostic {
    Diagnostic::new("this `expect` line cannot be read").hint(
        "write `expect OUTPUT: VALUE CHANCE, …`, `expect mean OUTPUT: NUMBER`, `expect OUTPUT rolling DICE: VALUE` or \
         `expect refused`; put `when INPUT=VALUE …` before the colon or the dice",
    )
}

impl Expectation {
    fn parse(text: &str, place: Place) -> Result<Self> {
        let refused = text.split_whitespace().next().is_some_and(|word| names::same(word, "refused"));
        let (head, expected) = if refused { (text, "") } else { text.rsplit_once(':').ok_or_else(malformed)? };
        let head: Vec<&str> = head.split_whitespace().collect();
        let mut parts = head.splitn(2, |word| names::same(word, "rolling"));
        let (head, dice) = (parts.next().unwrap_or_default(), parts.next());
        let mut parts = head.splitn(2, |word| names::same(word, "when"));
        let (subject, words) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let pair = |pair: &str| {
            let (value, chance) = pair.trim().rsplit_once(' ').ok_or_else(malformed)?;
            Ok((value.trim().trim_matches('"').to_owned(), chance.to_owned()))
        };
        let claim = match (subject, dice) {
            ([_], None) if refused => Claim::Refused,
            ([mean, output], None) if names::same(mean, "mean") => {
                Claim::Mean((*output).into(), expected.trim().into())
            }
            ([output], None) => Claim::Chances((*output).into(), expected.split(',').map(pair).collect::<Result<_>>()?),
            ([output], Some(dice)) => {
                Claim::Roll((*output).into(), TypedDice::parse(&dice.join(" "))?, expected.trim().into())
            }
            _ => return Err(malformed()),
        };
        Ok(Self { place, words: words.iter().map(|word| (*word).to_owned()).collect(), claim })
    }

    /// The words after `when`. The first may name a procedure.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// Its line.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Checks it in the situation that its words describe.
    pub fn verify(&self, situation: &Situation) -> Result<()> {
        self.test(situation).map_err(|fault| fault.at(self.place.clone()))
    }

    fn test(&self, situation: &Situation) -> Result<()> {
        let odds = |output: &str| situation.odds(&Query::all().of(output));
        match &self.claim {
            Claim::Refused => match situation.odds(&Query::all()) {
                Ok(_) => Err(Diagnostic::new("expected a refusal, but the situation is allowed")),
                Err(fault) if fault.fault() == Fault::Refused => Ok(()),
                Err(fault) => Err(fault),
            },
            Claim::Roll(output, dice, expected) => {
                let roll = situation.umpire(&mut dice.clone())?;
                let found = roll.output(output)?;
                agree(is(found, expected), &format!("{output} to be {expected}"), found)
            }
            Claim::Mean(output, expected) => {
                let odds = odds(output)?;
                let mean = odds.outputs[0].mean();
                let mean =
                    mean.ok_or_else(|| Diagnostic::new(format!("`{output}` is not a number, so it has no mean")))?;
                agree(is_near(mean, expected, odds.method)?, &format!("a mean {output} of {expected}"), &mean)
            }
            Claim::Chances(output, pairs) => {
                let odds = odds(output)?;
                let failures = pairs
                    .iter()
                    .filter_map(|(value, chance)| check(&odds.outputs[0], odds.method, value, chance).err());
                Diagnostic::all(failures.map(|fault| fault.at(self.place.clone())).collect())
            }
        }
    }
}

fn agree(holds: bool, expected: &str, found: &dyn std::fmt::Display) -> Result<()> {
    if holds { Ok(()) } else { Err(Diagnostic::new(format!("expected {expected}, but it is {found}"))) }
}

fn is(value: &Value, typed: &str) -> bool {
    names::same(&value.to_string(), typed) || Kind::Any.parse(typed).is_ok_and(|typed| typed.simplified() == *value)
}

fn check(output: &Distribution, method: Method, value: &str, expected: &str) -> Result<()> {
    let chance = output.chance_that(|outcome| is(outcome, value));
    let holds = match expected.split_once('/') {
        Some((above, below)) if method == Method::Exact => {
            let lowest = above.parse::<u128>().ok().zip(below.parse::<u128>().ok().filter(|below| *below > 0));
            let lowest =
                lowest.map(|(above, below)| format!("{}/{}", above / above.gcd(&below), below / above.gcd(&below)));
            chance.to_string() == lowest.as_deref().unwrap_or(expected)
        }
        _ => is_near(chance.to_f64(), expected, method)?,
    };
    let found = format!("{} ({:.6})", names::shorten(&chance.to_string()), chance.to_f64());
    agree(holds, &format!("the chance that {} is {value} to be {expected}", output.name()), &found)
}

/// Whether a number rounds to a decimal or percentage, or equals a whole number or fraction.
fn is_near(found: f64, typed: &str, method: Method) -> Result<bool> {
    let (digits, scale) = typed.strip_suffix('%').map_or((typed, 1.0), |digits| (digits, 100.0));
    let expected = Fraction::parse(digits)
        .ok_or_else(|| Diagnostic::new(format!("`{}` is not a number", names::shorten(typed))))?;
    let places = digits.split_once('.').map(|(_, part)| part.len() as i32).or((scale > 1.0).then_some(0));
    let slack = if method == Method::Exact { 1e-12 } else { 1e-6 } * found.abs().max(1.0);
    Ok((found * scale - expected.to_f64()).abs()
        <= places.map_or(0.0, |places| 0.5 * 0.1_f64.powi(places)) + slack * scale)
}
