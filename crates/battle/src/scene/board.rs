//! The ground of a scene.

use linstock_core::Name;
use serde::Serialize;

use crate::Side;
use crate::grid::{Facing, Square};

/// A board of squares. Those of no terrain are open ground.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Board {
    /// Its squares from west to east.
    pub columns: i8,
    /// Its squares from north to south.
    pub rows: i8,
    /// Each terrain that is on it.
    pub terrains: Vec<Terrain>,
    /// Its roads and rivers. One that lies between two squares is listed for each.
    pub edges: Vec<Edge>,
}

impl Board {
    /// Open ground.
    pub fn new(columns: i8, rows: i8) -> Self {
        Self { columns, rows, terrains: Vec::new(), edges: Vec::new() }
    }
}

/// One sort of ground, and where it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Terrain {
    /// Its name in the game.
    pub name: Name,
    /// How it is drawn.
    pub look: Look,
    /// What tells it from others of that look, if a house rule or a scenario added it.
    pub symbol: Option<char>,
    /// Its squares.
    pub squares: Vec<Square>,
}

impl Terrain {
    /// A terrain that needs no symbol.
    pub fn new(name: &str, look: Look, squares: impl IntoIterator<Item = Square>) -> Self {
        Self { name: name.into(), look, symbol: None, squares: squares.into_iter().collect() }
    }
}

/// How ground is drawn. It says nothing of the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Look {
    /// With no picture.
    Plain,
    /// Slopes.
    Hill,
    /// Tufts.
    Rough,
    /// Slopes and tufts.
    RoughHill,
    /// Trees.
    Woods,
    /// A few houses.
    Buildings,
    /// Many houses.
    Town,
    /// Waves.
    Water,
    /// Peaks.
    Crags,
}

impl Look {
    /// The look that a name suggests, for ground of which a game knows no more.
    pub fn for_name(name: &str) -> Self {
        const WORDS: [(Look, &[&str]); 7] = [
            (Look::Woods, &["wood", "forest", "orchard", "copse", "tree"]),
            (Look::Water, &["water", "river", "stream", "lake", "pond", "ford"]),
            (Look::Hill, &["hill", "ridge", "slope", "knoll", "height"]),
            (Look::Town, &["town", "city"]),
            (Look::Buildings, &["village", "building", "farm", "house"]),
            (Look::Rough, &["rough", "marsh", "bog", "swamp", "scrub", "heath"]),
            (Look::Crags, &["crag", "cliff", "rock", "mountain"]),
        ];
        let name = name.to_lowercase();
        let says = |stem: &&str| name.split(|letter: char| !letter.is_alphabetic()).any(|word| word.starts_with(stem));
        WORDS.iter().find(|(_, stems)| stems.iter().any(says)).map_or(Self::Plain, |(look, _)| *look)
    }
}

/// Something at one side of a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Edge {
    /// The square.
    pub square: Square,
    /// Which of its sides.
    pub side: Facing,
    /// What is there.
    pub feature: Feature,
}

/// What may be at the side of a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Feature {
    /// It runs from the middle of the square, across that side.
    Road,
    /// It runs along that side.
    River,
    /// A river, and a bridge over it.
    Bridge,
    /// A river, and a ford through it.
    Ford,
}

/// A place that is fought for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Objective {
    /// Its name.
    pub name: Name,
    /// Its square, on a board.
    pub at: Option<Square>,
    /// Who holds it.
    pub held_by: Option<Side>,
    /// What it is worth, if the scenario says.
    pub points: Option<i64>,
}

impl Objective {
    /// An objective of no stated worth.
    pub fn new(name: &str, at: Option<Square>, held_by: Option<Side>) -> Self {
        Self { name: name.into(), at, held_by, points: None }
    }

    /// As `The mill at C4, 2 points: held by French`.
    pub fn words(&self, sides: &[Name; 2]) -> String {
        let at = self.at.map(|at| format!(" at {at}")).unwrap_or_default();
        let points = self.points.map(|points| format!(", {}", super::amount(points, "points"))).unwrap_or_default();
        format!("{}{at}{points}: held by {}", self.name, self.held_by.map_or("nobody", |side| &sides[side.index()]))
    }
}
