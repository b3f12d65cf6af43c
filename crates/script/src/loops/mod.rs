//! Plain loops that throw dice, handed to the engine a round at a time.
//!
//! Followed path by path, thirty dice added up in a `for` have 6³⁰ ways to fall. Round by round they
//! have at most 151 totals. So each such loop is a [site](crate::sites), and when odds are wanted
//! [`merge`] offers it to the engine, with the variables that it names as its state. A roll runs the
//! loop as Rhai would, and so do odds if the state cannot be copied exactly or grows too wide.

mod merge;
mod state;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::OnceLock;

use linstock_core::Name;
use rhai::Position;

pub(crate) use state::exactly;

use crate::facts::Facts;
use crate::syntax::{Id, Node, Rounds, Style, What};

/// The functions that throw dice, or may.
const DICE: &str = "d total count pool highest subroll times repeat_until resolve resolve_for call choose dice draw lowest \
                    largest_set wins_against faces fold_faces";

/// A loop that throws dice.
#[derive(Debug)]
pub(crate) struct Loop {
    at: Position,
    /// Every variable from outside it that a round names.
    names: BTreeSet<Name>,
    /// Those of them that ever change.
    changes: BTreeSet<Name>,
    /// A `for`'s own variables: the number of the round, and the item.
    own: [Option<Name>; 2],
    /// Whether a round names either of those.
    reads_item: bool,
    /// Why its rounds cannot be merged, if the text shows that.
    barred: Option<&'static str>,
    rounds: OnceLock<Option<Rounds>>,
}

/// Finds a script's loops that throw dice.
pub(crate) struct Loops<'f, 't> {
    facts: &'f Facts<'t>,
    /// The functions that may throw dice: ours, and each of the script's own that calls any of them.
    throwers: HashSet<&'t str>,
    catches: bool,
}

impl<'f, 't> Loops<'f, 't> {
    pub(crate) fn of(facts: &'f Facts<'t>) -> Self {
        let mut callers: HashMap<&str, Vec<&str>> = HashMap::new();
        for (function, head) in facts.tree.functions.iter().zip(facts.tree.heads()) {
            function
                .all()
                .filter_map(Node::call)
                .for_each(|(name, _)| callers.entry(name).or_default().push(&head.name));
        }
        let (mut throwers, mut waiting) = (HashSet::new(), DICE.split(' ').collect::<Vec<_>>());
        while let Some(name) = waiting.pop() {
            throwers.insert(name);
            waiting.extend(callers.remove(name).unwrap_or_default());
        }
        Self { facts, throwers, catches: facts.tree.nodes().any(|node| node.what == What::Try) }
    }

    /// Whether running a node may throw dice.
    pub(crate) fn throws(&self, node: &Node) -> bool {
        node.down_to(|it| it.head().is_none()).filter_map(Node::call).any(|(name, _)| self.throwers.contains(name))
    }

    /// The loop that this node is, if it throws dice.
    pub(crate) fn at(&self, node: &Node) -> Option<Loop> {
        if !node.is_loop() || !self.throws(node) {
            return None;
        }
        let variables = &self.facts.tree.variables;
        let (own, round) = match node.what {
            What::For { item, counter } => ([counter, Some(item)], &node.parts[1..]),
            _ => ([None; 2], &node.parts[..]),
        };
        let named: BTreeSet<Id> = round.iter().flat_map(Node::all).filter_map(Node::variable).collect();
        let reaches_further = |it: &Node| matches!(it.what, What::Unknown | What::Call(_, Style::InScope));
        let barred = if self.catches {
            // An error in a merged round ends the script, so it could not be caught.
            Some("the script uses `try`")
        } else {
            let mut within = round.iter().flat_map(|part| part.down_to(|it| it.head().is_none()));
            within.any(reaches_further).then_some("it uses `this`, or a call with `!`")
        };
        let outside = || named.iter().filter(|id| variables[**id].at < node.at);
        let changing = outside().filter(|id| self.facts.first_change(**id).is_some());
        Some(Loop {
            at: node.at,
            names: outside().map(|id| variables[*id].name.clone()).collect(),
            changes: changing.map(|id| variables[*id].name.clone()).collect(),
            own: own.map(|id| id.map(|id| variables[id].name.clone())),
            reads_item: own.iter().flatten().any(|id| named.contains(id)),
            barred,
            rounds: OnceLock::new(),
        })
    }
}
