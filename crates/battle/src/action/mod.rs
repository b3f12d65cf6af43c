//! What a real action has besides its units, in every game.

mod muster;

pub(crate) use muster::muster;
pub use muster::{Condition, Status, UnitSummary};
