//! Exact distances on the table.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Fraction, FromValue, Result, Value, names, whole};

/// A unit on a tape measure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Length {
    /// Inches.
    Inch,
    /// Centimetres.
    Centimetre,
    /// Yards, for real ground.
    Yard,
}

/// Spellings of each unit with its size in tenths of a millimetre, longer spellings first.
const UNITS: [(&str, i64); 22] = [
    ("centimetres", 100),
    ("centimeters", 100),
    ("centimetre", 100),
    ("centimeter", 100),
    ("inches", 254),
    ("inch", 254),
    ("ins", 254),
    ("in", 254),
    ("cm", 100),
    ("mm", 10),
    ("''", 254),
    ("\"", 254),
    ("”", 254),
    ("“", 254),
    ("″", 254),
    ("yards", 9144),
    ("yard", 9144),
    ("yds", 9144),
    ("yd", 9144),
    ("metres", 10000),
    ("meters", 10000),
    ("m", 10000),
];

impl Length {
    /// What follows a number in this unit.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Inch => "\"",
            Self::Centimetre => "cm",
            Self::Yard => "yd",
        }
    }

    /// Reads a distance such as `2`, `2½"` or `5cm` as a number of this unit.
    pub fn parse(self, typed: &str) -> Result<Fraction> {
        let own = match self {
            Self::Inch => 254,
            Self::Centimetre => 100,
            Self::Yard => 9144,
        };
        let text = typed.trim().to_lowercase();
        let stated = UNITS.iter().find_map(|(unit, size)| Some((text.strip_suffix(unit)?, *size)));
        let (number, size) = stated.unwrap_or((&text, own));
        let distance = Fraction::parse(number).and_then(|number| number.times(Fraction::new(size, own)?));
        distance.ok_or_else(|| {
            whole::ambiguity(number).unwrap_or_else(|| {
                Diagnostic::new(format!("`{}` is not a distance", names::shorten(typed)))
                    .hint("write it like 2, 2.5, 2½, 2in or 5cm")
            })
        })
    }
}

/// An exact distance in inches.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Inches(pub Fraction);

impl Inches {
    /// A whole number of inches.
    pub const fn whole(inches: i64) -> Self {
        Self(Fraction::whole(inches))
    }
}

impl fmt::Display for Inches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\"", self.0)
    }
}

impl From<Inches> for Value {
    fn from(inches: Inches) -> Self {
        Self::Number(inches.0)
    }
}

impl FromValue for Inches {
    fn from_value(value: &Value) -> Result<Self> {
        Fraction::from_value(value).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_distance_is_exact() {
        for text in ["2.5", "2,5", "2½\"", "2.5in", "2.5 Inches", "6.35cm", "63.5mm", "2½”"] {
            assert_eq!(Length::Inch.parse(text).ok(), Fraction::new(5, 2), "{text}");
        }
        assert_eq!(Length::Inch.parse("5cm").ok(), Fraction::new(250, 127));
        assert_eq!(Length::Centimetre.parse("5"), Ok(5.into()));
        assert_eq!(Length::Centimetre.parse("2in").ok(), Fraction::new(508, 100));
        assert!(Length::Inch.parse("2 furlongs").is_err());
    }
}
