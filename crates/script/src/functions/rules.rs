//! Tables, rulings, other procedures and the explanation.

use std::collections::BTreeMap;

use linstock_core::host::Request;
use linstock_core::{Diagnostic, Fraction, Name, Party, Result, Value, names};
use rhai::{Dynamic, Engine, Map};

use super::{functions, read};
use crate::convert::{Results, Shot, to_dynamic, to_value};
use crate::runtime::with_play;

pub(super) fn register(engine: &mut Engine) {
    functions! { engine, context;
        "note" => |text: Dynamic| with_play(|play| play.note(text));
        "modifier" => |amount: Dynamic, reason: &str| {
            let number: Fraction = read(&amount)?;
            with_play(|play| play.modifier(number, reason)).map(|_| amount)
        };
        "refuse" => |rule: &str| with_play(|play| play.refuse_if(true, rule));
        "reading" => |ruling: &str| with_play(|play| play.reading(ruling)).map(|reading| reading.to_string());
        "cite" => |ruling: &str| with_play(|play| play.request(Request::Cite(ruling.into()), None)).map(drop);
        "resolve" => |procedure: &str| resolve(Party::A, procedure, Vec::new(), Map::new());
        "resolve" => |procedure: &str, inputs: Map| resolve(Party::A, procedure, Vec::new(), inputs);
        "resolve" => |_shot: Shot, procedure: &str, inputs: Map| resolve(Party::A, procedure, shared(procedure, &inputs)?, inputs);
        "resolve_for" => |side: &str, procedure: &str, inputs: Map| {
            let party = Party::BOTH[names::position("side", side, &["unit", "target"], |name| name)?];
            resolve(party, procedure, Vec::new(), inputs)
        };
        "rows" => |table: &str| with_play(|play| play.request(Request::Rows(table.into()), None)).map(|it| to_dynamic(&it));
        "input" => |name: &str, default: Dynamic| input(name, default);
    }
    for (name, required) in [("cell", true), ("lookup", false)] {
        functions! { engine, context;
            name => |table: &str, row: Dynamic| cell(table, &row, &Dynamic::UNIT, required);
            name => |table: &str, row: Dynamic, column: Dynamic| cell(table, &row, &column, required);
        }
    }
}

fn cell(table: &str, row: &Dynamic, column: &Dynamic, required: bool) -> Result<Dynamic> {
    let (table, row, column) = (table.into(), to_value(row)?, to_value(column)?);
    let found = with_play(|play| {
        let cited = play.explaining();
        play.request(Request::Lookup { table, row, column, required, cited }, None)
    });
    found.map(|value| to_dynamic(&value))
}

fn input(name: &str, default: Dynamic) -> Result<Dynamic> {
    let outside = |_| {
        Diagnostic::new("a house rule or ruleset declares an input on its procedure")
            .hint("write `musketry.input(\"name\", default, \"what it means\");`, and read it as `shot.name`")
    };
    Ok(match with_play(|play| play.request(Request::Get(name.into()), None)).map_err(outside)? {
        Value::Nothing => default,
        given => to_dynamic(&given),
    })
}

/// The inputs that this procedure shares with another, but for those given.
fn shared(procedure: &str, given: &Map) -> Result<Vec<(Name, Value)>> {
    with_play(|play| {
        let names: Vec<Name> = play.request(Request::SharedInputs(procedure.into()), None)?.to()?;
        let wanted = names.into_iter().filter(|name| !given.contains_key(name.as_str()));
        wanted.map(|name| Ok((name.clone(), play.request(Request::Get(name), None)?))).collect()
    })
}

fn resolve(party: Party, procedure: &str, shared: Vec<(Name, Value)>, given: Map) -> Result<Results> {
    let given: BTreeMap<Name, Value> = read(&given.into())?;
    with_play(|play| play.call_for(party, procedure, procedure, shared.into_iter().chain(given)))
        .map(|record| Results { of_call: true, ..Results::new(record) })
}
