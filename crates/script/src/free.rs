//! Free-standing dice scripts, as rulesets of one procedure with one step.

use std::sync::Arc;

use linstock_core::host::Request;
use linstock_core::{Diagnostic, FieldSpec, Kind, Name, Procedure, Result, Ruleset, Source, Step, Value};
use rhai::{Dynamic, Position};

use crate::closure::play_script;
use crate::convert::{Parts, to_value};
use crate::facts::Facts;
use crate::openings::Openings;
use crate::runtime::with_play;
use crate::script::{Script, Sort};
use crate::{declare, lint};

/// The field that holds a script's result. No input can have this name, as none begins with `_`.
const RESULT: &str = "_result";

/// Reads a dice script. The ruleset and its one procedure both take the script's [`name`](crate::name).
pub fn script(source: &Source) -> Result<Ruleset> {
    let script = Script::compile(source)?;
    let misused = |sort: &str, hint: &str| {
        Err(Diagnostic::new(format!("{} is a {sort}, not a dice script", source.name())).hint(hint))
    };
    match script.sort {
        Sort::House => return misused("house rule", "name a ruleset and a procedure, and give this file to --house"),
        Sort::Ruleset => return misused("ruleset", "give its folder to --load, and name the ruleset and a procedure"),
        Sort::Dice => {}
    }
    let facts = Facts::of(&script.tree);
    let (name, about, inputs) = (crate::name(source), crate::about(source), inputs(&script, &facts)?);
    let (played, openings) = (Arc::clone(&script), Openings::of(&script, &facts));
    let step = Step::new("script", about, move |play| {
        let result = play_script(&played, play, || run(&played, &openings))?;
        play.request(Request::Set(RESULT.into(), result), None).map(drop)
    });
    let step = step.reads(inputs.iter().map(|input| input.name.clone())).sets([RESULT]);
    let mut procedure = Procedure::new(&name, about).inputs(inputs).step(step);
    procedure = procedure.output(FieldSpec::new(RESULT, Kind::Any, "The script's last expression"));
    procedure.spreads = true;
    let mut ruleset = Ruleset::new(&name, &name).about(about).procedure(procedure);
    ruleset.mentions = script.mentions();
    lint::check_texts(&script, &facts, &ruleset);
    Ok(ruleset)
}

/// The inputs are found in the text, so that they can be checked and swept before anything runs.
fn inputs(script: &Script, facts: &Facts<'_>) -> Result<Vec<FieldSpec>> {
    let mut inputs: Vec<FieldSpec> = Vec::new();
    for call in facts.tree.calls_to("input") {
        let here = |fault: Diagnostic| fault.at(script.at(call.at));
        let arguments: Vec<Option<Value>> = call.parts.iter().map(|argument| facts.constant(argument)).collect();
        let [Some(Value::Text(name)), default] = &arguments[..] else {
            let fault = Diagnostic::new("`input` takes a name in quotes and a default");
            return Err(here(fault.hint("write it like input(\"attackers\", 3)")));
        };
        // A default that has to be worked out is left to the script, and the input takes any value.
        let mut input = declare::field(name, default.clone().unwrap_or(Value::Nothing), "").map_err(here)?;
        match inputs.iter_mut().find(|known| known.name == input.name) {
            Some(known) if *known == input => {}
            Some(known) => {
                (input.kind, input.default) = (Kind::Any, Value::Nothing);
                *known = input;
            }
            None => inputs.push(input),
        }
    }
    Ok(inputs)
}

fn run(script: &Script, openings: &Openings) -> Result<Value> {
    let result = openings.run(script)?;
    let last = script.tree.main.parts.last().map_or(Position::NONE, |last| script.marks.marked(last.at));
    outputs(result).map_err(|fault| script.blame(fault, last))
}

/// The result, with nothing under each key that is not wanted, so that equal states merge.
fn outputs(result: Dynamic) -> Result<Value> {
    let nothing = || {
        Diagnostic::new("the script gave no result")
            .hint("its last expression is its result: end it with a value or a map, and give each `if` an `else` and each `switch` a `_`")
    };
    let parts = match Parts::of(result) {
        Ok(parts) => parts,
        Err(single) => return if single.is_unit() { Err(nothing()) } else { to_value(&single) },
    };
    let entry = |key: Name| {
        Ok((key.clone(), if with_play(|play| play.wants(&key))? { parts.get(&key)? } else { Value::Nothing }))
    };
    let entries: Vec<(Name, Value)> = parts.keys().into_iter().map(entry).collect::<Result<_>>()?;
    if entries.is_empty() { Err(nothing()) } else { Ok(Value::map(entries)) }
}
