//! Squares and facings, as every board counts and names them.

use std::fmt;

use linstock_core::{Diagnostic, Result, choices, names};
use serde::{Deserialize, Serialize};

/// The most squares along either side of a board.
pub const LONGEST_SIDE: i8 = 52;

choices! {
    /// A side of a square or of the board, clockwise from the top. Row 1 is the northernmost.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Facing { North = "north", East = "east", South = "south", West = "west" }
}

impl Facing {
    /// After so many quarter turns to the right.
    #[inline]
    #[must_use]
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// After a half turn.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    /// The change of column and row in a step this way.
    #[inline]
    pub fn offset(self) -> (i8, i8) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }
}

/// A square, counted from 0 at the top left and written from `A1`. It may lie off the board.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Square {
    /// From the west.
    pub column: i8,
    /// From the north.
    pub row: i8,
}

impl Square {
    /// Each square of a board, row by row.
    #[inline]
    pub fn all(columns: i8, rows: i8) -> impl Iterator<Item = Self> + Clone {
        (0..rows).flat_map(move |row| (0..columns).map(move |column| Self { column, row }))
    }

    /// Whether it is on a board of this size.
    #[inline]
    pub fn is_within(self, columns: i8, rows: i8) -> bool {
        (0..columns).contains(&self.column) && (0..rows).contains(&self.row)
    }

    /// The square so many to the east and to the south.
    #[inline]
    #[must_use]
    pub fn shifted(self, (east, south): (i8, i8)) -> Self {
        Self { column: self.column + east, row: self.row + south }
    }

    /// The next square one way.
    #[inline]
    #[must_use]
    pub fn step(self, facing: Facing) -> Self {
        self.shifted(facing.offset())
    }

    /// How far another square lies ahead of one who faces this way, and how far to the right.
    #[inline]
    pub fn bearing(self, facing: Facing, other: Self) -> (i8, i8) {
        let along = |(across, down): (i8, i8)| across * (other.column - self.column) + down * (other.row - self.row);
        (along(facing.offset()), along(facing.turned(1).offset()))
    }

    /// The way to another square in the same row or column.
    #[inline]
    pub fn way_to(self, other: Self) -> Option<Facing> {
        Facing::ALL.iter().copied().find(|way| matches!(self.bearing(*way, other), (1.., 0)))
    }

    /// The squares from here to there, with a diagonal step counting as one.
    #[inline]
    pub fn distance(self, other: Self) -> i64 {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row)).into()
    }

    /// The same by rows and columns, with no diagonal step.
    #[inline]
    pub fn steps_to(self, other: Self) -> u8 {
        self.column.abs_diff(other.column) + self.row.abs_diff(other.row)
    }

    /// How many squares in it is from one edge of a board of this size, counting itself.
    #[inline]
    pub fn depth(self, edge: Facing, columns: i8, rows: i8) -> i8 {
        match edge {
            Facing::North => self.row + 1,
            Facing::East => columns - self.column,
            Facing::South => rows - self.row,
            Facing::West => self.column + 1,
        }
    }

    /// A column's letters: `A` to `Z`, and then `AA`.
    pub fn letters(column: i8) -> String {
        let letter = |number: i8| char::from(b'A' + number.rem_euclid(26).unsigned_abs());
        (column >= 26).then(|| letter(column / 26 - 1)).into_iter().chain([letter(column)]).collect()
    }

    /// Reads a square of the largest board, in either case.
    pub fn parse(typed: &str) -> Result<Self> {
        let text = typed.trim();
        let (letters, digits) = text.split_at(text.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(0));
        let number = |letter: &u8| i16::from(letter.to_ascii_uppercase() - b'A');
        let column = match letters.as_bytes() {
            [only] => Some(number(only)),
            [first, second] => Some(26 * (number(first) + 1) + number(second)),
            _ => None,
        };
        let square =
            || Some(Self { column: column?.try_into().ok()?, row: digits.parse::<i8>().ok()?.checked_sub(1)? });
        square().filter(|square| square.is_within(LONGEST_SIDE, LONGEST_SIDE)).ok_or_else(|| {
            Diagnostic::new(format!("`{}` is not a square", names::shorten(typed)))
                .hint("give its column's letter and its row's number, like C4")
        })
    }

    /// Reads a square that must be on a board of this size. `board` is the game's word for that.
    pub fn parse_within(typed: &str, columns: i8, rows: i8, board: &str) -> Result<Self> {
        let (square, last) = (Self::parse(typed)?, Self { column: columns - 1, row: rows - 1 });
        if square.is_within(columns, rows) {
            return Ok(square);
        }
        Err(Diagnostic::new(format!("{square} is off the {board}")).hint(format!("it runs from A1 to {last}")))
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
        for square in Square::all(LONGEST_SIDE, LONGEST_SIDE) {
            assert_eq!(Square::parse(&square.to_string().to_lowercase()).unwrap(), square);
        }
        assert_eq!(Square { column: 26, row: 9 }.to_string(), "AA10");
        for text in ["", "A", "4", "A0", "A53", "BA1", "ZZ1", "AAA1", "4C", "é4", "A1B", "A-128"] {
            assert!(Square::parse(text).is_err(), "{text}");
        }
    }
}
