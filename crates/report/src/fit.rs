//! A table that has been fitted to an output: its YAML, and how near it comes.

use std::sync::Arc;

use linstock_core::{Diagnostic, Name, Result, Table, Value, names};
use linstock_engine::{Distribution, Fit, Odds, Situation};
use serde_json::{Value as Json, json};

use crate::number::{decimal, percent};
use crate::odds::text::points;
use crate::odds::{caveat, is_headline, terms};
use crate::situation::{heading, spoken, title};
use crate::{Grid, Text, json, style};

/// Outcomes beyond so many that are not on the table share a row.
const MOST_ROWS: usize = 40;

/// A fitted table, and the odds that it stands in for.
#[derive(Debug)]
pub struct Fitted<'a> {
    situation: &'a Situation,
    odds: &'a Odds,
    output: Arc<Distribution>,
    fit: Fit,
    /// As `cell` takes it.
    name: Name,
}

impl<'a> Fitted<'a> {
    /// Fits a table to the only output among the odds, or else to the headline. See [`Distribution::fit`].
    pub fn new(situation: &'a Situation, odds: &'a Odds, die: &str, in_order: bool) -> Result<Self> {
        let outputs = &odds.outputs;
        let output =
            outputs.iter().find(|it| outputs.len() == 1 || is_headline(situation, it.name())).ok_or_else(|| {
                let known: Vec<&str> = outputs.iter().map(|it| it.name()).collect();
                Diagnostic::new("say which output to fit a table to")
                    .hint(format!("give --of one of {}", known.join(", ")))
            })?;
        let fit = output.fit(die, in_order)?;
        let words: Vec<&str> =
            output.name().split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let name = names::kebab(&format!("{} on {}", words.join(" "), fit.die));
        Ok(Self { situation, odds, output: Arc::clone(output), fit, name })
    }

    fn roll(&self) -> String {
        match self.fit.die.as_str() {
            "2d6" => "total(2, 6)".to_owned(),
            digits @ ("d66" | "d666") => format!("d(\"{digits}\")"),
            plain => format!("d({})", plain.trim_start_matches('d')),
        }
    }

    /// How a script reads the table.
    pub fn usage(&self) -> String {
        format!("cell(\"{}\", {})", self.name, self.roll())
    }

    /// The name of a file to keep it in.
    pub fn file_name(&self) -> String {
        format!("{}.yaml", self.name)
    }

    /// The table as `--table` takes it, with the rest of the report in comments.
    pub fn yaml(&self) -> String {
        let (ruleset, die) = (self.situation.book().ruleset(), self.fit.die.to_uppercase());
        let name = if self.situation.procedure().spreads {
            self.name.to_string()
        } else {
            format!("{}/{}", ruleset.id, self.name)
        };
        let title = format!("{}: {} on one roll of {die}", title(self.situation), self.output.name().replace('_', " "));
        let bands: Vec<(i64, i64, Value)> =
            self.fit.bands.iter().map(|it| (it.from, it.to, it.value.clone())).collect();
        let report = self.nearness(usize::MAX).plain();
        let comments: String = report
            .lines()
            .map(|line| format!("# {}", crate::escape::clean(line)).trim_end().to_owned() + "\n")
            .collect();
        format!("{}\n{comments}", Table::rolled_yaml(&name, &title, &bands))
    }

    /// Each roll, and its result.
    pub fn table(&self) -> Grid {
        let mut grid =
            Grid::headed([self.fit.die.to_uppercase(), self.output.name().to_owned()]).right([0, 1]).indent(2);
        for band in &self.fit.bands {
            let rolls = if band.from == band.to { band.from.to_string() } else { format!("{}-{}", band.from, band.to) };
            grid.row([rolls, spoken(&band.value)]);
        }
        grid
    }

    /// Each outcome's chance under the rule and on the table.
    pub fn both_odds(&self) -> Grid {
        let mut grid = Grid::headed([self.output.name(), "the rule", "the table", "change"]).right(0..4).indent(2);
        let (all, mut others) = (self.output.outcomes(), (0, 0.0));
        for (outcome, p) in all.iter().zip(&self.fit.chances) {
            if *p > 0.0 || all.len() <= MOST_ROWS {
                grid.row([
                    spoken(&outcome.value),
                    percent(outcome.p),
                    percent(if *p > 1.0 - 1e-9 { 1.0 } else { *p }),
                    points(p - outcome.p),
                ]);
            } else {
                others = (others.0 + 1, others.1 + outcome.p);
            }
        }
        if others.0 > 0 {
            grid.row([format!("{} others", others.0), percent(others.1), percent(0.0), points(-others.1)]);
        }
        for (name, (own, fitted)) in ["mean", "sd"].into_iter().zip(self.moments().into_iter().flatten()) {
            grid.row([name.to_owned(), decimal(own), decimal(fitted), crate::number::change(fitted - own, decimal)]);
        }
        grid
    }

    /// The mean and then the spread, each of the rule and of the table.
    fn moments(&self) -> Option<[(f64, f64); 2]> {
        let numbers = self.output.outcomes().iter().map(|it| Some(it.value.as_number()?.to_f64()));
        let each: Vec<(f64, &f64)> =
            numbers.collect::<Option<Vec<f64>>>()?.into_iter().zip(&self.fit.chances).collect();
        let mean: f64 = each.iter().map(|(number, p)| number * *p).sum();
        let spread: f64 = each.iter().map(|(number, p)| (number - mean).powi(2) * *p).sum();
        Some([(self.output.mean()?, mean), (self.output.sd()?, spread.sqrt())])
    }

    /// The simple mechanisms that come nearest, if the output is a number.
    pub fn mechanisms(&self) -> Option<Grid> {
        let mut grid = Grid::headed(["", "mean", "sd", "distance"]).right(1..4).indent(2);
        for it in &self.fit.mechanisms {
            grid.row([it.words.clone(), decimal(it.mean), decimal(it.sd), format!("{:.3}", it.distance)]);
        }
        (!self.fit.mechanisms.is_empty()).then_some(grid)
    }

    /// Sentences on how near it comes, and on the odds that it was fitted to.
    pub fn notes(&self) -> Vec<String> {
        let near = format!(
            "The distance is {:.3}: the chance of any set of results is within {:.1} points of the rule's.",
            self.fit.distance,
            self.fit.distance * 100.0
        );
        let in_order =
            self.fit.distance_in_order.map(|it| format!("With its results in order, the least distance is {it:.3}."));
        [near].into_iter().chain(in_order).chain(terms::sentences(self.odds)).chain(caveat(self.odds.method)).collect()
    }

    fn nearness(&self, width: usize) -> Text {
        let mut text = heading(self.situation, &[], width.min(110));
        text.section("Both sets of odds", self.both_odds().text());
        text.gap();
        self.notes().into_iter().for_each(|note| text.paragraph(note, 0, width));
        self.mechanisms().into_iter().for_each(|grid| text.section("Nearest in mean and spread", grid.text()));
        text.gap();
        let usage = format!("With this file given to --table, a script reads it as {}.", self.usage());
        text.paragraph(Text::styled(style::FAINT, usage), 0, width);
        text
    }

    /// The table, and how near it comes, in lines of about `width`.
    pub fn text(&self, width: usize) -> Text {
        let mut text = self.table().text();
        text.gap();
        text.and(self.nearness(width))
    }

    /// The `die`, its `bands` and the `distance`, with both sets of odds, the `mechanisms` and the `yaml`.
    pub fn json(&self) -> Json {
        let Fit { die, bands, chances, distance, mechanisms, .. } = &self.fit;
        let bands = bands.iter().map(|it| json!({"from": it.from, "to": it.to, "value": json::scalar(&it.value)}));
        let outcomes = self.output.outcomes().iter().zip(chances);
        let outcomes =
            outcomes.map(|(it, fitted)| json!({"value": json::scalar(&it.value), "p": it.p, "fitted": fitted}));
        let mechanisms = mechanisms.iter().map(|it| {
            json!({"notation": it.notation, "words": it.words, "mean": it.mean, "sd": it.sd, "distance": it.distance})
        });
        json!({
            "die": die,
            "bands": bands.collect::<Json>(),
            "distance": distance,
            "output": self.output.name(),
            "method": self.odds.method.name(),
            "outcomes": outcomes.collect::<Json>(),
            "mechanisms": mechanisms.collect::<Json>(),
            "table": self.name,
            "yaml": self.yaml(),
        })
    }
}
