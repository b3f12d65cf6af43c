//! Everything that a rule can ask of whatever runs it.
//!
//! Rule authors use [`Play`]. This module is for those who run rules, or bridge them to another
//! language. Requests are plain data, so they cross the plugin interface as they are.

use serde::{Deserialize, Serialize};

use crate::{Fraction, Name, Party, Play, Question, Result, Supply, Throw, Value};

/// The code inside a subroll or a loop. The host may run it any number of times, or not at all.
pub type Body<'a> = &'a mut dyn FnMut(&mut Play<'_>, Value) -> Result<Value>;

/// Among the inputs of a [`Request::Call`], this says that it is made for side B.
pub const FOR_B: &str = "_for_b";
/// Among the same, this asks for nothing, and no refusal, if a house rule forbids the call.
pub const IF_ALLOWED: &str = "_if_allowed";

/// The side for which a [`Request::Call`] with these inputs is made.
pub fn party_of(inputs: &[(Name, Value)]) -> Party {
    if inputs.iter().any(|(name, _)| name == FOR_B) { Party::B } else { Party::A }
}

/// Runs rules: with seeded dice, with a player's dice, or over every roll.
pub trait Host {
    /// Answers a request. Those that say so come with a body.
    fn answer(&mut self, request: Request, body: Option<Body<'_>>) -> Result<Value>;
}

/// A question from a rule, and what the answer is.
///
/// A `key` stands for a body and all that it captured: equal keys promise equal odds.
/// A *record* is a set of results whose parts are fetched one by one, so that exact odds need not
/// work out parts that nobody reads. It is a list of its number and then the name of each part.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// The value of a field.
    Get(Name),
    /// Changes a field.
    Set(Name, Value),
    /// Adds a number to a field.
    Add(Name, Value),
    /// Whether anything will read this field, or this key of a spread output, after this step.
    Wants(Name),
    /// The reading of a handful, thrown for a purpose. A choice may come with a body, which gives a map of what is known.
    Throw(Throw, Name),
    /// A table's cell. A blank cell or a number beyond the bands is an error if `required`, and
    /// otherwise nothing.
    Lookup {
        /// The table.
        table: Name,
        /// What picks the row.
        row: Value,
        /// What picks the column, or nothing if there is only one.
        column: Value,
        /// Whether there must be a value.
        required: bool,
        /// Whether the explanation names the cell.
        cited: bool,
    },
    /// A list with each row's name or upper edge.
    Rows(Name),
    /// A list with each column's name or upper edge.
    Columns(Name),
    /// The reading in force for a ruling, or nothing if it has none.
    Reading(Name),
    /// Marks in the explanation that a ruling applied.
    Cite(Name),
    /// The choice that this field's value was added in the likeness of, or nothing.
    Likeness(Name),
    /// A line for the explanation.
    Note(String),
    /// A modifier and its reason, for the explanation.
    Modifier(Fraction, Name),
    /// The result of the body, as one roll.
    Subroll {
        /// Stands for the body.
        key: Value,
    },
    /// The sum of `count` runs of the body: a number, or a record if the body gives maps.
    Times {
        /// Stands for the body.
        key: Value,
        /// How many runs.
        count: i64,
    },
    /// The last state of a loop. Given a state, the body answers with a list holding the next one,
    /// or with nothing if the loop is over.
    Repeat {
        /// Stands for the body.
        key: Value,
        /// The first state.
        start: Value,
    },
    /// Whether the host is working out odds, and so takes a [`Request::Loop`].
    Merges,
    /// A list holding the last state of a loop that may change fields, or nothing if its states are
    /// too many and the rule must play the rounds itself. Given a list of a state and an item, the
    /// body answers as for [`Request::Repeat`].
    Loop {
        /// Stands for the body.
        key: Value,
        /// The first state.
        start: Value,
        /// An item for each round, if the rounds are counted.
        each: Option<Vec<Value>>,
    },
    /// A record of the outputs of another procedure, house rules and all. One of another ruleset is `ruleset/name`.
    Call {
        /// The procedure.
        procedure: Name,
        /// The inputs that differ from its defaults.
        inputs: Vec<(Name, Value)>,
        /// What the explanation calls it.
        title: Name,
    },
    /// A list of the inputs that this procedure and another both have.
    SharedInputs(Name),
    /// One part of a record.
    Part(i64, Name),
    /// The record that is the sum of two others, part by part.
    Sum(i64, i64),
    /// The published choice that a house rule's choice is a copy of, or nothing.
    Original {
        /// What is being chosen.
        family: Name,
        /// The choice.
        choice: Name,
    },
    /// The total of some parts of a record, whose odds need not tell the parts apart.
    Total(i64, Vec<Name>),
    /// Adds some parts of a record to the fields of the same names.
    AddParts(i64, Vec<Name>),
    /// The number of a new [handful](crate::Handful::Taken), thrown or drawn for a purpose.
    Take(Supply, Name),
    /// The answer to a question about handfuls.
    Question(Question),
    /// The result of a body that runs the start of a step, so that equal results merge. A host that [`Request::Merges`]
    /// takes it. It is nothing if the body ever gives nothing or has too many results, and the rule then runs it itself.
    Opening {
        /// Stands for the body.
        key: Value,
    },
}

/// A host for code that only weighs up a face, which may read fields and tables but neither throw nor change anything.
pub struct Diceless<'a, 'b> {
    play: &'a mut Play<'b>,
    /// Whether it has been asked anything.
    pub was_asked: bool,
}

impl<'a, 'b> Diceless<'a, 'b> {
    /// One that passes on what it allows.
    pub fn new(play: &'a mut Play<'b>) -> Self {
        Self { play, was_asked: false }
    }
}

impl Host for Diceless<'_, '_> {
    fn answer(&mut self, request: Request, body: Option<Body<'_>>) -> Result<Value> {
        use Request::{Add, AddParts, Call, Merges, Repeat, Set, Subroll, Take, Throw, Times};
        self.was_asked |= request != Merges;
        match request {
            Merges => Ok(false.into()),
            Throw(..) | Take(..) | Subroll { .. } | Times { .. } | Repeat { .. } | Call { .. } => {
                Err(crate::Diagnostic::new("no dice can be thrown while the faces of a handful are gone through")
                    .hint("throw them first, and keep the result in a variable"))
            }
            Set(..) | Add(..) | AddParts(..) => {
                Err(crate::Diagnostic::new("nothing can be changed while the faces of a handful are gone through")
                    .hint("return the value, and make the change outside"))
            }
            request => self.play.request(request, body),
        }
    }
}
