//! Squares a card long, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use linstock_core::{Diagnostic, Result, choices, names};
use serde::{Deserialize, Serialize};

/// The most columns or rows: one for each letter.
pub(super) const WIDEST: usize = 26;

choices! {
    /// An edge of the board. Row 1 is the northernmost.
    pub(super) enum Edge { North = "north", South = "south", East = "east", West = "west" }
}

/// A square of the largest board, such as `C4`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Square {
    column: u8,
    row: u8,
}

/// A step to one of the eight squares around, east and south.
pub(super) type Step = (i8, i8);

/// Clockwise from north.
const COMPASS: [Step; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

impl Square {
    /// The square in a column and row, counted from 0.
    pub(super) fn new(column: usize, row: usize) -> Option<Self> {
        (column < WIDEST && row < WIDEST).then_some(Self { column: column as u8, row: row as u8 })
    }

    pub(super) fn parse(typed: &str) -> Result<Self> {
        let square = || {
            let (letter, number) = typed.trim().split_at_checked(1)?;
            let column = letter.as_bytes()[0].to_ascii_uppercase().checked_sub(b'A')?;
            Self::new(column.into(), number.parse::<usize>().ok()?.checked_sub(1)?)
        };
        square().ok_or_else(|| {
            Diagnostic::new(format!("`{}` is not a square", names::shorten(typed)))
                .hint("give its column's letter and its row's number, like C4")
        })
    }

    pub(super) fn column(self) -> usize {
        self.column.into()
    }

    pub(super) fn row(self) -> usize {
        self.row.into()
    }

    /// The distance in cards. A diagonal step is one.
    pub(super) fn cards_to(self, other: Self) -> i64 {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row)).into()
    }

    pub(super) fn step(self, (east, south): Step) -> Option<Self> {
        Self::new(self.column.checked_add_signed(east)?.into(), self.row.checked_add_signed(south)?.into())
    }

    /// The step most nearly straight away from `threat`, and then those to either side of it.
    pub(super) fn ways_from(self, threat: Self) -> [Step; 3] {
        let (east, south) = (self.column as i8 - threat.column as i8, self.row as i8 - threat.row as i8);
        let part = |along: i8, across: i8| if 2 * along.abs() < across.abs() { 0 } else { along.signum() };
        let away = COMPASS.iter().position(|step| *step == (part(east, south), part(south, east))).unwrap_or(0);
        [0, 1, 7].map(|turn| COMPASS[(away + turn) % 8])
    }
}

pub(super) fn letter(column: usize) -> char {
    char::from(b'A' + column as u8)
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", letter(self.column()), self.row + 1))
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

/// The size of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Board {
    pub(super) columns: usize,
    pub(super) rows: usize,
}

impl Board {
    pub(super) fn area(self) -> Area {
        Area(std::array::from_fn(|row| if row < self.rows { (1 << self.columns) - 1 } else { 0 }))
    }

    pub(super) fn edge(self, edge: Edge) -> Area {
        let on_edge = |square: &Square| match edge {
            Edge::North => square.row == 0,
            Edge::South => square.row() + 1 == self.rows,
            Edge::East => square.column() + 1 == self.columns,
            Edge::West => square.column == 0,
        };
        self.area().squares().filter(on_edge).collect()
    }

    /// Reads a square that must be on this board.
    pub(super) fn square(self, typed: &str) -> Result<Square> {
        let square = Square::parse(typed)?;
        if self.area().holds(square) {
            return Ok(square);
        }
        let hint = format!("it runs from A1 to {}{}", letter(self.columns - 1), self.rows);
        Err(Diagnostic::new(format!("{square} is off the board")).hint(hint))
    }
}

/// A set of squares, with a bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Area([u32; WIDEST]);

impl Area {
    pub(super) fn of(square: Square) -> Self {
        Self::from_iter([square])
    }

    pub(super) fn holds(&self, square: Square) -> bool {
        self.0[square.row()] >> square.column & 1 == 1
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// These squares, and all within a card of them.
    pub(super) fn grown(self) -> Self {
        Self(std::array::from_fn(|row| {
            let tall = self.0[row.saturating_sub(1)] | self.0[row] | self.0[(row + 1).min(WIDEST - 1)];
            (tall | tall << 1 | tall >> 1) & ((1 << WIDEST) - 1)
        }))
    }

    /// Each square, row by row.
    pub(super) fn squares(self) -> impl Iterator<Item = Square> {
        self.0.into_iter().enumerate().flat_map(|(row, mut bits)| {
            std::iter::from_fn(move || {
                let column = bits.trailing_zeros() as usize;
                bits &= bits.wrapping_sub(1);
                Square::new(column, row)
            })
        })
    }

    fn combined(self, other: Self, bits: impl Fn(u32, u32) -> u32) -> Self {
        Self(std::array::from_fn(|row| bits(self.0[row], other.0[row])))
    }
}

impl FromIterator<Square> for Area {
    fn from_iter<T: IntoIterator<Item = Square>>(squares: T) -> Self {
        let mut area = Self::default();
        squares.into_iter().for_each(|square| area.0[square.row()] |= 1 << square.column);
        area
    }
}

impl BitOr for Area {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combined(other, u32::bitor)
    }
}

impl BitAnd for Area {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combined(other, u32::bitand)
    }
}

impl Sub for Area {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, |own, other| own & !other)
    }
}
