//! The contract between a game and the battles that are played with it.

use std::fmt::Debug;

use linstock_core::yaml::Node;
use linstock_core::{Diagnostic, FieldSpec, Name, OrderSpec, Result, Value};
use linstock_engine::{Rulebook, SeededDice, Situation};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::action::{Condition, Status};
use crate::grid::Square;
use crate::house::{Holder, Memory, read_only};
use crate::layout::{Layout, Recruit};
use crate::scene::Scene;
use crate::search::{Plain, Staff, Weights};
use crate::{Adviser, Offer, Picture, Routine, Umpire, Words};

/// A game for two sides. A value of the type is one position.
///
/// An order goes through three stages. [`check`](Game::check) refuses it or lets it pass,
/// [`carry_out`](Game::carry_out) consults the rules and the dice and emits events, and
/// [`apply`](Game::apply) makes each event so. Only events change a position.
///
/// A save holds the events, and is opened by applying them. That is why it outlives a corrected
/// rule, so long as `apply` decides nothing.
///
/// A position is cloned once for each game of a forecast and each typed order, so keep the map and
/// the names behind an `Arc`.
pub trait Game: Debug + Clone + PartialEq + Send + Sync + 'static {
    /// Something that a player may tell their troops to do.
    type Order: Debug + Clone + PartialEq;

    /// A fact, such as "unit 3 is now at C4". Saves hold events as JSON, so their names are
    /// promised for ever: add variants, and fields with defaults, but never rename one.
    type Event: Serialize + DeserializeOwned;

    /// What the bots have worked out and need not work out again, such as the worth of an
    /// attack. It is kept from game to game, and must never change which order is chosen.
    type Notes: Default + 'static;

    /// The keys at the top of a scenario, besides [`scenario::KEYS`](crate::scenario::KEYS).
    /// Any other key is reported before [`Game::set_up`]'s own faults.
    const KEYS: &[&str];

    /// The [`Weights`] that its [`Game::staff`] and the ledger read. A search names any that is missing.
    const WEIGHTS: &[(&str, f64)] = Weights::USUAL;

    /// Reads a scenario, and whatever the game needs of the tables and rulings in force.
    /// Gather its faults with [`Faults`](crate::Faults).
    fn set_up(scenario: &Node, book: &Rulebook) -> Result<Self>;

    /// How its scenarios list an army. Without this, none can be imported from a spreadsheet.
    fn layout(book: &Rulebook) -> Result<Layout> {
        Err(Diagnostic::new(format!("the game of {} does not say how to write its scenarios", book.ruleset().id)))
    }

    /// What happens before the first order, such as drawing lots. Whatever the rules work out from
    /// the scenario and a save must keep, such as a unit's factors, is emitted here.
    fn open(_umpire: &mut Umpire<'_, Self>) -> Result<()> {
        Ok(())
    }

    /// Has a side go first, in a position that is not yet opened. A forecast gives each side its turn.
    fn lead_with(&mut self, _side: Side) -> Result<()> {
        Err(Diagnostic::new("this game cannot change who goes first"))
    }

    /// The names of the sides.
    fn sides(&self) -> [&str; 2];

    /// The turn, from 1.
    fn turn(&self) -> u32;

    /// Where play stands within the turn, in a word or two: `movement`.
    fn phase(&self) -> &str;

    /// The side that gives the next order.
    fn to_act(&self) -> Side;

    /// How the battle ended, if it has. Every game must end, however it is played.
    fn result(&self) -> Option<Verdict>;

    /// Adds the legal orders. There is always one, and none is asked for once there is a result.
    fn orders(&self, orders: &mut Vec<Self::Order>);

    /// An order in plain words, which [`Game::read`] reads back. See [`quoted`](crate::quoted).
    fn write(&self, order: &Self::Order) -> String;

    /// Reads an order, legal or not. The caller refuses any words that are left over.
    fn read(&self, words: &mut Words) -> Result<Self::Order>;

    /// Refuses an illegal order, giving the rule, with
    /// [`Diagnostic::refused`](linstock_core::Diagnostic::refused). Bots' orders skip it.
    fn check(&self, order: &Self::Order) -> Result<()>;

    /// Carries out a legal order, and whatever follows until a player next has a choice.
    /// If it fails, as when typed dice run out, the caller puts the position back.
    fn carry_out(umpire: &mut Umpire<'_, Self>, order: &Self::Order) -> Result<()>;

    /// Reads and carries out an umpire's override: the words after `umpire`, less any `because …`.
    /// It may come at any time, and must leave a position that has an order or a result.
    fn overrule(umpire: &mut Umpire<'_, Self>, words: &mut Words) -> Result<()>;

    /// Makes an event so. It consults no rule, table or die.
    fn apply(&mut self, event: &Self::Event);

    /// An event as a sentence of the battle's story, if it deserves one. It is asked just before
    /// the event is applied, and never in a forecast.
    fn tell(&self, event: &Self::Event) -> Option<String>;

    /// The same for a report, which has maps and wants no bookkeeping. It is asked as a save is replayed.
    fn recount(&self, event: &Self::Event) -> Option<String> {
        self.tell(event)
    }

    /// Brings a unit's keys up to date for the next battle of a campaign. It comes with those of the
    /// [`layout`](Game::layout) that its scenario gave it, less its square. This crate adds its brigade and its memory.
    fn carry_over(&self, _unit: usize, _recruit: &mut Recruit) -> Result<()> {
        Err(Diagnostic::new("this game does not say what its units take to their next battle"))
    }

    /// The rolls that a legal order is sure to make, so that a player can see their odds first.
    /// Build them with the code that [`Game::carry_out`] uses.
    fn attacks(&self, order: &Self::Order, book: &Rulebook) -> Result<Vec<Attack>>;

    /// The outputs by which luck is measured.
    fn stakes(&self) -> Vec<Stake>;

    /// The forms of order and of override, for help.
    fn forms(&self) -> Vec<Form>;

    /// Each unit as a JSON object, with at least its `name` and the name of its `side`.
    fn units(&self) -> Vec<serde_json::Value>;

    /// The board and the units, for a terminal. The caller adds the title, turn and result.
    fn board(&self) -> Picture;

    /// The position as data, for pictures and reports. Add the board and the counters' faces to [`Scene::of`].
    fn scene(&self) -> Scene {
        Scene::of(self)
    }

    /// The scene as an SVG document. A game that draws its own passes users' text through
    /// [`escape_xml`](crate::escape_xml).
    fn svg(&self) -> String {
        self.scene().svg()
    }

    /// One of [`Game::orders`] as data: its words, and its unit, target and square.
    fn offer(&self, order: &Self::Order) -> Offer {
        Offer::new(self.write(order))
    }

    /// The `general` bot's order, which must be among [`Game::orders`].
    fn general(&self, notes: &mut Self::Notes, adviser: &mut Adviser) -> Result<Self::Order>;

    /// What the `marshal` bot needs to [search](crate::search) from this position: the orders worth trying, and a
    /// score. Without this, it gives the game's own orders as the general does.
    fn staff<'a>(
        &'a self,
        notes: &'a mut Self::Notes,
        _weights: Weights<'_>,
        _adviser: &mut Adviser,
    ) -> Result<Box<dyn Staff<Self> + 'a>> {
        Ok(Box::new(Plain(notes)))
    }

    /// The `random` bot's order: any of [`Game::orders`]. `spare` is an empty list to work in.
    /// Replace this if the game can pick one without listing them all.
    fn random(&self, dice: &mut SeededDice, spare: &mut Vec<Self::Order>) -> Option<Self::Order> {
        self.orders(spare);
        spare.get(dice.below(spare.len() as u32) as usize).cloned()
    }

    /// The orders that a unit could be given against a target or with none, legal or not, in a game where
    /// [`Game::orders`] does not list all that a player may order.
    fn orders_for(&self, _unit: Option<usize>, _target: Option<usize>) -> Option<Vec<Self::Order>> {
        None
    }

    /// The choices that a player may leave to standing orders, such as defensive fire.
    fn routines(&self) -> &'static [Routine] {
        &[]
    }

    /// Which of them is in hand, if one is.
    fn routine(&self) -> Option<Routine> {
        None
    }

    /// What the position remembers for house rules. A game that has this implements the methods
    /// below too, as [`house`](crate::house) describes. Without it, house rules reach only its rolls.
    fn memory(&self) -> Option<&Memory> {
        None
    }

    /// The same, for this crate to apply the memory's events to.
    fn memory_mut(&mut self) -> Option<&mut Memory> {
        None
    }

    /// One of the fields named in its [`Own`](crate::house::Own). With `None`, the input keeps its default.
    fn field(&self, _holder: Holder, _name: &str) -> Option<Value> {
        None
    }

    /// Changes some of those fields by emitting the game's own events. A number past a field's limits
    /// stops at them, and a field that may not change gives [`read_only`]. It may come in the middle of
    /// any roll's order, so do no more than the change: [`Game::settle`] or the order's own end follows.
    fn set_fields(_umpire: &mut Umpire<'_, Self>, _holder: Holder, to: &[(Name, Value)]) -> Result<()> {
        to.first().map_or(Ok(()), |(field, _)| Err(read_only(field)))
    }

    /// Those of its fields that `set` may change, with what they may hold. On a roster, players may
    /// change the ones that are inputs, and the umpire any.
    fn settable(&self, _holder: Holder) -> Vec<FieldSpec> {
        Vec::new()
    }

    /// Whether a unit is on the table, to take orders and to be a target.
    fn stands(&self, _unit: usize) -> bool {
        true
    }

    /// Whether a unit is waiting, fighting or lost, and its strength. By default each unit counts as one.
    fn condition(&self, unit: usize) -> Condition {
        Condition::new(if self.stands(unit) { Status::Fighting } else { Status::Lost }, 1, 1)
    }

    /// What that strength counts, in the plural.
    fn strength_noun(&self) -> &str {
        "units"
    }

    /// Whether its break points count the units that are lost, and not their strength.
    fn breaks_by_units(&self) -> bool {
        false
    }

    /// Whether a side has reached its break point.
    fn is_broken(&self, _side: Side) -> bool {
        false
    }

    /// Puts a brigade's units in the order in which they should take an order, such as the foremost first.
    fn line_up(&self, _units: &mut [usize]) {}

    /// Puts a waiting unit on the table: on a board, at the square that [`entry`](crate::action::entry)
    /// finds for it. With no room, it does nothing. Like [`Game::set_fields`], it does no more than that.
    fn bring_on(_umpire: &mut Umpire<'_, Self>, _unit: usize, _at: Option<Square>) -> Result<()> {
        Ok(())
    }

    /// Puts a unit of a broken brigade out of the battle for good. It may be lost already.
    fn take_off(_umpire: &mut Umpire<'_, Self>, _unit: usize) -> Result<()> {
        Ok(())
    }

    /// Adds a unit after all the others, and waiting, as [`Game::set_up`] would from its map with its `name`.
    /// It is called again whenever a save is opened, so [`Game::bring_on`] emits whatever the save must keep.
    fn recruit(&mut self, _side: Side, _unit: &Node) -> Result<()> {
        Err(Diagnostic::new("this game takes no unit once it has begun"))
    }

    /// Sets its result aside, and plays on until a player next has a choice. The break points and the last
    /// turn have been moved already, and [`Umpire::end_turn`] does nothing twice.
    fn resume(_umpire: &mut Umpire<'_, Self>) -> Result<()> {
        Err(Diagnostic::new("this game cannot go on once it has a result"))
    }

    /// Reads a unit as the game's own orders name one. See [`Words::unit`] for `fits`.
    fn read_unit(&self, words: &mut Words, fits: &dyn Fn(usize) -> bool) -> Result<usize> {
        words.unit("unit", self.memory().into_iter().flat_map(Memory::names), fits)
    }

    /// The situation in which a unit would roll one of the ruleset's own procedures, with nothing of the
    /// house rules filled in. A house rule that resolves the procedure for the unit starts from it.
    fn situation_for(&self, _procedure: &str, _unit: usize, _target: Option<usize>) -> Option<Result<Situation>> {
        None
    }

    /// The squares from one unit to another, on a board. Neighbours are 1 apart.
    fn distance(&self, _unit: usize, _target: usize) -> Option<i64> {
        None
    }

    /// The turn after which the battle ends. By default it is the [action](crate::action)'s.
    fn last_turn(&self) -> u32 {
        self.memory().and_then(|memory| memory.action().last_turn()).unwrap_or(u32::MAX)
    }

    /// The game's own rule against a new order, such as that the unit has used what the order
    /// [`takes`](OrderSpec::takes). The phase, the side, and that the unit stands are checked already.
    fn may_obey(&self, _unit: usize, _order: &OrderSpec) -> Result<(), &'static str> {
        Ok(())
    }

    /// Emits what a new order costs the unit or its side, just before the order is rolled.
    fn spend(_umpire: &mut Umpire<'_, Self>, _unit: usize, _order: &OrderSpec) {}

    /// Does whatever follows a new order or a `set`, until a player next has a choice: judging the
    /// battle, and passing over empty phases.
    fn settle(_umpire: &mut Umpire<'_, Self>) -> Result<()> {
        Ok(())
    }
}

/// One of the two sides, in the scenario's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    /// The side that the scenario lists first.
    First,
    /// The other.
    Second,
}

impl Side {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 0 or 1.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The other side.
    #[must_use]
    pub const fn enemy(self) -> Self {
        Self::BOTH[1 - self.index()]
    }
}

/// How a battle ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Who won, unless it is a draw.
    pub winner: Option<Side>,
    /// Why, as a clause: `Parliament has lost a third of its units`.
    pub why: String,
}

impl Verdict {
    /// A win, or with no winner a draw.
    pub fn new(winner: Option<Side>, why: impl Into<String>) -> Self {
        Self { winner, why: why.into() }
    }
}

/// A roll that an order would make.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Attack {
    /// Who does what to whom: `Rupert charges Ramsey`.
    pub title: String,
    /// The procedure and its inputs.
    pub situation: Situation,
}

impl Attack {
    /// A roll and its title.
    pub fn new(title: impl Into<String>, situation: Situation) -> Self {
        Self { title: title.into(), situation }
    }
}

/// An output, a number or a flag, of which a side wants as much as it can get.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stake {
    pub(crate) procedure: Name,
    pub(crate) output: Name,
    pub(crate) what: Name,
    pub(crate) for_roller: bool,
}

impl Stake {
    /// An output that is good for the side that rolls. Stakes with the same `what`, such as
    /// `steps inflicted`, are added together.
    pub fn won(procedure: &str, output: &str, what: &str) -> Self {
        Self { procedure: procedure.into(), output: output.into(), what: what.into(), for_roller: true }
    }

    /// An output that is good for the enemy of the side that rolls, and is counted to them.
    pub fn conceded(procedure: &str, output: &str, what: &str) -> Self {
        Self { for_roller: false, ..Self::won(procedure, output, what) }
    }

    /// The side that gains by it.
    pub(crate) fn whose(&self, roller: Side) -> Side {
        if self.for_roller { roller } else { roller.enemy() }
    }
}

/// A form of order, for help.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Form {
    /// What to type: `move UNIT to SQUARE`, or `umpire remove UNIT`.
    pub words: String,
    /// What it does.
    pub about: String,
}

impl Form {
    /// What to type, and what it does.
    pub fn new(words: impl Into<String>, about: impl Into<String>) -> Self {
        Self { words: words.into(), about: about.into() }
    }
}
