//! House rules: what they may change. The engine alone applies them, so they work alike on
//! built-in, script and native rulesets.

use linstock_core::{FieldSpec, Name, Place, Procedure, Rule, Step, Table, Value, names};

/// When a hook runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum When {
    /// Before its step.
    Before,
    /// In place of its step.
    Instead,
    /// After its step.
    After,
}

impl When {
    /// The word that scripts use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Before => "before",
            Self::Instead => "instead",
            Self::After => "after",
        }
    }
}

/// One change to a ruleset.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Change {
    /// Code that runs before, after or instead of a step.
    Hook {
        /// The procedure.
        procedure: Name,
        /// The step.
        step: Name,
        /// When it runs.
        when: When,
        /// The code.
        rule: Rule,
    },
    /// A new input, working value or output.
    Field {
        /// The procedure.
        procedure: Name,
        /// Its declaration.
        field: FieldSpec,
    },
    /// A new choice, which starts as a copy of an old one in every table.
    Choice {
        /// A procedure that has the input.
        procedure: Name,
        /// The input.
        input: Name,
        /// The new choice.
        choice: Name,
        /// The old one.
        like: Name,
    },
    /// A new procedure.
    Procedure(Procedure),
    /// A new step.
    Step {
        /// The procedure.
        procedure: Name,
        /// The step.
        step: Step,
        /// The step that it goes before or after. With none it goes last.
        beside: Option<(When, Name)>,
    },
    /// That a procedure's new steps or hooks call another.
    Call {
        /// The procedure.
        procedure: Name,
        /// The one that it calls.
        other: Name,
        /// Whether they call it for the target too.
        for_both: bool,
    },
    /// A new table.
    Table(Table),
    /// A new value in a table's cell.
    Cell {
        /// The table.
        table: Name,
        /// What picks the row.
        row: Value,
        /// What picks the column, or nothing if there is only one.
        column: Value,
        /// The new value.
        value: Value,
    },
}

/// A house rule: a named list of changes to one or more rulesets.
#[derive(Debug, Clone)]
pub struct House {
    name: Name,
    pub(crate) changes: Vec<(Name, Change, Option<Place>)>,
}

impl House {
    /// A house rule that changes nothing yet.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), changes: Vec::new() }
    }

    /// Adds a change to a ruleset. Any fault in it will be reported at `place`.
    pub fn change(&mut self, ruleset: &str, change: Change, place: Option<Place>) {
        self.changes.push((names::kebab(ruleset), change, place));
    }

    /// The name that explanations show.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Each change in order, with its ruleset and its place.
    pub fn changes(&self) -> impl Iterator<Item = (&Name, &Change, Option<&Place>)> {
        self.changes.iter().map(|(ruleset, change, place)| (ruleset, change, place.as_ref()))
    }
}
