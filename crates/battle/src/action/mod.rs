//! What a real action has besides its units, in every game: brigades, reinforcements, objectives,
//! each side's break point and last turn, `concede`, and the umpire's powers over the whole battle.
//!
//! The [`Action`] is part of a position's [`Memory`](crate::house::Memory), so a game first follows
//! the list in [`house`](crate::house).
//!
//! # What a game does
//!
//! 1. **Set-up.** Call [`Memory::read_action`](crate::house::Memory::read_action) before enlisting any
//!    unit, and keep each unit that [`Action::is_held_back`] off the table.
//! 2. **Units.** Implement [`Game::condition`] and [`Game::strength_noun`]. A unit that is waiting does
//!    not [stand](Game::stands), and is no loss.
//! 3. **Comings and goings.** Implement [`Game::bring_on`], [`Game::take_off`] and [`Game::recruit`].
//!    Call [`Umpire::reinforce`](crate::Umpire::reinforce) as each turn begins, and
//!    [`Umpire::break_brigades`](crate::Umpire::break_brigades) before judging the battle.
//! 4. **Objectives.** On a board, call [`Umpire::take_objectives`](crate::Umpire::take_objectives) as a side's turn ends.
//! 5. **Endings.** Let [`Action::breaks_at`] replace the game's own break point, and put the verdict of the last turn through
//!    [`Action::at_nightfall`]. Implement [`Game::is_broken`] and [`Game::resume`].
//! 6. **Pictures.** List units [`by_brigade`], with [`Action::awaited`] for those that wait, and call
//!    [`list_objectives`].
//!
//! This crate does the rest: the scenario's keys, the dice, orders to brigades, `take`, `concede`,
//! the umpire's words, JSON, and the events under the key `action`.

mod arrivals;
mod brigades;
mod endings;
mod event;
mod group;
mod muster;
mod objectives;
mod order;
mod powers;
mod read;
mod summary;
mod view;

use linstock_core::{Name, Source};

pub use arrivals::{ARRIVES, Arrival, entry};
pub(crate) use endings::result;
pub(crate) use event::{Event, apply};
pub(crate) use muster::muster;
pub use muster::{Condition, Status, UnitSummary};
pub use objectives::Objective;
pub(crate) use order::{Order, forms, offers};
pub(crate) use powers::overrule;
pub use read::Squares;
pub(crate) use read::{BRIGADE, KEYS, check_keys};
pub(crate) use summary::summary;
pub use summary::{ArmySummary, BrigadeSummary, ObjectiveSummary, Summary};
pub(crate) use view::{add_to_json, objectives_in_scene, terms};
pub use view::{by_brigade, list_objectives, marker};

use crate::grid::Square;
use crate::{Game, Side, Verdict};
use brigades::{Brigade, BrigadeTerms};
use endings::Terms;

/// The part of a position that belongs to the action as a whole. See [the module](self) for its use.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Action {
    /// Whether the game has read its keys. If not, it has only brigades, and no reinforcements.
    is_read: bool,
    has_board: bool,
    /// Whether any unit has been off the table, waiting.
    has_reserves: bool,
    sides: [Name; 2],
    postings: Vec<Posting>,
    brigades: Vec<Brigade>,
    brigade_terms: Vec<BrigadeTerms>,
    /// The break point of a brigade that has none of its own.
    brigades_break_at: Option<i64>,
    objectives: Vec<Objective>,
    terms: Terms,
    /// Each unit that the umpire has added, as a scenario would list it.
    added: Vec<Source>,
    /// The last turn whose end also ended the battle.
    ended_turn: Option<u32>,
    /// A concession, or the umpire's word. It stands over whatever the rules say.
    declared: Option<Verdict>,
}

/// A unit's place in the action.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Posting {
    brigade: Option<usize>,
    arrives: Option<Arrival>,
    is_held_back: bool,
    /// Where it enters a board.
    at: Option<Square>,
}

impl Action {
    pub(crate) fn added(&self) -> &[Source] {
        &self.added
    }

    fn side_name(&self, side: Side) -> &str {
        &self.sides[side.index()]
    }
}

fn of<G: Game>(game: &G) -> Option<&Action> {
    game.memory().map(|memory| memory.action())
}

fn name_of<G: Game>(game: &G, unit: usize) -> &str {
    game.memory().map_or("", |memory| memory.name(unit))
}

/// `1 point`, `3 points`.
fn points(count: i64) -> String {
    format!("{count} point{}", if count == 1 { "" } else { "s" })
}
