//! How far a ruleset's figures hang on the scales that its text does not give.

use linstock_core::comparison::{MINUTES, TABLES};
use linstock_core::{Cell, Fraction, Label, Name, Table, Value};
use linstock_engine::{Change, House, Rulebook};

use super::{Figures, Side};

/// A ruleset with one of the scales that we supplied halved or doubled.
#[derive(Debug, Clone)]
pub(super) struct Rescaled {
    pub(super) scale: Name,
    pub(super) value: Value,
    pub(super) book: Rulebook,
}

/// What comes of a situation at another scale.
#[derive(Debug, Clone)]
pub(super) struct Trial {
    pub(super) scale: Name,
    pub(super) value: Value,
    pub(super) side: Side,
}

/// A figure that can move with the scales.
pub(super) type Figure = fn(&Figures) -> Option<f64>;

/// Each of them, under its name in JSON and CSV.
pub(super) const FIGURES: [(&str, Figure); 7] = [
    ("mean", |it| Some(it.summary.mean)),
    ("sd", |it| Some(it.summary.sd)),
    ("p10", |it| Some(it.summary.middle[0].as_number()?.to_f64())),
    ("p90", |it| Some(it.summary.middle[1].as_number()?.to_f64())),
    ("no_effect", |it| Some(it.summary.nought)),
    ("luck", Figures::luck),
    ("per_minute", Figures::per_minute),
];

fn table(book: &Rulebook) -> Option<&Table> {
    book.ruleset().tables.iter().find(|table| table.name == TABLES && table.columns().is_none())
}

/// The length of a turn, if the ruleset gives one.
pub(super) fn minutes(book: &Rulebook) -> Option<f64> {
    let cell = table(book)?.find(&MINUTES.into(), &Value::Nothing).ok()??;
    Some(cell.value.as_number()?.to_f64()).filter(|minutes| *minutes > 0.0)
}

/// The ruleset with each scale that is a ruling or a stand-in halved, and then doubled, where its table allows.
pub(super) fn rescaled(book: &Rulebook) -> Vec<Rescaled> {
    let cells = table(book).into_iter().flat_map(Table::grid).flatten();
    let supplied = cells.filter(|cell| [Label::Ruling, Label::StandIn].contains(&cell.label));
    let each = supplied.flat_map(|cell| others(cell.value).into_iter().flatten().map(move |value| (cell, value)));
    each.filter_map(|(cell, value)| with(book, cell, value)).collect()
}

/// Half and double. Half of a whole number rounds up, since the table may hold no fractions.
fn others(value: &Value) -> Option<[Value; 2]> {
    let (number, two) = (value.as_number()?, Fraction::from(2));
    let (half, double) = (number.over(two)?, number.times(two)?);
    Some(match value {
        Value::Whole(_) => [half.ceil().into(), double.ceil().into()],
        _ => [half.into(), double.into()],
    })
}

fn with(book: &Rulebook, cell: Cell<'_>, value: Value) -> Option<Rescaled> {
    let change =
        Change::Cell { table: TABLES.into(), row: cell.row.key(), column: Value::Nothing, value: value.clone() };
    let mut house = House::new("rescaled");
    house.change(&book.ruleset().id, change, None);
    Some(Rescaled { scale: cell.row.text().clone(), value, book: book.clone().with_house(&house).ok()? })
}

impl Figures {
    /// The lowest and highest that a figure comes to, at the scales in force and at those tried.
    pub(super) fn span(&self, figure: Figure) -> Option<[f64; 2]> {
        let tried = self.trials.iter().filter_map(|trial| trial.side.as_ref().ok());
        let each = std::iter::once(self).chain(tried).filter_map(figure).map(|value| [value; 2]);
        each.reduce(|[low, high], [value, _]| [low.min(value), high.max(value)])
    }

    /// Whether a trial changed any figure.
    pub(super) fn differ_from(&self, other: &Self) -> bool {
        FIGURES.iter().any(|(_, figure)| figure(self) != figure(other))
    }
}
