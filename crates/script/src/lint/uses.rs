//! What a step or hook does with its `shot`, checked against the procedure that it runs in.

use linstock_core::ordering::InOrder;
use linstock_core::yaml::MOST_FAULTS;
use linstock_core::{Diagnostic, Name, Procedure, Ruleset};
use rhai::Position;

use super::compared::{self, Setting};
use crate::facts::{DICE, Facts};
use crate::script::Script;
use crate::syntax::{Id, Node, Style, What};

/// The most functions that are read for one step or hook.
const MOST_FUNCTIONS: usize = 16;

/// What the body of a step or hook does with its `shot`, as far as its text shows.
pub(crate) struct Uses<'t> {
    pub(crate) reads: Vec<(Name, Position)>,
    pub(crate) sets: Vec<(Name, Position)>,
    /// Whether it calls `shot.add`.
    pub(crate) adds: bool,
    /// The procedures that it hands its inputs to with `shot.resolve`.
    pub(crate) resolves: Vec<Name>,
    /// Whether the `shot` goes where the text cannot follow it.
    pub(crate) escapes: bool,
    /// The step or hook, then each function that it calls.
    functions: Vec<&'t Node>,
    /// The variables that hold the `shot`.
    shots: Vec<Id>,
}

impl<'t> Uses<'t> {
    /// Reads a closure or function whose one parameter is the `shot`, and the functions that it calls.
    pub(crate) fn of(facts: &Facts<'t>, name: &str) -> Option<Self> {
        let function = facts.function(name, 1)?;
        let shots = function.head()?.parameters.clone();
        let (reads, sets, resolves) = Default::default();
        let mut uses = Self { reads, sets, adds: false, resolves, escapes: false, functions: vec![function], shots };
        for at in 0..MOST_FUNCTIONS {
            let Some(function) = uses.functions.get(at) else { return Some(uses) };
            uses.visit(facts, function);
        }
        uses.functions.truncate(MOST_FUNCTIONS);
        Some(Self { escapes: true, ..uses })
    }

    fn is_shot(&self, node: &Node) -> bool {
        node.variable().is_some_and(|id| self.shots.contains(&id))
    }

    fn visit(&mut self, facts: &Facts<'t>, node: &'t Node) {
        let mut rest = &node.parts[..];
        match (&node.what, rest) {
            (What::Assign(operator), [place, _]) if let Some(name) = field(place, &self.shots) => {
                self.reads.extend(operator.is_some().then(|| (name.clone(), place.at)));
                self.sets.push((name, place.at));
                rest = &rest[1..];
            }
            (What::Assign(_), [place, _]) if self.is_shot(place.root()) => {
                self.sets.extend(place.all().find_map(|it| Some((field(it, &self.shots)?, it.at))));
            }
            _ if let Some(name) = field(node, &self.shots) => return self.reads.push((name, node.at)),
            (What::Let(id), [value]) if self.is_shot(value) => return self.shots.push(*id),
            (What::Call(name, _), [shot, first, ..]) if self.is_shot(shot) && facts.called(node).is_none() => {
                match (&first.what, name.as_str()) {
                    (What::Map(keys), "add") => {
                        self.reads.extend(keys.iter().map(|key| (key.clone(), node.at)));
                        self.sets.extend(keys.iter().map(|key| (key.clone(), node.at)));
                    }
                    _ => self.adds |= name == "add",
                }
                self.escapes |= name != "add" && name != "resolve";
                self.resolves
                    .extend(first.literal().and_then(|it| it.as_text()).filter(|_| name == "resolve").map(Name::from));
                rest = &rest[1..];
            }
            _ if let Some((function, (parameters, arguments))) = facts.called(node).zip(facts.passed(node)) => {
                let is_new = !self.functions.iter().any(|known| std::ptr::eq(*known, function));
                self.functions.extend(is_new.then_some(function));
                node.parts[..node.parts.len() - arguments.len()].iter().for_each(|this| self.visit(facts, this));
                for (parameter, argument) in parameters.iter().zip(arguments) {
                    if self.is_shot(argument) { self.shots.push(*parameter) } else { self.visit(facts, argument) }
                }
                return;
            }
            _ => self.escapes |= self.is_shot(node),
        }
        rest.iter().for_each(|part| self.visit(facts, part));
    }

    /// Each procedure of its own ruleset that it resolves by name, whether that is for the target, and where.
    pub(crate) fn calls(&self, facts: &Facts<'t>) -> Vec<(Name, bool, Position)> {
        let call = |node: &'t Node| {
            let (name, for_both) = match facts.built_in(node)? {
                ("resolve", [.., name, _] | [name]) => (name, false),
                ("resolve_for", [_, name, _]) => (name, true),
                _ => return None,
            };
            let name = facts.settled(name).literal()?.as_text().filter(|name| !name.contains('/'))?;
            Some((name.into(), for_both, node.at))
        };
        self.functions.iter().flat_map(|function| function.all()).filter_map(call).collect()
    }

    /// Whether it may read a field after it has last set it.
    pub(crate) fn reads_back(&self, name: &str) -> bool {
        let is_it = |place: &Node| field(place, &self.shots).is_some_and(|field| field == name);
        let last =
            self.functions[0].all().filter(|it| matches!(it.what, What::Assign(_)) && is_it(&it.parts[0])).last();
        let end = last.and_then(|change| change.all().map(|it| it.at).max());
        let is_straight = self.functions.len() == 1 && !self.functions[0].all().any(Node::is_loop);
        let is_own = |at: &Position| self.sets.iter().any(|(_, set)| set == at);
        let mut reads = self.reads.iter().filter(|(read, at)| read == name && !is_own(at));
        self.escapes || !self.resolves.is_empty() || reads.any(|(_, at)| !is_straight || Some(*at) > end)
    }

    /// Checks the fields and choices named against the procedure that the closure runs in. In a hook
    /// that `replaces` a step, dice at the end are taken to be meant as its result.
    pub(crate) fn faults(
        &self,
        script: &Script,
        facts: &Facts<'t>,
        (ruleset, procedure): (&Ruleset, &Procedure),
        replaces: bool,
    ) -> Vec<Diagnostic> {
        let named = self.reads.iter().chain(&self.sets);
        let mut faults: Vec<Diagnostic> =
            named.filter_map(|(name, at)| Some(procedure.slot(name).err()?.at(script.at(*at)))).collect();
        let setting = Setting { ruleset, procedure, shots: &self.shots };
        faults.extend(self.functions.iter().flat_map(|code| compared::check(script, facts, code, &setting)));
        let is_idle = |ending: &&Node| match &ending.what {
            What::Call(name, Style::Operator) => !["&&", "||", "??"].contains(&name.as_str()),
            What::Call(name, Style::Plain) => replaces && DICE.contains(&name.as_str()),
            _ => false,
        };
        faults.extend(self.functions[0].parts[0].endings().into_iter().find(is_idle).map(|ending| {
            Diagnostic::new("this works out a value and then does nothing with it")
                .hint("change a value with `=`, `+=` or `-=`, as in `shot.kills += 1;`")
                .at(script.at(ending.at))
        }));
        faults.order_by_key(|fault| fault.place().map(|place| (place.line, place.column)));
        faults.dedup();
        faults.truncate(MOST_FAULTS);
        faults
    }
}

/// The field in `shot.field`, `shot["field"]` or `shot.like("field")`.
pub(super) fn field(node: &Node, shots: &[Id]) -> Option<Name> {
    let (shot, rest) = node.parts.split_first()?;
    shot.variable().filter(|id| shots.contains(id))?;
    match (&node.what, rest) {
        (What::Field(name), []) => Some(name.clone()),
        (What::Index, [name]) => name.literal()?.as_text().map(Name::from),
        (What::Call(method, _), [name]) if method == "like" => name.literal()?.as_text().map(Name::from),
        _ => None,
    }
}
