//! Odds as JSON, written straight into a buffer: a sweep may have a million lines.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Arc;

use linstock_core::{Name, Value};
use linstock_engine::{Distribution, Method, Odds, Situation};

use super::Forecast;
use super::summary::margin;
use super::terms::policy_json;
use crate::json::{self, push, push_scalar, push_str};
use crate::number::interval;
use crate::situation::script_about;

/// The most text that one writer remembers.
const KEPT_BYTES: usize = 4 << 20;

/// Writes forecasts as lines of JSON. It remembers the text of the odds that situations share.
#[derive(Debug, Default)]
pub struct JsonWriter {
    /// Text by the address of its odds. Holding the odds keeps the address from being used again.
    written: HashMap<usize, (Arc<Distribution>, String)>,
    bytes: usize,
    /// The inputs of the last line, each with its text. Few change from one line to the next.
    inputs: Vec<(Name, Value, String)>,
    /// The length of the last line, as a guess at the next.
    last: usize,
}

impl Forecast {
    /// One line of JSON, with its line end.
    pub fn json(&self) -> String {
        JsonWriter::default().line(self)
    }
}

impl JsonWriter {
    /// One line of JSON, with its line end.
    pub fn line(&mut self, forecast: &Forecast) -> String {
        let (situation, mut line) = (&forecast.situation, String::with_capacity(self.last + self.last / 4));
        let out = &mut line;
        out.push('{');
        push_str(key(out, "ruleset"), &situation.book().ruleset().id);
        push_str(key(out, "procedure"), &situation.procedure().name);
        if let Some(about) = script_about(situation) {
            push_str(key(out, "about"), about);
        }
        self.inputs(key(out, "inputs"), situation);
        if !situation.book().houses().is_empty() {
            key(out, "house_rules").push('[');
            situation.book().houses().iter().for_each(|house| push_str(next(out), house));
            out.push(']');
        }
        match &forecast.odds {
            Ok(odds) => {
                method(out, odds.method);
                if let Some(given) = &odds.given {
                    push(key(out, "given"), &serde_json::json!({"test": given.test, "p": given.p}));
                }
                odds.policy.iter().for_each(|policy| push(key(out, "policy"), &policy_json(policy)));
                self.outputs(key(out, "outputs"), odds);
            }
            Err(rule) => push_str(key(out, "refused"), rule.message()),
        }
        match &forecast.baseline {
            Some(Ok(odds)) => {
                self.outputs(key(out, "baseline"), odds);
                if let Method::Truncated { unresolved } = odds.method {
                    float(key(out, "baseline_unresolved"), unresolved);
                }
            }
            Some(Err(rule)) => push_str(key(out, "baseline_refused"), rule.message()),
            None if situation.book().houses().is_empty() => {}
            None => key(out, "baseline").push_str("{}"),
        }
        if let Some(rival) = &forecast.rival {
            key(out, "against").push_str(rival.json().trim_end());
        }
        out.push_str("}\n");
        self.last = line.len();
        line
    }

    fn inputs(&mut self, out: &mut String, situation: &Situation) {
        out.push('{');
        for (at, (field, value)) in situation.inputs().enumerate() {
            self.inputs.resize_with(self.inputs.len().max(at + 1), Default::default);
            let (name, last, text) = &mut self.inputs[at];
            if text.is_empty() || *name != field.name || last != value {
                (*name, *last) = (field.name.clone(), value.clone());
                text.clear();
                push_str(text, name);
                text.push(':');
                push_scalar(text, value);
            }
            next(out).push_str(text);
        }
        out.push('}');
    }

    fn outputs(&mut self, out: &mut String, odds: &Odds) {
        out.push('{');
        for output in &odds.outputs {
            if self.bytes > KEPT_BYTES {
                (self.written, self.bytes) = Default::default();
            }
            let (_, text) = self.written.entry(Arc::as_ptr(output).addr()).or_insert_with(|| {
                let text = distribution(output, odds.method);
                self.bytes += text.len();
                (Arc::clone(output), text)
            });
            key(out, output.name()).push_str(text);
        }
        out.push('}');
    }
}

/// Makes way for the next item of an array or object.
fn next(out: &mut String) -> &mut String {
    if !matches!(out.as_bytes().last(), Some(b'{' | b'[')) {
        out.push(',');
    }
    out
}

fn key<'a>(out: &'a mut String, name: &str) -> &'a mut String {
    push_str(next(out), name);
    out.push(':');
    out
}

fn float(out: &mut String, number: f64) {
    if number.is_finite() { out.push_str(zmij::Buffer::new().format_finite(number)) } else { out.push_str("null") }
}

fn method(out: &mut String, method: Method) {
    push_str(key(out, "method"), method.name());
    match method {
        Method::Truncated { unresolved } => float(key(out, "unresolved"), unresolved),
        Method::Sampled { trials, seed } => drop(write!(out, r#","trials":{trials},"seed":{seed}"#)),
        _ => {}
    }
}

fn distribution(output: &Distribution, method: Method) -> String {
    const USUAL_OUTCOME_BYTES: usize = 80;
    let mut text = String::with_capacity((output.outcomes().len() + 1) * USUAL_OUTCOME_BYTES);
    let out = &mut text;
    out.push('{');
    if let Some((mean, sd)) = output.mean().zip(output.sd()) {
        float(key(out, "mean"), mean);
        float(key(out, "sd"), sd);
        if let Some(margin) = margin(sd, method) {
            push(key(out, "mean_interval"), &[mean - margin, mean + margin].into());
        }
    }
    key(out, "outcomes").push('[');
    for (outcome, exact) in output.outcomes().iter().zip(output.fractions()) {
        next(out).push_str(r#"{"value":"#);
        push_scalar(out, &outcome.value);
        if matches!(outcome.value, Value::List(_) | Value::Map(_)) {
            push(key(out, "values"), &json::value(&outcome.value));
        }
        out.push_str(r#","p":"#);
        float(out, outcome.p);
        match method {
            Method::Sampled { trials, .. } => {
                push(key(out, "interval"), &<[f64; 2]>::from(interval(outcome.p, trials)).into())
            }
            _ => out.extend([r#","exact":""#, &exact, "\""]),
        }
        out.push('}');
    }
    text + "]}"
}
