//! Whole rulesets written in Rhai and YAML.

use linstock_core::{Diagnostic, Name, Procedure, Result, Ruleset, Source, Step, Table};
use rhai::Position;

use crate::closure::Closure;
use crate::declare::{self, What};
use crate::script::Script;

/// Reads a ruleset from its script and its tables.
pub fn ruleset(source: &Source, tables: &[Source]) -> Result<Ruleset> {
    let script = Script::compile(source)?;
    let draft = declare::draft(&script)?;
    let mut ruleset = draft.ruleset.ok_or_else(|| {
        Diagnostic::new(format!("{} declares no ruleset", source.name()))
            .hint("begin it with `let rules = ruleset(\"my-rules\", \"My Rules\");`")
    })?;
    let (mut faults, mut steps) = (Vec::new(), Vec::new());
    for table in tables {
        match Table::parse(table) {
            Ok(table) => ruleset.tables.push(table),
            Err(fault) => faults.push(fault),
        }
    }
    for item in draft.items {
        let here = |fault: Diagnostic| fault.at(script.place(item.position));
        let at = ruleset.procedure_index(&draft.targets[item.target].procedure).map_err(here)?;
        let procedure = &mut ruleset.procedures[at];
        match item.what {
            What::Field(field) if procedure.slot(&field.name).is_ok() => {
                faults.push(here(Diagnostic::new(format!("the field `{}` is declared twice", field.name))));
            }
            What::Field(field) => procedure.fields.push(field),
            What::Step(name, about, function) => {
                let closure = Closure::new(&script, &function, "|shot| …", item.position).map_err(here)?;
                let (uses, rule) = (closure.uses(), closure.into_rule());
                steps.push((at, procedure.steps.len(), uses));
                procedure.steps.push(Step::new(&name, &about, move |play| rule.run(play)));
            }
            What::Hook(..) | What::Change(_) => {
                let fault = Diagnostic::new("hooks, new choices and changed cells belong in a house rule");
                faults.push(here(fault.hint("a ruleset has `step`s, and its own tables")));
            }
        }
    }
    for (at, step, uses) in steps {
        let procedure = &mut ruleset.procedures[at];
        faults.extend(uses.faults(&script, procedure));
        (procedure.steps[step].reads, procedure.steps[step].sets) =
            (declared(procedure, &uses.reads), declared(procedure, &uses.sets));
    }
    Diagnostic::all(faults)?;
    let begins = draft.targets.first().map_or(Position::START, |target| target.position);
    ruleset.validate().map_err(|fault| fault.at(script.place(begins)))?;
    Ok(ruleset)
}

/// The named fields, once each and in their declared order.
fn declared(procedure: &Procedure, named: &[(Name, Position)]) -> Vec<Name> {
    let names = procedure.fields.iter().map(|field| field.name.clone());
    names.filter(|name| named.iter().any(|(used, _)| used == name)).collect()
}
