//! Finds the loop that ran on. Rhai places a stop at the call of the outermost function, which for a house rule is
//! the hook, so the loop has to be looked for in the text.

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, Value};
use rhai::Position;

use crate::script::Script;
use crate::syntax::{Node, What};

/// The remedy for too many operations, by which that fault is known.
pub(crate) const ENDLESS: &str = "look for a loop that never ends";

/// Places the fault at the loop to blame, if there can be no doubt. If there can, it names the loops' lines.
pub(crate) fn placed(script: &Script, fault: Diagnostic, stopped: Position) -> Diagnostic {
    let loops = loops_about(script, script.marks.unmarked(stopped));
    let among = |test: fn(&Node) -> bool| loops.iter().copied().filter(|it| test(it)).collect::<Vec<_>>();
    let suspects = [among(has_no_way_out), among(|it| !matches!(it.what, What::For { .. })), loops.clone()];
    match suspects.iter().find(|it| !it.is_empty()).map(Vec::as_slice) {
        Some([only]) => fault.at(script.at(only.at)),
        Some(several) => {
            let mut lines: Vec<usize> = several.iter().filter_map(|it| it.at.line()).collect();
            lines.order();
            lines.dedup();
            let lines: Vec<String> = lines.iter().take(8).map(ToString::to_string).collect();
            fault.hint(format!("{ENDLESS}, on line {}", lines.join(" or ")))
        }
        None => fault,
    }
}

/// The loops round a place, and those that the code there may run, in functions that it calls too.
fn loops_about(script: &Script, at: Position) -> Vec<&Node> {
    let tree = &script.tree;
    let mut loops: Vec<&Node> = tree.nodes().filter(|it| it.is_loop() && it.all().any(|part| part.at == at)).collect();
    let mut waiting: Vec<&Node> = tree.nodes().filter(|it| it.at == at).collect();
    let mut unvisited: Vec<&Node> = tree.nodes().filter(|it| it.head().is_some()).collect();
    while let Some(code) = waiting.pop() {
        loops.extend(code.all().filter(|it| it.is_loop()));
        for (name, _) in code.all().filter_map(Node::call) {
            waiting.extend(unvisited.extract_if(.., |it| it.head().is_some_and(|head| head.name == name)));
        }
    }
    loops.order_by_key(|it| it.at);
    loops.dedup_by_key(|it| it.at);
    loops
}

fn has_no_way_out(node: &Node) -> bool {
    let test = node.parts.first().filter(|_| node.what == What::While).and_then(Node::literal);
    matches!(test, Some(Value::Nothing | Value::Flag(true)))
        && !node.all().any(|it| matches!(it.what, What::Break | What::Return | What::Throw))
}
