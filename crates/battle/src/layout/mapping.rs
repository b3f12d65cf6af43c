//! Painting a board, whichever game's it is.

use std::fmt::Debug;

use linstock_core::ordering::InOrder;
use linstock_core::yaml::Node;
use linstock_core::{Diagnostic, Result};
use linstock_engine::Rulebook;

use super::Tree;
use crate::grid::{Facing, Square};
use crate::scene::{Board, Edge, Feature, Terrain};

/// Keys of a scenario, and what each now holds.
pub type Keys = Vec<(&'static str, Tree)>;

/// How a game's scenarios write their boards.
pub trait Mapmaker: Debug + Sync {
    /// The most squares along a side.
    fn longest_side(&self) -> i8;

    /// Each terrain that this scenario could have, with no squares. Open ground comes first.
    fn terrains(&self, scenario: &Node, book: &Rulebook) -> Result<Vec<Terrain>>;

    /// What gives a board its size and terrain. Each square of each row is a place among [`Mapmaker::terrains`].
    fn write_ground(&self, rows: &[Vec<usize>], scenario: &Node, book: &Rulebook) -> Result<Keys>;

    /// What may lie at the sides of squares.
    fn features(&self) -> &'static [Feature] {
        &[]
    }

    /// What gives a board these, of which each is listed for one square only.
    fn write_edges(&self, _edges: &[Edge]) -> Keys {
        Vec::new()
    }
}

/// A board that is being changed.
pub(super) struct Canvas {
    pub(super) rows: Vec<Vec<usize>>,
    pub(super) edges: Vec<Edge>,
}

impl Canvas {
    pub(super) fn of(board: &Board, palette: &[Terrain]) -> Self {
        let mut canvas = Self { rows: vec![vec![0; board.columns as usize]; board.rows as usize], edges: Vec::new() };
        for terrain in &board.terrains {
            let at = palette.iter().position(|it| (&it.name, it.look) == (&terrain.name, terrain.look));
            canvas.paint(at.unwrap_or(0), &terrain.squares);
        }
        canvas.edges = board.edges.iter().filter(|edge| canvas.settled(**edge) == **edge).copied().collect();
        canvas
    }

    fn holds(&self, square: Square) -> bool {
        square.is_within(self.rows[0].len() as i8, self.rows.len() as i8)
    }

    /// A side that two squares share goes by the one to the south or the east.
    fn settled(&self, edge: Edge) -> Edge {
        let next = edge.square.step(edge.side);
        match edge.side {
            Facing::South | Facing::East if self.holds(next) => {
                Edge { square: next, side: edge.side.opposite(), ..edge }
            }
            _ => edge,
        }
    }

    pub(super) fn paint(&mut self, terrain: usize, squares: &[Square]) {
        for square in squares {
            if self.holds(*square) {
                self.rows[square.row as usize][square.column as usize] = terrain;
            }
        }
    }

    /// Lays a feature, or takes it away if it is there. A bridge or a ford brings its river, and leaves it behind.
    pub(super) fn toggle(&mut self, edge: Edge) -> Result<()> {
        let (edge, is_road) = (self.settled(edge), edge.feature == Feature::Road);
        if !self.holds(edge.square) || (is_road && !self.holds(edge.square.step(edge.side))) {
            return Err(Diagnostic::new("that is off the board"));
        }
        let is_rival =
            |it: &Edge| (it.square, it.side, it.feature == Feature::Road) == (edge.square, edge.side, is_road);
        let old = self.edges.iter().position(is_rival).map(|at| self.edges.remove(at).feature);
        let feature = match (old, edge.feature) {
            (Some(_), Feature::Road | Feature::River) => None,
            (Some(old), new) if old == new => Some(Feature::River),
            (_, new) => Some(new),
        };
        self.edges.extend(feature.map(|feature| Edge { feature, ..edge }));
        Ok(())
    }

    /// Adds or takes away squares at the east and the south.
    pub(super) fn resize(&mut self, columns: usize, rows: usize) {
        self.rows.resize(rows, Vec::new());
        self.rows.iter_mut().for_each(|row| row.resize(columns, 0));
        let edges = std::mem::take(&mut self.edges).into_iter().map(|edge| self.settled(edge));
        let stays = |it: &Edge| self.holds(it.square);
        self.edges = edges.filter(stays).collect();
    }
}

/// Squares as straight runs, each from its first to its last, going one `way`.
pub fn runs(squares: &[Square], way: Facing) -> Vec<(Square, Square)> {
    let all: rustc_hash::FxHashSet<Square> = squares.iter().copied().collect();
    let mut firsts: Vec<Square> = all.iter().copied().filter(|it| !all.contains(&it.step(way.opposite()))).collect();
    firsts.order_by_key(|it| (it.row, it.column));
    let onward = |square: &Square| Some(square.step(way)).filter(|next| all.contains(next));
    let run = |first| (first, std::iter::successors(Some(first), onward).last().unwrap_or(first));
    firsts.into_iter().map(run).collect()
}

/// A run as a scenario writes it: `C4`, or `C4 to F4`.
pub fn span((first, last): (Square, Square)) -> String {
    if first == last { first.to_string() } else { format!("{first} to {last}") }
}
