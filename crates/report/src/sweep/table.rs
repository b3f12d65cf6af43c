//! A sweep as a table with a row for each situation.

use linstock_core::Value;
use linstock_core::ordering::InOrder;

use super::{Digest, Output, Row, SweepReport};
use crate::number::{change, decimal};
use crate::odds::nought;
use crate::odds::summary::{Summary, chance};
use crate::odds::text::bar;
use crate::situation::spoken;
use crate::{Grid, Text, style};

/// An output with more outcomes than this shows only its likeliest.
const MOST_COLUMNS: usize = 8;
const LONGEST_BAR: usize = 20;

struct Column {
    /// The output, over the first of its columns.
    over: String,
    heading: String,
    cells: Vec<Text>,
}

impl Column {
    fn new<T: Into<Text>>(heading: &str, cells: impl Iterator<Item = T>) -> Self {
        Self { over: String::new(), heading: heading.to_owned(), cells: cells.map(Into::into).collect() }
    }

    fn width(&self) -> usize {
        self.cells.iter().map(Text::width).fold(self.heading.len(), usize::max)
    }
}

/// What goes above the table, and the table, with bars if `width` leaves room for them.
pub(super) fn lay_out(report: &SweepReport<'_>, rows: &[Row], width: usize) -> (Text, Grid) {
    let input = |(at, name): (usize, &&str)| Column::new(name, rows.iter().map(|row| &row.inputs[at]));
    let mut columns: Vec<Column> = report.varied.iter().enumerate().map(input).collect();
    let (inputs, outputs) = (columns.len(), report.outputs(rows));
    columns.extend(outputs.iter().flat_map(|output| Figures { output, rows }.columns(report)));
    let numeric = report.sweep.varied().enumerate().filter(|(_, (field, _))| field.kind.is_numeric());
    let mut grid = Grid::new().right(numeric.map(|(at, _)| at).chain(inputs..columns.len()));

    let (mut text, mut bars) = (Text::new(), Vec::new());
    if let [output] = outputs.as_slice() {
        let sides = if output.has_baseline { "before → after the house rules" } else { "" };
        text.line(Text::styled(style::STRONG, output.name).and("  ").and(Text::styled(style::FAINT, sides)));
        bars = Figures { output, rows }.bars(width.saturating_sub(columns.iter().map(|it| it.width() + 2).sum()));
    } else if !outputs.is_empty() {
        grid.row(columns.iter().map(|column| Text::styled(style::STRONG, &column.over)));
    }
    grid.headings(columns.iter().map(|column| &column.heading));
    for (at, row) in rows.iter().enumerate() {
        let refusal = |side: &str, rule: &String| Text::styled(style::REFUSED, format!("refused{side}: {rule}"));
        let (shown, rest) = match (&row.before, &row.after) {
            (Some(Ok(_)), Err(rule)) => (columns.len(), refusal(" after", rule)),
            (_, Err(rule)) => (inputs, refusal("", rule)),
            (Some(Err(rule)), Ok(_)) => (columns.len(), refusal(" before", rule)),
            _ => (columns.len(), bars.get(at).cloned().unwrap_or_default()),
        };
        grid.row_then(columns[..shown].iter().map(|column| column.cells[at].clone()), rest);
    }
    (text, grid)
}

/// One output's figures, down all the rows.
struct Figures<'a> {
    output: &'a Output<'a>,
    rows: &'a [Row],
}

impl Figures<'_> {
    fn columns(&self, report: &SweepReport<'_>) -> Vec<Column> {
        let chance_of = |value: &Value| {
            self.column(&spoken(value), |row, digest| Some(chance(digest.chance_of(value)?, row.method)))
        };
        let nought = nought(report.sweep.base(), self.output.name);
        let mut columns = if self.output.has_numbers { self.numbers(nought) } else { Vec::new() };
        match self.output.outcomes.len() {
            ..=MOST_COLUMNS => columns.extend(self.output.outcomes.iter().map(chance_of)),
            _ => columns.push(self.column("likeliest", likeliest)),
        }
        columns.iter_mut().take(1).for_each(|first| first.over = self.output.name.to_string());
        columns
    }

    fn numbers(&self, nought: &str) -> Vec<Column> {
        let of = |heading, text: fn(&Summary) -> String| self.column(heading, |_, digest| digest.numbers().map(text));
        let mut columns = vec![of("mean", Summary::mean_text), of("sd", |summary| decimal(summary.sd))];
        if self.output.has_baseline {
            let gain = |row| Some(change(self.mean(row, false)? - self.mean(row, true)?, decimal));
            columns.insert(1, Column::new("change", self.rows.iter().map(|row| gain(row).unwrap_or_default())));
        } else {
            columns.push(of("middle 80%", Summary::middle_text));
        }
        columns.push(self.column(nought, |row, digest| Some(chance(digest.numbers()?.nought, row.method))));
        columns
    }

    fn mean(&self, row: &Row, is_baseline: bool) -> Option<f64> {
        Some(row.digest(self.output.name, is_baseline)?.numbers()?.mean)
    }

    /// A figure, or the figure before and after the house rules.
    fn column(&self, heading: &str, figure: impl Fn(&Row, &Digest) -> Option<String>) -> Column {
        let side = |is_baseline| -> Vec<String> {
            let cell = |row: &Row| figure(row, row.digest(self.output.name, is_baseline)?);
            self.rows.iter().map(|row| cell(row).unwrap_or_else(|| "-".to_owned())).collect()
        };
        let after = side(false);
        if !self.output.has_baseline {
            return Column::new(heading, after.iter());
        }
        let width = after.iter().map(|cell| cell.chars().count()).max().unwrap_or(0).min(LONGEST_BAR);
        let both = |(before, after)| {
            Text::from(format!("{before} → ")).and(Text::styled(style::HOUSE, format!("{after:>width$}")))
        };
        Column::new(heading, side(true).into_iter().zip(after).map(both))
    }

    /// A bar for each mean, if there is room and none is below nought.
    fn bars(&self, room: usize) -> Vec<Text> {
        let means: Vec<f64> = self.rows.iter().map(|row| self.mean(row, false).unwrap_or(0.0)).collect();
        if room < LONGEST_BAR / 2 || means.iter().any(|mean| *mean < 0.0) {
            return Vec::new();
        }
        let greatest = means.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        means.iter().map(|mean| Text::styled(style::NAME, bar(mean / greatest, room.min(LONGEST_BAR)))).collect()
    }
}

fn likeliest(row: &Row, digest: &Digest) -> Option<String> {
    let Digest::Outcomes(outcomes, _) = digest else { return None };
    let mut outcomes: Vec<_> = outcomes.iter().collect();
    outcomes.order_by(|a, b| b.1.total_cmp(&a.1));
    let top = outcomes.iter().take(3).map(|(value, p)| format!("{value} {}", chance(*p, row.method)));
    Some(top.collect::<Vec<_>>().join("  "))
}
