//! A board in layers, for a page that lays its own marks between them and moves the counters itself.

use super::canvas::Canvas;
use super::ground::{self, HALF, SQUARE};
use super::{MARGIN, counter, flags, key, moves, piece};
use crate::grid::{Facing, Square};
use crate::scene::{Counter, Edge, Feature, Scene, Terrain};

/// Pieces of SVG, with the board's north-west corner at the origin. Users' text in them is escaped.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layers {
    /// The length of a square's side.
    pub square: i32,
    /// The room round the board, in which its squares are lettered and numbered.
    pub margin: i32,
    /// The squares and their terrain, which never change.
    pub ground: String,
    /// Moves that have been ordered.
    pub under_counters: String,
    /// The objectives.
    pub over_counters: String,
    /// The key, as a whole document.
    pub key: String,
}

fn drawn(draw: impl FnOnce(&mut Canvas)) -> String {
    let mut canvas = Canvas::default();
    draw(&mut canvas);
    canvas.into_markup()
}

impl Scene {
    /// Its board without its counters, unless it is a roster.
    pub fn layers(&self) -> Option<Layers> {
        let board = self.board.as_ref()?;
        Some(Layers {
            square: SQUARE,
            margin: MARGIN,
            ground: drawn(|canvas| ground::draw(canvas, board)),
            under_counters: drawn(|canvas| moves(canvas, self)),
            over_counters: drawn(|canvas| flags(canvas, self)),
            key: key(self)?,
        })
    }

    /// One unit as SVG about the origin: its counter, or on a roster its emblem in the colour of the text round it.
    pub fn picture_of(&self, unit: &Counter) -> String {
        drawn(|canvas| match &self.board {
            Some(board) => piece(canvas, (0, 0), board, unit),
            None => counter::emblem(canvas, unit, "currentColor"),
        })
    }
}

impl Terrain {
    /// One square of it, as SVG about the origin.
    pub fn picture(&self) -> String {
        drawn(|canvas| ground::patch(canvas, self))
    }
}

impl Feature {
    /// What it is called.
    pub fn name(self) -> &'static str {
        match self {
            Self::Road => "road",
            Self::River => "river",
            Self::Bridge => "bridge",
            Self::Ford => "ford",
        }
    }

    /// A square's length of it, as SVG about the origin.
    pub fn picture(self) -> String {
        let (sides, top): (&[Facing], _) =
            if self == Self::Road { (&[Facing::West, Facing::East], -HALF) } else { (&[Facing::North], 0) };
        let edges: Vec<Edge> =
            sides.iter().map(|&side| Edge { square: Square::default(), side, feature: self }).collect();
        drawn(|canvas| canvas.at((-HALF, top), self.name(), |canvas| ground::edges(canvas, &edges)))
    }
}
