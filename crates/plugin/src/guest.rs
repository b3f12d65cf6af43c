//! The plugin's side of the interface.

use std::sync::Once;

use linstock_core::{Diagnostic, Play, Result, Ruleset};
use serde::Serialize;

use crate::abi::{self, Order, Port, Remote};

#[derive(Serialize)]
#[serde(untagged)]
enum Answer<'a> {
    Declaration(&'a Ruleset),
    Done,
}

/// Answers one message from the host. [`export!`](crate::export) calls this.
///
/// # Safety
/// `message` must point to `length` bytes, and the ports must keep to the interface.
pub unsafe fn serve<'a>(
    ruleset: &dyn Fn() -> &'a Result<Ruleset>,
    message: *const u8,
    length: usize,
    host: Port,
    reply: Port,
) {
    // A panic goes back to the host as an error, so it need not be printed too. A shared library
    // has its own copy of the standard library, so this hook is the plugin's alone.
    static QUIET: Once = Once::new();
    QUIET.call_once(|| std::panic::set_hook(Box::new(|_| {})));
    // SAFETY: the caller vouches for the message.
    let message = unsafe { abi::bytes(message, length) };
    reply.answer(message, |order| {
        let ruleset = ruleset().as_ref().map_err(Diagnostic::clone)?;
        match order {
            Order::Describe => Ok(Answer::Declaration(ruleset)),
            Order::Step { procedure, step, explaining } => {
                let step = ruleset.procedures.get(procedure).and_then(|procedure| procedure.steps.get(step));
                let step = step.ok_or_else(|| Diagnostic::new("the plugin has no such step"))?;
                step.rule.run(&mut Play::new(&mut Remote(host), explaining)).map(|()| Answer::Done)
            }
        }
    });
}
