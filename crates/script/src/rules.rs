//! Whole rulesets written in Rhai and YAML.

use linstock_core::{Diagnostic, FieldSpec, Name, Procedure, Result, Ruleset, Source, Step, Table};
use rhai::Position;

use crate::closure::Closure;
use crate::declare::{self, What};
use crate::facts::Facts;
use crate::lint::Uses;
use crate::script::Script;

/// Reads a ruleset from its script and its tables. A `roster.yaml` among those describes its roster.
pub fn ruleset(source: &Source, tables: &[Source]) -> Result<Ruleset> {
    let script = Script::compile(source)?;
    let draft = declare::draft(&script)?;
    let mut ruleset = draft.ruleset.ok_or_else(|| {
        Diagnostic::new(format!("{} declares no ruleset", source.name()))
            .hint("begin it with `let rules = ruleset(\"my-rules\", \"My Rules\");`")
    })?;
    let (facts, mut faults, mut steps) = (Facts::of(&script.tree), Vec::new(), Vec::new());
    for table in tables {
        let is_roster = || table.name().to_lowercase().ends_with("roster.yaml") && Table::replaced_by(table).is_err();
        match Table::parse(table) {
            Err(_) if is_roster() => ruleset.roster = Some(table.clone()),
            Ok(table) => ruleset.tables.push(table),
            Err(fault) => faults.push(fault),
        }
    }
    for item in draft.items {
        let here = |fault: Diagnostic| fault.at(script.place(item.position));
        let at = ruleset.procedure_index(&draft.targets[item.target].procedure).map_err(here)?;
        let procedure = &mut ruleset.procedures[at];
        match item.what {
            What::Field(field) if procedure.find(&field.name).is_some() => {
                faults.push(here(Diagnostic::new(format!("the field `{}` is declared twice", field.name))));
            }
            What::Field(field) => procedure.fields.push(field),
            What::Step(name, about, function, None) => {
                let closure = Closure::new(&script, &function, "|shot| …", item.position).map_err(here)?;
                steps.extend(Uses::of(&facts, &closure.name()).map(|uses| (at, procedure.steps.len(), uses)));
                let rule = closure.into_rule();
                procedure.steps.push(Step::new(&name, &about, move |play| rule.run(play)));
            }
            What::Hook(..) | What::Change(_) | What::Step(..) => {
                let fault = Diagnostic::new("hooks, new choices and changed cells belong in a house rule");
                faults.push(here(fault.hint("a ruleset has `step`s, and its own tables")));
            }
        }
    }
    for (at, step, uses) in &steps {
        faults.extend(uses.faults(&script, &facts, (&ruleset, &ruleset.procedures[*at]), false));
        let siblings: Vec<&Uses<'_>> = steps.iter().filter(|(other, ..)| other == at).map(|(.., uses)| uses).collect();
        let (reads, sets) = touched(&ruleset, &ruleset.procedures[*at], uses, &siblings);
        let step = &mut ruleset.procedures[*at].steps[*step];
        (step.reads, step.sets) = (reads, sets);
        for (other, ..) in uses.calls(&facts).into_iter().filter(|(_, for_both, _)| *for_both) {
            ruleset.procedures[*at] = ruleset.procedures[*at].clone().calls_for_both(&other);
        }
    }
    Diagnostic::all(faults)?;
    ruleset.mentions = script.mentions();
    let begins = draft.targets.first().map_or(Position::START, |target| target.position);
    ruleset.validate().map_err(|fault| fault.at(script.place(begins)))?;
    Ok(ruleset)
}

/// The fields that a step reads and those that it sets, as far as its text shows, for `describe`.
/// What `shot.add` is given is known only in play, so it is taken to set the outputs that no step names.
fn touched(
    ruleset: &Ruleset,
    procedure: &Procedure,
    uses: &Uses<'_>,
    every_step: &[&Uses<'_>],
) -> (Vec<Name>, Vec<Name>) {
    let among = |named: &[(Name, Position)], field: &FieldSpec| named.iter().any(|(name, _)| *name == field.name);
    let called = || ruleset.procedures.iter().filter(|other| uses.resolves.contains(&other.name));
    let passed_on = |field: &FieldSpec| {
        field.is_input && called().flat_map(Procedure::input_fields).any(|other| other.name == field.name)
    };
    let added_to =
        |field: &FieldSpec| uses.adds && field.is_output && !every_step.iter().any(|it| among(&it.sets, field));
    let those = |test: &dyn Fn(&FieldSpec) -> bool| {
        procedure.fields.iter().filter(|field| test(field)).map(|field| field.name.clone()).collect()
    };
    (those(&|it| among(&uses.reads, it) || passed_on(it)), those(&|it| among(&uses.sets, it) || added_to(it)))
}
