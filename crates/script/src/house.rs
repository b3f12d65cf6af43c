//! House rules: scripts that say how they differ from a ruleset.

use std::sync::Arc;

use linstock_core::{Diagnostic, Name, Place, Result, Source};
use linstock_engine::{Change, House, Rulebook};

use crate::closure::Closure;
use crate::declare::{self, Target, What};
use crate::lint::{self, Hook};
use crate::script::{Script, Sort};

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
    let draft = declare::draft(&script)?;
    let (mut house, mut hooks) = (House::new(&crate::name(source)), Vec::new());
    for item in draft.items {
        let (Target { ruleset, procedure, .. }, place) =
            (draft.targets[item.target].clone(), script.place(item.position));
        let change = match item.what {
            What::Field(field) => Change::Field { procedure, field },
            What::Change(change) => change,
            What::Hook(step, when, function) => {
                let hook =
                    Closure::new(&script, &function, "|shot| …", item.position).map_err(|it| it.at(place.clone()))?;
                let (function, rule, target) = (hook.name(), hook.into_rule(), draft.targets[item.target].clone());
                hooks.push(Hook {
                    target,
                    step: step.clone(),
                    when,
                    function,
                    rule: rule.clone(),
                    place: place.clone(),
                });
                Change::Hook { procedure, step, when, rule }
            }
            What::Step(..) => {
                let fault = Diagnostic::new("a house rule cannot add a step");
                return Err(fault.hint("hook one with `before`, `after` or `instead`").at(place));
            }
        };
        house.change(&ruleset, change, Some(place));
    }
    Ok(HouseRule { house, script, targets: draft.targets, hooks })
}

impl HouseRule {
    /// Its changes, for [`Rulebook::with_house`].
    pub fn house(&self) -> &House {
        &self.house
    }

    /// Each ruleset and procedure that it names in `amend`, and where.
    pub fn amended(&self) -> impl Iterator<Item = (&Name, &Name, Place)> {
        self.targets.iter().map(|target| (&target.ruleset, &target.procedure, self.script.place(target.position)))
    }

    /// Checks that the procedures it names in this ruleset exist.
    pub fn check_procedures(&self, book: &Rulebook) -> Result<()> {
        let ruleset = book.ruleset();
        let unknown = self.amended().filter(|(id, ..)| **id == ruleset.id).filter_map(|(id, procedure, place)| {
            let fault = ruleset.procedure_index(procedure).err()?;
            let example = format!("write it like amend(\"{id}/{}\")", ruleset.procedures[0].name);
            Some(
                if procedure.is_empty() { Diagnostic::new("`amend` needs a procedure").hint(example) } else { fault }
                    .at(place),
            )
        });
        Diagnostic::all(unknown.collect())
    }

    /// Checks the fields and choices that its hooks name, in branches that seldom run too, and warns
    /// of changes that come to nothing.
    /// Call it once every house rule is in the book, since one may read what another adds.
    pub fn check_hooks(&self, book: &Rulebook) -> Result<()> {
        lint::check_hooks(&self.script, &self.hooks, book)
    }
}
