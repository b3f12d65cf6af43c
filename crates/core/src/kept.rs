//! Inputs that a battle remembers from one roll to the next.

use serde::{Deserialize, Serialize};

use crate::Name;

crate::choices! {
    /// Who remembers an input.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    #[non_exhaustive]
    pub enum Keeper { Unit = "unit", Target = "target", Battle = "battle" }
}

/// No name that a script gives has a space.
const INPUTS_OF: &str = "inputs of ";

/// Where a battle keeps an input. Outside a battle it is an ordinary one.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Kept {
    /// The unit that acts, its target, or the battle.
    pub keeper: Keeper,
    /// The keeper's name for it. A unit has one value of each name, whether it acts or is the target.
    pub name: Name,
}

impl Kept {
    /// A keeper, and its name for the value.
    pub fn new(keeper: Keeper, name: &str) -> Self {
        Self { keeper, name: crate::names::snake(name) }
    }

    /// All the inputs with which the game itself would roll one of its procedures for this keeper, as a map.
    /// Where it could not, as at too long a range, it is a text that says why.
    pub fn inputs_of(keeper: Keeper, procedure: &str) -> Self {
        Self { keeper, name: format!("{INPUTS_OF}{procedure}").into() }
    }

    /// The procedure, if this is [`Kept::inputs_of`] one. Such an input is for a battle to fill, and is never shown.
    pub fn procedure(&self) -> Option<&str> {
        self.name.strip_prefix(INPUTS_OF)
    }
}

/// One side of a procedure in which both act. A is the unit that began it, and B its target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Party {
    /// The first side.
    A,
    /// The other.
    B,
}

impl Party {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    /// Who a keeper of a roll that is made for this side is, as A sees it.
    pub fn sees(self, keeper: Keeper) -> Keeper {
        match (self, keeper) {
            (Self::B, Keeper::Unit) => Keeper::Target,
            (Self::B, Keeper::Target) => Keeper::Unit,
            _ => keeper,
        }
    }
}
