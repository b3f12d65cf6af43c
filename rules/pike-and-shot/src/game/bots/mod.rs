//! The game's part in its bots.

mod approach;
pub(super) mod general;
mod manoeuvre;
pub(super) mod marshal;
mod worth;

pub(crate) use worth::Notes;
