//! `set UNIT NAME=VALUE` and `set battle NAME=VALUE`, for a game's own fields and for what is kept.

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, FieldSpec, Name, Result, Value, names};

use super::{Holder, Memory, read_only};
use crate::action::Status;
use crate::words::{as_typed, spoken};
use crate::{Form, Game, Umpire, Words, quoted};

const BATTLE: &str = "battle";

/// Who gives a `set`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setter {
    Player,
    Umpire,
}

/// New values for a unit or the battle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Setting {
    holder: Holder,
    to: Vec<(Name, Value)>,
}

/// What `set` can change of a holder. Players may change those that are inputs.
pub(crate) fn settable<G: Game>(game: &G, holder: Holder) -> Vec<FieldSpec> {
    let mut fields = game.settable(holder);
    for slot in game.memory().into_iter().flat_map(|memory| memory.plan.slots(holder)) {
        let mut slot = slot.clone();
        slot.is_input = true;
        fields.push(slot);
    }
    fields
}

/// Those fields, and what each holds now.
pub(crate) fn settings<G: Game>(game: &G, holder: Holder) -> Vec<(FieldSpec, Value)> {
    settable(game, holder)
        .into_iter()
        .filter_map(|field| now(game, holder, &field.name).map(|it| (field, it)))
        .collect()
}

fn now<G: Game>(game: &G, holder: Holder, name: &str) -> Option<Value> {
    let kept = game.memory().and_then(|memory| memory.get(holder, name));
    kept.map(|(_, value)| value.clone()).or_else(|| game.field(holder, name))
}

impl Setting {
    /// Reads a whole `set` that the setter may give, unless the words are no `set` or the game reads its own.
    pub(crate) fn read<G: Game>(game: &G, words: &Words, setter: Setter) -> Result<Option<Self>> {
        let (Some(memory), true) = (game.memory(), words.peek().is_some_and(|it| names::same(it, "set"))) else {
            return Ok(None);
        };
        if !memory.is_active() && game.settable(Holder::Unit(0)).is_empty() {
            return Ok(None);
        }
        if setter == Setter::Player && !memory.plan.own.is_roster {
            return Err(for_the_umpire("on a board only the umpire may set that"));
        }
        let mut words = words.clone().with_signs_joined();
        words.take("set");
        let holder = holder(game, &mut words)?;
        if let (Setter::Player, Holder::Unit(unit)) = (setter, holder)
            && game.condition(unit).status == Status::Waiting
        {
            return Err(for_the_umpire(&format!("{} has yet to arrive", memory.name(unit))));
        }
        let fields = settable(game, holder);
        if fields.is_empty() {
            return Err(super::nothing_kept());
        }
        let is_fixed = |name: &Name| holder != Holder::Battle && fields.iter().all(|field| field.name != *name);
        let named = names_in(&words);
        if let Some(name) = memory.plan.own.unit.iter().find(|name| is_fixed(name) && named.contains(name)) {
            return Err(read_only(name)
                .hint(names::unknown("field", "", fields.iter().map(|it| &*it.name)).remedy().unwrap_or_default()));
        }
        let may_change = |field: &FieldSpec| setter == Setter::Umpire || field.is_input;
        let mut to = words.settings(&fields, may_change, |name| now(game, holder, name))?;
        // What is kept changes first, and is written so.
        to.order_by_key(|(field, _)| memory.get(holder, &field.name).is_none());
        if let Some((field, _)) = to.iter().find(|(field, _)| !may_change(field)) {
            return Err(for_the_umpire(&format!("only the umpire may change `{}`", field.name)));
        }
        Ok(Some(Self { holder, to: to.into_iter().map(|(field, value)| (field.name.clone(), value)).collect() }))
    }

    pub(super) fn write<G: Game>(&self, game: &G) -> String {
        let holder = match (self.holder, game.memory()) {
            (Holder::Unit(unit), Some(memory)) => quoted(memory.name(unit)),
            _ => BATTLE.into(),
        };
        let each = self.to.iter().map(|(name, value)| as_typed(&format!("{name}={}", spoken(value))));
        format!("set {holder} {}", each.collect::<Vec<_>>().join(" "))
    }

    pub(crate) fn make<G: Game>(&self, umpire: &mut Umpire<'_, G>) -> Result<()> {
        umpire.change(self.holder, self.to.clone())?;
        G::settle(umpire)
    }
}

fn for_the_umpire(rule: &str) -> Diagnostic {
    Diagnostic::refused(rule).hint("begin the order with `umpire set`")
}

/// The names in the words that are like `flints=3` or `flints-=1`.
fn names_in(words: &Words) -> Vec<Name> {
    let words = words.clone().rest();
    words.iter().filter_map(|word| Some(names::snake(word.split_once('=')?.0.trim_end_matches(['+', '-'])))).collect()
}

/// Reads a unit, or `battle`. A unit of that name has it, unless what follows is the battle's.
fn holder<G: Game>(game: &G, words: &mut Words) -> Result<Holder> {
    let mut after_battle = words.clone();
    let unit = game.read_unit(words, &|_| true);
    // In `set 2nd line` the last word is what to set, though it is in the unit's name too.
    if unit.is_ok() && words.is_empty() {
        let mut name = after_battle.clone();
        let last = name.split_off_last();
        if game.read_unit(&mut name, &|_| true) == unit && name.is_empty() {
            *words = last;
        }
    }
    if after_battle.take(BATTLE) {
        let fields = settable(game, Holder::Battle);
        let named = [names_in(&after_battle), after_battle.clone().rest().iter().map(|it| names::snake(it)).collect()];
        if unit.is_err() || fields.iter().any(|field| named.iter().any(|names| names.contains(&field.name))) {
            *words = after_battle;
            return Ok(Holder::Battle);
        }
    }
    unit.map(Holder::Unit)
}

impl Memory {
    /// The forms of `set` and of inputs after an order, for help.
    pub(super) fn forms(&self) -> Vec<Form> {
        let (plan, umpire) = (&self.plan, if self.plan.own.is_roster { "" } else { "umpire " });
        let mut inputs: Vec<&str> =
            plan.house_inputs().filter(|field| field.kept.is_none()).map(|field| &*field.name).collect();
        inputs.order();
        inputs.dedup();
        let forms = [
            ("ORDER NAME=VALUE".to_owned(), "Give a house rule's", inputs),
            (
                format!("{umpire}set UNIT NAME=VALUE"),
                "Note, for house rules, its",
                plan.unit.iter().map(|slot| &*slot.name).collect(),
            ),
            (
                format!("{umpire}set battle NAME=VALUE"),
                "Note the battle's",
                plan.battle.iter().map(|slot| &*slot.name).collect(),
            ),
        ];
        let useful = forms.into_iter().filter(|(.., names)| !names.is_empty());
        useful.map(|(words, about, names)| Form::new(words, format!("{about} {}", names.join(", ")))).collect()
    }
}
