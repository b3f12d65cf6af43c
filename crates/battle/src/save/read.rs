//! Reading a save, and refusing one that is damaged or too new.

use linstock_core::{Diagnostic, Result, Source, Value, names, yaml};

use super::{Checksum, FATES, FIRST_READING, HEADING, SIDES, Save, Terms, VERSION};
use crate::history::History;
use crate::{Entry, Luck, Passage, Resolution, Side};

/// A line of a save, less its indent.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    keyword: &'a str,
    value: &'a str,
}

impl Save {
    /// Whether a text sets out to be a save, sound or not.
    pub fn is_one(source: &Source) -> bool {
        source.text().trim_start().get(..HEADING.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADING))
    }

    /// Reads what [`Battle::save`](crate::Battle::save) wrote, in this release or an earlier one.
    pub fn read(source: &Source) -> Result<Self> {
        let mut is_first_reading = version(source)? == 1;
        let blocks = blocks(source)?;
        let unreadable = |line: Line<'_>| damaged(source, line.number, "this line makes no sense");
        let (mut seed, mut scenario, mut terms, mut history) = (None, None, Terms::default(), History::default());
        for block in &blocks {
            let [head, body @ ..] = block.as_slice() else { continue };
            let file = || {
                let lines =
                    body.iter().map(|line| if line.keyword == "|" { Ok(line.value) } else { Err(unreadable(*line)) });
                Ok(Source::new(head.value.trim(), &lines.collect::<Result<Vec<_>>>()?.join("\n")))
            };
            match head.keyword {
                "linstock" => body
                    .iter()
                    .try_for_each(|line| setting(*line, &mut seed, &mut terms, &mut is_first_reading).ok_or(*line))
                    .map_err(unreadable)?,
                "scenario" => scenario = Some(file()?),
                "ruleset" => terms.ruleset.push(file()?),
                "table" => terms.amendments.tables.push(file()?),
                "house" => terms.amendments.houses.push(file()?),
                keyword => {
                    let (fate, _) = FATES.iter().find(|(_, it)| *it == keyword).ok_or_else(|| unreadable(*head))?;
                    let entry = entry(history.next_number(), *head, body).map_err(unreadable)?;
                    history.read(*fate, entry).ok_or_else(|| unreadable(*head))?;
                }
            }
        }
        let whole = seed.zip(scenario).filter(|_| !history.journal().is_empty());
        let (seed, mut scenario) =
            whole.ok_or_else(|| damaged(source, 1, "it lacks its seed, its scenario or its opening"))?;
        if is_first_reading {
            terms.tables().chain([&mut scenario]).for_each(|file| *file = yaml::as_first_read(file.clone()));
        }
        Ok(Self { scenario, terms, seed, history })
    }
}

fn damaged(source: &Source, line: usize, cause: &str) -> Diagnostic {
    let fault = Diagnostic::new(format!("the save is damaged: {cause}")).at(source.at(line, 1));
    fault.hint("go back to a copy of it; to change a battle, give an order that begins with `umpire`")
}

fn version(source: &Source) -> Result<u128> {
    let name = source.name();
    if !Save::is_one(source) {
        let cause = if source.text().trim().is_empty() {
            "it is empty".into()
        } else {
            format!("it does not begin `{HEADING}`")
        };
        let fault = Diagnostic::new(format!("{name} is not a saved battle, or is damaged: {cause}"));
        return Err(fault.hint("start one with `linstock battle new SCENARIO FILE`"));
    }
    let version = source.text().trim_start()[HEADING.len()..].lines().next().unwrap_or_default().trim();
    match version.parse::<u128>() {
        Ok(0) | Err(_) => Err(damaged(source, 1, &format!("`{}` is not a version", names::shorten(version)))),
        Ok(version) if version > VERSION.into() => {
            let fault = format!(
                "{name} is from a newer linstock: its version is {version}, and this one reads up to {VERSION}"
            );
            Err(Diagnostic::new(fault).hint("update linstock to open it"))
        }
        Ok(version) => Ok(version),
    }
}

/// The lines of each block, once its checksum has been found good.
fn blocks(source: &Source) -> Result<Vec<Vec<Line<'_>>>> {
    let (mut blocks, mut block, mut checksum) = (Vec::new(), Vec::<Line<'_>>::new(), Checksum::default());
    let mut lines = (1..).zip(source.text().split('\n')).filter(|(_, text)| !text.trim().is_empty());
    let mut last = 1;
    while let Some((number, text)) = lines.next() {
        let (keyword, value) = text.trim_start().split_once(' ').unwrap_or((text.trim(), ""));
        last = number;
        match keyword {
            "end" if block.is_empty() && value.trim() == checksum.text() => {
                return lines
                    .next()
                    .map_or(Ok(blocks), |(number, _)| Err(damaged(source, number, "there is more after its end")));
            }
            "end" if block.is_empty() => return Err(damaged(source, number, "something is missing before its end")),
            "check" if value.trim() == checksum.text() => blocks.push(std::mem::take(&mut block)),
            "check" => {
                let first = block.first().map_or(number, |line| line.number);
                let cause =
                    format!("lines {first} to {number} are not as they were written, or some before them are missing");
                return Err(damaged(source, first, &cause));
            }
            _ => block.push(Line { number, keyword, value }),
        }
        checksum.add(text);
    }
    Err(damaged(source, last, "it is cut short"))
}

fn setting(line: Line<'_>, seed: &mut Option<u64>, terms: &mut Terms, is_first_reading: &mut bool) -> Option<()> {
    match (line.keyword, line.value.trim()) {
        FIRST_READING => *is_first_reading = true,
        ("seed", value) => *seed = Some(value.parse().ok()?),
        ("ruling", value) => {
            terms.amendments.readings.push(value.split_once('=').map(|(name, to)| (name.into(), to.into()))?)
        }
        _ => return None,
    }
    Some(())
}

/// An entry of the journal, or the line that spoils it.
fn entry<'a>(number: usize, head: Line<'a>, body: &[Line<'a>]) -> Result<Entry, Line<'a>> {
    let order = head.value.strip_prefix(&format!("{number}:")).ok_or(head)?;
    let order = if number == 0 { String::new() } else { order.trim().to_owned() };
    let mut entry = Entry { order, ..Entry::default() };
    body.iter().try_for_each(|line| detail(*line, &mut entry).ok_or(*line)).map(|()| entry)
}

fn detail(line: Line<'_>, entry: &mut Entry) -> Option<()> {
    let value = line.value.trim();
    match (line.keyword, entry.passages.last_mut()) {
        ("turn", _) => entry.turn = value.parse().ok()?,
        ("side", _) => entry.side = Some(side(value)?),
        ("by-standing-order", _) => entry.is_by_standing_order = true,
        ("standing", _) => {
            let (routine, policy) = value.split_once('=')?;
            entry.standing.push((routine.into(), Value::from(policy).to().ok()?));
        }
        ("told", _) => entry.passages.push(Passage::Told(value.to_owned())),
        ("roll", _) => {
            entry.passages.push(Passage::Rolled(Resolution { title: value.to_owned(), ..Resolution::default() }))
        }
        ("of", Some(Passage::Rolled(roll))) => roll.situation = value.to_owned(),
        ("dice", Some(Passage::Rolled(roll))) => {
            let (numbers, face) = (value.split_whitespace(), |it: &str| it.trim_start_matches('=').parse().ok());
            roll.totals = numbers.clone().zip(0..).filter(|(it, _)| it.starts_with('=')).map(|(_, at)| at).collect();
            roll.faces = numbers.map(face).collect::<Option<_>>()?;
        }
        ("typed", Some(Passage::Rolled(roll))) => roll.is_typed = true,
        ("gave", Some(Passage::Rolled(roll))) => roll.outputs = value.to_owned(),
        ("meaning", Some(Passage::Rolled(roll))) => roll.result = value.to_owned(),
        ("luck", _) => {
            let [whose, actual, expected, variance, what] = value.splitn(5, ' ').collect::<Vec<_>>()[..] else {
                return None;
            };
            let [actual, expected, variance] = [actual, expected, variance].map(|figure| figure.parse().ok());
            entry.luck.push(Luck {
                side: side(whose)?,
                what: what.into(),
                actual: actual?,
                expected: expected?,
                variance: variance?,
            });
        }
        ("event", _) => entry.events.push(serde_json::from_str(value).ok()?),
        _ => return None,
    }
    Some(())
}

fn side(name: &str) -> Option<Side> {
    SIDES.iter().position(|side| *side == name).map(|at| Side::BOTH[at])
}
