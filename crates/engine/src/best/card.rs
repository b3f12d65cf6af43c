//! Best play in a few words: the shortest rules that can be found to give every decision that comes up.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use linstock_core::ordering::InOrder;
use linstock_core::{Fraction, Name, Value};

use super::tree::Choice;

/// The name under which a choice knows the throw just before it.
pub(super) const ROLL: &str = "the roll";
const TIME: &str = "the choice's number";
/// Lists no longer than this are also gone by item by item.
const SHORT_LIST: usize = 6;
/// The most tests in one rule.
const DEEPEST: usize = 12;

/// How to play for the best mean.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Policy {
    /// What is played for, as in `the highest mean of kills`.
    pub aim: String,
    /// One for each choice that can come up.
    pub cards: Vec<Card>,
    /// How many throws and choices were followed, if play can go on for longer.
    pub horizon: Option<usize>,
}

/// How to make one choice.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// What the choice is about. It may be empty.
    pub purpose: Name,
    /// Such as `reroll a 5 or less`, and last what to do otherwise. No two of them ever both apply.
    pub rules: Vec<String>,
}

/// One decision: the value of each fact, and the option taken.
type Case = (Vec<Option<Value>>, usize);

/// What a rule asks of one fact.
#[derive(Debug, Clone, PartialEq)]
enum Test {
    /// A number from the first to the second.
    Within(Option<Fraction>, Option<Fraction>),
    Is(Option<Value>),
    IsNot(Vec<Option<Value>>),
}

/// Tests of some facts, and the option to take when all hold, unless the facts do not settle it.
type Rule = (BTreeMap<usize, Test>, Option<usize>);

impl Policy {
    /// `is_counted` says whether the number of earlier choices can be gone by.
    pub(super) fn new(aim: String, decisions: Vec<(&Choice, usize)>, is_counted: bool, horizon: Option<usize>) -> Self {
        let mut alike: IndexMap<&Name, Vec<(&Choice, usize)>> = IndexMap::new();
        for decision in decisions.into_iter().filter(|(choice, _)| choice.options.len() > 1) {
            alike.entry(&decision.0.purpose).or_default().push(decision);
        }
        let card = |(purpose, all): (&Name, Vec<_>)| Card { purpose: purpose.clone(), rules: rules(&all, is_counted) };
        Self { aim, cards: alike.into_iter().map(card).collect(), horizon }
    }
}

/// The plain facts in a value: itself, the ends and the total of a list of numbers, or the parts of a map.
fn facts(name: String, value: &Value, found: &mut Vec<(String, Value)>) {
    let numbers: Option<Vec<Fraction>> = value.items().iter().map(Value::as_number).collect();
    match (value, numbers) {
        (Value::Nothing, _) => {}
        (Value::Map(parts), _) => parts.iter().for_each(|(key, part)| facts(format!("{name}.{key}"), part, found)),
        (Value::List(items), _) if items.len() == 1 && name == ROLL => facts(name, &items[0], found),
        (Value::List(items), numbers) => {
            let mut sorted = numbers.unwrap_or_default();
            sorted.order();
            let total = sorted.iter().try_fold(Fraction::ZERO, |sum, it| sum.plus(*it)).filter(|_| !sorted.is_empty());
            let second = |at: Option<usize>| sorted.get(at.filter(|_| sorted.len() > 2)?).copied();
            let summed = [
                ("lowest", sorted.first().copied()),
                ("highest", sorted.last().copied()),
                ("total", total),
                ("second lowest", second(Some(1))),
                ("second highest", second(sorted.len().checked_sub(2))),
                ("length", Some((items.len() as i64).into())),
            ];
            found.extend(
                summed.into_iter().filter_map(|(what, it)| Some((format!("the {what} of {name}"), it?.into()))),
            );
            let mut named: BTreeMap<&str, i64> = BTreeMap::new();
            items.iter().filter_map(Value::as_text).for_each(|text| *named.entry(text).or_default() += 1);
            found.extend(named.into_iter().map(|(text, count)| (format!("{NUMBER_OF}{text} in {name}"), count.into())));
            for (at, item) in items.iter().enumerate().filter(|_| items.len() <= SHORT_LIST) {
                facts(format!("{name}[{at}]"), item, found);
            }
        }
        _ => found.push((name, value.clone())),
    }
}

const NUMBER_OF: &str = "the number of ";

fn rules(decisions: &[(&Choice, usize)], is_counted: bool) -> Vec<String> {
    let (mut names, mut options) = (IndexMap::<String, ()>::new(), IndexMap::<Value, ()>::new());
    options.extend(decisions[0].0.options.iter().map(|(_, option)| (option.clone(), ())));
    let mut cases: Vec<Case> = Vec::new();
    for (choice, taken) in decisions {
        let (mut found, mut values) = (Vec::new(), Vec::new());
        found.extend(is_counted.then(|| (TIME.to_owned(), Value::Whole(choice.earlier as i64 + 1))));
        choice.known.iter().for_each(|(name, value)| facts(name.to_string(), value, &mut found));
        for (name, value) in found {
            let at = names.insert_full(name, ()).0;
            values.resize(values.len().max(at + 1), None);
            values[at] = Some(value.simplified());
        }
        cases.push((values, options.insert_full(choice.options[*taken].1.clone(), ()).0));
    }
    let names: Vec<String> = names.into_keys().collect();
    for (values, _) in &mut cases {
        values.resize(names.len(), None);
        let counts = values.iter_mut().zip(&names).filter(|(_, name)| name.starts_with(NUMBER_OF));
        counts.for_each(|(count, _)| *count = count.take().or(Some(0.into())));
    }
    let options: Vec<String> = options.into_keys().map(|option| option.to_string()).collect();
    let mut all = Vec::new();
    divide(cases.iter().collect(), BTreeMap::new(), 0, &mut all);
    let settled: Vec<_> = all.iter().filter_map(|(tests, option)| Some((tests, (*option)?))).collect();
    // The option that takes most rules goes without saying, or else the first.
    let needs = |option: &usize| settled.iter().filter(|rule| rule.1 == *option).count();
    let usual = (0..options.len()).rev().max_by_key(needs).filter(|_| settled.len() == all.len());
    let told = settled.iter().filter(|(_, option)| Some(*option) != usual);
    let mut lines: Vec<String> = told.map(|(tests, option)| words(tests, &options[*option], &names)).collect();
    let otherwise = if lines.is_empty() { "always" } else { "otherwise" };
    let unsettled =
        || format!("{}it turns on more than can be told here", if lines.is_empty() { "" } else { "otherwise " });
    lines.push(usual.map_or_else(unsettled, |usual| format!("{otherwise} {}", doing(&options[usual]))));
    lines
}

/// Splits the cases by one test after another, until each part has one option.
fn divide(cases: Vec<&Case>, tests: BTreeMap<usize, Test>, depth: usize, rules: &mut Vec<Rule>) {
    let is_settled = cases.iter().all(|case| case.1 == cases[0].1);
    let facts = 0..if is_settled || depth > 4 * DEEPEST || tests.len() >= DEEPEST { 0 } else { cases[0].0.len() };
    let splits = facts.filter_map(|fact| Some((fact, best_split(&cases, fact)?)));
    let Some((fact, (_, parts))) = splits.reduce(|best, next| if next.1.0 < best.1.0 - 1e-9 { next } else { best })
    else {
        rules.push((tests, is_settled.then(|| cases[0].1)));
        return;
    };
    let (passing, failing) = cases.into_iter().partition(|case| parts[0].holds(&case.0[fact]));
    for (cases, test) in [passing, failing].into_iter().zip(parts) {
        let mut tests = tests.clone();
        let test = tests.remove(&fact).into_iter().fold(test, Test::and);
        tests.insert(fact, test);
        divide(cases, tests, depth + 1, rules);
    }
}

/// How mixed some counts of each option are (Gini's measure).
fn mixture(counts: &BTreeMap<usize, f64>) -> f64 {
    let all: f64 = counts.values().sum();
    all - counts.values().map(|count| count * count).sum::<f64>() / all.max(1.0)
}

/// The test of one fact that best parts the options, its opposite, and how mixed it leaves them.
fn best_split(cases: &[&Case], fact: usize) -> Option<(f64, [Test; 2])> {
    let (mut by_value, mut all) = (BTreeMap::<&Option<Value>, BTreeMap<usize, f64>>::new(), BTreeMap::new());
    for (values, option) in cases {
        *by_value.entry(&values[fact]).or_default().entry(*option).or_default() += 1.0;
        *all.entry(*option).or_insert(0.0) += 1.0;
    }
    let numbers: Option<Vec<Fraction>> = by_value.keys().map(|value| value.as_ref()?.as_number()).collect();
    let (mut best, mut passing) = (None::<(f64, [Test; 2])>, BTreeMap::new());
    for (at, (value, counts)) in by_value.iter().enumerate().filter(|_| by_value.len() > 1) {
        let tests = match numbers.as_ref().map(|numbers| numbers.get(at..at + 2)) {
            Some(Some(pair)) => [Test::Within(None, Some(pair[0])), Test::Within(Some(pair[1]), None)],
            Some(None) => break,
            None => {
                passing.clear();
                [Test::Is((*value).clone()), Test::IsNot(vec![(*value).clone()])]
            }
        };
        counts.iter().for_each(|(option, count)| *passing.entry(*option).or_insert(0.0) += count);
        let failing = all.iter().map(|(option, count)| (*option, count - passing.get(option).unwrap_or(&0.0)));
        let mixed = mixture(&passing) + mixture(&failing.collect());
        best = best.filter(|(least, _)| *least <= mixed).or(Some((mixed, tests)));
    }
    best
}

impl Test {
    fn holds(&self, value: &Option<Value>) -> bool {
        let number = value.as_ref().and_then(Value::as_number);
        match self {
            Self::Within(low, high) => {
                number.is_some() && *low <= number && high.is_none_or(|high| number <= Some(high))
            }
            Self::Is(only) => value == only,
            Self::IsNot(others) => !others.contains(value),
        }
    }

    /// This, which came later, together with an earlier test of the same fact.
    fn and(self, earlier: Self) -> Self {
        match (self, earlier) {
            (Self::Within(low, high), Self::Within(lower, higher)) => Self::Within(low.or(lower), high.or(higher)),
            (Self::IsNot(some), Self::IsNot(others)) => Self::IsNot([others, some].concat()),
            (later, _) => later,
        }
    }
}

impl std::fmt::Display for Test {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let said = |value: &Option<Value>| value.as_ref().map_or_else(|| "unset".to_owned(), Value::to_string);
        match self {
            Self::Within(Some(low), Some(high)) if low == high => write!(f, "{low}"),
            Self::Within(Some(low), Some(high)) => write!(f, "{low} to {high}"),
            Self::Within(Some(low), None) => write!(f, "{low} or more"),
            Self::Within(None, high) => write!(f, "{} or less", said(&high.map(Value::from))),
            Self::Is(value) => f.write_str(&said(value)),
            Self::IsNot(values) if let [Some(Value::Flag(flag))] = values[..] => write!(f, "{}", !flag),
            Self::IsNot(values) => write!(f, "not {}", values.iter().map(said).collect::<Vec<_>>().join(" or ")),
        }
    }
}

/// An option as something to do.
fn doing(option: &str) -> String {
    let is_word = option.starts_with(char::is_alphabetic) && !["true", "false", "yes", "no"].contains(&option);
    if is_word { option.to_owned() } else { format!("choose {option}") }
}

fn words(tests: &BTreeMap<usize, Test>, option: &str, names: &[String]) -> String {
    let action = doing(option);
    let (mut when, mut roll, mut conditions) = (String::new(), String::new(), Vec::new());
    for (fact, test) in tests {
        match (names[*fact].as_str(), test) {
            (TIME, Test::Within(None, Some(last))) if *last == 1.into() => when = "the first time, ".into(),
            (TIME, Test::Within(None, Some(last))) => when = format!("the first {last} times, "),
            (TIME, Test::Within(Some(first), None)) => when = format!("from time {first} on, "),
            (TIME, _) => when = format!("at time {test}, "),
            (ROLL, Test::Within(..)) if option == "reroll" => roll = format!(" a {test}"),
            (name, _) => conditions.push(format!("{} is {test}", name.replace('_', " "))),
        }
    }
    let joint = if conditions.is_empty() { "" } else { " if " };
    format!("{when}{action}{roll}{joint}{}", conditions.join(" and "))
}
