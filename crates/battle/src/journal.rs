//! The journal: each order, and all that came of it.

use linstock_core::ordering::InOrder;
use linstock_core::{Name, Value};
use linstock_engine::{Roll, Situation, TypedDice};

use crate::Side;
use crate::picture::printable;
use crate::standing::Policy;

/// One order and what came of it. It stands as written, whatever the rules later become.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The turn in which it was given.
    pub turn: u32,
    /// Who gave it: nobody, for the opening and the umpire's overrides.
    pub side: Option<Side>,
    /// The order. It is empty for the opening.
    pub order: String,
    /// What happened, in order.
    pub passages: Vec<Passage>,
    /// How the dice fell, against how they might have.
    pub luck: Vec<Luck>,
    /// Whether a standing order gave it, and not the player.
    pub is_by_standing_order: bool,
    pub(crate) events: Vec<serde_json::Value>,
    /// The standing orders that it gives its side.
    pub(crate) standing: Vec<(Name, Policy)>,
}

impl Entry {
    /// An order that is told in one sentence, and changes no position.
    pub(crate) fn telling(turn: u32, side: Side, order: String, sentence: String) -> Self {
        Self { turn, side: Some(side), order, passages: vec![Passage::Told(sentence)], ..Self::default() }
    }

    /// Each procedure that it resolved.
    pub fn rolls(&self) -> impl Iterator<Item = &Resolution> {
        self.passages.iter().filter_map(|passage| if let Passage::Rolled(roll) = passage { Some(roll) } else { None })
    }

    /// Every face thrown, in order.
    pub fn faces(&self) -> Vec<i64> {
        self.rolls().flat_map(|roll| &roll.faces).copied().collect()
    }

    /// The dice that would carry it out again.
    pub(crate) fn dice(&self) -> TypedDice {
        dice_of(self.rolls())
    }

    pub(crate) fn threw_dice(&self) -> bool {
        self.rolls().any(|roll| !roll.faces.is_empty())
    }
}

pub(crate) fn dice_of<'a>(rolls: impl IntoIterator<Item = &'a Resolution>) -> TypedDice {
    let (mut faces, mut totals) = (Vec::new(), Vec::new());
    for roll in rolls {
        totals.extend(roll.totals.iter().map(|at| faces.len() + at));
        faces.extend(&roll.faces);
    }
    TypedDice::new(faces).with_totals(&totals)
}

/// A part of the story.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Passage {
    /// A sentence.
    Told(String),
    /// A procedure was resolved.
    Rolled(Resolution),
}

impl Passage {
    /// The same with each of its texts fit for one line of a save.
    pub(crate) fn printable(self) -> Self {
        let fit = |text: String| printable(text.trim());
        match self {
            Self::Told(sentence) => Self::Told(fit(sentence)),
            Self::Rolled(it) => Self::Rolled(Resolution {
                title: fit(it.title),
                situation: fit(it.situation),
                outputs: fit(it.outputs),
                result: fit(it.result),
                ..it
            }),
        }
    }
}

/// A procedure resolved in a battle.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resolution {
    /// Who did what to whom.
    pub title: String,
    /// The procedure and its inputs, as `linstock roll` takes them.
    pub situation: String,
    /// Every face, in the order thrown.
    pub faces: Vec<i64>,
    /// The places among them of the numbers that are a whole handful's total, whose faces were not given.
    pub totals: Vec<usize>,
    /// Whether any of them was typed in, and not drawn from the seed.
    pub is_typed: bool,
    /// The outputs, as `hits=2 bases_lost=0`.
    pub outputs: String,
    /// What came of it, as a clause with the units' names. The first release did not record this.
    pub result: String,
}

/// The outputs of a roll that ended in a refusal.
const REFUSED: &str = "(refused)=true";

impl Resolution {
    pub(crate) fn new(title: String, situation: &Situation, roll: &Roll) -> Self {
        let (outputs, result) = (outputs(roll).join(" "), in_words(situation, roll));
        Self { outputs, result, ..Self::refused(title, situation, roll.faces()) }
    }

    pub(crate) fn refused(title: String, situation: &Situation, faces: Vec<i64>) -> Self {
        // The position itself, which a hook may read as a list, is in the journal already.
        let changed = situation.inputs().filter(|(field, value)| field.default != **value && value.items().is_empty());
        let inputs: String =
            changed.map(|(field, value)| format!(" {}={}", field.name, value.to_string().replace(' ', "+"))).collect();
        Self {
            title,
            situation: format!("{}{inputs}", situation.procedure().name),
            faces,
            outputs: REFUSED.to_owned(),
            ..Self::default()
        }
    }

    /// Each number given for its dice, and whether it is a total.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = (i64, bool)> {
        self.faces.iter().enumerate().map(|(at, number)| (*number, self.totals.binary_search(&at).is_ok()))
    }

    /// Whether the rules refused it after its dice, so that it has no outputs and no explanation.
    pub fn is_refused(&self) -> bool {
        self.outputs == REFUSED
    }

    /// Whether a roll has these faces and these outputs. A later release may give it more outputs.
    pub(crate) fn is_record_of(&self, roll: &Roll) -> bool {
        let outputs = outputs(roll);
        roll.faces() == self.faces && self.outputs.split_whitespace().all(|it| outputs.iter().any(|now| now == it))
    }
}

/// The outputs that are not nothing, for a roll that nobody sums up better.
fn in_words(situation: &Situation, roll: &Roll) -> String {
    let each = linstock_report::roll::outputs(situation, roll).filter_map(|(label, value, said)| match value {
        Value::Flag(is_so) => is_so.then_some(label),
        _ => (!["0", "none"].contains(&&*said)).then(|| format!("{label} {said}")),
    });
    let each: Vec<String> = each.collect();
    if each.is_empty() { "no effect".to_owned() } else { each.join(", ") }
}

/// Each output as `name=value`, with no space in it.
fn outputs(roll: &Roll) -> Vec<String> {
    let word = |value: &Value| value.as_text().map_or_else(|| value.to_string(), |text| text.replace(' ', "_"));
    roll.outputs.iter().map(|(name, value)| printable(&format!("{name}={}", word(value)))).collect()
}

/// What a side got from its dice, and what it could expect.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Luck {
    /// Whose luck.
    pub side: Side,
    /// What is counted: `steps inflicted`.
    pub what: Name,
    /// How much there was.
    pub actual: f64,
    /// The mean over every roll.
    pub expected: f64,
    /// The variance over every roll.
    pub variance: f64,
}

impl Luck {
    /// Figures are kept to six places, which a save holds exactly and people can read.
    pub(crate) fn new(side: Side, what: &str, actual: f64, expected: f64, variance: f64) -> Self {
        let [actual, expected, variance] = [actual, expected, variance].map(|it| (it * 1e6).round() / 1e6);
        Self { side, what: what.into(), actual, expected, variance }
    }

    /// How many standard deviations the side is above what it could expect.
    pub(crate) fn deviations(&self) -> f64 {
        if self.variance > 0.0 { (self.actual - self.expected) / self.variance.sqrt() } else { 0.0 }
    }

    /// The sum of each side's luck at each thing, the first side's first.
    pub(crate) fn totals(entries: &[Entry]) -> Vec<Self> {
        let mut totals: Vec<Self> = Vec::new();
        for luck in entries.iter().flat_map(|entry| &entry.luck) {
            match totals.iter_mut().find(|total| (total.side, &total.what) == (luck.side, &luck.what)) {
                Some(total) => {
                    total.actual += luck.actual;
                    total.expected += luck.expected;
                    total.variance += luck.variance;
                }
                None => totals.push(luck.clone()),
            }
        }
        totals.order_by(|a, b| (a.side, &a.what).cmp(&(b.side, &b.what)));
        totals
    }
}
