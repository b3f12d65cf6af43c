//! A roster's orders: reading them, offering them and refusing them.
//!
//! The texts give no sequence of play, and the umpire can see the table while a roster cannot. So a
//! roster takes an order for any unit at any time, and its turns only mark off what has been done.

use linstock_core::{Diagnostic, FieldSpec, Procedure, Result, names};
use linstock_engine::Situation;

use super::Roster;
use super::description::{Attacks, Deed, OWN_VERBS};
use super::formula::Facts;
use crate::house::{Housed, Parties};
use crate::words::as_typed;
use crate::{Game, Words, quoted};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Order {
    Act(Act),
    End,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Act {
    /// The first of the description's orders that has this verb.
    pub(super) verb: usize,
    pub(super) unit: usize,
    pub(super) target: Option<usize>,
    /// Inputs for this roll alone, such as `range=2`.
    pub(super) inputs: Vec<String>,
}

impl Act {
    /// A unit's part in the end of a turn, for which no order is given.
    pub(super) fn alone(unit: usize) -> Self {
        Self { verb: 0, unit, target: None, inputs: Vec::new() }
    }

    pub(super) fn parties(&self) -> Parties {
        self.target.map_or(Parties::unit(self.unit), |target| Parties::pair(self.unit, target))
    }

    /// The unit and its target. A unit with no target stands in for one, which no formula reads.
    pub(super) fn pair(&self) -> [usize; 2] {
        [self.unit, self.target.unwrap_or(self.unit)]
    }
}

impl Roster {
    pub(super) fn read_order(&self, words: &mut Words) -> Result<Order> {
        let orders = &self.muster.description.orders;
        let mut verbs: Vec<&str> = Vec::from(OWN_VERBS);
        for (phrase, _) in orders {
            verbs.extend((!verbs.contains(&&*phrase.verb)).then_some(&*phrase.verb));
        }
        let verb = if words.find(["done", "pass"]).is_some() {
            "end"
        } else {
            verbs[words.keyword("order", verbs.clone())?]
        };
        let Some(at) = orders.iter().position(|(phrase, _)| phrase.verb == verb) else {
            words.take("turn");
            return Ok(Order::End);
        };
        let unit = words.unit("unit", self.muster.names(), &|unit| self.strength(unit) > 0)?;
        let is_enemy = |other: usize| self.muster.units[other].side != self.muster.units[unit].side;
        let target = orders[at].0.link.as_ref().map(|link| {
            words.find([link.as_str(), "at", "on", "with"]);
            words.unit("target", self.muster.names(), &|other| is_enemy(other) && self.strength(other) > 0)
        });
        let target = target.transpose()?;
        let rolled =
            orders.iter().filter(|(phrase, _)| phrase.verb == verb).filter_map(|(_, deed)| deed.procedure.as_ref());
        let procedures = &self.muster.book.ruleset().procedures;
        let inputs = procedures.iter().filter(|it| rolled.clone().any(|name| *name == it.name));
        let inputs = words.pairs(&inputs.flat_map(Procedure::input_fields).collect::<Vec<_>>())?;
        Ok(Order::Act(Act { verb: at, unit, target, inputs }))
    }

    /// Each field of a record. Those that players change for themselves are inputs.
    pub(super) fn fields_to_set(&self) -> Vec<FieldSpec> {
        let mut fields = self.muster.description.record.clone();
        self.muster.description.settable.iter().for_each(|slot| fields[*slot].is_input = true);
        fields
    }

    pub(super) fn write_order(&self, order: &Order) -> String {
        let (description, name) =
            (&self.muster.description, |unit: usize| quoted(&self.muster.units[unit].name).into_owned());
        let mut words = Vec::new();
        match order {
            Order::End => words.push("end".to_owned()),
            Order::Act(Act { verb, unit, target, inputs }) => {
                let phrase = &description.orders[*verb].0;
                words.extend([phrase.verb.to_string(), name(*unit)]);
                words.extend(phrase.link.iter().map(ToString::to_string).chain(target.map(name)));
                words.extend(inputs.iter().map(|word| as_typed(word)));
            }
        }
        words.join(" ")
    }

    /// What any unit might do to a target, or with none, whoever is to act and whatever it has done.
    pub(super) fn acts_of(&self, unit: usize, target: Option<usize>) -> Vec<Act> {
        let orders = &self.muster.description.orders;
        let is_first = |verb: &usize| orders[..*verb].iter().all(|(other, _)| *other != orders[*verb].0);
        let verbs =
            (0..orders.len()).filter(is_first).filter(|verb| orders[*verb].0.link.is_some() == target.is_some());
        let each = verbs.flat_map(|verb| {
            let act = Act { verb, unit, target, inputs: Vec::new() };
            let offers = self.deed(&act).into_iter().flat_map(|deed| &deed.offers);
            offers.map(move |inputs| Act { inputs: inputs.clone(), ..act })
        });
        each.collect()
    }

    pub(super) fn check_act(&self, act: &Act) -> Result<()> {
        let units = &self.muster.units;
        if let Some(out) = act.pair().into_iter().find(|unit| !self.stands(*unit)) {
            let absence = if self.strength(out) > 0 { "has yet to arrive" } else { "is out of the battle" };
            return Err(Diagnostic::refused(format!("{} {absence}", units[out].name)));
        }
        if act.target.is_some_and(|target| units[target].side == units[act.unit].side) {
            let [unit, target] = act.pair().map(|unit| &units[unit].name);
            return Err(Diagnostic::refused(format!(
                "a target must be an enemy, and {unit} and {target} are on one side"
            )));
        }
        let situation = self.situation(self.deed(act)?, act)?;
        situation.and_then(|situation| self.refusal(&situation)).map_or(Ok(()), Err)
    }

    /// The first deed with the order's verb whose needs are met. Failing that, the refusal of the
    /// one that came nearest.
    pub(super) fn deed(&self, act: &Act) -> Result<&Deed> {
        Ok(&self.muster.description.orders[self.deed_at(act)?].1)
    }

    /// The place of that deed among the description's orders.
    pub(super) fn deed_at(&self, act: &Act) -> Result<usize> {
        let orders = &self.muster.description.orders;
        let (phrase, mut nearest) = (&orders[act.verb].0, None);
        for (at, (_, deed)) in orders.iter().enumerate().filter(|(_, (other, _))| other == phrase) {
            match self.unmet(deed, act.pair())? {
                None => return Ok(at),
                Some(need) if nearest.is_none_or(|(met, _)| need > met) => nearest = Some((need, &deed.needs[need].1)),
                Some(_) => {}
            }
        }
        let (unit, rule) = (&self.muster.units[act.unit].name, nearest.map_or("", |(_, rule)| rule));
        Err(Diagnostic::refused(format!("{unit} cannot take the order `{}`: {rule}", phrase.verb)))
    }

    /// The first of a deed's needs that is not met.
    pub(super) fn unmet(&self, deed: &Deed, pair: [usize; 2]) -> Result<Option<usize>> {
        for (at, (test, _)) in deed.needs.iter().enumerate() {
            if !test.holds(self.facts(pair))? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// The roll that a deed makes, if it makes one: the units' inputs, and then the order's own.
    pub(super) fn situation(&self, deed: &Deed, act: &Act) -> Result<Option<Situation>> {
        let Some(procedure) = &deed.procedure else {
            let Some(word) = act.inputs.first() else { return Ok(None) };
            return Err(Diagnostic::new(format!(
                "this order rolls nothing, so it takes no `{}`",
                names::shorten(word)
            )));
        };
        self.filled(self.between(deed, procedure, act.pair())?, act.parties())?.with_words(&act.inputs).map(Some)
    }

    fn between(&self, deed: &Deed, procedure: &str, pair: [usize; 2]) -> Result<Situation> {
        let mut situation = self.muster.book.situation(procedure)?;
        for (input, formula) in &deed.inputs {
            if let Some(value) = formula.value(self.facts(pair))? {
                situation.set(input, value)?;
            }
        }
        Ok(situation)
    }

    /// A procedure as some order would roll it for these units: one whose needs they meet, or else the first.
    pub(super) fn as_ordered(&self, procedure: &str, unit: usize, target: Option<usize>) -> Option<Result<Situation>> {
        let (orders, pair) = (&self.muster.description.orders, [unit, target.unwrap_or(unit)]);
        let deeds = orders.iter().filter(|(phrase, deed)| {
            deed.procedure.as_deref() == Some(procedure) && (target.is_some() || phrase.link.is_none())
        });
        let (_, deed) = deeds.min_by_key(|(_, deed)| !matches!(self.unmet(deed, pair), Ok(None)))?;
        Some(self.between(deed, procedure, pair))
    }

    pub(super) fn facts(&self, pair: [usize; 2]) -> Facts<'_> {
        Facts { book: &self.muster.book, units: pair.map(|unit| &self.units[unit].record[..]), roll: None }
    }

    /// The warning for an attack by a unit that has made one already. Only the umpire can see why it might.
    pub(super) fn second_attack(&self, deed: &Deed, act: &Act) -> Option<Diagnostic> {
        let (unit, listed) = (&self.units[act.unit], &self.muster.units[act.unit]);
        let is_second = match self.muster.description.attacks {
            Attacks::Once => unit.has_acted(),
            Attacks::OnceAndReplies => self.side == listed.side && unit.acted[self.side.index()],
            Attacks::AsNeedsAllow => false,
        };
        (is_second && act.target.is_some() && !deed.stakes.is_empty()).then(|| {
            let warning = Diagnostic::new(format!("{} has already attacked in this turn", listed.name));
            warning.hint("this second attack stands; undo takes it back")
        })
    }

    /// The order's line in the story. It tells of anything that only the table shows, such as the
    /// range, which the order left to its default.
    pub(super) fn title(&self, deed: &Deed, act: &Act, situation: Option<&Situation>) -> String {
        let gives = |words: &[String], input: &str| {
            words.iter().any(|word| word.split('=').next().is_some_and(|name| names::same(name, input)))
        };
        let measured = deed.offers[0].iter().filter_map(|word| word.split('=').next());
        let forgotten =
            measured.filter(|it| deed.offers.iter().all(|offer| gives(offer, it)) && !gives(&act.inputs, it));
        let assumed = forgotten.filter_map(|input| Some(format!("{input}={} by default", situation?.get(input).ok()?)));
        let (sentence, inputs) =
            (self.cast(act).fill(&deed.tells), act.inputs.iter().cloned().chain(assumed).collect::<Vec<_>>());
        if inputs.is_empty() { sentence } else { format!("{sentence} ({})", inputs.join(" ")) }
    }
}
