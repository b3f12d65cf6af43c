//! A scenario from an order of battle: an open board, a staff, and the armies lined up along their edges.

use linstock_battle::grid::Square;
use linstock_battle::layout::{Draft, Layout, Recruit};
use linstock_core::ordering::InOrder;
use linstock_core::{FieldSpec, Kind, Result, Value};
use linstock_engine::Rulebook;

use super::area::{Board, WIDEST};
use crate::combat::{FORMATION, MOST_GUNS, MOST_TROOPS, QUALITY};
use crate::movement::{ARM, MOVEMENT};

/// The longest line of units, unless two such lines are too few.
const LINE: usize = 12;
const FEWEST_COLUMNS: usize = 7;
/// The empty rows between the armies.
const GAP: usize = 5;
/// A stand-in: an order of battle does not rate its officers.
const UNITS_AN_OFFICER: usize = 5;

pub(super) fn of(book: &Rulebook) -> Result<Layout> {
    let movement = &book.ruleset().procedures[book.ruleset().procedure_index(MOVEMENT)?];
    let choice = |name| movement.slot(name).map(|slot| movement.fields[slot].clone());
    let field = |name, kind| FieldSpec::new(name, kind, "");
    let fields = vec![
        choice(ARM.name())?.default(Value::Nothing),
        choice(QUALITY.name())?.default("line"),
        field("men", Kind::Whole(1, MOST_TROOPS)),
        field("guns", Kind::Whole(1, MOST_GUNS)),
        choice(FORMATION.name())?.default("line"),
        field("rifles", Kind::Flag),
        field("dismounted", Kind::Flag),
        field("at", Kind::Text),
    ];
    Ok(Layout::new(fields, &["men", "guns"])
        .keeping(&["staff"])
        .completed_by(line_up)
        .mapped_by(&super::mapmaker::Boards))
}

fn line_up(draft: &mut Draft, _: &Rulebook) -> Result<()> {
    let post = |unit: &Recruit| Board::LARGEST.square(unit.get("at")?.as_text()?).ok();
    let taken: Vec<Square> = draft.armies.iter().flat_map(|army| &army.units).filter_map(post).collect();
    let most = draft.armies.iter().map(|army| army.units.len()).max().unwrap_or(1);
    let line = most.min(LINE).max(most.div_ceil(2)).clamp(1, WIDEST);
    let lines = most.div_ceil(line);
    let columns =
        taken.iter().map(|it| it.column as usize + 1).fold((line + 2).clamp(FEWEST_COLUMNS, WIDEST), usize::max);
    let rows = taken.iter().map(|it| it.row as usize + 1).fold((GAP + 2 * lines).min(WIDEST), usize::max);
    draft.head = format!("board: {{columns: {columns}, rows: {rows}}}\n");

    let has_staff = draft.armies.iter().all(|army| !army.head.is_empty());
    for (army, is_south) in draft.armies.iter_mut().zip([true, false]) {
        let officers = 1..army.units.len().div_ceil(UNITS_AN_OFFICER).min(super::scenario::MOST_OFFICERS);
        let staff: String = officers.map(|number| format!(", Aide {number}")).collect();
        if !has_staff {
            army.head = format!("staff: [Commander{staff}] # Stand-ins, of average ratings\n");
        }

        // The front line first, then those behind it, and then the flanks and any rows ahead.
        let width = army.units.len().min(line);
        let middle = (columns - width) / 2..(columns + width) / 2;
        let front = army.units.len().div_ceil(line);
        let mut places: Vec<_> = (0..rows / 2).flat_map(|depth| (0..columns).map(move |it| (depth, it))).collect();
        places.order_by_key(|(depth, column)| (*depth >= front, !middle.contains(column), depth.abs_diff(front - 1)));
        let square = |(depth, column)| Square {
            column: column as i8,
            row: if is_south { rows - 1 - depth } else { depth } as i8,
        };
        let free = places.into_iter().map(square).filter(|square| !taken.contains(square));
        for (unit, square) in army.units.iter_mut().filter(|unit| unit.get("at").is_none()).zip(free) {
            unit.keys.push(("at".into(), square.to_string().as_str().into()));
        }
    }
    let staff = format!(", and each side has an average officer for every {UNITS_AN_OFFICER} units");
    draft.remarks.push(format!(
        "The board is open ground, {columns} by {rows}. Units with no square are lined up along their own edge{}. \
         Change these, and add objectives.",
        if has_staff { "" } else { &staff }
    ));
    Ok(())
}
