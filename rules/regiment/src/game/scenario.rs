//! Reading a scenario, with every fault at its line.

use std::ops::RangeInclusive;
use std::sync::Arc;

use linstock_battle::grid::{Facing, Square};
use linstock_battle::house::Memory;
use linstock_battle::scenario::{choice, flag, name, whole};
use linstock_battle::{Faults, Side};
use linstock_core::yaml::Node;
use linstock_core::{Choice, Diagnostic, Family, Field, Name, Result, names};
use linstock_engine::Rulebook;

use super::area::{Area, Board, WIDEST};
use super::charts::{self, Charts};
use super::fields::{self, MOST_VOLLEYS};
use super::order::Task;
use super::terrain::Map;
use super::unit::{Arm, Card, Drill, Shape, Unit};
use super::{Phase, Regiment};
use crate::combat::{Formation, MOST_GUNS, MOST_TROOPS, QUALITY, Quality};
use crate::movement::{ARM, MOVEMENT};
use crate::staff::RATINGS;

pub(super) const KEYS: &[&str] = &["board", "turns", "first", "terrain", "sides"];
const UNIT_KEYS: &[&str] =
    &["name", "arm", "quality", "men", "guns", "formation", "rifles", "dismounted", "ammunition", "at"];

const USUAL_TURNS: i64 = 12;
/// Each unit's number then fits its square on a terminal.
const MOST_UNITS_A_SIDE: usize = 49;
pub(super) const MOST_OFFICERS: usize = 20;

/// All that changes only when the umpire adds a unit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Setup {
    pub(super) board: Board,
    pub(super) first: Side,
    pub(super) armies: [Army; 2],
    pub(super) cards: Vec<Card>,
    pub(super) charts: Charts,
    pub(super) map: Map,
    pub(super) formations: Vec<(Shape, Choice<Formation>)>,
}

impl Setup {
    pub(super) fn formation(&self, shape: Shape) -> &Choice<Formation> {
        &self.formations[shape.number as usize].1
    }

    pub(super) fn shape(&self, name: &str) -> Option<Shape> {
        self.formations.iter().find(|(_, formation)| formation.name() == name).map(|(shape, _)| *shape)
    }

    pub(super) fn named(&self, task: Task) -> Task<Name> {
        task.map(|shape| self.formation(shape).name().clone())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Army {
    pub(super) name: Name,
    pub(super) edge: Facing,
    /// The squares along its edge.
    pub(super) home: Area,
    /// Its officers' ratings, added up.
    pub(super) staff: [i64; 3],
    pub(super) men: i64,
}

/// A side, and its units.
type Muster = (Army, Vec<(Card, Unit)>);

/// A scenario part read. Each method keeps its faults, and gives `None` if they leave it nothing.
struct Reader<'a> {
    book: &'a Rulebook,
    charts: Charts,
    faults: Faults,
    memory: Memory,
    board: Board,
    map: Map,
    formations: Vec<(Shape, Choice<Formation>)>,
    sides: Vec<Name>,
    names: Vec<Name>,
    squares: Vec<Square>,
}

pub(super) fn read(file: &Node, book: &Rulebook) -> Result<Regiment> {
    let (charts, board) = (Charts::read(book)?, Board::LARGEST);
    let (map, sides, names, squares) = Default::default();
    let (faults, formations) = (Faults::new(), charts::formations(book)?);
    let memory = Memory::new(book, fields::own())?;
    let mut reader = Reader { book, charts, faults, memory, board, map, formations, sides, names, squares };
    reader.board = reader.board(file).unwrap_or(board);
    reader.map = Map::read(file, reader.board, book, &mut reader.faults);
    let turns = reader.faults.keep(number(file, "turns", 1..=200, Some(USUAL_TURNS))).map(|turns| turns as u32);
    reader.memory.read_action(file, turns, Some(&|typed| reader.board.square(typed)), &mut reader.faults);
    let armies = reader.armies(file);
    let first = file.get("first").map_or(Some(Side::First), |first| reader.side(first));
    reader.faults.finish()?;
    let (Some([(one, mut units), (other, more)]), Some(first)) = (armies, first) else {
        return Err(file.fault("the scenario is incomplete"));
    };
    units.extend(more);
    let ((cards, units), Reader { board, charts, map, formations, memory, .. }) = (units.into_iter().unzip(), reader);
    let setup = Arc::new(Setup { board, first, armies: [one, other], cards, charts, map, formations });
    let (phase, (issued, surveys)) = (Phase::Orders, Default::default());
    Ok(Regiment { setup, units, surveys, turn: 1, side: first, phase, orders_left: 0, issued, verdict: None, memory })
}

/// Adds a unit in mid-battle.
pub(super) fn recruit(game: &mut Regiment, side: Side, map: &Node) -> Result<()> {
    let Setup { board, cards, charts, map: ground, formations, .. } = (*game.setup).clone();
    if cards.iter().filter(|card| card.side == side).count() >= MOST_UNITS_A_SIDE {
        return Err(Diagnostic::new(format!("a side has at most {MOST_UNITS_A_SIDE} units")));
    }
    let (book, memory, (faults, sides, squares)) =
        (&game.memory.book().clone(), game.memory.clone(), Default::default());
    let names = cards.into_iter().map(|card| card.name).collect();
    let mut reader = Reader { book, charts, faults, memory, board, map: ground, formations, sides, names, squares };
    let read = reader.unit(map, side);
    reader.faults.finish()?;
    let (card, unit) = read.ok_or_else(|| Diagnostic::new("the unit is incomplete"))?;
    game.units.push(Unit { ammunition: card.ammunition, ..unit });
    let setup = Arc::make_mut(&mut game.setup);
    setup.armies[side.index()].men += card.men;
    setup.cards.push(card);
    game.memory = reader.memory;
    Ok(())
}

/// The number under a key, which must be there unless it has a `usual` value.
fn number(map: &Node, key: &str, allowed: RangeInclusive<i64>, usual: Option<i64>) -> Result<i64> {
    match usual.filter(|_| map.get(key).is_none()) {
        Some(usual) => Ok(usual),
        None => whole(map.require(key)?, allowed).map_err(|fault| fault.about(key)),
    }
}

/// The items under a key, of which there must be from 1 to `most`.
fn items<'a>(map: &'a Node, key: &str, most: usize) -> Result<&'a [Node]> {
    let list = map.require(key)?;
    match list.list()? {
        items if (1..=most).contains(&items.len()) => Ok(items),
        items => Err(list.fault(format!("`{key}` takes 1 to {most} entries, not {}", items.len()))),
    }
}

impl Reader<'_> {
    /// Whether this is a map that is worth reading on.
    fn enter(&mut self, map: &Node, keys: &[&str]) -> Option<()> {
        (!self.faults.is_full()).then(|| self.faults.keep(map.only(keys)))?;
        map.is_map().then_some(())
    }

    /// Reads every item, even after one has failed.
    fn each<T>(&mut self, items: &[Node], mut read: impl FnMut(&mut Self, &Node) -> Option<T>) -> Option<Vec<T>> {
        items.iter().map(|item| read(self, item)).collect::<Vec<_>>().into_iter().collect()
    }

    fn board(&mut self, file: &Node) -> Option<Board> {
        let hint = |fault: Diagnostic| fault.hint("write it like `board: {columns: 8, rows: 6}`");
        let board = self.faults.keep(file.require("board").map_err(hint))?;
        self.enter(board, &["columns", "rows"])?;
        let mut size = |key| self.faults.keep(number(board, key, 2..=WIDEST as i64, None));
        let (columns, rows) = (size("columns"), size("rows"));
        Some(Board { columns: columns? as i8, rows: rows? as i8 })
    }

    /// A unit's square. One that is held back need not have one, and may share it.
    fn square(&mut self, map: &Node, is_held_back: bool) -> Option<Square> {
        let read = |node: &Node| match self.board.square(node.text()?).map_err(|fault| node.blame(fault))? {
            at if !is_held_back && self.squares.contains(&at) => Err(node.fault(format!("{at} is taken already"))),
            at => Ok(at),
        };
        let square = if is_held_back { read(map.get("at")?) } else { map.require("at").and_then(read) };
        self.faults.keep(square)
    }

    /// A side that `node` names. If the sides' own names are at fault, that has been said.
    fn side(&mut self, node: &Node) -> Option<Side> {
        let sides = <&[Name; 2]>::try_from(&self.sides[..]).ok()?;
        let found = node.text().and_then(|typed| names::position("side", typed, sides, Name::as_str));
        self.faults.keep(found.map(|at| Side::BOTH[at]).map_err(|fault| node.blame(fault)))
    }

    fn armies(&mut self, file: &Node) -> Option<[Muster; 2]> {
        let sides = self.faults.keep(file.require("sides"))?;
        let [first, second] = self.faults.keep(sides.list())? else {
            self.faults.push(sides.fault("a battle has exactly two sides"));
            return None;
        };
        let (one, other) = (self.army(first, Side::First), self.army(second, Side::Second));
        let (one, other) = one.zip(other)?;
        if one.0.edge == other.0.edge {
            let fault = second.get("edge").unwrap_or(second).fault(format!("both sides have the {} edge", one.0.edge));
            self.faults.push(fault.hint("give each its own `edge`: north, south, east or west"));
        }
        Some([one, other])
    }

    fn army(&mut self, map: &Node, side: Side) -> Option<Muster> {
        self.enter(map, &["name", "edge", "staff", "units"])?;
        let name = self.faults.keep(map.require("name").and_then(|it| name(it, self.sides.iter().map(Name::as_str))));
        self.sides.extend(name.clone());
        let edge = self.faults.keep(map.get("edge").map_or(Ok([Facing::South, Facing::North][side.index()]), choice));
        let officers = self.faults.keep(items(map, "staff", MOST_OFFICERS));
        let officers = officers.and_then(|officers| self.each(officers, Self::officer));
        let units = self.faults.keep(items(map, "units", MOST_UNITS_A_SIDE))?;
        let (units, officers, edge) = (self.each(units, |it, unit| it.unit(unit, side))?, officers?, edge?);
        let staff = std::array::from_fn(|rating| officers.iter().map(|officer| officer[rating]).sum());
        let men = units.iter().map(|(card, _)| card.men).sum();
        Some((Army { name: name?, edge, home: self.board.edge(edge), staff, men }, units))
    }

    /// An officer's ratings. One given by name alone is average.
    fn officer(&mut self, node: &Node) -> Option<[i64; 3]> {
        let [leadership, experience, tactics] = RATINGS.map(|rating| rating.name());
        if node.text().is_err() {
            self.enter(node, &["name", leadership, experience, tactics])?;
        }
        let mut rating = |key| self.faults.keep(number(node, key, 1..=3, Some(2)));
        let (leadership, experience, tactics) = (rating(leadership), rating(experience), rating(tactics));
        Some([leadership?, experience?, tactics?])
    }

    fn unit(&mut self, map: &Node, side: Side) -> Option<(Card, Unit)> {
        let kept: Vec<Name> = self.memory.unit_keys().into_iter().map(Name::from).collect();
        self.enter(map, &UNIT_KEYS.iter().copied().chain(kept.iter().map(Name::as_str)).collect::<Vec<_>>())?;
        let name = self.faults.keep(map.require("name").and_then(|it| name(it, self.names.iter().map(Name::as_str))));
        self.names.extend(name.clone());
        let unit = self.memory.enlist(name.as_deref().unwrap_or_default(), side, map, &mut self.faults);
        let is_held_back = self.memory.action().is_held_back(unit);
        let at = self.square(map, is_held_back);
        self.squares.extend(at.filter(|_| !is_held_back));
        let usual_arm = if map.get("guns").is_some() { Arm::Artillery } else { Arm::Infantry };
        let troop_type = self.faults.keep(in_force(map, ARM, usual_arm, self.book));
        let quality = self.faults.keep(in_force(map, QUALITY, Quality::Line, self.book));
        let formation = self.formation(map);
        let [rifles, dismounted] = ["rifles", "dismounted"].map(|key| self.faults.keep(flag(map, key)));
        let troop_type = troop_type?;
        let arm = self.faults.keep(troop_type.known().map_err(|fault| map.get("arm").unwrap_or(map).blame(fault)))?;
        let strength = self.strength(map, arm);
        if let Some(node) = map.get("dismounted").filter(|_| dismounted == Some(true) && arm != Arm::Cavalry) {
            self.faults.push(node.fault("only cavalry can be dismounted"));
        }
        let (quality, formation, mounted) = (quality?, formation?, arm == Arm::Cavalry && !dismounted?);
        let drill =
            self.faults.at(map, || Drill::read(self.book, &troop_type, &quality, &self.formations, &self.map))?;
        self.faults
            .keep(drill.speed(formation, mounted).map_err(|rule| map.get("formation").unwrap_or(map).fault(rule)));
        if let Some(Err(rule)) = at.map(|at| drill.going[usize::from(mounted)].cost(at)) {
            self.faults.push(map.get("at").unwrap_or(map).fault(rule));
        }
        let ammunition = self.faults.keep(number(map, "ammunition", 0..=MOST_VOLLEYS, Some(drill.ammunition)))?;
        let (men, guns) = strength?;
        let card = Card { name: name?, side, arm, troop_type, quality, rifles: rifles?, men, guns, ammunition, drill };
        Some((card, Unit::new(if is_held_back { None } else { Some(at?) }, men, formation, mounted)))
    }

    fn formation(&mut self, map: &Node) -> Option<Shape> {
        let Some(node) = map.get("formation") else { return Some(Formation::Line.into()) };
        let found = || names::position("choice", node.text()?, &self.formations, |(_, it)| it.name());
        Some(self.formations[self.faults.at(node, found)?].0)
    }

    /// A unit's men and guns. A battery need not give its men.
    fn strength(&mut self, map: &Node, arm: Arm) -> Option<(i64, i64)> {
        let guns = self.faults.keep(match (arm, map.get("guns")) {
            (Arm::Artillery, _) => number(map, "guns", 1..=MOST_GUNS, None),
            (_, Some(guns)) => Err(guns.fault("only artillery have guns")),
            (_, None) => Ok(0),
        });
        let crew = (arm == Arm::Artillery).then(|| guns.unwrap_or(1) * self.charts.gunners_per_gun);
        self.faults.keep(number(map, "men", 1..=MOST_TROOPS, crew)).zip(guns)
    }
}

/// One of the choices in force, which house rules may have added to.
fn in_force<T: Family>(unit: &Node, field: Field<Choice<T>>, usual: T, book: &Rulebook) -> Result<Choice<T>> {
    let Some(node) = unit.get(field.name()) else { return Ok(usual.into()) };
    let mut movement = book.situation(MOVEMENT)?;
    movement.enter(field.name(), node.text()?).map_err(|fault| node.blame(fault))?;
    book.read(movement.get(field.name())?)
}
