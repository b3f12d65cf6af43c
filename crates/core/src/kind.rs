//! What sort of value an input, output or table cell holds, and how typed text becomes one.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Die, Fraction, Length, Name, Result, Score, Value, limits, names, whole};

/// The values that a field or cell may hold.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Yes or no.
    Flag,
    /// A whole number from the first to the second.
    Whole(i64, i64),
    /// A number from the first to the second.
    Number(Fraction, Fraction),
    /// A distance on the table.
    Distance(Measure),
    /// One of several names.
    Choice(Choices),
    /// So many of each of several names: `guards:2 landwehr:4`.
    Tally(Choices),
    /// A die, such as `d8` or `average`.
    Die,
    /// What a die must show, such as `4+` or `none`.
    Score,
    /// Any text.
    Text,
    /// Any value at all.
    Any,
}

/// The names that a choice may take, in the order in which they are shown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choices {
    /// What is being chosen, such as `grade`. A choice added to one field or table axis of a
    /// family is added to them all.
    pub family: Name,
    /// The names.
    pub options: Vec<Name>,
}

impl Choices {
    /// A family of choices.
    pub fn new<T: AsRef<str>>(family: &str, options: impl IntoIterator<Item = T>) -> Self {
        let options = options.into_iter().map(|option| names::kebab(option.as_ref())).collect();
        Self { family: names::snake(family), options }
    }

    fn find(&self, typed: &str) -> Result<Name> {
        Ok(self.options[names::position("choice", typed, &self.options, Name::as_str)?].clone())
    }

    fn parse_tally(&self, typed: &str) -> Result<Value> {
        let mut tally: BTreeMap<Name, i64> = BTreeMap::new();
        let mut rest = if names::same(typed, "none") { "" } else { typed.trim() };
        while !rest.is_empty() {
            let malformed = || {
                let example = self.options.first().map_or("name", Name::as_str);
                Diagnostic::new(format!("`{}` does not say how many of each", names::shorten(typed)))
                    .hint(format!("write it like {example}:2, and join several with +"))
            };
            let (name, after) = rest.split_once(':').ok_or_else(malformed)?;
            let after = after.trim_start();
            let word = |text: &str| text.find([' ', ',', '+']).unwrap_or(text.len());
            let mut end = word(after);
            if let Some(next) = after[end..].strip_prefix([' ', ','])
                && whole::goes_on(&after[..end], &next[..word(next)])
            {
                end += 1 + word(next);
            }
            let (count, after) = after.split_at(end);
            let count: u16 = whole::parse(count).ok_or_else(malformed)?;
            *tally.entry(self.find(name)?).or_default() += i64::from(count);
            rest = after.trim_start_matches([' ', ',', '+']);
        }
        Ok(Value::map(tally.into_iter().map(|(name, count)| (name, count.into()))))
    }
}

/// The unit in which a distance is counted.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measure {
    /// The unit of a bare number. A distance typed with a unit is converted to it.
    pub unit: Length,
    /// An input, one of its choices, and the unit that holds instead when it is chosen.
    pub switch: Option<(Name, Name, Length)>,
}

impl Measure {
    /// Inches, always.
    pub const INCHES: Self = Self { unit: Length::Inch, switch: None };

    /// Yards, always.
    pub const YARDS: Self = Self { unit: Length::Yard, switch: None };

    /// The same, but counted in `unit` when `input` is `choice`.
    #[must_use]
    pub fn switched(self, input: &str, choice: &str, unit: Length) -> Self {
        Self { switch: Some((names::snake(input), names::kebab(choice), unit)), ..self }
    }
}

const FURTHEST: i64 = 100_000;

impl Kind {
    /// Any whole number within [`limits::WHOLE`].
    pub const WHOLE: Self = Self::Whole(-limits::WHOLE, limits::WHOLE);
    /// Any number within [`limits::WHOLE`].
    pub const NUMBER: Self = Self::Number(Fraction::whole(-limits::WHOLE), Fraction::whole(limits::WHOLE));

    /// The kind that an input with this default must be.
    pub fn like(default: &Value) -> Self {
        match default {
            Value::Flag(_) => Self::Flag,
            Value::Whole(_) => Self::WHOLE,
            Value::Number(_) => Self::NUMBER,
            Value::Text(_) => Self::Text,
            _ => Self::Any,
        }
    }

    /// The choices, for a kind that has them.
    pub fn choices(&self) -> Option<&Choices> {
        match self {
            Self::Choice(choices) | Self::Tally(choices) => Some(choices),
            _ => None,
        }
    }

    /// Whether its values are numbers.
    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Whole(..) | Self::Number(..) | Self::Distance(_))
    }

    /// Reads a value as people type it.
    pub fn parse(&self, typed: &str) -> Result<Value> {
        let not = |wanted: &str| match typed.trim() {
            "" => Diagnostic::new(format!("expected {wanted}, but nothing was given")),
            _ => Diagnostic::new(format!("`{}` is not {wanted}", names::shorten(typed))),
        };
        let number = |wanted: &str| {
            let fault = || not(wanted).hint(format!("give {self}, with no thousands separator"));
            Fraction::parse(typed).ok_or_else(|| whole::ambiguity(typed).unwrap_or_else(fault))
        };
        self.admit(match self {
            Self::Flag => match names::kebab(typed).as_str() {
                "true" | "yes" | "on" | "1" => true.into(),
                "false" | "no" | "off" | "0" => false.into(),
                _ => return Err(not("yes or no").hint("write true, false, yes, no, on, off, 1 or 0")),
            },
            Self::Whole(..) => {
                whole::parse::<i64>(typed).map_or_else(|| number("a whole number"), |it| Ok(it.into()))?.into()
            }
            Self::Number(..) => number("a number")?.into(),
            Self::Distance(measure) => measure.unit.parse(typed)?.into(),
            Self::Tally(choices) => choices.parse_tally(typed)?,
            Self::Choice(_) | Self::Die | Self::Score | Self::Text => typed.trim().into(),
            Self::Any => match (Fraction::parse(typed), names::kebab(typed).as_str()) {
                (Some(number), _) if typed.contains('.') => number.into(),
                (Some(number), _) => Value::from(number).simplified(),
                (None, "true" | "yes" | "on") => true.into(),
                (None, "false" | "no" | "off") => false.into(),
                (None, _) => whole::ambiguity(typed).map_or_else(|| Ok(Value::from(typed.trim())), Err)?,
            },
        })
    }

    /// Checks a value, and puts it in this kind's own form: 2.0 as 2, `Old Guard` as `old-guard`.
    pub fn admit(&self, value: Value) -> Result<Value> {
        let within = |low: Fraction, high: Fraction| {
            let number: Fraction = value.to()?;
            match number {
                _ if number < low => Err(Diagnostic::new(format!("{number} is below the least allowed, {low}"))),
                _ if number > high => Err(Diagnostic::new(format!("{number} is above the most allowed, {high}"))),
                _ => Ok(number),
            }
        };
        Ok(match (self, &value) {
            (Self::Whole(low, high), Value::Whole(whole)) if (low..=high).contains(&whole) => value,
            (Self::Any, _) => value,
            (Self::Flag, _) => value.to::<bool>()?.into(),
            (Self::Whole(low, high), _) => {
                let whole: i64 = value.to()?;
                within((*low).into(), (*high).into())?;
                whole.into()
            }
            (Self::Number(low, high), _) => within(*low, *high)?.into(),
            (Self::Distance(_), _) => within(Fraction::ZERO, FURTHEST.into())?.into(),
            (Self::Choice(choices), _) => choices.find(&value.to::<Name>()?)?.into(),
            (Self::Tally(choices), _) => {
                let tally: BTreeMap<Name, Value> = value.to()?;
                let each = Self::Whole(0, limits::DICE_PER_THROW);
                let entries = tally.into_iter().map(|(name, count)| Ok((choices.find(&name)?, each.admit(count)?)));
                Value::map(entries.collect::<Result<Vec<_>>>()?)
            }
            (Self::Die, _) => {
                value.to::<Die>()?;
                value.as_text().map(|text| text.to_lowercase().as_str().into()).unwrap_or(value)
            }
            (Self::Score, _) => value.to::<Score>()?.into(),
            (Self::Text, _) => value.to::<Name>()?.into(),
        })
    }
}

/// What may be typed, in words: "a whole number from 1 to 12".
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut span = |what: &str, low: Fraction, high: Fraction| match (
            low <= (-limits::WHOLE).into(),
            high >= limits::WHOLE.into(),
        ) {
            (true, true) => f.write_str(what),
            (false, true) => write!(f, "{what}, {low} or more"),
            _ => write!(f, "{what} from {low} to {high}"),
        };
        match self {
            Self::Whole(low, high) => span("a whole number", (*low).into(), (*high).into()),
            Self::Number(low, high) => span("a number", *low, *high),
            Self::Flag => f.write_str("yes or no"),
            Self::Distance(_) => f.write_str("a distance"),
            Self::Choice(choices) => f.write_str(&choices.options.join(", ")),
            Self::Tally(choices) => write!(f, "{}:NUMBER, joined with +", choices.family.to_uppercase()),
            Self::Die => f.write_str("a die"),
            Self::Score => f.write_str("a score such as 4+, or none"),
            Self::Text => f.write_str("text"),
            Self::Any => f.write_str("any value"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_take_every_spelling() {
        for (yes, no) in [("true", "FALSE"), ("Yes", "no"), ("on", "off"), ("1", "0")] {
            assert_eq!((Kind::Flag.parse(yes), Kind::Flag.parse(no)), (Ok(true.into()), Ok(false.into())));
        }
        assert!(Kind::Flag.parse("maybe").is_err());
    }

    #[test]
    fn whole_numbers_keep_to_their_limits() {
        let kind = Kind::Whole(1, 12);
        assert_eq!(kind.parse("12.0"), Ok(12.into()));
        for text in ["0", "13", "2.5", "", "1,000", "99999999999999999999"] {
            assert!(kind.parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn three_digits_after_a_point_are_thousands_only_where_no_decimal_could_be() {
        assert_eq!(Kind::WHOLE.parse("1.500"), Ok(1500.into()));
        for kind in [Kind::NUMBER, Kind::Distance(Measure::INCHES), Kind::Any] {
            assert_eq!(kind.parse("1.500").unwrap().as_number(), Fraction::new(3, 2));
            assert_eq!(kind.parse("1'500").unwrap().as_number(), Some(1500.into()));
            assert_eq!(kind.parse("1,500").unwrap_err().remedy(), Some("write 1500 or 1.500"));
        }
        let tally = Kind::Tally(Choices::new("grade", ["line", "100s"])).parse("line:1,200,100s:2.000").unwrap();
        assert_eq!(tally.to_string(), "100s:2000 line:1200");
        assert_eq!(Die::parse("d1,000"), Die::new(1000));
    }

    #[test]
    fn a_tally_reads_back_as_it_prints() {
        let kind = Kind::Tally(Choices::new("grade", ["old-guard", "militia"]));
        let tally = kind.parse("Old Guard: 2, militia:1+militia:3").unwrap();
        assert_eq!(tally.to_string(), "militia:4 old-guard:2");
        assert_eq!(kind.parse(&tally.to_string()), Ok(tally));
        assert_eq!(kind.parse("none"), Ok(Value::map([])));
        assert!(kind.parse("militia").is_err() && kind.parse("milita:1").is_err());
    }
}
