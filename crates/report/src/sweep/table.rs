//! A sweep as a table with a row for each situation.

use linstock_core::Value;

use super::{Digest, Output, Row, SweepReport};
use crate::number::{change, decimal};
use crate::odds::nought;
use crate::odds::summary::{Summary, chance};
use crate::odds::text::bar;
use crate::situation::spoken;
use crate::{Grid, Text, style};

/// An output with more outcomes than this shows only its likeliest.
const MOST_COLUMNS: usize = 8;
const BAR: usize = 20;

/// A heading, and how to fill in a row's cell.
struct Column<'a> {
    heading: String,
    cell: Box<dyn Fn(&Row) -> Text + 'a>,
}

fn column<'a, T: Into<Text>>(heading: &str, cell: impl Fn(&Row) -> Option<T> + 'a) -> Column<'a> {
    Column { heading: heading.to_owned(), cell: Box::new(move |row| cell(row).map(Into::into).unwrap_or_default()) }
}

pub(super) fn text(report: &SweepReport<'_>, rows: &[Row], width: usize) -> Text {
    let outputs = report.outputs(rows);
    let groups: Vec<Vec<Column<'_>>> = outputs.iter().map(|output| columns(report, output)).collect();
    let inputs = report.varied.len();
    let numeric = report.sweep.varied().enumerate().filter(|(_, (field, _))| field.kind.is_numeric());
    let figures = inputs..inputs + groups.iter().map(Vec::len).sum::<usize>();
    let mut grid = Grid::new().right(numeric.map(|(at, _)| at).chain(figures));
    let mut text = Text::new();
    if let [only] = outputs.as_slice() {
        let sides = if only.has_baseline { "before → after the house rules" } else { "" };
        text.line(Text::styled(style::STRONG, only.name).and("  ").and(Text::styled(style::FAINT, sides)));
    } else if !outputs.is_empty() {
        let over = |(output, group): (&Output<'_>, &Vec<_>)| {
            std::iter::once(Text::styled(style::STRONG, output.name)).chain(vec![Text::new(); group.len() - 1])
        };
        grid.row(vec![Text::new(); inputs].into_iter().chain(outputs.iter().zip(&groups).flat_map(over)));
    }
    let columns: Vec<Column<'_>> = groups.into_iter().flatten().collect();
    grid.headings(report.varied.iter().copied().chain(columns.iter().map(|column| column.heading.as_str())));
    let bars = bars(&outputs, rows, &columns, width);
    for row in rows {
        let inputs = row.inputs.iter().map(Text::from);
        let refusal = |side: &str, rule: &String| Text::styled(style::REFUSED, format!("refused{side}: {rule}"));
        let cells = inputs.clone().chain(columns.iter().map(|column| (column.cell)(row)));
        match (&row.before, &row.after) {
            (Some(Ok(_)), Err(rule)) => grid.row_then(cells, refusal(" after", rule)),
            (_, Err(rule)) => grid.row_then(inputs, refusal("", rule)),
            (Some(Err(rule)), Ok(_)) => grid.row_then(cells, refusal(" before", rule)),
            _ => grid.row_then(cells, bars(row)),
        }
    }
    text.and(grid.text())
}

/// A bar for the mean of a lone output, where there is room for one.
fn bars<'a>(
    outputs: &'a [Output<'_>],
    rows: &[Row],
    columns: &[Column<'_>],
    width: usize,
) -> impl Fn(&Row) -> Text + use<'a> {
    let name = match outputs {
        [only] => only.name.as_str(),
        _ => "",
    };
    let mean = move |row: &Row| Some(row.digest(name, false)?.numbers()?.mean);
    let widest = |cell: &dyn Fn(&Row) -> Text| rows.iter().map(|row| cell(row).width()).max().unwrap_or(0);
    let used: usize = columns.iter().map(|column| widest(&column.cell).max(column.heading.len()) + 2).sum();
    let room = width.saturating_sub(used + widest(&|row| Text::join(&row.inputs, "      ")) + 6).min(BAR);
    let greatest = rows.iter().filter_map(mean).fold(f64::MIN_POSITIVE, f64::max);
    let is_drawn = room >= BAR / 2 && rows.iter().filter_map(mean).all(|mean| mean >= 0.0);
    move |row| {
        mean(row)
            .filter(|_| is_drawn)
            .map(|mean| Text::styled(style::NAME, bar(mean / greatest, room)))
            .unwrap_or_default()
    }
}

/// A figure, or the figure before and after the house rules.
fn figure<'a>(
    heading: &str,
    output: &'a Output<'_>,
    least_width: usize,
    of: impl Fn(&Row, &Digest) -> Option<String> + 'a,
) -> Column<'a> {
    column(heading, move |row| {
        let side = |is_baseline| of(row, row.digest(output.name, is_baseline)?);
        if !output.has_baseline {
            return side(false).map(Text::from);
        }
        let [before, after] = [true, false].map(|is_baseline| side(is_baseline).unwrap_or_else(|| "-".to_owned()));
        Some(Text::from(format!("{before} → ")).and(Text::styled(style::HOUSE, format!("{after:>least_width$}"))))
    })
}

fn columns<'a>(report: &SweepReport<'_>, output: &'a Output<'_>) -> Vec<Column<'a>> {
    let chance_of = |value: &'a Value| {
        figure(&spoken(value), output, 6, move |row, digest| Some(chance(digest.chance_of(value)?, row.method)))
    };
    match output.outcomes.len() {
        0 => numbers(output, nought(report.sweep.base(), output.name)),
        ..=MOST_COLUMNS => output.outcomes.iter().map(chance_of).collect(),
        _ => vec![figure("likeliest", output, 0, likeliest)],
    }
}

fn likeliest(row: &Row, digest: &Digest) -> Option<String> {
    let Digest::Outcomes(outcomes, _) = digest else { return None };
    let mut outcomes: Vec<_> = outcomes.iter().collect();
    outcomes.sort_by(|a, b| b.1.total_cmp(&a.1));
    let top = outcomes.iter().take(3).map(|(value, p)| format!("{value} {}", chance(*p, row.method)));
    Some(top.collect::<Vec<_>>().join("  "))
}

fn numbers<'a>(output: &'a Output<'_>, nought: &str) -> Vec<Column<'a>> {
    let of = |heading, width, text: fn(&Summary) -> String| {
        figure(heading, output, width, move |_, it| it.numbers().map(text))
    };
    let mean = |row: &Row, is_baseline| Some(row.digest(output.name, is_baseline)?.numbers()?.mean);
    let mut columns = vec![of("mean", 5, Summary::mean_text)];
    if output.has_baseline {
        columns.push(column("change", move |row| Some(change(mean(row, false)? - mean(row, true)?, decimal))));
    }
    columns.push(of("sd", 5, |summary| decimal(summary.sd)));
    columns.extend((!output.has_baseline).then(|| of("middle 80%", 0, Summary::middle_text)));
    columns.push(figure(nought, output, 6, |row, it| Some(chance(it.numbers()?.nought, row.method))));
    columns
}
