//! A quick reference sheet, made from the live tables.

mod html;
mod layout;
mod text;

use linstock_core::{Name, Procedure, Step, Table, comparison};
use linstock_engine::{Rulebook, When};
use serde_json::{Value as Json, json};

use crate::describe::{ordinary, ruleset_json};

/// What players need at the table: the steps of each procedure, the tables, and the rulings, with
/// house rules applied and marked.
#[derive(Debug)]
pub struct Sheet<'a> {
    book: &'a Rulebook,
    /// Each house rule, and what it says of itself.
    houses: Vec<(&'a Name, String)>,
}

impl<'a> Sheet<'a> {
    /// The sheet of these rules. `abouts` says what each of their house rules does, in order.
    pub fn new(book: &'a Rulebook, abouts: impl IntoIterator<Item = String>) -> Self {
        let abouts = abouts.into_iter().chain(std::iter::repeat(String::new()));
        Self { book, houses: book.houses().iter().zip(abouts).collect() }
    }

    /// The ruleset's declaration and tables, and what each house rule does.
    pub fn json(&self) -> Json {
        let mut json = ruleset_json(self.book);
        let each = self
            .houses
            .iter()
            .map(|(name, about)| json!({"name": name, "about": about, "changes": self.changes(name)}));
        json["house_rule_notes"] = each.collect();
        json
    }

    fn tables(&self) -> impl Iterator<Item = &'a Table> {
        self.book.ruleset().tables.iter().filter(|table| !table.name.starts_with(comparison::TABLES))
    }

    /// The hooks on a step, as `then wet-powder`.
    fn hooks(&self, procedure: &Procedure, step: &Step) -> Vec<String> {
        let each = self.book.hooks(&procedure.name, &step.name).into_iter().map(|hook| match hook.when {
            When::Before => format!("first {}", hook.house),
            When::Instead => format!("replaced by {}", hook.house),
            When::After => format!("then {}", hook.house),
        });
        let mut hooks: Vec<String> =
            step.added_by.iter().map(|house| format!("added by {house}")).chain(each).collect();
        hooks.dedup();
        hooks
    }

    /// The inputs and outputs that a house rule adds, and the tables whose cells it changes.
    fn changes(&self, house: &Name) -> Vec<String> {
        let (new, old): (Vec<&Procedure>, _) =
            ordinary(self.book.ruleset()).partition(|it| it.added_by.as_ref() == Some(house));
        let new =
            new.into_iter().map(|procedure| format!("Adds the procedure {}: {}", procedure.name, procedure.about));
        let fields = old.into_iter().flat_map(|procedure| &procedure.fields);
        let added =
            fields.filter(|field| field.added_by.as_ref() == Some(house) && (field.is_input || field.is_output));
        let changed = self.tables().filter(|table| table.grid().flatten().any(|cell| cell.why == Some(house)));
        let all =
            added.map(|field| format!("Adds {}: {}", field.name, field.about).trim_end_matches([':', ' ']).to_owned());
        let mut changes = Vec::new();
        for change in new.chain(all).chain(changed.map(|table| format!("Changes the table: {}", table.title))) {
            changes.extend(Some(change).filter(|change| !changes.contains(change)));
        }
        changes
    }
}
