//! The story without the bookkeeping: who attacked whom, and what came of it.
//!
//! The rolls come from the journal. What came of them is told afresh from the events, so that a game
//! can leave out what a reader does not need, in an old save too.

use std::collections::{BTreeMap, HashMap, HashSet};

use linstock_core::Name;

use crate::scenario::LONGEST_NAME;
use crate::{Battle, Entry, Passage, Resolution, Stake};

/// With more rolls than this in a turn that came to nothing, they are only counted.
const MOST_FRUITLESS: usize = 3;

/// An event, as the log and the report would tell it today.
pub(super) struct Telling {
    pub(super) turn: u32,
    pub(super) told: Option<String>,
    pub(super) recounted: Option<String>,
}

struct Episode {
    words: String,
    sort: Sort,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Deed,
    /// A roll that came to nothing.
    Fruitless,
    /// Something that took no roll, and shares a paragraph with the next such.
    Passing,
}

pub(super) struct Storyteller {
    stakes: Vec<Stake>,
    names: HashSet<Name>,
    /// The procedures of the rules, among which are neither lots nor the die for reinforcements.
    procedures: HashSet<Name>,
    turns: BTreeMap<u32, Vec<Episode>>,
}

/// Some rolls in a row, and the sentences that follow them.
#[derive(Default)]
struct Run<'a> {
    rolls: Vec<&'a Resolution>,
    sentences: Vec<String>,
    /// Whether something else changed, which is too small to tell.
    has_bookkeeping: bool,
    is_the_umpires: bool,
    turn: u32,
}

impl Storyteller {
    pub(super) fn new(battle: &Battle) -> Self {
        let names = battle.muster().into_iter().map(|unit| unit.name).collect();
        let procedures = battle.book().ruleset().procedures.iter().map(|it| it.name.clone()).collect();
        Self { stakes: battle.position.stakes(), names, procedures, turns: BTreeMap::new() }
    }

    /// Adds an order's part. A journal does not say which events followed which roll, but the place of an event's
    /// sentence does. Where an older release had other words for it, the next sentence stands in.
    pub(super) fn hear(&mut self, entry: &Entry, tellings: Vec<Telling>) {
        let told = entry.passages.iter().filter_map(|it| if let Passage::Told(it) = it { Some(&**it) } else { None });
        let (logged, mut tellings): (HashSet<&str>, _) = (told.collect(), tellings.into_iter());
        let mut run = Run { turn: entry.turn, sentences: Vec::from_iter(umpires_word(entry)), ..Run::default() };
        run.is_the_umpires = !run.sentences.is_empty();
        let next_told = |rest: &[Telling]| rest.iter().enumerate().find_map(|(at, it)| Some((at, it.told.clone()?)));
        for passage in &entry.passages {
            match passage {
                Passage::Rolled(roll) => {
                    if !run.sentences.is_empty() {
                        self.close(&mut run);
                    }
                    run.rolls.push(roll);
                }
                Passage::Told(sentence) => {
                    let is_its_place = |told: &String| told == sentence || !logged.contains(&**told);
                    if let Some((at, _)) = next_told(tellings.as_slice()).filter(|(_, told)| is_its_place(told)) {
                        tellings.by_ref().take(at + 1).for_each(|telling| self.add(&mut run, telling));
                    }
                }
            }
        }
        tellings.for_each(|telling| self.add(&mut run, telling));
        self.close(&mut run);
    }

    fn add(&mut self, run: &mut Run<'_>, telling: Telling) {
        if telling.turn != run.turn {
            self.close(run);
            run.turn = telling.turn;
        }
        run.has_bookkeeping |= telling.told.is_some() && telling.recounted.is_none() && !run.rolls.is_empty();
        run.sentences.extend(telling.recounted);
    }

    fn close(&mut self, run: &mut Run<'_>) {
        let next = Run { turn: run.turn, ..Run::default() };
        let Run { mut rolls, sentences, has_bookkeeping, is_the_umpires, turn } = std::mem::replace(run, next);
        // A roll with nothing at stake, such as the staff's, is told only for what directly follows it.
        let cause =
            rolls.last().copied().filter(|roll| !sentences.is_empty() && self.procedures.contains(procedure(roll)));
        rolls.retain(|roll| self.gained(roll).is_some() || cause.is_some_and(|it| std::ptr::eq(it, *roll)));
        let is_lone = rolls.len() == 1;
        let is_vain = |roll: &Resolution| self.gained(roll) == Some(false) && !(is_lone && has_bookkeeping);
        let words = |roll: &&Resolution| {
            let effect = match (is_vain(roll), sentences.is_empty()) {
                (true, is_all) if is_all || !is_lone => ", to no effect",
                (false, true) => ", to little effect",
                _ => "",
            };
            format!("{}{effect}.", self.title(roll))
        };
        let sort = match rolls.is_empty() {
            true if !is_the_umpires => Sort::Passing,
            false if sentences.is_empty() && rolls.iter().all(|roll| is_vain(roll)) => Sort::Fruitless,
            _ => Sort::Deed,
        };
        let told: Vec<String> = rolls.iter().map(words).chain(self.by_subject(&sentences)).collect();
        let episodes = self.turns.entry(turn).or_default();
        match episodes.last_mut() {
            _ if sort == Sort::Fruitless || told.is_empty() => {
                episodes.extend(told.into_iter().map(|words| Episode { words, sort }));
            }
            Some(last) if [last.sort, sort] == [Sort::Passing; 2] => last.words += &format!(" {}", told.join(" ")),
            _ => episodes.push(Episode { words: told.join(" "), sort }),
        }
    }

    /// Joins the sentences that begin with one unit's name: `Guards falls into disorder and retreats to F2.`
    fn by_subject(&self, sentences: &[String]) -> Vec<String> {
        // Each is told at the place of its last part, so that a pursuit still follows the retreat.
        let (mut told, mut places) = (Vec::<Option<(&str, Vec<&str>)>>::new(), HashMap::new());
        for sentence in sentences {
            let starts = sentence.match_indices(' ').take_while(|(at, _)| *at <= 4 * LONGEST_NAME);
            let subject = starts.map(|(at, _)| &sentence[..at]).filter(|start| self.names.contains(*start)).last();
            let next = match subject.and_then(|name| Some((name, sentence[name.len() + 1..].strip_suffix('.')?))) {
                Some((name, clause)) if clause.starts_with(char::is_lowercase) => {
                    let earlier = places.insert(name, told.len()).and_then(|place| told[place].take());
                    (name, earlier.into_iter().flat_map(|(_, clauses)| clauses).chain([clause]).collect())
                }
                _ => (sentence.as_str(), Vec::new()),
            };
            told.push(Some(next));
        }
        let sentence = |(start, clauses): (&str, Vec<&str>)| match &clauses[..] {
            [] => start.to_owned(),
            [only] => format!("{start} {only}."),
            [most @ .., last] if last.contains(" and ") => format!("{start} {}, {last}.", most.join(", ")),
            [most @ .., last] => format!("{start} {} and {last}.", most.join(", ")),
        };
        told.into_iter().flatten().map(sentence).collect()
    }

    /// Whether either side had anything by a roll, if it had anything at stake.
    fn gained(&self, roll: &Resolution) -> Option<bool> {
        let outputs = || roll.outputs.split(' ').filter_map(|output| output.split_once('='));
        let is_won = |stake: &Stake| outputs().any(|(name, it)| name == stake.output && !["0", "false"].contains(&it));
        self.stakes
            .iter()
            .filter(|stake| stake.procedure == procedure(roll))
            .map(is_won)
            .reduce(|one, other| one || other)
    }

    /// A roll's title without its inputs, `(range=2)`, or the letters by which the first release marked two sides.
    fn title(&self, roll: &Resolution) -> String {
        let mut title = roll.title.as_str();
        if let Some((start, inputs)) = title.strip_suffix(')').and_then(|title| title.rsplit_once(" ("))
            && inputs.contains('=')
            && !self.names.iter().any(|name| name.ends_with(')') && title.ends_with(&**name))
        {
            title = start;
        }
        let is_lettered = |text: &str| text.contains(" (A) ") && text.contains(" (B)");
        match is_lettered(title) && !self.names.iter().any(|name| name.contains("(A)") || name.contains("(B)")) {
            true => title.replace(" (A)", "").replace(" (B)", ""),
            false => title.to_owned(),
        }
    }

    pub(super) fn story_of(&mut self, turn: u32) -> Vec<String> {
        let episodes = self.turns.remove(&turn).unwrap_or_default();
        let fruitless = episodes.iter().filter(|it| it.sort == Sort::Fruitless).count();
        if fruitless <= MOST_FRUITLESS {
            return episodes.into_iter().map(|it| it.words).collect();
        }
        let other = if fruitless < episodes.len() { " other" } else { "" };
        let told = episodes.into_iter().filter(|it| it.sort != Sort::Fruitless).map(|it| it.words);
        told.chain([format!("Nothing came of {fruitless}{other} attempts.")]).collect()
    }
}

fn procedure(roll: &Resolution) -> &str {
    roll.situation.split(' ').next().unwrap_or_default()
}

/// The umpire's note, or the reason for an override. What an override changes tells itself.
fn umpires_word(entry: &Entry) -> Option<String> {
    let ruling = entry.order.strip_prefix("umpire ").filter(|_| entry.side.is_none())?;
    let said = match crate::battle::after_word(ruling, "note") {
        Some(note) => format!("The umpire notes: {note}"),
        None => {
            let reason = ruling.get(crate::words::without_reason(ruling).ok()?.len()..)?.trim();
            format!("The umpire steps in, {}", Some(reason).filter(|reason| !reason.is_empty())?)
        }
    };
    Some(if said.ends_with(['.', '!', '?']) { said } else { said + "." })
}
