//! Values compared with a text that they can never be. Rhai finds a slip in a choice merely unequal,
//! so the rule would silently do nothing.

use linstock_core::{Diagnostic, FieldSpec, Kind, Name, Procedure, Ruleset, Value, names};

use super::uses::field;
use crate::facts::Facts;
use crate::script::Script;
use crate::syntax::{Case, Id, Node, Role, Style, What};

/// A value, and a text that it is compared with.
struct Compared<'t> {
    subject: &'t Node,
    text: Name,
    /// Whether by `<` or its kin, and not for equality.
    ordered: bool,
    place: &'t Node,
}

/// What a node compares with texts: by an operator, by `in`, or by `switch`.
fn compared<'t>(facts: &Facts<'t>, node: &'t Node) -> Vec<Compared<'t>> {
    let text = |it: &'t Node| facts.settled(it).literal()?.as_text().map(Name::from);
    let with = |subject, text, place| Compared { subject, text, ordered: false, place };
    match (&node.what, node.call()) {
        (What::Switch(arms), _) => {
            let bodies = node.parts.iter().step_by(2).skip(1);
            let cases = arms.iter().zip(bodies).flat_map(|(cases, body)| cases.iter().map(move |case| (case, body)));
            let texts = cases.filter_map(|(case, body)| match case {
                Case::Is(Value::Text(text)) => Some(with(&node.parts[0], text.clone(), body)),
                _ => None,
            });
            texts.collect()
        }
        (_, Some(("contains", [list, subject]))) if facts.settled(list).what == What::List => {
            let items = facts.settled(list).parts.iter().take(100);
            items.filter_map(|item| Some(with(subject, text(item)?, item))).collect()
        }
        (_, Some((operator @ ("==" | "!=" | "<" | "<=" | ">" | ">="), [one, other]))) => {
            let found = text(other).map(|text| with(one, text, other)).or_else(|| Some(with(other, text(one)?, one)));
            found.into_iter().map(|it| Compared { ordered: !["==", "!="].contains(&operator), ..it }).collect()
        }
        _ => Vec::new(),
    }
}

/// Where a script's code runs: in a procedure, with the `shot` in these variables.
pub(crate) struct Setting<'a> {
    pub(crate) ruleset: &'a Ruleset,
    pub(crate) procedure: &'a Procedure,
    pub(crate) shots: &'a [Id],
}

/// Checks the texts that some code compares values with. It is an error if the code names the field
/// right there, and a warning if the value had to be traced.
pub(super) fn check<'t>(script: &Script, facts: &Facts<'t>, code: &'t Node, setting: &Setting<'_>) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    for node in code.all() {
        if let Some(("+", [one, other])) = facts.built_in(node)
            && [(one, other), (other, one)]
                .iter()
                .any(|(text, with)| setting.is_quoted(facts, text) && facts.is_whole(with))
        {
            let warning = Diagnostic::new("a number in quotes is text, so `+` joins these and does not add them");
            script.warn(node.at, warning.hint("write the number without quotes"));
        }
        if let Some(("==" | "!=", [subject, other])) = node.call()
            && let Some(with @ (Value::Flag(_) | Value::Whole(_))) = other.literal()
            && let [only] = facts.origins(subject)[..]
            && let Some(FieldSpec { name, kind: Kind::Choice(choices), .. }) = setting.read_by(facts, only)
        {
            let warning = Diagnostic::new(format!("`{name}` is a choice, so it is never {with}"));
            script
                .warn(other.at, warning.hint(format!("compare it with one of \"{}\"", choices.options.join("\", \""))));
        }
    }
    for it in code.all().flat_map(|node| compared(facts, node)) {
        match field(it.subject, setting.shots).and_then(|name| setting.field(&name)) {
            Some(field) => faults.extend(it.misfit(field).map(|fault| fault.at(script.at(it.subject.at)))),
            None => it.traced(facts, setting).into_iter().for_each(|warning| script.warn(it.place.at, warning)),
        }
    }
    faults
}

/// The same for the whole of a dice script, whose inputs are the fields of its one procedure.
pub(crate) fn check_texts(script: &Script, facts: &Facts<'_>, ruleset: &Ruleset) {
    let setting = Setting { ruleset, procedure: &ruleset.procedures[0], shots: &[] };
    for code in std::iter::once(&facts.tree.main).chain(&facts.tree.functions) {
        check(script, facts, code, &setting);
    }
}

impl Setting<'_> {
    fn field(&self, name: &str) -> Option<&FieldSpec> {
        self.procedure.fields.get(self.procedure.find(name)?)
    }

    /// The field that a node reads: an input of a dice script, a field of the `shot`, or an output of `resolve`.
    fn read_by<'t>(&self, facts: &Facts<'t>, node: &'t Node) -> Option<&FieldSpec> {
        let text = |it: &'t Node| facts.settled(it).literal()?.as_text();
        match (&node.what, &node.parts[..]) {
            (What::Call(name, Style::Plain), [input, _]) if name == "input" => self.field(text(input)?),
            (What::Field(output), [results])
                if let Some(("resolve" | "resolve_for", [.., name, _] | [name])) = facts.settled(results).call() =>
            {
                let called = &self.ruleset.procedures[self.ruleset.procedure_index(text(name)?).ok()?];
                called.fields.get(called.find(output)?)
            }
            _ => self.field(&field(node, self.shots)?),
        }
    }

    /// Whether a node always gives a number in quotes.
    fn is_quoted<'t>(&self, facts: &Facts<'t>, node: &'t Node) -> bool {
        let is_number = |text: &str| text.parse::<i64>().is_ok();
        let is_quoted = |origin: &&'t Node| match origin.literal() {
            // A nought in quotes pads a number.
            Some(value) => value.as_text().is_some_and(|text| is_number(text) && !text.starts_with('0')),
            None => self.texts_of(facts, origin).is_some_and(|texts| texts.iter().all(|text| is_number(text))),
        };
        let origins = facts.origins(node);
        !origins.is_empty() && origins.iter().all(is_quoted)
    }

    /// Each text that a node may give, if they are a closed list.
    fn texts_of<'t>(&self, facts: &Facts<'t>, node: &'t Node) -> Option<Vec<Name>> {
        if let Some(("reading", [name])) = facts.built_in(node) {
            let ruling = self.ruleset.ruling_index(name.literal()?.as_text()?).ok()?;
            return Some(self.ruleset.rulings[ruling].readings.iter().map(|(name, _)| name.clone()).collect());
        }
        if let Some(("choose" | "d", [list, ..])) = facts.built_in(node) {
            let list = Some(facts.settled(list)).filter(|list| list.what == What::List)?;
            let items = list.parts.iter().map(|item| facts.settled(item).literal()).collect::<Option<Vec<_>>>()?;
            let texts: Vec<Name> = items.into_iter().filter_map(Value::as_text).map(Name::from).collect();
            return (!texts.is_empty()).then_some(texts);
        }
        match &self.read_by(facts, node)?.kind {
            Kind::Choice(choices) => Some(choices.options.clone()),
            _ => None,
        }
    }
}

impl<'t> Compared<'t> {
    fn misfit(&self, FieldSpec { name, kind, .. }: &FieldSpec) -> Option<Diagnostic> {
        let text = &self.text;
        let not_text =
            || Diagnostic::new(format!("`{name}` is {kind}, so it is never the text \"{}\"", names::shorten(text)));
        Some(match kind {
            Kind::Choice(choices) if !choices.options.contains(text) => {
                names::unknown("choice", text, choices.options.iter().map(Name::as_str)).about(name)
            }
            Kind::Choice(_) if self.ordered => {
                Diagnostic::new(format!("this would put `{name}` in order of the alphabet"))
                    .hint(format!("list the choices that you mean, as in `… in [\"{text}\", …]`"))
            }
            Kind::Flag => not_text().hint(format!("test it as it is, as in `if shot.{name}` or `if !shot.{name}`")),
            _ if kind.is_numeric() => not_text().hint("write the number without quotes"),
            _ => return None,
        })
    }

    fn traced(&self, facts: &Facts<'t>, setting: &Setting<'_>) -> Option<Diagnostic> {
        let origins = facts.origins(self.subject);
        // A function may be written for more choices than this script gives it.
        let is_general = self.subject.variable().is_some_and(|id| facts.tree.variables[id].role == Role::Parameter);
        let known: Vec<Name> = origins.iter().filter_map(|it| setting.texts_of(facts, it)).flatten().collect();
        if is_general && !known.is_empty() && names::nearest(&self.text, known.iter().map(Name::as_str)).is_none() {
            return None;
        }
        if let [only] = origins[..]
            && let Some(field) = setting.read_by(facts, only)
        {
            return self.misfit(field);
        }
        if facts.is_whole(self.subject) && self.text.parse::<i64>().is_ok() {
            let warning = Diagnostic::new(format!("this is a number, so it is never the text \"{}\"", self.text));
            return Some(warning.hint("write the number without quotes"));
        }
        let is_test =
            |it: &&Node| matches!(it.call(), Some(("==" | "!=" | "<" | "<=" | ">" | ">=" | "&&" | "||" | "!", _)));
        if origins.iter().any(is_test)
            && origins.iter().all(|it| is_test(it) || matches!(it.literal(), Some(Value::Flag(_))))
        {
            let warning = Diagnostic::new(format!("this is true or false, so it is never the text \"{}\"", self.text));
            return Some(warning.hint("test it as it is, as in `if hit` or `if !hit`"));
        }
        let (mut texts, mut is_closed) = (Vec::new(), false);
        for origin in &origins {
            match origin.literal() {
                Some(value) => texts.extend(value.as_text().map(Name::from)),
                None if origin.what == What::Block => {}
                None => {
                    texts.extend(setting.texts_of(facts, origin)?);
                    is_closed = true;
                }
            }
        }
        // Texts that the script writes out may be settings, changed by hand. So only a near miss is a slip.
        let is_near = |known: &Name| {
            names::same(known, &self.text)
                || (origins.len() > 1 && self.text.len() > 3 && strsim::damerau_levenshtein(known, &self.text) == 1)
        };
        (!texts.contains(&self.text) && (is_closed || texts.iter().any(is_near)))
            .then(|| names::unknown("choice", &self.text, texts.iter().map(Name::as_str)))
    }
}
