//! The game's part in its bots.

pub(super) mod general;
pub(super) mod marshal;
mod odds;
mod placing;

use linstock_battle::grid::Square;

pub(crate) use odds::Notes;

/// What a spell of disorder costs the general, as a share of the unit's men.
const DISORDER: f64 = 0.1;
/// A diagonal is no longer than a straight card, so a unit would wander but for this cost of each card aside.
const STRAIGHTNESS: f64 = 0.05;

/// How many cards one square lies aside from the row or the column of another.
fn aside(at: Square, to: Square) -> u8 {
    at.column.abs_diff(to.column).min(at.row.abs_diff(to.row))
}
