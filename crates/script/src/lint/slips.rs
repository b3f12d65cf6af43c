//! Things that mean one thing in a rulebook or a spreadsheet, and another in Rhai.

use linstock_core::{Diagnostic, Value};
use rhai::Position;

use super::foregone::foregone;
use crate::facts::Facts;
use crate::script::Script;
use crate::syntax::{Band, Case, Id, Node, Role, Style, What};

pub(super) fn warn(script: &Script, facts: &Facts<'_>) {
    let slips = Slips { script, facts, lines: script.source.text().lines().collect() };
    std::iter::once(&facts.tree.main).chain(&facts.tree.functions).for_each(|node| slips.visit(node, node, None));
    slips.floor_divisions();
}

/// The warning for `^` between numbers.
pub(crate) fn caret() -> Diagnostic {
    Diagnostic::new("`^` is not a power in Rhai").hint("write `**`, as in `3 ** 2`")
}

/// The warning for a band whose end has come up.
pub(crate) fn left_out(Band { from, to, .. }: Band) -> Diagnostic {
    Diagnostic::new(format!("`{from}..{to}` leaves out {to}, which can come up, and no other band takes it"))
        .hint(format!("write `{from}..={to}` to take it in, or `{from}..={}` to leave it out", to.saturating_sub(1)))
}

struct Slips<'a, 't> {
    script: &'a Script,
    facts: &'a Facts<'t>,
    lines: Vec<&'a str>,
}

impl<'t> Slips<'_, 't> {
    /// `repeats` is where the innermost loop or closure around the node begins.
    fn visit(&self, node: &'t Node, parent: &Node, repeats: Option<Position>) {
        let found = match &node.what {
            What::Literal(Value::Number(_)) => self.thousands(node),
            What::Call(..) => self.call(node, parent),
            What::Assign(None) => self.signed(node),
            What::Assign(Some(operator)) if operator == "^" && self.facts.is_whole(&node.parts[1]) => Some(caret()),
            What::For { .. } => self.counting(node).or_else(|| self.one_short(node)),
            What::While => self.never_true(node, repeats),
            _ => None,
        };
        found.or_else(|| foregone(self.facts, node)).into_iter().for_each(|warning| self.script.warn(node.at, warning));
        match &node.what {
            What::Do => self.skipped_test(node),
            What::Switch(arms) => self.bands(node, arms),
            _ => {}
        }
        let repeats = if node.is_loop() || node.head().is_some() { Some(node.at) } else { repeats };
        node.parts.iter().for_each(|part| self.visit(part, node, repeats));
    }

    fn call(&self, node: &'t Node, parent: &Node) -> Option<Diagnostic> {
        match self.facts.built_in(node)? {
            ("^", operands) if operands.iter().any(|it| self.facts.is_whole(it)) => Some(caret()),
            ("/", [above, below]) if !matches!(parent.call(), Some(("round_down", _))) => {
                let (above, below) = (above.whole()?, below.whole()?);
                let whole = above.checked_div(below).filter(|whole| whole * below != above)?;
                let warning =
                    Diagnostic::new(format!("`{above} / {below}` is {whole}, since whole numbers stay whole"));
                Some(
                    warning
                        .hint(format!("write `divide({above}, {below})`, and round the result where it must be whole")),
                )
            }
            ("d", [sides, ..]) | ("total" | "count" | "pool" | "highest" | "dice", [_, sides, ..])
                if sides.whole() == Some(66) =>
            {
                Some(Diagnostic::new("this is a die with 66 sides").hint("for tens and units on two D6, write \"d66\""))
            }
            ("for_each", [_, closure]) if closure.head()?.parameters.len() == 1 => {
                let warning = Diagnostic::new("`for_each` gives this closure each item's number, and not the item");
                closure.all().all(|it| it.what != What::Unknown).then(|| warning.hint("write `for item in list { … }`"))
            }
            ("contains", [list, _]) => list.band().and_then(empty),
            _ => None,
        }
    }

    /// `2.000` and `1.200`, whose needless zeros show that the point parts thousands.
    fn thousands(&self, node: &Node) -> Option<Diagnostic> {
        let from_here = self.lines.get(node.at.line()? - 1)?.chars().skip(node.at.position()? - 1);
        let typed: String = from_here.take_while(|letter| letter.is_ascii_digit() || *letter == '.').take(9).collect();
        let (whole, part) = typed.split_once('.')?;
        let warning = Diagnostic::new(format!("`{typed}` is {}, since a point begins the decimals", node.literal()?));
        (whole != "0" && whole.len() <= 3 && part.len() == 3 && part.ends_with("00"))
            .then(|| warning.hint(format!("write `{whole}{part}`, or else leave out the zeros at the end")))
    }

    /// `=+` and `=-`. But `x=-x` means what it says, and so does `x=-1` if `x` is only ever set outright.
    fn signed(&self, node: &Node) -> Option<Diagnostic> {
        let (place, value) = (&node.parts[0], &node.parts[1]);
        if !value
            .all()
            .any(|it| it.at.line() == node.at.line() && it.at.position() == node.at.position().map(|at| at + 1))
            && value.literal().is_none()
        {
            return None;
        }
        let line = self.lines.get(node.at.line()? - 1)?;
        let around: Vec<char> =
            std::iter::once(' ').chain(line.chars()).skip(node.at.position()? - 1).take(4).collect();
        let [before, '=', sign @ ('+' | '-'), ref after @ ..] = around[..] else { return None };
        let is_tight = !before.is_whitespace() && after.iter().all(|letter| !letter.is_whitespace());
        let is_outright = place.variable().is_some_and(|id| self.facts.is_set_outright(id));
        let is_meant = sign == '-' && ((is_tight && is_outright) || value.all().any(|it| it.is_like(place)));
        let warning = Diagnostic::new(format!("`={sign}` replaces the value, and does not change it by so much"));
        (!is_meant).then(|| warning.hint(format!("write `{sign}=` to change it, or `= {sign}…` to replace it")))
    }

    fn counting(&self, node: &'t Node) -> Option<Diagnostic> {
        let source = self.facts.settled(&node.parts[0]);
        let number = |it: &'t Node| self.facts.at_first(it, &|id| self.facts.first_change(id).is_none())?.as_number();
        let (name, [from, to, step @ ..]) = self.facts.built_in(source)? else { return None };
        let is_zero_or_one = matches!(to.whole(), Some(0 | 1));
        let has_minus = |it: &Node| matches!(it.call(), Some(("-" | "min", _))) || it.whole().is_some_and(|it| it < 0);
        let never_runs = match (name, number(from).zip(number(to)), step) {
            (".." | "..=" | "range", Some((first, last)), []) => {
                // A count that is named may be 0 or 1 less today, and more tomorrow.
                let is_written = from.whole().and(to.whole()).is_some();
                (first > last && (is_written || name != "..=" || first.floor() > last.floor() + 1))
                    || (first == last && name != "..=" && is_written)
            }
            (".." | "..=" | "range", None, []) => {
                is_zero_or_one && !self.facts.origins(from).iter().flat_map(|it| it.all()).any(has_minus)
            }
            ("range", Some((first, last)), [step]) => {
                first != last && (first < last) != (number(step)?.numerator() > 0)
            }
            _ => false,
        };
        let warning = Diagnostic::new("this loop never runs, since its range is empty");
        never_runs.then(|| warning.hint("`a..b` only counts up; to count 6, 5, 4, write `range(6, 3, -1)`"))
    }

    /// `for i in 1..10`, to do something ten times. One who means it ends at 7 or at `n + 1`, or does the first round before.
    fn one_short(&self, node: &'t Node) -> Option<Diagnostic> {
        let (What::For { item, .. }, [source, body]) = (&node.what, &node.parts[..]) else { return None };
        let ("..", [from, to]) = source.call()? else { return None };
        let is_a_count = match self.facts.settled(to).whole() {
            Some(end) => end > 4 && (end % 2 == 0 || end % 5 == 0),
            None => !matches!(self.facts.settled(to).call(), Some(("+", _))),
        };
        let is_begun = |id: Id| {
            let (variable, first) = (&self.facts.tree.variables[id], self.facts.given(id).first());
            let is_worked_out = first.is_some_and(|it| self.facts.constant(it).is_none());
            variable.role == Role::Let
                && variable.at < node.at
                && is_worked_out
                && self.facts.first_change(id).is_some()
        };
        if from.whole() != Some(1)
            || !is_a_count
            || body.all().filter_map(Node::variable).any(|id| id == *item || is_begun(id))
        {
            return None;
        }
        let warning = Diagnostic::new("`1..n` leaves out n, so this loop runs one time fewer than n");
        Some(warning.hint("write `1..=n` to run n times, or `2..=n` for one fewer"))
    }

    /// `hits // 2`, which divides in Python.
    fn floor_divisions(&self) {
        for (number, line) in (1..).zip(&self.lines) {
            if let Some((code, comment)) = line.split_once("//")
                && code.trim_end().ends_with(|it: char| it.is_alphanumeric() || it == ')')
                && code.matches(['"', '`']).count() % 2 == 0
                && let Ok(by @ 2..) = comment.trim().trim_end_matches([';', ')']).parse::<u32>()
            {
                let warning = Diagnostic::new("`//` begins a comment, and does not divide");
                let hint = format!("write `/ {by}`, or put some words in the comment");
                self.script.source.at(number, code.chars().count() + 1).warn(warning.hint(hint));
            }
        }
    }

    fn never_true(&self, node: &'t Node, repeats: Option<Position>) -> Option<Diagnostic> {
        let test = &node.parts[0];
        let is_unchanged = |id: Id| match self.facts.first_change(id) {
            None => true,
            Some(at) => {
                let variable = &self.facts.tree.variables[id];
                at > node.at && !variable.captured && repeats.is_none_or(|start| variable.at > start)
            }
        };
        // A test of settings alone is switched on and off by hand.
        let mut named = test.all().filter_map(Node::variable).peekable();
        let is_setting = named.peek().is_some() && named.all(|id| self.facts.first_change(id).is_none());
        let warning = Diagnostic::new("this loop never runs, since its test is false from the start");
        (!is_setting && self.facts.at_first(test, &is_unchanged)? == Value::Flag(false))
            .then(|| warning.hint("a `while` goes on as long as its test is true, and not until it is"))
    }

    fn skipped_test(&self, node: &Node) {
        let own = node.parts[0].down_to(|it| !it.is_loop() && it.head().is_none());
        for jump in own.filter(|it| it.what == What::Continue && node.parts[1].literal().is_none()) {
            let warning = Diagnostic::new("in a `do` loop, `continue` skips the test and always goes round again");
            self.script.warn(jump.at, warning.hint("use a `while` loop, or put the rest of the round in an `else`"));
        }
    }

    /// Bands that take nothing, and the ends of those that go by an input, which may be any number.
    fn bands(&self, node: &'t Node, arms: &[Vec<Case>]) {
        let subject = self.facts.settled(&node.parts[0]);
        let is_input = matches!(&subject.what, What::Call(name, Style::Plain) if name == "input");
        let takes = |case: &Case, end: i64| match case {
            Case::Is(value) => value.simplified() == Value::Whole(end),
            Case::Band(band) => band.takes(end),
        };
        let is_chained =
            |band: Band| arms.iter().any(Vec::is_empty) && arms.iter().flatten().any(|it| it.ends_before(band));
        for (arm, (cases, body)) in arms.iter().zip(node.parts.iter().step_by(2).skip(1)).enumerate() {
            for band in cases.iter().filter_map(|case| if let Case::Band(band) = case { Some(*band) } else { None }) {
                let is_left_out = || {
                    is_input
                        && arms.len() < 100
                        && !is_chained(band)
                        && !arms.iter().flatten().any(|it| takes(it, band.to))
                };
                let warning = empty(band).or_else(|| hidden(band, &arms[..arm], node));
                if let Some(warning) = warning.or_else(|| is_left_out().then(|| left_out(band))) {
                    self.script.warn(body.at, warning);
                }
            }
        }
    }
}

fn empty(band @ Band { from, to, .. }: Band) -> Option<Diagnostic> {
    let warning = Diagnostic::new("this band takes nothing");
    (!band.takes(from)).then(|| warning.hint(format!("write `{}..={}`", from.min(to), from.max(to))))
}

/// The warning for a band of a `switch` that one of its `earlier` arms, with no guard, takes whole.
fn hidden(band: Band, earlier: &[Vec<Case>], switch: &Node) -> Option<Diagnostic> {
    let guards = switch.parts.iter().skip(1).step_by(2);
    let unguarded = earlier.iter().zip(guards).take(100).filter(|(_, guard)| guard.literal().is_some());
    let last = if band.closed { band.to } else { band.to.saturating_sub(1) };
    let mut cases = unguarded.flat_map(|(cases, _)| cases);
    let is_taken = cases.any(|it| matches!(it, Case::Band(it) if it.takes(band.from) && it.takes(last)));
    is_taken.then(|| Diagnostic::new("an earlier band takes all of this one").hint("put the narrower band first"))
}
