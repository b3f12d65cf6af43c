//! A comparison as JSON and CSV.

use linstock_engine::{Method, Rulebook};
use serde_json::{Value as Json, json};

use super::scales::{FIGURES, Trial};
use super::{Comparison, Figures, Side, Verdict, Verdicts, assumptions};
use crate::csv::{self, cell, number};
use crate::json::{self, scalar};

impl Comparison {
    /// One situation: its `inputs`, and each of its `rulesets` with figures and assumptions.
    pub fn json(&self, row: &Verdicts) -> Json {
        let each = self.books.iter().zip(&row.each).map(|((book, _), verdict)| verdict_json(book, verdict));
        json!({"inputs": json::inputs(&row.situation), "rulesets": each.collect::<Json>()})
    }

    /// The headings of [`Comparison::csv_rows`].
    pub fn csv_heading(&self) -> String {
        let figures = ["ruleset", "house_rules", "mean", "sd", "p10", "p90", "no_effect", "luck", "refused"];
        let inputs = self.common.inputs().map(|(field, _)| field.name.as_str());
        let spans = FIGURES.iter().flat_map(|(name, _)| [format!("{name}_low"), format!("{name}_high")]);
        let plain = inputs.chain(figures).chain(["minutes_per_turn", "per_minute"]).map(str::to_owned);
        csv::rows([plain.chain(spans).collect()])
    }

    /// A row for each ruleset, and one more for each that has house rules.
    pub fn csv_rows(&self, row: &Verdicts) -> String {
        let inputs: Vec<String> = row.situation.inputs().map(|(_, value)| cell(value)).collect();
        csv::rows(self.books.iter().zip(&row.each).flat_map(|((book, _), verdict)| {
            let before = verdict.before.iter().map(|side| (String::new(), side));
            let sides = before.chain([(book.houses().join(" "), &verdict.after)]);
            sides.map(|(houses, side)| {
                [inputs.clone(), vec![book.ruleset().id.to_string(), houses], cells(side), scale_cells(side)].concat()
            })
        }))
    }
}

fn cells(side: &Side) -> Vec<String> {
    match side {
        Ok(figures) => {
            let it = &figures.summary;
            let [low, high] = it.middle.each_ref().map(cell);
            vec![number(it.mean), number(it.sd), low, high, number(it.nought), number(figures.luck()), String::new()]
        }
        Err(why) => [vec![String::new(); 6], vec![why.clone()]].concat(),
    }
}

/// The length of a turn, the losses per minute, and the ends of each figure's span.
fn scale_cells(side: &Side) -> Vec<String> {
    let figures = side.as_ref().ok();
    let time = [figures.and_then(|it| it.minutes), figures.and_then(Figures::per_minute)];
    let spans = FIGURES
        .iter()
        .flat_map(|(_, figure)| figures.and_then(|it| it.span(*figure)).map_or([None; 2], |ends| ends.map(Some)));
    time.into_iter().chain(spans).map(number).collect()
}

fn verdict_json(book: &Rulebook, verdict: &Verdict) -> Json {
    let mut json = json!({"ruleset": book.ruleset().id, "house_rules": book.houses()});
    add_side(&mut json, &verdict.after);
    if let Some(before) = &verdict.before {
        add_side(&mut json["baseline"], before);
    }
    let each = assumptions::of(book).into_iter().map(|it| json!({"name": it.name, "label": it.label, "text": it.text}));
    json["assumptions"] = each.collect();
    json
}

fn add_side(json: &mut Json, side: &Side) {
    add_figures(json, side);
    let Ok(figures) = side else { return };
    json["spans"] = FIGURES.iter().map(|(name, figure)| (*name, json!(figures.span(*figure)))).collect();
    let trial = |Trial { scale, value, side }: &Trial| {
        let mut json = json!({"scale": scale, "value": scalar(value)});
        add_figures(&mut json, side);
        json
    };
    json["other_scales"] = figures.trials.iter().map(trial).collect();
}

fn add_figures(json: &mut Json, side: &Side) {
    let figures = match side {
        Ok(figures) => figures,
        Err(why) => return json["refused"] = why.as_str().into(),
    };
    json["method"] = figures.odds.method.name().into();
    if let Method::Truncated { unresolved } = figures.odds.method {
        json["unresolved"] = unresolved.into();
    }
    json["mean"] = figures.summary.mean.into();
    json["sd"] = figures.summary.sd.into();
    json["middle_80"] = figures.summary.middle.iter().map(scalar).collect();
    json["no_effect"] = figures.summary.nought.into();
    json["luck"] = figures.luck().into();
    json["minutes_per_turn"] = figures.minutes.into();
    json["per_minute"] = figures.per_minute().into();
}
