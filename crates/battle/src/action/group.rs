//! An order that names a brigade where a unit would go, and so is given to each of its units.

use linstock_core::{Diagnostic, Fault, Result};

use super::{Action, name_of};
use crate::words::{as_typed, same_name};
use crate::{Game, Side, Umpire, Words, quoted};

/// The most reasons in the refusal of a whole brigade.
const MOST_REASONS: usize = 4;

/// How a brigade may be named.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    InFull,
    InPart,
}

/// Reads a brigade, perhaps after its side. Where both sides have one of that name, it is the `usual` side's.
/// A unit's name that is as long is not a brigade's.
pub(super) fn brigade_in<G: Game>(
    game: &G,
    words: &mut Words,
    naming: Naming,
    usual: Option<Side>,
) -> Result<Option<usize>> {
    let Some(memory) = game.memory().filter(|memory| !memory.action().brigades.is_empty()) else { return Ok(None) };
    let (action, left) = (memory.action(), |words: &Words| words.clone().rest().len());
    let read = |mut words: Words, has_side: bool| {
        let side = if has_side { Some(Side::BOTH[words.find(game.sides())?]) } else { None };
        let is_first_of_its_name = |it: usize| action.namesake(it).is_none_or(|other| other > it);
        let is_known = |it: &usize| side.map_or(is_first_of_its_name(*it), |side| action.brigades[*it].side == side);
        let known: Vec<usize> = (0..action.brigades.len()).filter(is_known).collect();
        let names = known.iter().map(|it| action.brigades[*it].name.as_str());
        let found =
            if naming == Naming::InFull { in_full(&mut words, names) } else { words.one_of("brigade", names).ok() };
        Some((known[found?], has_side, words))
    };
    let readings = [read(words.clone(), false), read(words.clone(), true)];
    let Some((found, has_side, after)) = readings.into_iter().flatten().min_by_key(|(.., after)| left(after)) else {
        return Ok(None);
    };
    let mut after_unit = words.clone();
    if in_full(&mut after_unit, memory.names()).is_some() && left(&after_unit) <= left(&after) {
        return Ok(None);
    }
    *words = after;
    let name = &action.brigades[found].name;
    match (action.namesake(found).filter(|_| !has_side), usual) {
        (None, _) => Ok(Some(found)),
        (Some(other), Some(side)) => Ok(Some(if action.brigades[found].side == side { found } else { other })),
        (Some(_), None) => Err(Diagnostic::new(format!("each side has a brigade called {name}"))
            .hint(format!("put its side first, like `{} {name}`", game.sides()[0]))),
    }
}

fn in_full<'a>(words: &mut Words, names: impl Iterator<Item = &'a str>) -> Option<usize> {
    let names: Vec<&str> = names.collect();
    words.find(names.iter().copied()).or_else(|| words.take("the").then(|| words.find(names))?)
}

impl Action {
    /// The other side's brigade of the same name.
    fn namesake(&self, brigade: usize) -> Option<usize> {
        let it = &self.brigades[brigade];
        self.brigades.iter().position(|other| other.side != it.side && same_name(&other.name, &it.name))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Group {
    verb: String,
    brigade: usize,
    /// The words after its name, as an order gives them.
    rest: Vec<String>,
}

impl Group {
    /// Reads an order whose verb is followed by a brigade.
    pub(super) fn read<G: Game>(game: &G, words: &Words, naming: Naming, usual: Option<Side>) -> Result<Option<Self>> {
        if super::of(game).is_none_or(|action| action.brigades.is_empty()) {
            return Ok(None);
        }
        let mut words = words.clone();
        let Ok(verb) = words.word("order") else { return Ok(None) };
        let Some(brigade) = brigade_in(game, &mut words, naming, usual)? else { return Ok(None) };
        let spelt = |word: String| match word.split_once('=') {
            _ if !word.contains(' ') && !word.starts_with(['\'', '‘']) => word,
            Some((name, _)) if !name.contains(' ') => as_typed(&word),
            _ => quoted(&word).into_owned(),
        };
        Ok(Some(Self { verb: verb.to_lowercase(), brigade, rest: words.rest().into_iter().map(spelt).collect() }))
    }

    fn with(&self, name: &str) -> String {
        [&*self.verb, name].into_iter().chain(self.rest.iter().map(String::as_str)).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn write<G: Game>(&self, game: &G) -> String {
        let Some(memory) = game.memory() else { return String::new() };
        let (action, it) = (memory.action(), &memory.action().brigades[self.brigade]);
        let is_shared = action.namesake(self.brigade).is_some() || memory.names().any(|unit| same_name(unit, &it.name));
        let side = if is_shared { format!("{} ", quoted(game.sides()[it.side.index()])) } else { String::new() };
        self.with(&format!("{side}{}", quoted(&it.name)))
    }

    /// Each unit, and its own order.
    pub(super) fn orders<G: Game>(&self, game: &G) -> Result<Vec<(usize, Words)>> {
        let mut units = super::of(game).map(|action| action.brigades[self.brigade].units.clone()).unwrap_or_default();
        game.line_up(&mut units);
        units
            .into_iter()
            .map(|unit| Ok((unit, Words::split(&self.with(&format!("\"{}\"", name_of(game, unit))))?)))
            .collect()
    }

    /// Fails unless some unit passes a test. It is a refusal if the words make sense for any of them.
    pub(super) fn check<G: Game>(&self, game: &G, test: impl Fn(Words) -> Result<()>) -> Result<()> {
        let mut faults = Vec::new();
        for (unit, words) in self.orders(game)? {
            let Err(fault) = test(words) else { return Ok(()) };
            faults.push((unit, fault));
        }
        let is_the_same = |pair: &[(usize, Diagnostic)]| pair[0].1.message() == pair[1].1.message();
        if faults.windows(2).all(is_the_same) || faults.iter().all(|(_, fault)| fault.fault() != Fault::Refused) {
            return faults.into_iter().next().map_or(Ok(()), |(_, fault)| Err(fault));
        }
        let reasons: Vec<String> = faults.iter().take(MOST_REASONS).map(|(unit, it)| reason(game, *unit, it)).collect();
        let more = if faults.len() > MOST_REASONS { "; …" } else { "" };
        let name = super::of(game).map_or("", |action| &action.brigades[self.brigade].name);
        Err(Diagnostic::refused(format!("no unit of {name} can take that order. {}{more}", reasons.join("; "))))
    }

    /// Gives each unit the order that `read` makes of its words, and says why not where it makes none.
    pub(super) fn carry_out<G: Game, O>(
        &self,
        umpire: &mut Umpire<'_, G>,
        read: impl Fn(&Umpire<'_, G>, Words) -> Result<O>,
        give: impl Fn(&mut Umpire<'_, G>, O) -> Result<()>,
    ) -> Result<()> {
        let mut passed_over = Vec::new();
        for (unit, words) in self.orders(umpire.game())? {
            match read(umpire, words) {
                Ok(order) => give(umpire, order)?,
                Err(fault) => passed_over.push(reason(umpire.game(), unit, &fault)),
            }
        }
        passed_over.into_iter().for_each(|reason| umpire.say(format_args!("{reason}.")));
        Ok(())
    }
}

/// Why a unit cannot, beginning with its name.
fn reason<G: Game>(game: &G, unit: usize, fault: &Diagnostic) -> String {
    match name_of(game, unit) {
        name if fault.message().starts_with(name) => fault.message().to_owned(),
        name => format!("{name} could not take the order: {}", fault.message()),
    }
}
