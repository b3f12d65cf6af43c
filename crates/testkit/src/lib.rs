//! The checks that every ruleset must pass, and helpers for a ruleset's own tests.
//! Each panics with what it found, as an assertion does.

mod brute;
mod cases;
mod conformance;
mod copies;
mod declared;
mod ratio;
mod tables;

pub use brute::agrees_with_brute_force;
pub use cases::matches_cases;
pub use conformance::{conforms, conforms_at, conforms_beyond_brute_force, random_situation};
pub use copies::copies_play_as_their_originals;
pub use declared::declares_its_fields;
pub use tables::{every_lookup, tables_are_all_locked};

use linstock_core::{Result, Value};
use linstock_engine::{Query, Roll, Rulebook, Situation, TypedDice};

#[track_caller]
fn sure<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(fault) => panic!("{fault}"),
    }
}

/// The situation that a line such as `musketry bases=6 open_order` describes.
#[track_caller]
pub fn situation(book: &Rulebook, line: &str) -> Situation {
    let mut words = line.split_whitespace();
    sure(book.situation(words.next().unwrap_or_default()).and_then(|situation| situation.with_words(words)))
}

/// Rolls with exactly these faces.
#[track_caller]
pub fn dictate(book: &Rulebook, line: &str, faces: &[i64]) -> Roll {
    sure(situation(book, line).umpire(&mut TypedDice::new(faces.iter().copied())))
}

/// The outputs of a roll with exactly these faces, as `kills=3 bases_lost=0`.
#[track_caller]
pub fn outputs(book: &Rulebook, line: &str, faces: &[i64]) -> String {
    let each = dictate(book, line, faces).outputs.into_iter().map(|(name, value)| format!("{name}={value}"));
    each.collect::<Vec<_>>().join(" ")
}

/// One output of a roll with exactly these faces.
#[track_caller]
pub fn output(book: &Rulebook, line: &str, faces: &[i64], name: &str) -> Value {
    sure(dictate(book, line, faces).output(name).cloned())
}

/// The exact odds of one output, as `0 4/9, 1 4/9, 2 1/9`.
#[track_caller]
pub fn odds(book: &Rulebook, line: &str, output: &str) -> String {
    let odds = sure(situation(book, line).odds(&Query::all().joint(output.split(','))));
    let each = odds.outputs[0].outcomes().iter().zip(odds.outputs[0].chances());
    each.map(|(outcome, chance)| format!("{} {chance}", outcome.value)).collect::<Vec<_>>().join(", ")
}

/// The rule by which a situation is refused.
#[track_caller]
pub fn refusal(book: &Rulebook, line: &str) -> String {
    situation(book, line).refusal().unwrap_or_else(|| panic!("`{line}` is not refused")).message().to_owned()
}

/// A situation as it would be typed, for messages.
fn describe(situation: &Situation) -> String {
    format!("{} {situation}", situation.book().ruleset().id)
}

/// Locks every cell of every table of a ruleset with an insta snapshot in `tests/snapshots`.
/// The calling package needs `insta` as a dev-dependency.
#[macro_export]
macro_rules! snapshot_tables {
    ($ruleset:expr) => {{
        let ruleset = $ruleset;
        for table in &ruleset.tables {
            ::insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
                ::insta::assert_snapshot!(format!("table-{}", table.name), $crate::every_lookup(table));
            });
        }
        $crate::tables_are_all_locked(&ruleset, env!("CARGO_MANIFEST_DIR"));
    }};
}
