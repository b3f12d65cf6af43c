//! Work whose result goes nowhere: a change to a copy, a `let` that is never read, a value that is dropped.

use std::collections::HashMap;

use linstock_core::{Diagnostic, Value};
use rhai::Position;

use crate::facts::{CHANGERS, DICE, Facts};
use crate::script::{Script, Sort};
use crate::syntax::{Id, Node, Role, Style, What};

/// Functions that do nothing but give a value, besides operators, dice and rounding.
const GIVERS: [&str; 36] = [
    "abs",
    "ceiling",
    "cell",
    "divide",
    "extract",
    "filter",
    "floor",
    "half_down",
    "half_up",
    "highest",
    "len",
    "lookup",
    "map",
    "max",
    "min",
    "order",
    "order_desc",
    "pool",
    "reduce",
    "repeat_until",
    "round",
    "subroll",
    "sum",
    "times",
    "dice",
    "draw",
    "drop_highest",
    "drop_lowest",
    "faces",
    "fold_faces",
    "keep_highest",
    "keep_lowest",
    "largest_set",
    "lowest",
    "only",
    "without",
];
/// The methods that change a list and give a part of it too.
const TAKERS: [&str; 5] = ["drain", "pop", "remove", "retain", "shift"];
/// The methods whose closure is handed the `shot`, and whose value is not wanted.
const HOOKS: [&str; 4] = ["before", "after", "instead", "step"];
/// The functions whose closures are handed plain values.
const OF_VALUES: [&str; 10] =
    ["all", "filter", "find", "fold_faces", "map", "only", "reduce", "repeat_until", "retain", "some"];

pub(super) fn warn(script: &Script, facts: &Facts<'_>) {
    let tree = facts.tree;
    // Such a call may read any variable.
    if tree.nodes().any(|node| matches!(node.what, What::Call(_, Style::InScope))) {
        return;
    }
    let lives = tree.variables.iter().map(|_| Life::default()).collect();
    let mut walk = Walk { script, facts, lives, clock: 0, loops: Vec::new(), function: 0, gives: true, block: None };
    walk.visit(&tree.main, true);
    tree.functions.iter().for_each(|function| walk.visit(function, true));
    (0..tree.variables.len()).for_each(|id| walk.judge(id));
    misspelt_keys(script, facts);
}

/// A key that is set, is never read, and is nearly one that its map has.
fn misspelt_keys(script: &Script, facts: &Facts<'_>) {
    let mut named: HashMap<&str, usize> = HashMap::new();
    for node in facts.tree.nodes() {
        match &node.what {
            What::Field(key) | What::Literal(Value::Text(key)) => *named.entry(key).or_default() += 1,
            What::Map(keys) => keys.iter().for_each(|key| *named.entry(key).or_default() += 1),
            _ => {}
        }
    }
    for place in facts.tree.nodes().filter(|it| matches!(it.what, What::Assign(_))).map(|it| &it.parts[0]) {
        if let (What::Field(key), Some(id)) = (&place.what, place.parts.first().and_then(Node::variable))
            && let Some(What::Map(keys)) = facts.given(id).first().map(|it| &it.what)
            && let Some(meant) = keys.iter().take(100).find(|known| is_near(known, key) && named[key.as_str()] == 1)
        {
            let warning = Diagnostic::new(format!("this adds the key `{key}`, which nothing reads"));
            script.warn(place.at, warning.hint(format!("did you mean `{meant}`?")));
        }
    }
}

/// Whether one letter parts two words, and it does not just tell two things of a kind apart, as in `gun1` and `gun2`.
fn is_near(known: &str, typed: &str) -> bool {
    let ends = |word: &str| (word.chars().next(), word.chars().last());
    let is_swapped = known.len() == typed.len() && strsim::levenshtein(known, typed) == 2;
    typed.len() > 2 && (is_swapped || ends(known) == ends(typed)) && strsim::damerau_levenshtein(known, typed) == 1
}

/// What happens to a variable, by a clock that ticks at each node in the order in which they run.
#[derive(Default)]
struct Life<'t> {
    born: usize,
    block: Option<&'t Node>,
    last_read: Option<usize>,
    /// Whether its first value is replaced, on every path, before it is read.
    replaced: bool,
    /// Each change: the time after which a read could see it, its place, and whether it is to a part.
    changes: Vec<(usize, Position, bool)>,
    is_plain: bool,
}

struct Walk<'a, 't> {
    script: &'a Script,
    facts: &'a Facts<'t>,
    lives: Vec<Life<'t>>,
    clock: usize,
    /// When each loop around the node in hand began, and when its function or closure did.
    loops: Vec<usize>,
    function: usize,
    /// Whether the value of that function or closure is used.
    gives: bool,
    block: Option<&'t Node>,
}

impl<'t> Walk<'_, 't> {
    fn visit(&mut self, node: &'t Node, is_used: bool) {
        self.clock += 1;
        if !is_used {
            self.dropped(node);
        }
        match (&node.what, &node.parts[..]) {
            (What::Variable(id), _) => {
                let life = &mut self.lives[*id];
                // A closure may run at any time.
                life.last_read =
                    life.last_read.max(Some(if life.born < self.function { usize::MAX } else { self.clock }));
            }
            (What::Block, [all @ .., last]) => {
                let outer = self.block.replace(node);
                for statement in all {
                    self.idle_choice(statement);
                    self.visit(statement, false);
                }
                self.visit(last, is_used);
                self.block = outer;
            }
            (What::If | What::Switch(_) | What::Try, parts) => {
                let is_test = |at: usize| node.what != What::Try && (at == 0 || (node.what != What::If && at % 2 == 1));
                parts.iter().enumerate().for_each(|(at, part)| self.visit(part, is_used || is_test(at)));
            }
            (What::Let(id), [value]) => {
                self.visit(value, true);
                self.begin(*id);
            }
            (What::Assign(operator), [place, value]) => {
                self.visit(value, true);
                self.change(place, node.at, operator.is_none());
            }
            (What::For { item, counter }, [source, body]) => {
                self.visit(source, true);
                self.looping(|walk| {
                    counter.iter().chain([item]).for_each(|id| walk.begin(*id));
                    walk.visit(body, false);
                });
            }
            (What::While | What::Do, parts) => {
                self.looping(|walk| parts.iter().for_each(|part| walk.visit(part, part.what != What::Block)));
            }
            (What::Function(_), _) => self.function(node, true),
            (What::Return, [value]) => self.visit(value, self.gives),
            (What::Call(name, Style::Method), [place, arguments @ ..])
                if (!is_used || !TAKERS.contains(&name.as_str()))
                    && CHANGERS.contains(&name.as_str())
                    && name != "for_each"
                    && self.facts.called(node).is_none() =>
            {
                arguments.iter().for_each(|argument| self.visit(argument, true));
                self.change(place, node.at, false);
            }
            (What::Call(name, _), arguments) => {
                for argument in arguments {
                    let parameters = argument.head().into_iter().flat_map(|head| &head.parameters);
                    parameters.for_each(|id| self.lives[*id].is_plain = OF_VALUES.contains(&name.as_str()));
                    match argument.head() {
                        Some(_) => self.function(argument, !HOOKS.contains(&name.as_str())),
                        None => self.visit(argument, true),
                    }
                }
            }
            (_, parts) => parts.iter().for_each(|part| self.visit(part, true)),
        }
    }

    fn begin(&mut self, id: Id) {
        self.clock += 1;
        (self.lives[id].born, self.lives[id].block) = (self.clock, self.block);
    }

    fn looping(&mut self, rounds: impl FnOnce(&mut Self)) {
        self.clock += 1;
        self.loops.push(self.clock);
        rounds(self);
        self.loops.pop();
    }

    fn function(&mut self, node: &'t Node, is_used: bool) {
        self.clock += 1;
        let outer = (self.function, self.gives);
        (self.function, self.gives) = (self.clock, is_used);
        node.head().into_iter().flat_map(|head| &head.parameters).for_each(|id| self.begin(*id));
        self.visit(&node.parts[0], is_used);
        (self.function, self.gives) = outer;
    }

    /// `replaces` says that nothing of the old value stays.
    fn change(&mut self, place: &'t Node, at: Position, replaces: bool) {
        let mut part = place;
        while let (What::Field(_) | What::Index, [whole, index @ ..]) = (&part.what, &part.parts[..]) {
            index.iter().for_each(|index| self.visit(index, true));
            part = whole;
        }
        // A closure's change to what is outside it is that variable's business.
        let Some(id) = part.variable().filter(|id| self.lives[*id].born > self.function) else {
            return self.visit(part, true);
        };
        let (life, is_whole) = (&mut self.lives[id], place.variable().is_some());
        let in_its_block = life.block.zip(self.block).is_some_and(|(one, other)| std::ptr::eq(one, other));
        life.replaced |= replaces && is_whole && in_its_block && life.last_read.is_none() && life.changes.is_empty();
        // A read earlier in a loop sees it in the next round.
        let seen_after = self.loops.iter().copied().find(|began| *began > life.born).unwrap_or(self.clock);
        life.changes.push((seen_after, at, !is_whole));
    }

    /// Whether a variable may hold the `shot`, or another handle, so that a change through it is real.
    fn may_be_handle(&self, id: Id) -> bool {
        let is_handle = |origin: &&Node| {
            origin.variable().is_some_and(|id| {
                let given = self.facts.given(id);
                match self.facts.tree.variables[id].role {
                    Role::Parameter if given.is_empty() => !self.lives[id].is_plain,
                    Role::Item => false,
                    _ => given.iter().any(|it| it.variable().is_some()),
                }
            })
        };
        let given = self.facts.given(id);
        let is_unseen =
            given.is_empty() && self.facts.tree.variables[id].role == Role::Parameter && !self.lives[id].is_plain;
        self.script.sort != Sort::Dice
            && (is_unseen || given.iter().any(|value| self.facts.origins(value).iter().any(is_handle)))
    }

    fn judge(&self, id: Id) {
        let (variable, life) = (&self.facts.tree.variables[id], &self.lives[id]);
        let (name, first) = (&variable.name, self.facts.given(id).first().copied());
        let lost = life.changes.iter().filter(|(seen_after, ..)| life.last_read.is_none_or(|read| read <= *seen_after));
        let lost = lost.filter(|(.., to_part)| !(*to_part && self.may_be_handle(id))).min_by_key(|(_, at, _)| *at);
        let is_copy = |to_part: bool| {
            first.is_some_and(|it| {
                matches!(it.what, What::Field(_) | What::Index) || (to_part && it.variable().is_some())
            })
        };
        let remedy = match (variable.role, lost) {
            _ if name.starts_with('_') => return,
            (Role::Item, Some(_)) => "to change the list, write `for i in 0..list.len() { list[i] … }`",
            (Role::Parameter, Some(_)) => {
                "end the function with the changed value, and keep what it gives: `unit = wounded(unit);`"
            }
            (Role::Let, Some((.., to_part))) if is_copy(*to_part) => {
                "change the original, or store the copy back in it"
            }
            (Role::Let, _) => return first.into_iter().for_each(|first| self.judge_let(id, first)),
            _ => return,
        };
        let warning =
            Diagnostic::new(format!("this changes `{name}`, which is only a copy, and nothing then reads it"));
        lost.into_iter().for_each(|(_, at, _)| self.script.warn(*at, warning.clone().hint(remedy)));
    }

    fn judge_let(&self, id: Id, first: &'t Node) {
        let (variable, life) = (&self.facts.tree.variables[id], &self.lives[id]);
        let name = &variable.name;
        // A declaration has done its work, whether or not its handle is used.
        let declares = self.script.sort != Sort::Dice && first.call().is_some() && !self.only_gives(first);
        if life.last_read.is_none() && !declares && (life.changes.is_empty() || !self.may_be_handle(id)) {
            let is_second = self.facts.tree.variables[..id].iter().rev().take(100).any(|other| other.name == *name);
            let hint = match is_second {
                true => format!("`let` makes a new variable; to change the old one, write `{name} = …` without it"),
                false => "use it, take it out, or begin its name with `_`".to_owned(),
            };
            self.script.warn(variable.at, Diagnostic::new(format!("this `{name}` is never read")).hint(hint));
        } else if life.replaced && self.facts.constant(first).is_none() {
            let warning = Diagnostic::new(format!("this value of `{name}` is replaced before it is read"));
            self.script.warn(variable.at, warning.hint("to add to it, write `+=` where it is next set"));
        }
    }

    /// Whether a call does nothing but give a value.
    fn only_gives(&self, node: &Node) -> bool {
        match (&node.what, self.facts.called(node)) {
            (What::Call(name, Style::Operator), _) => !["&&", "||", "??"].contains(&name.as_str()),
            (What::Call(name, _), None) => {
                let name = name.as_str();
                // A closure handed to `map` may be there for what it does.
                let closure = node.parts.last().filter(|it| it.head().is_some());
                let acts = name == "map" && closure.is_none_or(|it| it.all().any(|it| self.acts(it)));
                !acts
                    && (GIVERS.contains(&name)
                        || DICE.contains(&name)
                        || name.starts_with("round_")
                        || name == "modifier")
            }
            (_, Some(function)) => {
                let gives =
                    |it: &&Node| matches!(it.what, What::Variable(_) | What::Call(..) | What::Return | What::Map(_));
                let body: Vec<&Node> = function.all().take(500).collect();
                body.len() < 500
                    && function.parts[0].endings().iter().all(gives)
                    && !body.iter().any(|it| self.acts(it))
            }
            _ => false,
        }
    }

    /// Whether a node may do something that lasts beyond its function.
    fn acts(&self, node: &Node) -> bool {
        match &node.what {
            What::Unknown | What::Throw => true,
            What::Assign(_) => node.parts[0].root().variable().is_none_or(|id| {
                self.facts.tree.variables[id].captured || (node.parts[0].variable().is_none() && self.may_be_handle(id))
            }),
            What::Call(_, Style::Operator) => false,
            What::Call(name, _) => self.facts.called(node).is_some() || name == "map" || !self.only_gives(node),
            _ => false,
        }
    }

    /// Warns of an `if` or a `switch` that only picks a value, and is not the last thing in its block.
    fn idle_choice(&self, statement: &Node) {
        let is_value = |it: &&Node| it.variable().is_some() || it.literal().is_some_and(|it| *it != Value::Nothing);
        let is_effect = |it: &Node| {
            matches!(it.what, What::Assign(_) | What::Return | What::Break | What::Continue) || self.acts(it)
        };
        if matches!(statement.what, What::If | What::Switch(_))
            && let Some(value) = statement.endings().into_iter().find(is_value)
            && !statement.all().any(is_effect)
        {
            let warning = Diagnostic::new("nothing uses this value, since more follows the choice that gives it");
            self.script
                .warn(value.at, warning.hint("add the missing `else`, or keep the value with `let` or `return`"));
        }
    }

    fn dropped(&self, node: &Node) {
        let Some((name, arguments)) = node.call().filter(|_| self.only_gives(node)) else { return };
        let warning = match (name, arguments) {
            ("modifier", [amount, _]) if self.adds(amount) => return,
            ("modifier", _) => Diagnostic::new("this modifier is shown in the explanation, but added to nothing")
                .hint("add it where it counts, as in `shot.kills += modifier(1, \"first volley\");`"),
            ("==", _) => Diagnostic::new("this compares two values, and sets nothing").hint("write `=` to set a value"),
            _ => Diagnostic::new(format!("nothing uses the value that `{name}` gives here"))
                .hint("keep it with `=`, `+=` or `-=`, as in `hits = max(hits, 0);`"),
        };
        self.script.warn(node.at, warning);
    }

    /// Whether a statement beside the one in hand changes something by this amount.
    fn adds(&self, amount: &Node) -> bool {
        let size =
            |node: &Node| node.literal()?.as_number().map(|it| (it.numerator().unsigned_abs(), it.denominator()));
        let amount = if let Some(("-", [plain])) = amount.call() { plain } else { amount };
        let is_it = |it: &Node| it.is_like(amount) || (size(it).is_some() && size(it) == size(amount));
        let beside = self.block.into_iter().flat_map(|block| block.parts.iter().take(100));
        beside.filter(|it| matches!(it.what, What::Assign(_))).any(|change| change.parts[1].all().any(is_it))
    }
}
