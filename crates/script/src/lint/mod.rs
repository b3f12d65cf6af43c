//! Mistakes found by reading a script, so that one in a rare branch does not wait for a game.
//!
//! What cannot be right is an error. What is legal but hardly meant is a warning, and a false alarm
//! is a fault: where the text leaves a doubt, the matter waits for a [site](crate::sites) to see it in play.

mod compared;
mod foregone;
mod hooks;
mod slips;
mod suspects;
mod unused;
mod uses;

use linstock_core::ordering::InOrder;
use linstock_core::yaml::MOST_FAULTS;
use linstock_core::{Diagnostic, Result};

pub(crate) use compared::check_texts;
pub(crate) use hooks::{Hook, check_hooks};
pub(crate) use slips::{caret, left_out};
pub(crate) use suspects::suspects;
pub(crate) use uses::Uses;

use crate::errors;
use crate::facts::Facts;
use crate::runtime::FUNCTIONS;
use crate::script::Script;
use crate::syntax::{Node, Style, What};

/// Checks all that needs no ruleset to tell, and leaves the warnings with the script's text.
pub(crate) fn check(script: &Script, facts: &Facts<'_>) -> Result<()> {
    slips::warn(script, facts);
    unused::warn(script, facts);
    functions(script)
}

/// Checks that every function called exists.
fn functions(script: &Script) -> Result<()> {
    let is_unknown = |node: &&Node| {
        let What::Call(name, style) = &node.what else { return false };
        // A map that holds a closure under this key has it as a method.
        let held = |form: String| *style == Style::Method && script.source.text().contains(&form);
        let is_known = *style == Style::Operator || FUNCTIONS.contains(name.as_str()) || !script.heads(name).is_empty();
        !(is_known || held(format!("{name}:")) || held(format!(".{name} =")))
    };
    let mut unknown: Vec<&Node> = script.tree.nodes().filter(is_unknown).take(MOST_FAULTS).collect();
    unknown.order_by_key(|call| call.at);
    let fault = |call: &&Node| Some(errors::unknown_function(script, call.call()?.0).at(script.at(call.at)));
    Diagnostic::all(unknown.iter().filter_map(fault).collect())
}
