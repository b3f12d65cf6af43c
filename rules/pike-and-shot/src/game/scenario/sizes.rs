//! Warnings of a table or a unit that is larger or smaller than the text allows.

use std::ops::RangeInclusive;

use linstock_battle::grid::Facing;
use linstock_core::yaml::Node;
use linstock_core::{Diagnostic, Kind, Result};

use crate::factors::MEN;
use crate::game::army::Arm;
use crate::game::map::Map;
use crate::terms::Troops;

/// The key under which a scenario says why its sizes are not the text's.
pub(super) const OWN_SIZES: &str = "own_sizes";
pub(super) const LEAST_WIDTH: i8 = 15;
pub(super) const LEAST_DEPTH: i8 = 10;
const BATTERY: RangeInclusive<i64> = 2..=6;

/// Checks that what stands under [`OWN_SIZES`] is a reason.
pub(super) fn reason(node: &Node) -> Result<()> {
    let text = node.text()?;
    if text.trim().is_empty() || Kind::Flag.parse(text).is_ok() {
        let fault = node.fault(format!("`{OWN_SIZES}` says why the sizes are not the author's"));
        return Err(fault.hint(format!("write it like `{OWN_SIZES}: A small table is quicker`, or leave it out")));
    }
    Ok(())
}

fn warn(node: &Node, departure: String) {
    let hint = format!("if you mean it, say why at the top of the scenario: `{OWN_SIZES}: …`");
    node.place().warn(Diagnostic::new(departure).hint(hint));
}

/// The table's width is along the armies' edges.
pub(super) fn table(node: &Node, map: &Map, edge: Facing) {
    let (width, depth) = match edge {
        Facing::North | Facing::South => (map.columns, map.rows),
        Facing::East | Facing::West => (map.rows, map.columns),
    };
    if width < LEAST_WIDTH || depth < LEAST_DEPTH {
        let asked = format!("the rules ask for at least {LEAST_WIDTH} by {LEAST_DEPTH}");
        warn(node, format!("from the {edge} edge this table is {width} squares wide and {depth} deep, and {asked}"));
    }
}

pub(super) fn unit(unit: &Node, arm: Arm) {
    let (key, body, allowed) = match arm {
        Arm::Foot => (MEN.name(), "a brigade of foot", Troops::Foot.brigade()),
        Arm::Horse => (MEN.name(), "a brigade of horse", Troops::Horse.brigade()),
        Arm::Dragoons => (MEN.name(), "a brigade of dragoons", Troops::MountedDragoons.brigade()),
        Arm::FieldGuns => ("guns", "a battery", BATTERY),
        // A light gun may stand alone.
        Arm::LightGuns => ("guns", "a light battery", 1..=*BATTERY.end()),
    };
    let Some(node) = unit.get(key) else { return };
    // A size that cannot be read is a fault, which the muster reports.
    if let Ok(size) = node.value(&Kind::WHOLE).and_then(|size| size.to::<i64>())
        && !allowed.contains(&size)
    {
        warn(
            node,
            format!("the rules give {body} {} to {} {key}, and this has {size}", allowed.start(), allowed.end()),
        );
    }
}
