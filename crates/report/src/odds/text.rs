//! Odds as a bar chart for a terminal.

use linstock_engine::{Distribution, Method};

use super::histogram::Histogram;
use super::rival::subject;
use super::summary::{Summary, chance};
use super::terms::policy_text;
use super::{Compared, Forecast, Found, nought};
use crate::number::{change, decimal, interval, percent};
use crate::situation::heading;
use crate::{Grid, Text, style};

const MOST_BARS: usize = 32;
const LONGEST_BAR: usize = 40;
/// Longer fractions tell a reader nothing, and are left to JSON and CSV.
const LONGEST_FRACTION: usize = 15;

/// How much of a wide spread of outcomes to list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// No more than fits a screen: neighbouring outcomes share a bar.
    Readable,
    /// Every outcome.
    Everything,
}

impl Forecast {
    /// The situation, and a bar chart of each output in lines of about `width`.
    pub fn text(&self, detail: Detail, width: usize) -> Text {
        let mut text = Text::new();
        for (name, situation) in self
            .side_names()
            .into_iter()
            .zip([&self.situation].into_iter().chain(self.rival.iter().map(|it| &it.situation)))
        {
            if self.rival.is_some() && name != subject(situation) {
                text.push(Text::styled(style::FAINT, format!("{name}: ")));
            }
            text.push(heading(situation, &[], width));
        }
        self.terms().into_iter().for_each(|terms| text.paragraph(terms, 0, width));
        for output in self.outputs() {
            text.gap();
            text.push(self.output_text(output, detail, width));
        }
        let policies = self.odds.iter().filter_map(|odds| odds.policy.as_deref());
        policies.for_each(|policy| policy_text(&mut text, policy, detail == Detail::Everything, width));
        for note in self.notes() {
            text.gap();
            text.paragraph(note, 0, width);
        }
        text
    }

    fn output_text(&self, output: Compared<'_>, detail: Detail, width: usize) -> Text {
        let (name, names) = (output.name(), self.side_names());
        let about = self.about(&name);
        let mut text = Text::new();
        text.paragraph(Text::styled(style::STRONG, name).and("  ").and(Text::styled(style::FAINT, about)), 0, width);
        let sides = output.sides();
        if output.before.is_some_and(|before| is_same(before.output, output.after.output)) {
            text.line(if self.rival.is_some() {
                "  It is the same for both."
            } else {
                "  The house rules do not change it."
            });
            return text.and(self.figures(&sides[1..], width)).and(chart(&sides[1..], &names, detail, width));
        }
        text.push(self.figures(&sides, width).and(chart(&sides, &names, detail, width)));
        self.contest(output).into_iter().for_each(|contest| text.paragraph(contest, 2, width));
        text
    }

    fn figures(&self, sides: &[Found<'_>], width: usize) -> Text {
        let summaries: Option<Vec<Summary>> = sides.iter().copied().map(Summary::of).collect();
        let names = ["mean", "sd", "middle 80%", nought(&self.situation, sides[0].output.name())];
        let figures =
            |it: &Summary| [it.mean_text(), decimal(it.sd), it.middle_text(), chance(it.nought, sides[0].method)];
        let mut text = Text::new();
        match summaries.as_deref() {
            Some([only]) => {
                let named = |(name, figure)| Text::from(name).and(" ").and(Text::styled(style::STRONG, figure));
                // A script's number need not be an effect at all, as when it is the total of some dice.
                let shown = names.len() - usize::from(self.situation.procedure().spreads && only.nought == 0.0);
                text.paragraph(
                    Text::join(names.into_iter().zip(figures(only)).take(shown).map(named), "   "),
                    2,
                    width,
                );
            }
            Some([before, after]) => {
                let mut grid = Grid::headed([""].into_iter().chain(names)).right(1..=4).indent(2);
                let [first, second] = self.side_names();
                grid.row([first].into_iter().chain(figures(before)));
                grid.row([second].into_iter().chain(figures(after)).map(|it| Text::styled(style::HOUSE, it)));
                let (mean, sd) = (change(after.mean - before.mean, decimal), change(after.sd - before.sd, decimal));
                grid.row(["change", &mean, &sd, "", &points(after.nought - before.nought)]);
                text.push(grid.text());
                text.gap();
            }
            _ => {}
        }
        text
    }
}

fn is_same(one: &Distribution, other: &Distribution) -> bool {
    one.outcomes().iter().map(|it| &it.value).eq(other.outcomes().iter().map(|it| &it.value))
        && one.chances().eq(other.chances())
}

/// A change in a chance, in percentage points.
pub(crate) fn points(difference: f64) -> String {
    match difference.abs() {
        1e-12..0.0005 => "slight".to_owned(),
        _ => change(difference * 100.0, |points| format!("{points:.1}")),
    }
}

/// A heading, and a cell for each bar.
type Column<'a> = (&'a str, Vec<String>);

fn chart(sides: &[Found<'_>], names: &[String; 2], detail: Detail, width: usize) -> Text {
    let most = if detail == Detail::Everything { usize::MAX } else { MOST_BARS };
    let bars = Histogram::new(&sides.iter().map(|side| side.output).collect::<Vec<_>>(), most);
    let mut columns = vec![("", bars.labels.clone())];
    columns.extend(if let [only] = sides { alone(*only, &bars) } else { side_by_side(sides, names, &bars) });

    let widest =
        |(heading, cells): &Column<'_>| cells.iter().map(|it| Text::from(it).width()).fold(heading.len(), usize::max);
    let used: usize = columns.iter().map(|column| widest(column) + 2).sum();
    let room = (width.saturating_sub(used + 2 * sides.len()) / sides.len()).clamp(8, LONGEST_BAR / sides.len());
    let tallest = bars.tallest();
    let looks: &[(&str, _)] = match sides {
        [_] => &[("", style::NAME)],
        _ => &[(&names[0], style::FAINT), (&names[1], style::HOUSE)],
    };
    let headings = columns.iter().map(|column| column.0).chain(looks.iter().map(|look| look.0));
    let mut grid = Grid::headed(headings).right(usize::from(!bars.is_numeric)..columns.len()).indent(2);
    for at in 0..bars.labels.len() {
        let drawn =
            bars.chances.iter().zip(looks).map(|(side, look)| Text::styled(look.1, bar(side[at] / tallest, room)));
        grid.row(columns.iter().map(|(_, cells)| Text::from(&cells[at])).chain(drawn));
    }
    let mut text = grid.text();
    if bars.is_grouped() {
        let note = format!("{} outcomes are grouped here; --all lists each one", bars.outcomes);
        text.paragraph(Text::styled(style::FAINT, note), 2, width);
    }
    text
}

fn chances(of: &[f64], method: Method) -> Vec<String> {
    of.iter().map(|p| chance(*p, method)).collect()
}

fn intervals(of: &[f64], method: Method) -> Option<Column<'static>> {
    let Method::Sampled { trials, .. } = method else { return None };
    let within = |p: &f64| {
        let (low, high) = interval(*p, trials);
        let [low, high] = [low, high].map(|edge| percent(edge.clamp(f64::MIN_POSITIVE, 1.0_f64.next_down())));
        if low == high { low } else { format!("{} to {high}", low.trim_end_matches('%')) }
    };
    Some(("95% interval", of.iter().map(within).collect()))
}

fn alone(Found { output, method }: Found<'_>, bars: &Histogram) -> Vec<Column<'static>> {
    let mut columns = vec![("chance", chances(&bars.chances[0], method))];
    columns.extend(intervals(&bars.chances[0], method));
    if method == Method::Exact && !bars.is_grouped() {
        let short = output.chances().map(|it| Some(it.to_string()).filter(|it| it.len() <= LONGEST_FRACTION));
        columns.extend(short.collect::<Option<_>>().map(|fractions| ("exactly", fractions)));
    }
    columns.extend(bars.is_numeric.then(|| ("at least", chances(&bars.at_least[0], method))));
    columns
}

fn side_by_side<'a>(sides: &[Found<'_>], names: &'a [String; 2], bars: &Histogram) -> Vec<Column<'a>> {
    let [before, after] = [0, 1].map(|side| chances(&bars.chances[side], sides[side].method));
    let mut columns = vec![(names[0].as_str(), before), (&names[1], after)];
    columns.extend(intervals(&bars.chances[1], sides[1].method));
    columns.push(("change", bars.chances[0].iter().zip(&bars.chances[1]).map(|(a, b)| points(b - a)).collect()));
    if bars.is_numeric {
        let [before, after] = [0, 1].map(|side| chances(&bars.at_least[side], sides[side].method));
        columns.push(("at least", before.iter().zip(after).map(|(a, b)| format!("{a} → {b:>6}")).collect()));
    }
    columns
}

/// A bar that fills this share of `room` columns, to an eighth. Anything possible leaves a mark.
pub(crate) fn bar(share: f64, room: usize) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((share.min(1.0) * (8 * room) as f64).round() as usize).max(usize::from(share > 0.0));
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}
