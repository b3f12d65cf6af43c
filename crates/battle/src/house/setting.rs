//! `set UNIT NAME=VALUE` and `set battle NAME=VALUE`, for what is kept.

use linstock_core::{Diagnostic, FieldSpec, Kind, Name, Result, Value, names};

use super::{Holder, Memory, active};
use crate::words::{as_typed, spoken};
use crate::{Form, Game, Umpire, Words, quoted};

const BATTLE: &str = "battle";

/// New values for a unit or the battle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Setting {
    holder: Holder,
    to: Vec<(Name, Value)>,
    /// The words that are for a roster's own `set`.
    others: Vec<String>,
}

impl Setting {
    /// Reads a whole `set`, unless it is the game's own.
    pub(crate) fn read<G: Game>(game: &G, words: &Words) -> Result<Option<Self>> {
        let (Some(memory), mut words) = (active(game), words.clone()) else { return Ok(None) };
        if !words.take("set") {
            return Ok(None);
        }
        let mut after_unit = words.clone();
        let unit = game.read_unit(&mut after_unit).ok();
        let names_one =
            |holder, words: &Words| words.clone().rest().iter().any(|word| slot(memory, holder, word).is_some());
        let is_battle = words.take(BATTLE)
            && (names_one(Holder::Battle, &words)
                || !memory.names().any(|name| names::kebab(name).starts_with(BATTLE)));
        let (holder, mut words) = match unit {
            _ if is_battle => (Holder::Battle, words),
            Some(unit) => (Holder::Unit(unit), after_unit),
            None => return Ok(None),
        };
        let (own, slots) = (&memory.plan.own, memory.plan.slots(holder));
        if is_battle && slots.is_empty() {
            return Err(super::nothing_kept());
        }
        let mut setting = Self { holder, to: Vec::new(), others: Vec::new() };
        for word in words.pairs(&slots.iter().collect::<Vec<_>>()) {
            let (name, typed) = word.split_once('=').map_or((&*word, None), |(name, typed)| (name, Some(typed)));
            let owns = if is_battle { &[][..] } else { &own.unit[2..] };
            let is_own = owns.iter().any(|field| names::same(field, name));
            let (name, kind) = match (slot(memory, holder, &word), typed) {
                (Some(slot), _) => (slot.name.clone(), &slot.kind),
                (None, Some(_)) if is_own && !own.is_roster => (names::snake(name), &Kind::Any),
                (None, _) if !is_battle && (is_own || typed.is_none()) => {
                    setting.others.push(word);
                    continue;
                }
                (None, _) => {
                    return Err(names::unknown(
                        "field",
                        name,
                        slots.iter().map(|slot| &slot.name).chain(owns).map(Name::as_str),
                    ));
                }
            };
            if setting.to.iter().any(|(given, _)| *given == name) {
                return Err(Diagnostic::new(format!("`{name}` is given twice")).hint("keep one of them"));
            }
            let value = kind.parse(typed.unwrap_or(if *kind == Kind::Flag { "yes" } else { "" }));
            setting.to.push((name.clone(), value.map_err(|fault| fault.about(name))?));
        }
        if is_battle && setting.to.is_empty() {
            return Err(Diagnostic::new("the order stops before what to set").hint("add NAME=VALUE"));
        }
        Ok((!setting.to.is_empty()).then_some(setting))
    }

    fn head(&self, memory: &Memory) -> String {
        format!("set {}", if let Holder::Unit(unit) = self.holder { quoted(memory.name(unit)) } else { BATTLE.into() })
    }

    fn words<G: Game>(&self, game: &G, settings: impl Iterator<Item = String>) -> String {
        let settings = settings.chain(self.others.iter().cloned()).map(|word| as_typed(&word));
        game.memory().map(|memory| self.head(memory)).into_iter().chain(settings).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn write<G: Game>(&self, game: &G) -> String {
        self.words(game, self.to.iter().map(|(name, value)| format!("{name}={}", spoken(value))))
    }

    /// The part of it that is the game's own, as a whole `set`.
    pub(crate) fn remainder<G: Game>(&self, game: &G) -> Result<Option<Words>> {
        (!self.others.is_empty()).then(|| Words::split(&self.words(game, std::iter::empty()))).transpose()
    }

    /// Refuses it as a player's order on a board.
    pub(super) fn check<G: Game>(game: &G) -> Result<()> {
        match game.memory() {
            Some(memory) if memory.plan.own.is_roster => Ok(()),
            _ => Err(Diagnostic::refused("on a board only the umpire may set that")
                .hint("begin the order with `umpire set`")),
        }
    }

    pub(crate) fn make<G: Game>(&self, umpire: &mut Umpire<'_, G>) -> Result<()> {
        umpire.change(self.holder, self.to.clone())?;
        G::settle(umpire)
    }
}

/// The kept value that a word such as `flints=3` names.
fn slot<'a>(memory: &'a Memory, holder: Holder, word: &str) -> Option<&'a FieldSpec> {
    memory
        .plan
        .slots(holder)
        .iter()
        .find(|slot| word.split('=').next().is_some_and(|name| names::same(&slot.name, name)))
}

impl Memory {
    /// The forms of `set` and of inputs after an order, for help.
    pub(super) fn forms(&self) -> Vec<Form> {
        let (plan, umpire) = (&self.plan, if self.plan.own.is_roster { "" } else { "umpire " });
        let mut inputs: Vec<&str> =
            plan.house_inputs().filter(|field| field.kept.is_none()).map(|field| &*field.name).collect();
        inputs.sort_unstable();
        inputs.dedup();
        let forms = [
            ("ORDER NAME=VALUE".to_owned(), "Give a house rule's", inputs),
            (format!("{umpire}set UNIT NAME=VALUE"), "Note, for house rules, its", self.unit_keys()),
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
