//! Dice notation, such as `4d6kh3+2`, and one-line scripts. Notation is turned into Rhai, and into words.

mod parse;
mod write;

use linstock_core::{Diagnostic, Result, Ruleset, Source, names};

use crate::free;

/// A piece of notation.
#[derive(Debug, Clone, PartialEq)]
enum Term {
    Number(i64),
    Dice(Dice),
    Negative(Box<Term>),
    /// One of `+ - * /`.
    Sum(Box<Term>, char, Box<Term>),
    Test(Box<Term>, &'static str, Box<Term>),
}

#[derive(Debug, Clone, PartialEq)]
struct Dice {
    /// As they were typed, without any target.
    typed: String,
    count: i64,
    sides: Sides,
    again: Option<Again>,
    /// Each is the script's function for it, and how many.
    kept: Vec<(&'static str, i64)>,
    /// What a die must show to count, if they are counted and not added up.
    target: Option<(&'static str, i64)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Sides {
    Plain(i64),
    /// A D66 or a D666.
    Digits(i64),
    Fudge,
}

#[derive(Debug, Clone, PartialEq)]
enum Again {
    Spawns,
    Adds,
    /// The faces, and whether only once.
    Rerolls(Vec<i64>, bool),
}

/// Whether some words set out to be dice notation, though there may be a slip in them.
pub fn is_notation(typed: &str) -> bool {
    parse::sets_out_to_be(typed)
}

/// Reads dice notation, or else a line of Rhai, as a [dice script](crate::script()) called `dice`.
/// Its title is what was typed. If that is notation, its `about` says in words how it was read.
///
/// Any warnings are left with the source that is given back.
pub fn line(typed: &str) -> Result<(Ruleset, Source)> {
    let typed = typed.trim();
    let (source, about) = if is_notation(typed) {
        let typed = Source::new(NAME, typed);
        let term = parse::whole(&typed)?;
        let source = Source::new(NAME, &term.rhai());
        term.doubts().into_iter().for_each(|doubt| source.at(1, 1).warn(doubt));
        (source, format!("Read as {}.", term.words()))
    } else if typed.is_empty() {
        return Err(Diagnostic::new("there are no dice here").hint("write them like 2d6+1, 4d6kh3 or 12d6>=5"));
    } else {
        (Source::new(NAME, typed), String::new())
    };
    let mut ruleset = free::script(&source)?;
    ruleset.title = names::shorten(&typed.split_whitespace().collect::<Vec<_>>().join(" "));
    ruleset.procedures.iter_mut().for_each(|procedure| procedure.about.clone_from(&about));
    Ok((ruleset.about(&about), source))
}

const NAME: &str = "dice";

/// The first dice notation in a line of a script, as it should be written there.
pub(crate) fn as_call(line: &str) -> Option<String> {
    let code = line.split("//").next()?.split('"').step_by(2);
    let is_start = |text: &str, at: usize| !text[..at].ends_with(|it: char| it.is_alphanumeric() || it == '_');
    code.flat_map(|text| text.char_indices().filter(move |(at, _)| is_start(text, *at)).map(move |(at, _)| &text[at..]))
        .find_map(parse::leading_dice)
        .map(|dice| dice.rhai())
}
