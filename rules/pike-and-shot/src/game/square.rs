//! Squares and facings.

use std::fmt;

use linstock_core::{Diagnostic, Result, choices, names};
use serde::{Deserialize, Serialize};

/// The most squares along either side of a map.
pub(crate) const LONGEST_SIDE: i8 = 52;

choices! {
    /// A side of a square, clockwise from the top of the map.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub(crate) enum Facing { North = "north", East = "east", South = "south", West = "west" }
}

impl Facing {
    /// After so many quarter turns to the right.
    pub(crate) fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    pub(crate) fn opposite(self) -> Self {
        self.turned(2)
    }

    /// The change of column and row in a step this way.
    pub(crate) fn offset(self) -> (i8, i8) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }
}

/// A square, counted from 0 at the top left and written from `A1`. It may lie off the map.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Square {
    pub(crate) column: i8,
    pub(crate) row: i8,
}

impl Square {
    /// The next square one way.
    pub(crate) fn step(self, facing: Facing) -> Self {
        let (across, down) = facing.offset();
        Self { column: self.column + across, row: self.row + down }
    }

    /// How far another square lies ahead of one who faces this way, and how far to the right.
    pub(crate) fn bearing(self, facing: Facing, other: Self) -> (i8, i8) {
        let along = |(across, down): (i8, i8)| across * (other.column - self.column) + down * (other.row - self.row);
        (along(facing.offset()), along(facing.turned(1).offset()))
    }

    /// The way to another square in the same row or column.
    pub(crate) fn way_to(self, other: Self) -> Option<Facing> {
        Facing::ALL.iter().copied().find(|way| matches!(self.bearing(*way, other), (1.., 0)))
    }

    /// The squares between here and there, with a diagonal step counting as one.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row))
    }

    /// A column's letters: `A` to `Z`, and then `AA`.
    pub(crate) fn letters(column: i8) -> String {
        let letter = |number: i8| char::from(b'A' + number.rem_euclid(26).unsigned_abs());
        (column >= 26).then(|| letter(column / 26 - 1)).into_iter().chain([letter(column)]).collect()
    }

    pub(crate) fn parse(typed: &str) -> Result<Self> {
        let text = typed.trim().to_ascii_uppercase();
        let (letters, digits) = text.split_at(text.find(|it: char| it.is_ascii_digit()).unwrap_or(0));
        let column = (0..LONGEST_SIDE).find(|column| Self::letters(*column) == letters);
        let row = digits.parse().ok().filter(|row| (1..=LONGEST_SIDE).contains(row));
        column.zip(row).map(|(column, row): (i8, i8)| Self { column, row: row - 1 }).ok_or_else(|| {
            Diagnostic::new(format!("`{}` is not a square", names::shorten(typed)))
                .hint("give a column's letter and a row's number, like C4")
        })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", Self::letters(self.column), self.row + 1))
    }
}

impl From<Square> for String {
    fn from(square: Square) -> Self {
        square.to_string()
    }
}

impl TryFrom<String> for Square {
    type Error = Diagnostic;

    fn try_from(text: String) -> Result<Self> {
        Self::parse(&text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_read_back_as_they_are_written() {
        for text in ["A1", "Z9", "AA10", "AZ52"] {
            assert_eq!(Square::parse(&text.to_lowercase()).unwrap().to_string(), text);
        }
        for text in ["", "A", "4", "A0", "A53", "BA1", "4C", "é4", "A1B"] {
            assert!(Square::parse(text).is_err(), "{text}");
        }
    }
}
