//! A position and its orders, in the shape that the page draws.

use std::collections::BTreeMap;

use linstock_battle::action::Status;
use linstock_battle::grid::Square;
use linstock_battle::scene::{Counter, Scene};
use linstock_battle::{Offer, Side};
use linstock_core::Name;
use serde::Serialize;

/// All that can be seen of a position.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Field {
    caption: String,
    sides: [Name; 2],
    fortunes: [String; 2],
    /// A roster has none.
    board: Option<Board>,
    units: Vec<Unit>,
    brigades: Vec<Brigade>,
    objectives: Vec<Objective>,
    notes: Vec<String>,
}

/// A board as SVG, in layers, with its north-west corner at the origin.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Board {
    /// The length of a square's side, and the room round the board for its letters and numbers.
    square: i32,
    margin: i32,
    columns: i8,
    rows: i8,
    /// Each square, row by row.
    squares: Vec<Ground>,
    ground: String,
    under_counters: String,
    over_counters: String,
    /// A whole SVG document.
    key: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Ground {
    name: String,
    terrain: Option<Name>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Unit {
    name: Name,
    side: usize,
    is_waiting: bool,
    is_lost: bool,
    /// As `4 of 6 bases`, and as a share of its first strength.
    strength: String,
    share: f64,
    particulars: Vec<String>,
    /// Its place among the board's squares.
    at: Option<usize>,
    /// SVG about the origin: a counter on a board, and otherwise an emblem.
    picture: String,
}

/// Some of a side's units. Those of no brigade have no name.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Brigade {
    name: Option<Name>,
    side: usize,
    strength: String,
    units: Vec<usize>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Objective {
    name: Name,
    words: String,
    held_by: Option<usize>,
}

/// An order, with its units and its square as places in a [`Field`].
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Order {
    words: String,
    verb: Name,
    unit: Option<usize>,
    target: Option<usize>,
    square: Option<usize>,
    facing: Option<&'static str>,
    inputs: BTreeMap<Name, Name>,
}

fn place(scene: &Scene, square: Square) -> Option<usize> {
    let board = scene.board.as_ref().filter(|board| square.is_within(board.columns, board.rows))?;
    Some(square.row as usize * board.columns as usize + square.column as usize)
}

fn number(scene: &Scene, name: &Name) -> Option<usize> {
    scene.counters.iter().position(|counter| counter.unit.name == *name)
}

impl Field {
    pub(crate) fn of(scene: &Scene) -> Self {
        let unit = |counter: &Counter| Unit {
            name: counter.unit.name.clone(),
            side: counter.unit.side.index(),
            is_waiting: counter.unit.status == Status::Waiting,
            is_lost: counter.unit.status == Status::Lost,
            strength: linstock_battle::scene::strength([counter]),
            share: counter.unit.strength as f64 / counter.unit.at_start.max(counter.unit.strength).max(1) as f64,
            particulars: counter.particulars(),
            at: counter.at.and_then(|square| place(scene, square)),
            picture: scene.picture_of(counter),
        };
        let brigades = Side::BOTH.into_iter().flat_map(|side| {
            scene.brigades(side).into_iter().map(move |(name, counters)| Brigade {
                name,
                side: side.index(),
                units: counters.iter().filter_map(|counter| number(scene, &counter.unit.name)).collect(),
                strength: linstock_battle::scene::strength(counters),
            })
        });
        let objectives = scene.objectives.iter().map(|it| Objective {
            name: it.name.clone(),
            words: it.words(&scene.sides),
            held_by: it.held_by.map(Side::index),
        });
        let kept = (!scene.kept.is_empty()).then(|| format!("The battle: {}.", scene.kept));
        Self {
            caption: scene.caption.clone(),
            sides: scene.sides.clone(),
            fortunes: scene.fortunes.clone(),
            board: Board::of(scene),
            units: scene.counters.iter().map(unit).collect(),
            brigades: brigades.collect(),
            objectives: objectives.collect(),
            notes: kept.into_iter().chain(scene.notes.iter().cloned()).collect(),
        }
    }
}

impl Board {
    fn of(scene: &Scene) -> Option<Self> {
        let (board, layers) = scene.board.as_ref().zip(scene.layers())?;
        let mut squares: Vec<Ground> = (0..board.rows)
            .flat_map(|row| (0..board.columns).map(move |column| Square { column, row }))
            .map(|square| Ground { name: square.to_string(), terrain: None })
            .collect();
        for terrain in &board.terrains {
            let places = terrain.squares.iter().filter_map(|square| place(scene, *square));
            places.for_each(|at| squares[at].terrain = Some(terrain.name.clone()));
        }
        Some(Self {
            square: layers.square,
            margin: layers.margin,
            columns: board.columns,
            rows: board.rows,
            squares,
            ground: layers.ground,
            under_counters: layers.under_counters,
            over_counters: layers.over_counters,
            key: layers.key,
        })
    }
}

impl Order {
    pub(crate) fn of(scene: &Scene, offer: Offer) -> Self {
        Self {
            unit: offer.unit.and_then(|name| number(scene, &name)),
            target: offer.target.and_then(|name| number(scene, &name)),
            square: offer.square.and_then(|square| place(scene, square)),
            facing: offer.facing.map(|facing| facing.name()),
            words: offer.words,
            verb: offer.verb,
            inputs: offer.inputs,
        }
    }
}
