//! Reference odds from an independent calculation.

use std::collections::BTreeMap;

use linstock_core::Fault;
use linstock_engine::{Query, Rulebook};
use serde_json::Value as Json;

use crate::sure;

/// Checks every line of a file of cases: `procedure`, `inputs`, then exact `odds` or `refused`.
/// Returns how many there were.
pub fn matches_cases(book: &Rulebook, lines: &str) -> usize {
    let text = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    for line in lines.lines() {
        let case: Json = serde_json::from_str(line).expect("a case is JSON");
        let procedure = text(&case["procedure"]);
        let procedure = procedure.strip_prefix(&format!("{}/", book.ruleset().id)).expect("a case of this ruleset");
        let inputs = case["inputs"].as_object().expect("a case has inputs");
        let words: Vec<String> = inputs.iter().map(|(name, value)| format!("{name}={}", text(value))).collect();
        let named = format!("{procedure} {}", words.join(" "));
        let odds = sure(sure(book.situation(procedure)).with_words(words)).odds(&Query::all());
        let Some(expected) = case["odds"].as_object() else {
            assert_eq!(odds.err().map(|fault| fault.fault()), Some(Fault::Refused), "{named}");
            continue;
        };
        let odds = odds.unwrap_or_else(|fault| panic!("{named}: {fault}"));
        for (name, expected) in expected {
            let output = sure(odds.output(name));
            let found = output.outcomes().iter().zip(output.chances());
            let found = found.map(|(outcome, chance)| (outcome.value.to_string(), chance.to_string()));
            let expected =
                expected.as_object().into_iter().flatten().map(|(value, chance)| (value.clone(), text(chance)));
            assert_eq!(found.collect::<BTreeMap<_, _>>(), expected.collect(), "{name} of {named}");
        }
    }
    lines.lines().count()
}
