//! What a ruleset's roster remembers of each unit, and the orders that it takes.

use linstock_core::yaml::Node;
use linstock_core::{Choices, Diagnostic, FieldSpec, Kind, Name, Procedure, Result, names};
use linstock_engine::Rulebook;

use super::candidates::Needs;
use super::formula::{Change, Formula, Guarded, Vocabulary};
use super::telling::{Remark, Wording};
use crate::{Faults, Stake, Words, scenario, sentence};

const KEYS: &[&str] = &[
    "turns",
    "breaks-at",
    "strength",
    "reserves",
    "columns",
    "settable",
    "each-turn",
    "each-own-turn",
    "each-battle",
    "lost-with-strength",
    "attacks",
    "record",
    "wording",
    "upkeep",
    "orders",
    "turn-ends",
];
const DEED_KEYS: &[&str] = &[
    "order", "about", "tells", "needs", "roll", "offers", "inputs", "gains", "risks", "then", "sums-up", "remarks",
    "by-hand",
];
/// The verbs that every roster has.
pub(super) const OWN_VERBS: [&str; 2] = ["set", "end"];
/// The most of anything that a unit counts. The bundled procedures take up to this many.
const MOST: i64 = 1000;
/// The longest list in a description. Orders are counted in the bits of a `u64`.
const MOST_ITEMS: usize = 64;

#[derive(Debug)]
pub(super) struct Description {
    pub(super) limits: Limits,
    pub(super) attacks: Attacks,
    pub(super) record: Vec<FieldSpec>,
    pub(super) wording: Vec<(usize, Wording)>,
    /// The field without which a unit is out of the battle.
    pub(super) strength: usize,
    /// The counts from which strength may come back, and which go when the umpire removes a unit.
    pub(super) reserves: Vec<usize>,
    pub(super) columns: Vec<usize>,
    /// The fields that players change for themselves.
    pub(super) settable: Vec<usize>,
    /// The fields that go back to their defaults when a turn ends.
    pub(super) each_turn: Vec<usize>,
    /// The fields that go back to their defaults when it is again the unit's own side's turn to act.
    pub(super) each_own_turn: Vec<usize>,
    /// The fields that a unit does not take to its next battle.
    pub(super) each_battle: Vec<usize>,
    /// The counts of which lost strength takes its share.
    pub(super) lost_with_strength: Vec<usize>,
    /// What is done to a record after any change to it.
    pub(super) upkeep: Vec<Change>,
    pub(super) orders: Vec<(Phrase, Deed)>,
    pub(super) needs: Needs,
    pub(super) turn_ends: Vec<Deed>,
}

linstock_core::choices! {
    /// How often a unit attacks in a turn before the umpire is warned. A reply is made while the enemy is to act.
    pub(super) enum Attacks { Once = "once", OnceAndReplies = "once-and-replies", AsNeedsAllow = "as-needs-allow" }
}

/// When the battle ends.
#[derive(Debug, Clone, Copy)]
pub(super) struct Limits {
    pub(super) turns: u32,
    /// The percentage of its strength whose loss breaks a side.
    pub(super) breaks_at: i64,
}

/// How an order is worded: `fire UNIT at TARGET`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Phrase {
    pub(super) verb: Name,
    /// The word before the target, if there is a target.
    pub(super) link: Option<Name>,
}

/// Something that a unit does.
#[derive(Debug)]
pub(super) struct Deed {
    pub(super) about: String,
    pub(super) tells: String,
    /// Each test, and the rule that it stands for.
    pub(super) needs: Vec<(Formula, String)>,
    pub(super) procedure: Option<Name>,
    /// The inputs with which it is offered, since a roster cannot see the table.
    pub(super) offers: Vec<Vec<String>>,
    pub(super) inputs: Vec<(Name, Guarded)>,
    pub(super) stakes: Vec<Stake>,
    pub(super) then: Vec<Change>,
    /// What came of its roll, for the story.
    pub(super) sums_up: Option<String>,
    pub(super) remarks: Vec<(Formula, Remark)>,
    /// It leaves the players something to do, which the general would skip.
    pub(super) by_hand: bool,
}

pub(super) const MOST_TURNS: i64 = 1000;

impl Limits {
    /// These limits, with any that a map gives in their place.
    fn changed_by(self, map: &Node, faults: &mut Faults) -> Self {
        let mut read = |key, most| map.get(key).and_then(|node| faults.keep(scenario::whole(node, 1..=most)));
        let turns = read("turns", MOST_TURNS).map_or(self.turns, |turns| turns as u32);
        Self { turns, breaks_at: read("breaks-at", 100).unwrap_or(self.breaks_at) }
    }
}

impl Description {
    pub(super) fn read(file: &Node, book: &Rulebook) -> Result<Self> {
        let mut faults = Faults::new();
        faults.keep(file.only(KEYS));
        faults.keep(file.require("record").and(file.require("orders")));
        let record = entries(file, "record", &mut faults, |name, holds| field(name, holds, book));
        faults.finish()?;

        let slot = |node: &Node| names::position("field", node.text()?, &record, |field| &field.name);
        let count = |node: &Node| match slot(node).map_err(|fault| node.blame(fault))? {
            slot if matches!(record[slot].kind, Kind::Whole(0, _)) => Ok(slot),
            _ => Err(node.fault("this must be a field that holds a `count`")),
        };
        let strength = faults.keep(file.require("strength").and_then(count)).unwrap_or_default();
        let [reserves, lost_with_strength] =
            ["reserves", "lost-with-strength"].map(|key| items(file, key, &mut faults, count));
        let limits = Limits { turns: 20, breaks_at: 100 }.changed_by(file, &mut faults);
        let [mut columns, settable, each_turn, each_own_turn] =
            ["columns", "settable", "each-turn", "each-own-turn"].map(|key| items(file, key, &mut faults, slot));
        let each_battle = items(file, "each-battle", &mut faults, slot);
        if !columns.contains(&strength) {
            columns.insert(0, strength);
        }
        let wording = entries(file, "wording", &mut faults, |field, clause| {
            slot(field).and_then(|slot| Ok((slot, Wording::read(clause, &record[slot])?)))
        });
        let attacks = file.get("attacks").and_then(|node| {
            faults.at(node, || Ok(Attacks::ALL[names::position("choice", node.text()?, Attacks::NAMES, |it| it)?]))
        });
        let alone = Vocabulary { book, record: &record, has_target: false, rolled: None };
        let upkeep = items(file, "upkeep", &mut faults, |node| alone.change(node.figures()?));
        let orders = items(file, "orders", &mut faults, |node| {
            let phrase = Phrase::read(node.require("order")?)?;
            let deed = Deed::read(node, Vocabulary { has_target: phrase.link.is_some(), ..alone })?;
            Ok((phrase, deed))
        });
        let worded_alike =
            |(one, _): &(Phrase, _)| orders.iter().all(|(other, _)| one.verb != other.verb || one == other);
        if !orders.iter().all(worded_alike) {
            faults.push(file.require("orders")?.fault("orders that share a verb must be worded alike"));
        }
        let turn_ends = items(file, "turn-ends", &mut faults, |node| Deed::read(node, alone));
        faults.finish()?;
        Ok(Self {
            limits,
            attacks: attacks.unwrap_or(Attacks::Once),
            record,
            wording,
            strength,
            reserves,
            columns,
            settable,
            each_turn,
            each_own_turn,
            each_battle,
            lost_with_strength,
            upkeep,
            needs: Needs::of(&orders),
            orders,
            turn_ends,
        })
    }

    pub(super) fn slot(&self, typed: &str) -> Result<usize> {
        names::position("field", typed, &self.record, |field| &field.name)
    }
}

/// A field that holds a `count`, a `flag`, one of a list, or what an input such as `fire.quality` does.
fn field(name: &Node, holds: &Node, book: &Rulebook) -> Result<FieldSpec> {
    let plain = |text: &str| !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || "-_ ".contains(it));
    let name = Some(name.text()?).filter(|text| plain(text) && !["name", "side"].contains(&&*names::snake(text)));
    let name = name.ok_or_else(|| Diagnostic::new("a field's name is letters and digits, and not `name` or `side`"))?;
    if holds.is_list() {
        let options = holds.list()?.iter().map(Node::text).collect::<Result<Vec<_>>>()?;
        if options.is_empty() || !options.iter().all(|option| plain(option)) {
            return Err(Diagnostic::new("give one or more choices, made of letters and digits"));
        }
        return Ok(FieldSpec::new(name, Kind::Choice(Choices::new(name, options)), ""));
    }
    let Some((procedure, input)) = holds.text()?.split_once('.') else {
        let kinds = [("count", Kind::Whole(0, MOST)), ("flag", Kind::Flag)];
        let kind = names::position("kind of field", holds.text()?, &kinds, |(name, _)| name);
        let hint = "write count, flag, a list of choices, or an input such as fire.quality";
        return Ok(FieldSpec::new(name, kinds[kind.map_err(|fault| fault.hint(hint))?].1.clone(), ""));
    };
    let procedure = &book.ruleset().procedures[book.ruleset().procedure_index(procedure)?];
    let model = &procedure.fields[procedure.slot(input)?];
    match model.kind {
        Kind::Flag | Kind::Whole(..) | Kind::Choice(_) | Kind::Score | Kind::Die | Kind::Text => {
            Ok(FieldSpec::new(name, model.kind.clone(), &model.about).default(model.default.clone()))
        }
        _ => Err(Diagnostic::new(format!("a roster cannot keep {}, so give it with each order", model.kind))),
    }
}

impl Phrase {
    fn read(node: &Node) -> Result<Self> {
        let words: Vec<Name> = node.text()?.split_whitespace().map(names::kebab).collect();
        let (verb, link) = match words.iter().map(Name::as_str).collect::<Vec<_>>()[..] {
            [verb, "unit"] => (verb, None),
            [verb, "unit", link, "target"] => (verb, Some(link)),
            _ => return Err(node.fault("an order is worded like `fire UNIT at TARGET` or `move UNIT`")),
        };
        let plain = verb.chars().chain(link.unwrap_or_default().chars()).all(|it| it.is_alphanumeric() || it == '-');
        if !plain || OWN_VERBS.contains(&verb) || ["umpire", "override"].contains(&verb) {
            return Err(node.fault("an order needs a plain word of its own: not set, end, umpire or override"));
        }
        Ok(Self { verb: verb.into(), link: link.map(Name::from) })
    }
}

impl Deed {
    fn read(node: &Node, before: Vocabulary<'_>) -> Result<Self> {
        let (mut faults, ruleset) = (Faults::new(), before.book.ruleset());
        faults.keep(node.only(DEED_KEYS));
        let named = |roll: &Node| ruleset.procedure_index(roll.text()?).map_err(|fault| roll.blame(fault));
        let rolled = node.get("roll").map(named).transpose()?.map(|at| &ruleset.procedures[at]);
        let procedure = || rolled.ok_or_else(|| Diagnostic::new("this needs a `roll`"));
        let situation = || before.book.situation(&procedure()?.name);
        let after = Vocabulary { rolled, ..before };
        let sums_up = node.get("sums-up").and_then(|clause| {
            let text = || clause.text().map(str::to_owned);
            faults.at(clause, || sentence::check_outputs(&text()?, procedure()?).and_then(|()| text()))
        });

        let mut offers = items(node, "offers", &mut faults, |offer| {
            let words = Words::split(offer.figures()?)?.rest();
            situation()?.with_words(&words).map(|_| words)
        });
        offers.resize(offers.len().max(1), Vec::new());
        let mut stakes =
            entries(node, "gains", &mut faults, |output, what| stake(procedure()?, output, what, Stake::won));
        stakes.extend(entries(node, "risks", &mut faults, |output, what| {
            stake(procedure()?, output, what, Stake::conceded)
        }));
        let deed = Self {
            about: faults.keep(node.get("about").map_or(Ok(""), Node::text)).unwrap_or_default().to_owned(),
            tells: faults.keep(node.require("tells").and_then(Node::text)).unwrap_or_default().to_owned(),
            needs: entries(node, "needs", &mut faults, |test, rule| {
                Ok((before.formula(test.figures()?)?, rule.text()?.to_owned()))
            }),
            procedure: rolled.map(|procedure| procedure.name.clone()),
            offers,
            inputs: entries(node, "inputs", &mut faults, |input, formula| {
                situation()?.get(input.text()?)?;
                Ok((names::snake(input.text()?), before.guarded(formula.figures()?)?))
            }),
            stakes,
            then: items(node, "then", &mut faults, |change| after.change(change.figures()?)),
            sums_up,
            remarks: entries(node, "remarks", &mut faults, |test, remark| {
                Ok((after.formula(test.figures()?)?, Remark::read(remark.text()?, after)))
            }),
            by_hand: node.get("by-hand").and_then(|it| faults.at(it, || Kind::Flag.parse(it.text()?)?.to()))
                == Some(true),
        };
        faults.finish().map(|()| deed)
    }
}

fn stake(procedure: &Procedure, output: &Node, what: &Node, of: fn(&str, &str, &str) -> Stake) -> Result<Stake> {
    let amounts: Vec<&FieldSpec> = procedure.output_fields().filter(|field| field.kind.choices().is_none()).collect();
    let output = amounts[names::position("output", output.text()?, &amounts, |field| &field.name)?];
    Ok(of(&procedure.name, &output.name, &scenario::name(what, [])?))
}

/// Reads each item of the list under a key, if there is one, and blames its faults on it.
fn items<T>(map: &Node, key: &str, faults: &mut Faults, read: impl Fn(&Node) -> Result<T>) -> Vec<T> {
    let list = map.get(key).and_then(|node| faults.keep(node.list().and_then(|list| short(node, list))));
    list.into_iter().flatten().filter_map(|item| faults.at(item, || read(item))).collect()
}

/// The same for each entry of a map.
fn entries<T>(map: &Node, key: &str, faults: &mut Faults, read: impl Fn(&Node, &Node) -> Result<T>) -> Vec<T> {
    let list = map.get(key).and_then(|node| faults.keep(node.entries().and_then(|list| short(node, list))));
    list.into_iter().flatten().filter_map(|(key, value)| faults.at(key, || read(key, value))).collect()
}

fn short<'a, T>(node: &Node, list: &'a [T]) -> Result<&'a [T]> {
    if list.len() > MOST_ITEMS {
        Err(node.fault(format!("there may be at most {MOST_ITEMS} of these")))
    } else {
        Ok(list)
    }
}
