//! The ground: what is in each square, and the rivers and roads between them.

use linstock_core::{Diagnostic, Result};

use super::Allowed;
use super::square::{Facing, Square};
use crate::terms::Terrain;

/// A sort of square.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Ground {
    /// What stands for it on a drawn map.
    pub(crate) symbol: char,
    pub(crate) name: &'static str,
    /// Nothing if it is impassable.
    pub(crate) terrain: Option<Terrain>,
    pub(crate) blocks_sight: bool,
}

impl Ground {
    const fn new(symbol: char, name: &'static str, terrain: Option<Terrain>, blocks_sight: bool) -> Self {
        Self { symbol, name, terrain, blocks_sight }
    }

    /// Each type of terrain, open to view and blocking.
    pub(crate) const ALL: &[Self] = &[
        Self::new('.', "clear", Some(Terrain::Clear), false),
        Self::new('^', "hill", Some(Terrain::Clear), true),
        Self::new(':', "rough", Some(Terrain::Rough), false),
        Self::new('*', "woods", Some(Terrain::Rough), true),
        Self::new('%', "rough hill", Some(Terrain::Rough), true),
        Self::new('#', "buildings", Some(Terrain::Buildings), false),
        Self::new('@', "town", Some(Terrain::Buildings), true),
        Self::new('~', "lake", None, false),
        Self::new('!', "crags", None, true),
    ];
}

/// The water along one side of a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Water {
    River,
    Ford,
    Bridge,
}

/// What lies along, or across, one side of a square.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Border {
    pub(crate) water: Option<Water>,
    pub(crate) road: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Map {
    pub(crate) columns: i8,
    pub(crate) rows: i8,
    squares: Vec<(&'static Ground, [Border; 4])>,
}

impl Map {
    /// A map with no rivers or roads, from rows of equal length.
    pub(crate) fn new(rows: &[Vec<&'static Ground>]) -> Self {
        let squares = rows.iter().flatten().map(|ground| (*ground, Default::default())).collect();
        Self { columns: rows.first().map_or(0, Vec::len) as i8, rows: rows.len() as i8, squares }
    }

    pub(crate) fn area(&self) -> usize {
        self.squares.len()
    }

    /// A square's place in a list of them all, if it is on the map.
    pub(crate) fn index(&self, Square { column, row }: Square) -> Option<usize> {
        let on_map = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        on_map.then(|| row as usize * self.columns as usize + column as usize)
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Square { column, row }))
    }

    /// The square that `typed` names, which must be on the map.
    pub(crate) fn square(&self, typed: &str) -> Result<Square> {
        let (square, last) = (Square::parse(typed)?, Square { column: self.columns - 1, row: self.rows - 1 });
        let off_map = || Diagnostic::new(format!("{square} is off the map")).hint(format!("it runs from A1 to {last}"));
        self.index(square).map(|_| square).ok_or_else(off_map)
    }

    pub(crate) fn ground(&self, square: Square) -> Option<&'static Ground> {
        Some(self.squares[self.index(square)?].0)
    }

    /// The terrain of a square that troops may stand in.
    pub(crate) fn terrain(&self, square: Square) -> Option<Terrain> {
        self.ground(square)?.terrain
    }

    pub(crate) fn border(&self, square: Square, side: Facing) -> Border {
        self.index(square).map_or_else(Border::default, |at| self.squares[at].1[side as usize])
    }

    /// Changes a border, as it is seen from both of its squares.
    pub(crate) fn mark(&mut self, square: Square, side: Facing, change: impl Fn(&mut Border)) {
        for (square, side) in [(square, side), (square.step(side), side.opposite())] {
            if let Some(at) = self.index(square) {
                change(&mut self.squares[at].1[side as usize]);
            }
        }
    }

    /// What the next square counts as for a unit that steps into it.
    pub(crate) fn going(&self, from: Square, way: Facing, marching: bool) -> Allowed<Terrain> {
        let ground = self.ground(from.step(way)).ok_or("no unit may leave the table")?;
        let border = self.border(from, way);
        match border.water {
            Some(Water::River) => Err("a river can be crossed only at a bridge or ford"),
            Some(_) if !marching => Err("only a unit in marching stance may cross a bridge or ford"),
            _ if border.road && marching => Ok(Terrain::Clear),
            _ => ground.terrain.ok_or("impassable ground can be entered only along a road, in marching stance"),
        }
    }

    /// How many squares in from an edge of the table a square is, counting itself.
    pub(crate) fn depth(&self, square: Square, edge: Facing) -> i8 {
        match edge {
            Facing::North => square.row + 1,
            Facing::East => self.columns - square.column,
            Facing::South => self.rows - square.row,
            Facing::West => square.column + 1,
        }
    }
}
