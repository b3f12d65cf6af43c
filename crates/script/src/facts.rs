//! What a script's text shows about its values: where each comes from, and what it can be.

use std::collections::HashMap;

use linstock_core::{Fraction, Name, Value};
use rhai::Position;

use crate::syntax::{Id, Node, Role, Style, Tree, What};

/// The methods that change what they are called on.
pub(crate) const CHANGERS: [&str; 24] = [
    "append",
    "chop",
    "clear",
    "crop",
    "dedup",
    "drain",
    "fill_with",
    "for_each",
    "insert",
    "mixin",
    "pad",
    "pop",
    "push",
    "remove",
    "replace",
    "retain",
    "reverse",
    "set",
    "shift",
    "sort",
    "sort_desc",
    "splice",
    "trim",
    "truncate",
];
/// The functions that give a die's face, or a sum or count of them.
pub(crate) const DICE: [&str; 3] = ["d", "total", "count"];
/// How many nodes one question may look at, so that the work stays in proportion to the script.
const FUEL: usize = 200;

pub(crate) struct Facts<'t> {
    pub(crate) tree: &'t Tree,
    known: Vec<Known<'t>>,
    functions: HashMap<(&'t str, usize), &'t Node>,
}

/// What is known of one variable.
#[derive(Default)]
struct Known<'t> {
    /// Each value that it is given: by its `let`, by `=`, or by a call of its function.
    given: Vec<&'t Node>,
    /// What its `for` counts through.
    counts: Option<&'t Node>,
    /// Whether it gets other values too.
    open: bool,
    /// Where it, or a part of it, is first changed.
    changed: Option<Position>,
}

impl<'t> Facts<'t> {
    pub(crate) fn of(tree: &'t Tree) -> Self {
        let named =
            |function: &'t Node| function.head().map(|head| ((head.name.as_str(), head.parameters.len()), function));
        let known = tree.variables.iter().map(|_| Known::default()).collect();
        let mut facts = Self { tree, known, functions: tree.nodes().filter_map(named).collect() };
        tree.nodes().for_each(|node| facts.learn(node));
        facts
    }

    fn learn(&mut self, node: &'t Node) {
        match (&node.what, &node.parts[..]) {
            (What::Let(id), [value]) => self.known[*id].given.push(value),
            (What::For { item, .. }, [source, _]) => self.known[*item].counts = Some(source),
            (What::Assign(operator), [place, value]) => {
                self.change(place, node.at, Some(value).filter(|_| operator.is_none() && place.variable().is_some()));
            }
            (What::Call(name, style), arguments) => {
                if let Some((parameters, arguments)) = self.passed(node) {
                    parameters.iter().zip(arguments).for_each(|(id, value)| self.known[*id].given.push(value));
                }
                // A script's own method may change `this`.
                let changes =
                    CHANGERS.contains(&name.as_str()) || (*style == Style::Method && self.called(node).is_some());
                if let Some(place) = arguments.first().filter(|_| changes) {
                    self.change(place, node.at, None);
                }
            }
            // A function that is named in a text may be called with anything.
            (What::Literal(Value::Text(text)), _) => {
                let named = (0..4).filter_map(|count| self.functions.get(&(text.as_str(), count))?.head());
                named.flat_map(|head| &head.parameters).for_each(|id| self.known[*id].open = true);
            }
            _ => {}
        }
    }

    fn change(&mut self, place: &'t Node, at: Position, to: Option<&'t Node>) {
        let Some(known) = place.root().variable().map(|id| &mut self.known[id]) else { return };
        known.changed = Some(known.changed.map_or(at, |earlier| earlier.min(at)));
        known.open |= to.is_none();
        known.given.extend(to);
    }

    /// The script's own function that a node calls.
    pub(crate) fn called(&self, node: &Node) -> Option<&'t Node> {
        let What::Call(name, style) = &node.what else { return None };
        // What a method is called on is its `this`, and no parameter.
        self.function(name, node.parts.len() - usize::from(*style == Style::Method))
    }

    /// The function or closure with this name and so many parameters.
    pub(crate) fn function(&self, name: &str, parameters: usize) -> Option<&'t Node> {
        let functions: &HashMap<(&str, usize), &'t Node> = &self.functions;
        functions.get(&(name, parameters)).copied()
    }

    /// The parameters of the script's own function that a node calls, and the argument for each.
    pub(crate) fn passed<'n>(&self, node: &'n Node) -> Option<(&'t [Id], &'n [Node])> {
        let parameters = &self.called(node)?.head()?.parameters;
        Some((parameters, &node.parts[node.parts.len() - parameters.len()..]))
    }

    /// The name and arguments of a call to anything but the script's own functions.
    pub(crate) fn built_in<'n>(&self, node: &'n Node) -> Option<(&'n str, &'n [Node])> {
        node.call().filter(|_| self.called(node).is_none())
    }

    pub(crate) fn first_change(&self, id: Id) -> Option<Position> {
        self.known[id].changed
    }

    /// Each value that a variable is given, as far as the text shows.
    pub(crate) fn given(&self, id: Id) -> &[&'t Node] {
        &self.known[id].given
    }

    /// Whether a variable is only ever given values that are written out.
    pub(crate) fn is_set_outright(&self, id: Id) -> bool {
        !self.known[id].open && self.known[id].given.iter().take(FUEL).all(|value| value.literal().is_some())
    }

    /// The nodes that a value may come from, traced back through variables, branches and functions.
    /// A variable that cannot be traced stands for itself.
    pub(crate) fn origins(&self, node: &'t Node) -> Vec<&'t Node> {
        let (mut waiting, mut seen, mut origins) = (vec![node], Vec::new(), Vec::new());
        while let Some(next) = waiting.pop() {
            if seen.len() + waiting.len() > FUEL {
                return vec![node];
            } else if !seen.contains(&std::ptr::from_ref(next)) {
                seen.push(next);
                match self.comes_from(next) {
                    Some(earlier) => waiting.extend(earlier),
                    None => origins.push(next),
                }
            }
        }
        origins
    }

    fn comes_from(&self, node: &'t Node) -> Option<Vec<&'t Node>> {
        match node.what {
            What::Variable(id) => {
                let known = Some(&self.known[id]).filter(|known| !known.open)?;
                let items = match known.counts.map(|source| self.settled(source)) {
                    Some(list) if list.what == What::List => &list.parts[..],
                    Some(_) => return None,
                    None => &[],
                };
                // A closure's parameter gets its first value where we cannot see.
                let is_seen = match self.tree.variables[id].role {
                    Role::Parameter | Role::Given => known.changed.is_none() && !known.given.is_empty(),
                    _ => true,
                };
                is_seen.then(|| known.given.iter().copied().chain(items).take(FUEL + 1).collect())
            }
            What::Block | What::If | What::Switch(_) if !node.parts.is_empty() => Some(node.endings()),
            What::Field(ref key)
                if let (What::Map(keys), map) = (&self.settled(&node.parts[0]).what, self.settled(&node.parts[0])) =>
            {
                Some(vec![&map.parts[keys.iter().position(|own| own == key)?]])
            }
            What::Return => Some(node.parts.iter().collect()),
            _ => {
                let body = &self.called(node)?.parts[0];
                let whole: Vec<&Node> = body.down_to(|it| it.head().is_none()).take(FUEL).collect();
                let returns = whole.iter().copied().filter(|it| it.what == What::Return);
                (whole.len() < FUEL).then(|| returns.chain([body]).collect())
            }
        }
    }

    /// What a variable that never changes was given by its `let` or `const`, or else the node itself.
    pub(crate) fn settled(&self, mut node: &'t Node) -> &'t Node {
        let is_settled = |id: &Id| {
            matches!(self.tree.variables[*id].role, Role::Let | Role::Constant) && self.known[*id].changed.is_none()
        };
        for _ in 0..FUEL {
            let Some(id) = node.variable().filter(is_settled) else { break };
            node = self.known[id].given[0];
        }
        node
    }

    /// The value, if it is written out, is a `const`, or is a sum of those.
    pub(crate) fn constant(&self, node: &'t Node) -> Option<Value> {
        self.worked_out(node, &mut crate::limits::ITEMS.clone(), &|id| self.tree.variables[id].role == Role::Constant)
    }

    /// The same, with the first value of each variable that passes a test.
    pub(crate) fn at_first(&self, node: &'t Node, holds: &dyn Fn(Id) -> bool) -> Option<Value> {
        let declared = |id: Id| matches!(self.tree.variables[id].role, Role::Let | Role::Constant) && holds(id);
        self.worked_out(node, &mut FUEL.clone(), &declared)
    }

    fn worked_out(&self, node: &'t Node, fuel: &mut usize, holds: &dyn Fn(Id) -> bool) -> Option<Value> {
        // A variable costs more, since a chain of them is as deep as it is long.
        *fuel = fuel.checked_sub(if node.variable().is_some() { 1 + *fuel / 10 } else { 1 })?;
        let mut parts = || node.parts.iter().map(|part| self.worked_out(part, fuel, holds)).collect::<Option<Vec<_>>>();
        match &node.what {
            What::Literal(value) => Some(value.clone()),
            What::List => parts().map(Value::from),
            What::Map(keys) => parts().map(|values| Value::map(keys.iter().cloned().zip(values))),
            What::Call(operator, Style::Operator) => operate(operator, &parts()?),
            What::Field(key) => match parts()?.first()? {
                Value::Map(entries) => entries.get(key).cloned(),
                _ => None,
            },
            What::Variable(id) if holds(*id) => self.worked_out(self.known[*id].given.first()?, fuel, holds),
            _ => None,
        }
    }

    /// Whether the text shows it to be a whole number.
    pub(crate) fn is_whole(&self, node: &'t Node) -> bool {
        self.holds(node, &mut FUEL.clone(), &|origin| match self.built_in(origin) {
            Some(("+" | "-" | "*" | "/" | "%" | "min" | "max" | "abs", operands)) => Some(operands),
            Some((name, _)) => (DICE.contains(&name) || name == "len" || name.starts_with("round_")).then_some(&[]),
            None => origin.whole().map(|_| &[][..]),
        })
    }

    /// Whether the text shows that it is never a number below 0.
    pub(crate) fn is_never_negative(&self, node: &'t Node) -> bool {
        self.holds(node, &mut FUEL.clone(), &|origin| match (self.built_in(origin), &origin.what) {
            (Some(("+" | "*" | "/" | "%" | "min", operands)), _) => Some(operands),
            (Some(("count" | "len" | "abs", _)), _) => Some(&[]),
            (Some(("d", [sides, ..]) | ("total", [_, sides, ..])), _) => sides.whole().map(|_| &[][..]),
            (_, What::Literal(value)) => value.as_number().is_none_or(|it| it >= Fraction::ZERO).then_some(&[]),
            (_, What::Variable(id)) if self.known[*id].changed.is_none() => match self.known[*id].counts?.call()? {
                (".." | "..=", [from, _]) => Some(std::slice::from_ref(from)),
                _ => None,
            },
            _ => None,
        })
    }

    /// Whether something is true of every origin. The rule gives the nodes that it must then be true of in turn.
    fn holds(&self, node: &'t Node, fuel: &mut usize, rule: &dyn Fn(&'t Node) -> Option<&'t [Node]>) -> bool {
        self.origins(node).into_iter().all(|origin| {
            *fuel = fuel.saturating_sub(5);
            *fuel > 0 && rule(origin).is_some_and(|more| more.iter().all(|part| self.holds(part, fuel, rule)))
        })
    }
}

/// What Rhai makes of an operator and plain values.
fn operate(operator: &str, operands: &[Value]) -> Option<Value> {
    let flags = || operands.iter().map(|it| it.to::<bool>().ok()).collect::<Option<Vec<bool>>>();
    let (one, other) = match (operator, operands) {
        ("&&", _) => return Some((!flags()?.contains(&false)).into()),
        ("||", _) => return Some(flags()?.contains(&true).into()),
        ("!", [Value::Flag(flag)]) => return Some((!flag).into()),
        ("-", [only]) => return operate("-", &[0.into(), only.clone()]),
        ("/", [Value::Whole(one), Value::Whole(other)]) => return one.checked_div(*other).map(Value::Whole),
        ("+", [Value::Text(one), Value::Text(other)]) => {
            return Some(Value::Text(Name::from(format!("{one}{other}")))).filter(|_| one.len() < FUEL);
        }
        (_, [one, other]) => (one.as_number()?, other.as_number()?),
        _ => return None,
    };
    let number = Value::Number(match operator {
        "+" => one.plus(other)?,
        "-" => one.minus(other)?,
        "*" => one.times(other)?,
        "/" => one.over(other)?,
        "==" | "!=" => return Some(((one == other) == (operator == "==")).into()),
        "<" | ">=" => return Some(((one < other) == (operator == "<")).into()),
        ">" | "<=" => return Some(((one > other) == (operator == ">")).into()),
        _ => return None,
    });
    Some(if operands.iter().all(|it| matches!(it, Value::Whole(_))) { number.simplified() } else { number })
}
