//! A roster's story: what an order did, and what the players must do on the table.

use linstock_core::yaml::Node;
use linstock_core::{FieldSpec, Kind, Name, Result, Value};
use linstock_engine::Cast;

use super::Roster;
use super::event::Fact;
use super::formula::{Facts, Formula, Vocabulary};
use super::orders::Act;
use crate::sentence::{blanks, filled};
use crate::words::spoken;

/// A sentence with formulas in braces: `TARGET retreats {firefight-distance[result]}"`.
#[derive(Debug)]
pub(super) struct Remark {
    text: String,
    formulas: Vec<(String, Formula)>,
}

impl Remark {
    /// Braces round what is no formula are part of the text.
    pub(super) fn read(text: &str, words: Vocabulary<'_>) -> Self {
        let formulas = blanks(text).filter_map(|blank| Some((blank.to_owned(), words.formula(blank).ok()?)));
        Self { text: text.to_owned(), formulas: formulas.collect() }
    }

    pub(super) fn said(&self, cast: &Cast, facts: Facts<'_>) -> String {
        let value = |blank: &str| self.formulas.iter().find(|(it, _)| it == blank)?.1.value(facts).ok();
        filled(&self.text, cast, value)
    }
}

/// How a change to a field is told after its unit's name: `carries {|kill}`. A flag has a clause for when it
/// goes up and one for when it comes down. An empty clause leaves the change untold.
#[derive(Debug)]
pub(super) struct Wording([String; 2]);

impl Wording {
    pub(super) fn read(node: &Node, field: &FieldSpec) -> Result<Self> {
        let clause = |node: &Node| if node.is_empty() { Ok(String::new()) } else { node.text().map(str::to_owned) };
        match (field.kind == Kind::Flag, node.is_list().then(|| node.list()).transpose()?) {
            (true, Some([up, down])) => Ok(Self([clause(up)?, clause(down)?])),
            (true, _) => Err(node.fault("a flag takes two clauses, like [is disordered, is back in order]")),
            (false, _) => clause(node).map(|clause| Self([clause.clone(), clause])),
        }
    }

    fn said(&self, value: &Value) -> String {
        let clause = &self.0[usize::from(*value == Value::Flag(false))];
        filled(clause, &Cast::default(), |blank| blank.is_empty().then(|| value.clone()))
    }
}

impl Roster {
    pub(super) fn cast(&self, act: &Act) -> Cast {
        let name = |unit: usize| self.muster.units[unit].name.as_str();
        Cast::new(name(act.unit), act.target.map(name))
    }

    /// As `Guards loses 1 base (5 left) and carries 1 kill.` Fields with no wording follow as `cover none → light`.
    pub(super) fn narrate_change(&self, unit: usize, to: &[(Name, Fact)]) -> Option<String> {
        let (description, mut clauses, mut others) = (&self.muster.description, Vec::new(), Vec::new());
        let is_out = to.iter().any(|(field, fact)| {
            description.slot(field) == Ok(description.strength) && fact.value() == Value::Whole(0)
        });
        for (field, fact) in to {
            let slot = description.slot(field).ok()?;
            let (from, to) = (&self.units[unit].record[slot], fact.value());
            match description.wording.iter().find(|(worded, _)| *worded == slot) {
                _ if slot == description.strength => clauses.insert(0, strength(field, from.to().ok()?, to.to().ok()?)),
                Some(_) if is_out && !description.reserves.contains(&slot) => {}
                Some((_, wording)) => clauses.extend(Some(wording.said(&to)).filter(|clause| !clause.is_empty())),
                None if description.each_turn.contains(&slot) || description.each_own_turn.contains(&slot) => {}
                None => others.push(format!("{} {} → {}", field.replace('_', " "), spoken(from), spoken(&to))),
            }
        }
        clauses.extend(is_out.then(|| "is out of the battle".to_owned()));
        let (name, others) = (&self.muster.units[unit].name, others.join(", "));
        let told = match &clauses[..] {
            [] => return (!others.is_empty()).then(|| format!("{name}: {others}.")),
            [only] => only.clone(),
            [most @ .., last] => format!("{} and {last}", most.join(", ")),
        };
        Some(format!("{name} {told}{}{others}.", if others.is_empty() { "" } else { "; " }))
    }
}

/// What to take off the table, or put back.
fn strength(field: &str, from: i64, to: i64) -> String {
    let (many, change) = (field.replace('_', " "), (to - from).abs());
    let one = many.strip_suffix("men").map_or(many.trim_end_matches('s').to_owned(), |start| format!("{start}man"));
    let noun = if change == 1 { one } else { many };
    match (from, to) {
        (_, 0) if change == 1 => format!("loses its last {noun}"),
        (_, 0) => format!("loses its last {change} {noun}"),
        (0, _) => format!("is back in the battle with {change} {noun}"),
        _ if to < from => format!("loses {change} {noun} ({to} left)"),
        _ => format!("gains {change} {noun} ({to} in all)"),
    }
}
