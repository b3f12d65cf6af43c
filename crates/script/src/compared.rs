//! Fields that a hook compares with something that they can never be. Rhai finds a slip in a choice
//! merely unequal, so the hook would silently do nothing.

use linstock_core::{Diagnostic, Kind, Name, Procedure, Value, names};
use rhai::{ASTNode, Expr, Position, Stmt};

use crate::script::Script;
use crate::{lint, walk};

#[derive(Debug, Clone)]
pub(crate) struct Compared {
    field: Name,
    /// A text, or a whole number in a `switch`.
    with: Value,
    /// Whether by `<` or its kin, and not for equality.
    ordered: bool,
    position: Position,
}

/// What this node compares a field of the `shot` with: by an operator, by `in`, or by `switch`.
pub(crate) fn find(script: &Script, node: &ASTNode<'_>, shot: &str) -> Vec<Compared> {
    let (subject, values, ordered) =
        match (node, walk::call(node).map(|(call, _)| (call.name.as_str(), &call.args[..]))) {
            (ASTNode::Stmt(Stmt::Switch(switch, at)), _) => {
                (&switch.0, cases(script, script.marks.unmarked(*at)), false)
            }
            (_, Some(("contains", [list, subject]))) => {
                let items = list.get_literal_value(None).and_then(|list| list.into_array().ok()).unwrap_or_default();
                (
                    subject,
                    items.into_iter().filter_map(|item| Some(item.into_string().ok()?.as_str().into())).collect(),
                    false,
                )
            }
            (
                _,
                Some((
                    operator @ ("==" | "!=" | "<" | "<=" | ">" | ">="),
                    [Expr::StringConstant(text, _), subject] | [subject, Expr::StringConstant(text, _)],
                )),
            ) => (subject, vec![text.as_str().into()], !["==", "!="].contains(&operator)),
            _ => return Vec::new(),
        };
    let is_whole_field =
        matches!(subject, Expr::Dot(pair, ..) if matches!(pair.rhs, Expr::Property(..) | Expr::MethodCall(..)));
    let Some((field, position)) = lint::field(subject, shot).filter(|_| is_whole_field) else { return Vec::new() };
    values.into_iter().map(|with| Compared { field: field.clone(), with, ordered, position }).collect()
}

/// The texts and whole numbers before each `=>` of the `switch` at a place. Rhai keeps only their hashes.
fn cases(script: &Script, at: Position) -> Vec<Value> {
    let lines = script.source.text().lines().skip(at.line().unwrap_or(1) - 1).enumerate();
    let from_here = lines.map(|(row, line)| match at.position().filter(|_| row == 0) {
        Some(column) => line.char_indices().nth(column - 1).map_or("", |(start, _)| &line[start..]),
        None => line,
    });
    let (mut depth, mut cases) = (0, Vec::new());
    for line in from_here {
        let pieces: Vec<&str> = line.split("//").next().unwrap_or_default().split('"').collect();
        for (at, piece) in pieces.iter().enumerate() {
            if at % 2 == 0 {
                for (end, letter) in piece.char_indices() {
                    cases.extend(whole_case(piece, end).filter(|_| depth == 1));
                    depth += i32::from(letter == '{') - i32::from(letter == '}');
                    if letter == '}' && depth == 0 {
                        return cases;
                    }
                }
            } else if let (1, Some(after)) = (depth, pieces.get(at + 1).map(|after| after.trim())) {
                let is_guard = pieces[at - 1].trim_end().ends_with('=');
                cases.extend((!is_guard && (after.starts_with("=>") || after == "|")).then(|| (*piece).into()));
            }
        }
    }
    cases
}

/// The whole number that stands alone just before a `=>` at `end`.
fn whole_case(code: &str, end: usize) -> Option<Value> {
    let before = code[end..].starts_with("=>").then(|| &code[..end])?;
    before.rsplit([',', '{', '}', '|']).next()?.trim().parse::<i64>().ok().map(Value::from)
}

impl Compared {
    pub(crate) fn fault(&self, procedure: &Procedure) -> Option<(Position, Diagnostic)> {
        let field = &self.field;
        let kind = &procedure.fields[procedure.slot(field).ok()?].kind;
        if let (Value::Whole(whole), Kind::Distance(_) | Kind::Number(..)) = (&self.with, kind) {
            let fault =
                Diagnostic::new(format!("`{field}` has a point in it, so a `switch` never finds it to be {whole}"));
            return Some((
                self.position,
                fault.hint(format!("write `{whole}.0 =>`, or test `if shot.{field} <= {whole}`")),
            ));
        }
        let Value::Text(text) = &self.with else { return None };
        let not_text =
            || Diagnostic::new(format!("`{field}` is {kind}, so it is never the text \"{}\"", names::shorten(text)));
        let fault = match kind {
            Kind::Choice(choices) if !choices.options.contains(text) => {
                names::unknown("choice", text, choices.options.iter().map(Name::as_str)).about(field)
            }
            Kind::Choice(_) if self.ordered => {
                Diagnostic::new(format!("this would put `{field}` in order of the alphabet"))
                    .hint(format!("list the choices that you mean, as in `shot.{field} in [\"{text}\", …]`"))
            }
            Kind::Flag => not_text().hint(format!("write `if shot.{field}` or `if !shot.{field}`")),
            _ if kind.is_numeric() => not_text().hint("write the number without quotes"),
            _ => return None,
        };
        Some((self.position, fault))
    }
}
