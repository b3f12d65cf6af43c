//! The functions with which a procedure becomes an order in battles.

use linstock_core::{Diagnostic, Effort, Name, OrderSpec, Result, names};
use rhai::{Array, Engine};

use crate::closure::running;
use crate::declare::{ProcedureHandle, checked, redefine};
use crate::functions::{functions, read};

/// The most times a turn that a unit may take one order.
const MOST_TIMES: i64 = 100;
/// The most sets of inputs with which an order is offered.
const MOST_OFFERS: usize = 64;

#[derive(Clone, Copy)]
struct OrderHandle(ProcedureHandle);

pub(crate) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<OrderHandle>("Order");
    functions! { engine, context;
        "order" => |of: ProcedureHandle, words: &str| {
            let mut order = OrderSpec::new(words)?;
            order.place = running(|script| Some(script.place(context.call_position())));
            let mut earlier = None;
            redefine(of, |mut procedure| {
                earlier = procedure.order.replace(order.into());
                procedure
            })?;
            let twice = || Diagnostic::new("a procedure has only one order").hint("add another procedure that resolves it");
            earlier.map_or(Ok(OrderHandle(of)), |_| Err(twice()))
        };
        "tells" => |of: OrderHandle, sentence: &str| alter(of, |order| sentence.trim_end_matches('.').clone_into(&mut order.tells));
        "sums_up" => |of: OrderHandle, clause: &str| alter(of, |order| order.sums_up = Some(clause.trim_end_matches('.').into()));
        "during" => |of: OrderHandle, phase: &str| alter(of, |order| order.phases.push(phase.into()));
        "times_a_turn" => |of: OrderHandle, times: i64| match times {
            1..=MOST_TIMES => alter(of, |order| order.times_a_turn = times as u32),
            _ => Err(Diagnostic::new(format!("an order may be taken 1 to {MOST_TIMES} times a turn, not {times}"))),
        };
        "takes" => |of: OrderHandle, effort: &str| {
            let effort = Effort::ALL[names::position("effort", effort, Effort::NAMES, |name| name)?];
            alter(of, |order| order.takes = Some(effort))
        };
        "offers" => |of: OrderHandle, inputs: Array| {
            if inputs.len() > MOST_OFFERS {
                return Err(Diagnostic::new(format!("an order may be offered in at most {MOST_OFFERS} ways")));
            }
            let inputs: Vec<Name> = read(&inputs.into())?;
            alter(of, |order| order.offers = inputs.iter().map(Name::to_string).collect())
        };
        "gains" => |of: OrderHandle, output: &str, what: &str| {
            let stake = (names::snake(output), checked(what)?.into());
            alter(of, |order| order.gains.push(stake))
        };
        "risks" => |of: OrderHandle, output: &str, what: &str| {
            let stake = (names::snake(output), checked(what)?.into());
            alter(of, |order| order.risks.push(stake))
        };
    }
}

fn alter(of: OrderHandle, change: impl FnOnce(&mut OrderSpec)) -> Result<OrderHandle> {
    redefine(of.0, |mut procedure| {
        procedure.order.as_deref_mut().map(change);
        procedure
    })
    .map(|()| of)
}
