//! Sets of squares, each a card long.

use std::ops::{BitAnd, BitOr, Sub};

use linstock_battle::grid::{Facing, Square};
use linstock_core::Result;

/// The most columns or rows: one for each letter.
pub(super) const WIDEST: usize = 26;

/// The size of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Board {
    pub(super) columns: i8,
    pub(super) rows: i8,
}

impl Board {
    pub(super) const LARGEST: Self = Self { columns: WIDEST as i8, rows: WIDEST as i8 };

    pub(super) fn area(self) -> Area {
        Area(std::array::from_fn(|row| if row < self.rows as usize { (1 << self.columns) - 1 } else { 0 }))
    }

    pub(super) fn edge(self, edge: Facing) -> Area {
        self.area().squares().filter(|square| square.depth(edge, self.columns, self.rows) == 1).collect()
    }

    /// Reads a square that must be on this board.
    pub(super) fn square(self, typed: &str) -> Result<Square> {
        Square::parse_within(typed, self.columns, self.rows, "board")
    }
}

fn fits(square: Square) -> bool {
    square.is_within(Board::LARGEST.columns, Board::LARGEST.rows)
}

/// A set of squares, with a bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Area([u32; WIDEST]);

impl Area {
    pub(super) fn of(square: Square) -> Self {
        Self::from_iter([square])
    }

    pub(super) fn holds(&self, square: Square) -> bool {
        fits(square) && self.0[square.row as usize] >> square.column & 1 == 1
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
                (column < WIDEST).then_some(Square { column: column as i8, row: row as i8 })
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
        squares
            .into_iter()
            .filter(|square| fits(*square))
            .for_each(|square| area.0[square.row as usize] |= 1 << square.column);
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
