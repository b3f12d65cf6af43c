//! The ground: what is in each square, and the rivers and roads between them.

use linstock_battle::grid::{Facing, LONGEST_SIDE, Square};
use linstock_core::{Diagnostic, Name, Result};
use serde::{Deserialize, Serialize};

use super::Allowed;
use super::sorts::Sort;
use crate::terms::Terrain;

/// A sort of square.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Ground {
    /// What stands for it on a drawn map.
    pub(crate) symbol: char,
    pub(crate) name: Name,
    /// Nothing if it is impassable.
    pub(crate) terrain: Option<Sort<Terrain>>,
    pub(crate) blocks_sight: bool,
}

impl Ground {
    /// Each type of terrain, open to view and blocking. Clear ground comes first.
    pub(crate) fn published() -> Vec<Self> {
        let all = [
            ('.', "clear", Some(Terrain::Clear), false),
            ('^', "hill", Some(Terrain::Clear), true),
            (':', "rough", Some(Terrain::Rough), false),
            ('*', "woods", Some(Terrain::Rough), true),
            ('%', "rough hill", Some(Terrain::Rough), true),
            ('#', "buildings", Some(Terrain::Buildings), false),
            ('@', "town", Some(Terrain::Buildings), true),
            ('~', "lake", None, false),
            ('!', "crags", None, true),
        ];
        Vec::from(all.map(|(symbol, name, terrain, blocks_sight)| Self {
            symbol,
            name: name.into(),
            terrain: terrain.map(Sort::from),
            blocks_sight,
        }))
    }

    /// The published terrain that it is, or is a copy of.
    pub(crate) fn like(&self) -> Option<Terrain> {
        self.terrain.map(|terrain| terrain.like)
    }
}

/// The squares that one answer about ground is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Patch {
    /// Those drawn with one symbol.
    Sort(char),
    Square(Square),
}

/// A step into a patch, along a road or not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) patch: Patch,
    pub(crate) road: bool,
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
    /// The published sorts of square, and then the scenario's own.
    pub(crate) grounds: Vec<Ground>,
    /// Each square's place in `grounds`, and its sides.
    squares: Vec<(usize, [Border; 4])>,
}

impl Map {
    /// A map with no rivers or roads, from rows of equal length.
    pub(crate) fn new(grounds: Vec<Ground>, rows: &[Vec<usize>]) -> Self {
        let squares = rows.iter().flatten().map(|ground| (*ground, Default::default())).collect();
        Self { columns: rows.first().map_or(0, Vec::len) as i8, rows: rows.len() as i8, grounds, squares }
    }

    pub(crate) fn area(&self) -> usize {
        self.squares.len()
    }

    /// A square's place in a list of them all, if it is on the map.
    pub(crate) fn index(&self, square: Square) -> Option<usize> {
        square
            .is_within(self.columns, self.rows)
            .then(|| square.row as usize * self.columns as usize + square.column as usize)
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        Square::all(self.columns, self.rows)
    }

    /// The square that `typed` names, which must be on the map.
    pub(crate) fn square(&self, typed: &str) -> Result<Square> {
        Square::parse_within(typed, self.columns, self.rows, "map")
    }

    /// Reads a square on which a unit could stand.
    pub(crate) fn foothold(&self, typed: &str) -> Result<Square> {
        let square = self.square(typed)?;
        self.terrain(square).map(|_| square).ok_or_else(|| Diagnostic::new(format!("{square} is impassable")))
    }

    pub(crate) fn ground(&self, square: Square) -> Option<&Ground> {
        Some(&self.grounds[self.squares[self.index(square)?].0])
    }

    /// The terrain of a square that troops may stand in.
    pub(crate) fn terrain(&self, square: Square) -> Option<Sort<Terrain>> {
        self.ground(square)?.terrain
    }

    /// The terrain of a unit's square. Only a road leads on to impassable ground, and a road is clear.
    pub(crate) fn footing(&self, square: Square) -> Sort<Terrain> {
        self.terrain(square).unwrap_or_else(|| Terrain::Clear.into())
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
    #[inline]
    pub(crate) fn going(&self, from: Square, way: Facing, marching: bool) -> Allowed<Sort<Terrain>> {
        let ground = self.ground(from.step(way)).ok_or("no unit may leave the table")?;
        let border = self.border(from, way);
        match border.water {
            Some(Water::River) => Err("a river can be crossed only at a bridge or ford"),
            Some(_) if !marching => Err("only a unit in marching stance may cross a bridge or ford"),
            _ if border.road && marching => Ok(Terrain::Clear.into()),
            _ => ground.terrain.ok_or("impassable ground can be entered only along a road, in marching stance"),
        }
    }

    /// Each step that troops might take from a square with so many points, were every square and turn to cost one.
    pub(crate) fn steps_within(
        &self,
        start: Square,
        facing: Facing,
        points: u8,
    ) -> impl Iterator<Item = (Square, Facing)> {
        let span = points.min(LONGEST_SIDE as u8) as i8;
        let rows = (start.row - span).max(0)..=(start.row + span).min(self.rows - 1);
        let columns = (start.column - span).max(0)..=(start.column + span).min(self.columns - 1);
        let squares = rows.flat_map(move |row| columns.clone().map(move |column| Square { column, row }));
        squares.flat_map(|from| Facing::ALL.iter().map(move |way| (from, *way))).filter(move |(from, way)| {
            let (ahead, aside) = start.bearing(facing, *from);
            let turns = u8::from(*way != facing || aside != 0 || ahead < 0);
            ahead.unsigned_abs() + aside.unsigned_abs() + turns < points
        })
    }

    /// How many squares in from an edge of the table a square is, counting itself.
    pub(crate) fn depth(&self, square: Square, edge: Facing) -> i8 {
        square.depth(edge, self.columns, self.rows)
    }
}
