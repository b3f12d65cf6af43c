//! Finishing a half-typed order.

use std::collections::{BTreeMap, BTreeSet};

use linstock_core::ordering::InOrder;
use linstock_core::{Kind, Procedure, names};

use crate::words::could_mean;
use crate::{Battle, Side, quoted};

/// The words that a battle's orders are made of.
#[derive(Debug, Clone, Default)]
pub struct Vocabulary {
    /// The words that begin an order, and those that begin an override.
    verbs: [BTreeSet<String>; 2],
    /// Units, brigades, commanders and objectives.
    names: Vec<String>,
    keywords: BTreeSet<String>,
    /// What may stand before `=`, and the choices that may follow it.
    fields: BTreeMap<String, BTreeSet<String>>,
}

const UMPIRE: &str = "umpire";

impl Battle {
    /// The words of its orders, as things stand.
    pub fn vocabulary(&self) -> Vocabulary {
        let mut known = Vocabulary::default();
        let is_literal = |word: &&str| word.starts_with(char::is_lowercase) && !word.contains(char::is_uppercase);
        for form in self.forms() {
            let mut words = form.words.split([' ', '[', ']', ',']).filter(|word| !word.is_empty()).peekable();
            let is_override = words.next_if_eq(&UMPIRE).is_some();
            let verbs = words.next().into_iter().flat_map(|verbs| verbs.split('|')).filter(is_literal);
            known.verbs[usize::from(is_override)].extend(verbs.map(str::to_owned));
            known.keywords.extend(words.flat_map(|words| words.split('|')).filter(is_literal).map(str::to_owned));
        }
        known.verbs[0].insert(UMPIRE.to_owned());
        for unit in self.units() {
            let names = ["name", "brigade", "commander"].into_iter().filter_map(|key| unit.get(key)?.as_str());
            known.names.extend(names.map(str::to_owned));
            let keys = unit.as_object().into_iter().flat_map(|unit| unit.keys());
            keys.filter(|key| !["name", "side"].contains(&key.as_str()))
                .for_each(|key| _ = known.fields.entry(key.clone()).or_default());
        }
        known.names.extend(self.summary().objectives.iter().map(|objective| objective.name.to_string()));
        known.names.order();
        known.names.dedup();
        for input in self.book().ruleset().procedures.iter().flat_map(Procedure::input_fields) {
            let choices = known.fields.entry(input.name.to_string()).or_default();
            choices.extend(input.kind.choices().iter().flat_map(|it| &it.options).map(ToString::to_string));
            choices.extend(["yes", "no"].map(str::to_owned).into_iter().filter(|_| input.kind == Kind::Flag));
        }
        for order in self.standing_orders(Side::First) {
            let answers = order.answers.into_iter().map(|(answer, _)| answer.to_string());
            known.fields.entry(order.routine.to_string()).or_default().extend(answers);
        }
        known
    }
}

impl Vocabulary {
    /// The same, with more words that may begin a line.
    #[must_use]
    pub fn with_commands<'a>(mut self, commands: impl IntoIterator<Item = &'a str>) -> Self {
        self.verbs[0].extend(commands.into_iter().map(str::to_owned));
        self
    }

    /// Where the unfinished part of a line begins, and each text that could take its place.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let starts = word_starts(line);
        let start = starts.last().copied().unwrap_or(0);
        let (before, typed) = line.split_at(start);
        let begun = |words: &BTreeSet<String>, typed: &str, end: &str| -> Vec<String> {
            let is_begun = |word: &&String| names::kebab(word).starts_with(names::kebab(typed).as_str());
            words.iter().filter(is_begun).map(|word| format!("{word}{end}")).collect()
        };
        let verbs = match names::kebab(before.trim()).as_str() {
            "" | "odds" => Some(&self.verbs[0]),
            UMPIRE => Some(&self.verbs[1]),
            _ => None,
        };
        if let Some(verbs) = verbs {
            return (start, begun(verbs, typed, " "));
        }
        if let Some((field, value)) = typed.split_once('=') {
            let choices = self.fields.iter().find(|(name, _)| names::same(name, field));
            return (start + field.len() + 1, choices.map(|(_, it)| begun(it, value, " ")).unwrap_or_default());
        }
        // A name may have been begun a word or two back, with no quote.
        let named = starts.iter().skip(1).map(|start| (*start, self.names_for(&line[*start..])));
        if let Some(found) = named.into_iter().find(|(_, names)| !names.is_empty()) {
            return found;
        }
        let fields = begun(&self.fields.keys().cloned().collect(), typed, "=");
        let choices = begun(&self.fields.values().flatten().chain(&self.keywords).cloned().collect(), typed, " ");
        (start, if fields.is_empty() { choices } else { fields })
    }

    fn names_for(&self, typed: &str) -> Vec<String> {
        let bare = typed.trim_start_matches(['"', '\'', '“']);
        if typed.ends_with(char::is_whitespace) && bare == typed || bare.contains('"') {
            return Vec::new();
        }
        let meant = could_mean(bare, self.names.iter().map(String::as_str));
        meant.into_iter().map(|at| format!("{} ", quoted(&self.names[at]))).collect()
    }
}

/// Where each word begins, counting an empty one after a last space. An open quote holds its words together.
fn word_starts(line: &str) -> Vec<usize> {
    let (mut starts, mut is_quoted, mut is_after_space) = (Vec::new(), false, true);
    for (at, letter) in line.char_indices() {
        if is_after_space && !letter.is_whitespace() {
            starts.push(at);
        }
        is_quoted = if "\"“”".contains(letter) { is_after_space } else { is_quoted };
        is_after_space = letter.is_whitespace() && !is_quoted;
    }
    starts.extend(is_after_space.then_some(line.len()));
    starts
}
