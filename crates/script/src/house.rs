//! House rules: scripts that say how they differ from a ruleset.

use std::collections::BTreeSet;
use std::sync::Arc;

use linstock_core::{Diagnostic, Name, Place, Result, Source, Step};
use linstock_engine::{Change, House, Rulebook, When};
use rhai::{FnPtr, Position};

use crate::closure::Closure;
use crate::declare::{self, Draft, Item, Target, What};
use crate::facts::Facts;
use crate::lint::{self, Hook, Uses};
use crate::script::{Script, Sort};
use crate::syntax::{Node, What as Syntax};

/// A house rule read from a script.
#[derive(Debug, Clone)]
pub struct HouseRule {
    house: House,
    script: Arc<Script>,
    targets: Vec<Target>,
    hooks: Vec<Hook>,
}

/// Reads a house rule.
pub fn house(source: &Source) -> Result<HouseRule> {
    let script = Script::compile(source)?;
    if script.sort == Sort::Ruleset {
        return Err(Diagnostic::new(format!("{} is a ruleset, not a house rule", source.name()))
            .hint("give its folder to --load"));
    }
    let Draft { procedures, mut targets, items, .. } = declare::draft(&script)?;
    let mut reader = Reader {
        script: &script,
        facts: Facts::of(&script.tree),
        house: House::new(&crate::name(source)),
        hooks: Vec::new(),
    };
    for (target, procedure) in procedures {
        let Target { ruleset, position, .. } = &targets[target];
        reader.house.change(ruleset, Change::Procedure(procedure), Some(script.place(*position)));
    }
    for item in items {
        let (target, place) = (&targets[item.target], script.place(item.position));
        let change = reader.change(target, item).map_err(|fault| fault.at(place.clone()))?;
        reader.house.change(&target.ruleset, change, Some(place));
    }
    // A ruleset is named on its own only to add to it.
    let named = targets.clone();
    targets.retain(|it| {
        !it.procedure.is_empty() || named.iter().all(|other| other.ruleset != it.ruleset || other.procedure.is_empty())
    });
    let Reader { house, hooks, .. } = reader;
    Ok(HouseRule { house, script, targets, hooks })
}

/// Turns a script's declarations into changes.
struct Reader<'a> {
    script: &'a Arc<Script>,
    facts: Facts<'a>,
    house: House,
    hooks: Vec<Hook>,
}

impl Reader<'_> {
    fn change(&mut self, target: &Target, item: Item) -> Result<Change> {
        let procedure = target.procedure.clone();
        Ok(match item.what {
            What::Change(change) if matches!(*change, Change::Cell { .. } | Change::Table(_)) => *change,
            _ if procedure.is_empty() => {
                let hint = format!("write amend(\"{}/PROCEDURE\"), or make a new one with `procedure`", target.ruleset);
                return Err(Diagnostic::new("`amend` needs a procedure")
                    .hint(hint)
                    .at(self.script.place(target.position)));
            }
            What::Change(change) => *change,
            What::Field(mut field) => {
                field.place = Some(self.script.place(item.position).into());
                Change::Field { procedure, field }
            }
            What::Hook(step, when, function) => {
                let rule = self.code(target, (step.clone(), Some(when)), &function, item.position)?.rule;
                Change::Hook { procedure, step, when, rule }
            }
            What::Step(name, about, function, beside) => {
                let mut step = self.code(target, (name, None), &function, item.position)?;
                step.about = about;
                Change::Step { procedure, step, beside }
            }
        })
    }

    /// A closure as a step, with what its text shows that it reads, sets and calls. A hook uses only its rule.
    fn code(
        &mut self,
        target: &Target,
        (name, when): (Name, Option<When>),
        code: &FnPtr,
        at: Position,
    ) -> Result<Step> {
        let closure = Closure::new(self.script, code, "|shot| …", at)?;
        let (function, mut step) = (closure.name(), Step::new(&name, "", |_| Ok(())));
        step.rule = closure.into_rule();
        if let Some(uses) = Uses::of(&self.facts, &function) {
            let each = |named: &[(Name, Position)]| named.iter().map(|it| it.0.clone()).collect::<BTreeSet<_>>();
            step = step.reads(each(&uses.reads)).sets(each(&uses.sets));
            for (other, for_both, at) in uses.calls(&self.facts) {
                let call = Change::Call { procedure: target.procedure.clone(), other, for_both };
                self.house.change(&target.ruleset, call, Some(self.script.at(at)));
            }
        }
        let (target, rule, place) = (target.clone(), step.rule.clone(), self.script.place(at));
        self.hooks.push(Hook { target, step: name, when, function, rule, place });
        Ok(step)
    }
}

impl HouseRule {
    /// Its changes, for [`Rulebook::with_house`].
    pub fn house(&self) -> &House {
        &self.house
    }

    /// Each ruleset and procedure that it amends or adds, and where. The procedure is empty for a ruleset
    /// of which it changes only tables.
    pub fn amended(&self) -> impl Iterator<Item = (&Name, &Name, Place)> {
        self.targets.iter().map(|target| (&target.ruleset, &target.procedure, self.script.place(target.position)))
    }

    /// Words in its script that may name other rulesets, whose procedures and tables it then needs.
    pub fn mentions(&self) -> Vec<Name> {
        self.script.mentions()
    }

    /// The names to which its script may give a value: each field that it assigns to, and each key of a map.
    pub fn writes(&self) -> Vec<Name> {
        let written = |node: &Node| match (&node.what, node.parts.first()) {
            (Syntax::Map(keys), _) => keys.clone(),
            (Syntax::Assign(_), Some(place)) => {
                let name = |part: &Node| match &part.what {
                    Syntax::Field(name) => Some(name.clone()),
                    _ => part.literal()?.as_text().map(Name::from),
                };
                place.all().filter_map(name).collect()
            }
            _ => Vec::new(),
        };
        self.script.tree.nodes().flat_map(written).collect()
    }

    /// Checks that the procedures it amends in this ruleset exist.
    pub fn check_procedures(&self, book: &Rulebook) -> Result<()> {
        let is_new =
            |name: &Name| self.house.changes().any(|it| matches!(it.1, Change::Procedure(new) if new.name == *name));
        let amended =
            self.amended().filter(|(id, name, _)| **id == book.ruleset().id && !name.is_empty() && !is_new(name));
        let unknown =
            amended.filter_map(|(_, name, place)| Some(book.ruleset().procedure_index(name).err()?.at(place)));
        Diagnostic::all(unknown.collect())
    }

    /// Checks the fields and choices that its hooks name, in branches that seldom run too, and warns
    /// of changes that come to nothing.
    /// Call it once every house rule is in the book, since one may read what another adds.
    pub fn check_hooks(&self, book: &Rulebook) -> Result<()> {
        lint::check_hooks(&self.script, &self.hooks, book)
    }
}
