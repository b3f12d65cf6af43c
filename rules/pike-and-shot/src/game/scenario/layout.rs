//! A scenario from an order of battle: a clear table, and armies that the players deploy.

use linstock_battle::grid::{Facing, LONGEST_SIDE, Square};
use linstock_battle::layout::{Draft, Layout, Recruit};
use linstock_core::{Choices, FieldSpec, Kind, Name, Result, Value};
use linstock_engine::Rulebook;

use super::sizes::{LEAST_DEPTH, LEAST_WIDTH, OWN_SIZES};
use crate::fire::MOST_LIGHT_GUNS;
use crate::game::army::Arm;
use crate::game::numbers::Numbers;
use crate::terms::{Confidence, MOST_DICE};

/// The rows between the armies' own.
const GAP: i8 = 4;

pub(crate) fn layout(book: &Rulebook) -> Result<Layout> {
    let (numbers, ruleset) = (Numbers::read(book)?, book.ruleset());
    let factors = &ruleset.procedures[ruleset.procedure_index("factors")?];
    let input = |name| factors.slot(name).map(|slot| factors.fields[slot].kind.clone());
    let choice = |family, names: Vec<&str>| Kind::Choice(Choices::new(family, names));
    let added = numbers.troops.added().map(|sort| numbers.troops.name(sort).as_str());
    let fields = [
        ("troops", choice("troops", Arm::NAMES.iter().copied().chain(added).collect()), Value::Nothing),
        ("men", input("men")?, Value::Nothing),
        ("guns", Kind::Whole(1, MOST_LIGHT_GUNS), Value::Nothing),
        ("ranks", input("ranks")?, Value::Nothing),
        ("ratio", input("ratio")?, Value::Nothing),
        ("arquebus", Kind::Flag, false.into()),
        ("pistols", Kind::Flag, false.into()),
        ("cuirassiers", Kind::Flag, false.into()),
        ("mounted", Kind::Flag, false.into()),
        ("light_guns", Kind::Whole(0, MOST_LIGHT_GUNS), 0.into()),
        ("shooting", Kind::Whole(0, MOST_DICE), Value::Nothing),
        ("close_combat", Kind::Whole(0, MOST_DICE), Value::Nothing),
        ("confidence", choice("confidence", Confidence::STANDING.to_vec()), Confidence::Steady.into()),
        ("stance", choice("stance", numbers.stances.names().collect()), Value::Nothing),
        ("at", Kind::Text, Value::Nothing),
        ("facing", choice("facing", Facing::NAMES.to_vec()), Value::Nothing),
    ];
    let fields = fields.map(|(name, kind, usual)| FieldSpec::new(name, kind, "").default(usual));
    Ok(Layout::new(fields.into(), &["men", "guns", "close_combat"])
        .keeping(&["commander", OWN_SIZES])
        .completed_by(set_table)
        .mapped_by(&super::mapmaker::Maps))
}

fn set_table(draft: &mut Draft, book: &Rulebook) -> Result<()> {
    let depth = Numbers::read(book)?.deployment_depth.clamp(1, LONGEST_SIDE / 2 - GAP);
    // Room for the larger army with a row to spare, and a square on each flank.
    let most = draft.armies.iter().map(|army| army.units.len()).max().unwrap_or(0);
    let width = (most.div_ceil((depth as usize - 1).max(1)) + 2).min(LONGEST_SIDE as usize) as i8;
    let (mut columns, mut rows) = (width.max(LEAST_WIDTH), (2 * depth + GAP).max(LEAST_DEPTH));
    for unit in draft.armies.iter_mut().flat_map(|army| &mut army.units) {
        if let Some(square) = unit.get("at").and_then(|at| Square::parse(at.as_text()?).ok()) {
            (columns, rows) = (columns.max(square.column + 1), rows.max(square.row + 1));
        }
        draft.remarks.extend(suit_its_arm(unit));
    }
    let row = format!("  {}\n", vec!["."; columns as usize].join(" "));
    draft.head = format!("map: |\n{}", row.repeat(rows as usize));
    draft.remarks.push(format!(
        "The map is clear ground, {columns} by {rows}, for you to draw on. The players deploy each unit that has no square."
    ));
    Ok(())
}

/// A spreadsheet has the same columns for every arm, and a scenario does not. Says what that changed.
fn suit_its_arm(unit: &mut Recruit) -> Option<String> {
    let name = unit.name.clone();
    let troops = unit.get("troops").and_then(Value::as_text).map(Name::from);
    let is = |arm: Arm| troops.as_deref() == Some(arm.name());
    if is(Arm::Horse) {
        unit.take("mounted");
    }
    if is(Arm::FieldGuns) || is(Arm::LightGuns) {
        return unit
            .take("men")
            .map(|men| format!("The {men} men of {name} are left out: a battery counts only its guns."));
    }
    unit.get("guns")?;
    if troops.is_none() && unit.get("men").or(unit.get("close_combat")).is_none() {
        unit.keys.insert(0, ("troops".into(), Arm::FieldGuns.name().into()));
        return Some(format!("{name} has only guns, so they are field guns."));
    }
    if is(Arm::Foot) && unit.get("light_guns").is_none() {
        unit.keys.iter_mut().filter(|(key, _)| key == "guns").for_each(|(key, _)| *key = "light_guns".into());
        return Some(format!("The guns with {name} are its light guns."));
    }
    None
}
