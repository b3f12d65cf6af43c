//! Reading a scenario, with every fault at its line.

mod layout;
mod mapmaker;
mod muster;
mod sizes;
mod survey;

use std::ops::RangeInclusive;

use linstock_battle::grid::{Facing, Square};
use linstock_battle::house::Memory;
use linstock_battle::scenario::{name, whole};
use linstock_battle::{Faults, Side};
use linstock_core::yaml::Node;
use linstock_core::{Name, Result, names};
use linstock_engine::Rulebook;

use super::army::Army;
use super::fields;
use super::numbers::Numbers;
use super::position::{Position, Setting};
pub(crate) use layout::layout;
use muster::Muster;
pub(crate) use muster::recruit;
use sizes::OWN_SIZES;

pub(crate) const KEYS: &[&str] = &[
    "turns",
    "first",
    "nightfall",
    "deployment",
    "map",
    "key",
    "roads",
    "rivers",
    "bridges",
    "fords",
    "sides",
    OWN_SIZES,
];
const SIDE_KEYS: &[&str] = &["name", "edge", "breaks_at", "commander", "commands", "units"];
const USUAL_TURNS: i64 = 30;

/// The items of a list that may be left out.
fn items<'a>(map: &'a Node, key: &str, faults: &mut Faults) -> &'a [Node] {
    map.get(key).and_then(|list| faults.keep(list.list())).unwrap_or_default()
}

/// What is under a key that may be left out, if it is there and sound.
fn optional<T>(map: &Node, key: &str, faults: &mut Faults, read: impl FnOnce(&Node) -> Result<T>) -> Option<T> {
    map.get(key).and_then(|node| faults.keep(read(node)))
}

/// A whole number under a key that may be left out.
fn number(map: &Node, key: &str, allowed: RangeInclusive<i64>, faults: &mut Faults) -> Option<i64> {
    optional(map, key, faults, |node| whole(node, allowed).map_err(|fault| fault.about(key)))
}

fn position_in(node: &Node, what: &str, known: &[&str]) -> Result<usize> {
    names::position(what, node.text()?, known, |name| name).map_err(|fault| node.blame(fault))
}

fn facing(node: &Node, what: &str) -> Result<Facing> {
    Ok(Facing::ALL[position_in(node, what, Facing::NAMES)?])
}

pub(crate) fn read(file: &Node, book: &Rulebook) -> Result<Position> {
    let (numbers, faults) = (Numbers::read(book)?, &mut Faults::new());
    let map = survey::read(file, &numbers.terrains, faults);
    let turns = file.get("turns").map_or(Some(USUAL_TURNS), |_| number(file, "turns", 1..=200, faults));
    let deployment = optional(file, "deployment", faults, |node| position_in(node, "deployment", &["fixed", "free"]));
    let sides = faults.keep(file.require("sides").and_then(two_sides));
    let own_sizes = optional(file, OWN_SIZES, faults, sizes::reason).is_some();

    let mut memory = Memory::new(book, fields::own())?;
    let squares = |typed: &str| map.as_ref().map_or_else(|| Square::parse(typed), |map| map.foothold(typed));
    memory.read_action(file, turns.map(|turns| turns as u32), Some(&squares), faults);
    let shares = Side::BOTH.map(|side| memory.action().breaks_at(side));
    let mut muster = Muster::new(memory, file.get("battle"), &numbers, map.as_ref(), deployment == Some(1), own_sizes);
    let armies = sides.map(|sides| {
        let (names, edges) = (side_names(sides, faults), edges(sides, faults));
        Side::BOTH.map(|side| {
            let (node, name, edge) = (&sides[side.index()], names[side.index()].clone(), edges[side.index()]);
            let units = muster.army(node, side, &name, edge, faults);
            let breaks_at = number(node, "breaks_at", 1..=units.max(1) as i64, faults);
            if let Some(own) = node.get("breaks_at").filter(|_| shares[side.index()].is_some()) {
                let fault = own.fault("this side has a break point at the top of the scenario too");
                faults.push(fault.hint("keep one: this counts units, and that is a percentage"));
            }
            Army { name, edge, units: Vec::new(), breaks_at: breaks_at.map(|losses| losses as usize) }
        })
    });
    let [first, nightfall] = ["first", "nightfall"].map(|key| {
        let [one, other] = armies.as_ref()?;
        optional(file, key, faults, |node| Ok(Side::BOTH[position_in(node, "side", &[&one.name, &other.name])?]))
    });
    let (commanders, titles, units, memory) = muster.finish();
    faults.finish()?;

    let ((map, armies), sides) = map.zip(armies).zip(sides).ok_or_else(|| file.fault("this is not a scenario"))?;
    if !own_sizes {
        sizes::table(file.require("map")?, &map, armies[0].edge);
    }
    let setting = Setting { map, numbers, armies, commanders, titles, first, nightfall };
    let position = Position::new(setting, units, memory);
    for side in Side::BOTH {
        faults.keep(check_room(&position, side, &sides[side.index()]));
    }
    faults.finish().map(|()| position)
}

fn two_sides(node: &Node) -> Result<&[Node; 2]> {
    let sides = node.list()?;
    sides.try_into().map_err(|_| node.fault(format!("a battle has two sides, not {}", sides.len())))
}

fn side_names(sides: &[Node; 2], faults: &mut Faults) -> [Name; 2] {
    let mut taken: Option<Name> = None;
    sides.each_ref().map(|side| {
        faults.keep(side.only(SIDE_KEYS));
        taken = faults.keep(side.require("name").and_then(|node| name(node, taken.as_deref())));
        taken.clone().unwrap_or_default()
    })
}

/// The first side has the south edge unless the scenario says otherwise, and the other faces it.
fn edges(sides: &[Node; 2], faults: &mut Faults) -> [Facing; 2] {
    let [one, other] = sides.each_ref().map(|side| optional(side, "edge", faults, |node| facing(node, "edge")));
    let first = one.or(other.map(Facing::opposite)).unwrap_or(Facing::South);
    if let Some(node) = sides[1].get("edge").filter(|_| other.is_some_and(|edge| edge != first.opposite())) {
        faults.push(node.fault("the armies start from opposite edges").hint(format!("write `{}`", first.opposite())));
    }
    [first, first.opposite()]
}

/// Checks that the units with no square of their own can all be deployed.
fn check_room(position: &Position, side: Side, node: &Node) -> Result<()> {
    let (map, edge, depth) = (position.map(), position.setting.army(side).edge, position.numbers().deployment_depth);
    let ours = |square: &_| map.depth(*square, edge) <= depth && map.depth(*square, edge.opposite()) > depth;
    let room =
        map.squares().filter(ours).filter(|it| map.terrain(*it).is_some() && position.vacant(*it).is_ok()).count();
    let waiting = position.army(side).filter(|unit| unit.awaits_deployment()).count();
    if waiting > room {
        let fault = node.fault(format!("this side has {waiting} units to deploy, and {room} squares to put them in"));
        return Err(
            fault.hint(format!("each side needs its own {depth} rows: enlarge the map, or place units with `at`"))
        );
    }
    Ok(())
}
