//! One situation's odds as labelled bars, for a page to draw at its own size.

use serde_json::{Value as Json, json};

use super::histogram::Histogram;
use super::summary::{Summary, chance};
use super::terms::policy_json;
use super::{Compared, Forecast, Found, nought};
use crate::number::decimal;

impl Forecast {
    /// The `notes`, and the `outputs` with the headline first, each in about `most_bars` bars or fewer.
    /// With them come the `terms` in words, any `policy`, and the names of any `rivals`.
    /// An output has `labels`, and `sides`: the odds before the house rules if any, and then after.
    pub fn bars_json(&self, most_bars: usize) -> Json {
        let outputs = self.outputs().into_iter().map(|output| self.output_bars(output, most_bars));
        let policy = self.odds.iter().find_map(|odds| odds.policy.as_deref()).map(policy_json);
        let has_choices = self.odds.as_ref().is_ok_and(|odds| odds.is_undecided || odds.policy.is_some());
        let rivals = self.rival.is_some().then(|| self.side_names());
        json!({"outputs": outputs.collect::<Json>(), "notes": self.notes(), "terms": self.terms(), "policy": policy, "rivals": rivals, "has_choices": has_choices})
    }

    fn output_bars(&self, output: Compared<'_>, most_bars: usize) -> Json {
        let (sides, name) = (output.sides(), output.name());
        let bars = Histogram::new(&sides.iter().map(|side| side.output).collect::<Vec<_>>(), most_bars);
        let sides = sides.iter().zip(bars.chances.iter().zip(&bars.at_least)).map(|(side, (chances, at_least))| {
            let bar = |(p, at_least): (&f64, &f64)| {
                json!({"p": p, "chance": chance(*p, side.method), "at_least": chance(*at_least, side.method)})
            };
            json!({"bars": chances.iter().zip(at_least).map(bar).collect::<Json>(), "figures": self.named_figures(*side)})
        });
        json!({
            "name": name,
            "own_name": output.before.unwrap_or(output.after).output.name(),
            "about": self.contest(output).unwrap_or_else(|| self.about(&name).to_owned()),
            "is_numeric": bars.is_numeric,
            "labels": bars.labels,
            "sides": sides.collect::<Json>(),
        })
    }

    /// Pairs of name and figure. There are none unless every outcome is a number.
    fn named_figures(&self, side: Found<'_>) -> Json {
        Summary::of(side).map_or(json!([]), |summary| {
            json!([
                ["mean", summary.mean_text()],
                [nought(&self.situation, side.output.name()), chance(summary.nought, side.method)],
                ["middle 80%", summary.middle_text()],
                ["sd", decimal(summary.sd)],
            ])
        })
    }
}
