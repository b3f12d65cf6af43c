//! What happened in a roll, as data for a terminal, a page or a log to put into words.

use linstock_core::{Die, Field, Fraction, FromValue, Label, Name, Result, Throw, Value, names};

use crate::limits;

/// A procedure resolved once.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roll {
    /// Each output and its value.
    pub outputs: Vec<(Name, Value)>,
    /// Every die, in the order thrown.
    pub dice: Vec<Rolled>,
    /// What each step did. Empty for [`Situation::resolve`](crate::Situation::resolve).
    pub steps: Vec<StepReport>,
    /// Each input that a battle keeps, and what it held when the roll ended.
    pub kept: Vec<(Name, Value)>,
    /// The house rules that changed anything.
    pub houses: Vec<Name>,
}

impl Roll {
    /// The value of an output.
    pub fn output(&self, name: &str) -> Result<&Value> {
        Ok(&self.outputs[names::position("output", name, &self.outputs, |(name, _)| name)?].1)
    }

    /// The value of an output, as its field's type.
    pub fn get<T: FromValue>(&self, field: Field<T>) -> Result<T> {
        self.output(field.name())?.to()
    }

    /// Every face, in the order thrown.
    pub fn faces(&self) -> Vec<i64> {
        self.dice.iter().map(|rolled| rolled.face).collect()
    }
}

/// A die and the face that it showed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rolled {
    /// The die.
    pub die: Die,
    /// The face, or the total of several.
    pub face: i64,
    /// How many dice: one, unless a player gave only a handful's total.
    pub count: u32,
}

impl Rolled {
    /// What the face stands for: its name, or else its own number.
    pub fn shown(&self) -> Value {
        self.die.label(self.face)
    }
}

/// What one step did, with the hooks on it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepReport {
    /// The step.
    pub name: Name,
    /// What happened, in order.
    pub lines: Vec<Line>,
}

/// One thing that happened.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The house rule that did it, if one did.
    pub house: Option<Name>,
    /// What it was.
    pub event: Event,
}

/// The sorts of thing that happen in a roll.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A handful was thrown.
    #[non_exhaustive]
    Throw {
        /// The dice, and how they were read.
        throw: Throw,
        /// What for. It may be empty.
        purpose: Name,
        /// Who threw it: a unit in a battle, and otherwise a side, if there are two.
        who: Option<Name>,
        /// The faces, as thrown. There are none if a player gave only their total.
        faces: Vec<i64>,
        /// What they came to.
        result: Value,
    },
    /// A table was read.
    #[non_exhaustive]
    Cell {
        /// The table.
        table: Name,
        /// What the rows go by, and the row's heading.
        row: (Name, Name),
        /// What the columns go by, and the column's heading, if there are several.
        column: Option<(Name, Name)>,
        /// What the cell holds.
        value: Value,
        /// What a blank means in this table, if the cell is blank.
        blank: Option<String>,
        /// Where the cell comes from.
        label: Label,
        /// The reason for a label of its own, or the house rule or user's file that it comes from.
        why: Option<String>,
    },
    /// A modifier applied.
    #[non_exhaustive]
    Modifier {
        /// How much.
        amount: Fraction,
        /// Why.
        reason: Name,
    },
    /// A ruling or stand-in applied.
    #[non_exhaustive]
    Ruling {
        /// Its name.
        name: Name,
        /// Whether it is a ruling or a stand-in.
        label: Label,
        /// The reading in force, if it can be switched.
        reading: Option<Name>,
        /// What it says.
        text: String,
    },
    /// A value was set.
    #[non_exhaustive]
    Set {
        /// The field.
        field: Name,
        /// What it held, if it is an input or had been set before.
        from: Option<Value>,
        /// What it holds now.
        to: Value,
        /// The field in players' words, with whose it is.
        label: String,
        /// What it held and holds in players' words, if it is a choice.
        choices: [Option<String>; 2],
    },
    /// The rule said something.
    Note(String),
    /// Another procedure was resolved.
    #[non_exhaustive]
    Call {
        /// The procedure.
        procedure: Name,
        /// What the rule calls this use of it.
        title: Name,
        /// What its steps did.
        steps: Vec<StepReport>,
    },
    /// One round of a loop, or one of the subrolls of a sum.
    #[non_exhaustive]
    Part {
        /// Such as `round 2` or `3 of 12`.
        title: Name,
        /// What happened in it.
        lines: Vec<Line>,
        /// The state after the round, or what the subroll gave.
        result: Value,
    },
}

/// The lines of the step or part in hand, within a limit on the whole explanation.
#[derive(Debug, Default)]
pub(super) struct Diary {
    pub(super) lines: Vec<Line>,
    written: usize,
    /// The rulings explained so far: each is spelt out once.
    pub(super) cited: Vec<Name>,
}

impl Diary {
    pub(super) fn write(&mut self, house: Option<&Name>, event: Event) {
        self.written += 1;
        let holds_lines = match &event {
            Event::Part { lines, .. } => !lines.is_empty(),
            Event::Call { steps, .. } => steps.iter().any(|step| !step.lines.is_empty()),
            _ => false,
        };
        if self.written == limits::LINES {
            let note = format!("the explanation stops after {} lines", limits::LINES);
            self.lines.push(Line { house: None, event: Event::Note(note) });
        }
        if self.written < limits::LINES || holds_lines {
            self.lines.push(Line { house: house.cloned(), event });
        }
    }
}
