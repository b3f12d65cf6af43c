//! The side and brigade of each unit: from columns, from heading rows, or from the name of its sheet or file.

use std::collections::{HashMap, HashSet};

use linstock_core::{Kind, names};

use crate::Notes;
use crate::columns::{Level, Role, Vocabulary};
use crate::finding::{Finding, Question};
use crate::rows::{Heading, Line, ROW_WORDS, Sort};
use crate::sheet::Form;
use crate::words::{self, NOTHING, OF_A_BRIGADE, OF_A_SIDE, key};

/// One sheet's rows, and the name of its side if they give none.
#[derive(Debug)]
pub(crate) struct Part<'a> {
    pub(crate) name: String,
    pub(crate) lines: Vec<Line<'a>>,
}

/// A unit's row, with the names of its side, division and brigade.
#[derive(Debug)]
pub(crate) struct Posted<'a> {
    pub(crate) line: &'a Line<'a>,
    groups: [Option<String>; 3],
}

impl Posted<'_> {
    pub(crate) fn group(&self, level: Level) -> Option<&str> {
        self.groups[level as usize].as_deref()
    }
}

/// Which headings are sides, besides those that say so. The first way that gives two sides is taken.
#[derive(Debug, Clone, Copy)]
enum Sides {
    /// Those with another heading straight below them.
    Outer,
    /// Those with the most.
    Outermost,
    NoOthers,
    /// All that are not called brigades.
    Any,
}

#[derive(Debug, Default)]
struct Reading<'a> {
    units: Vec<Posted<'a>>,
    /// The headings that name a side or a brigade.
    used: Vec<&'a Line<'a>>,
    doubtful: Vec<&'a Line<'a>>,
}

impl<'a> Reading<'a> {
    fn of(parts: &'a [Part<'a>], sides: Sides, takes_titles: bool, words: &Vocabulary<'_>) -> Self {
        let mut reading = Self::default();
        parts.iter().for_each(|part| reading.read(part, sides, takes_titles, words));
        // Each group keeps the first of its spellings.
        let mut spellings = HashMap::new();
        for (level, name) in reading.units.iter_mut().flat_map(|unit| unit.groups.iter_mut().enumerate()) {
            if let Some(name) = name {
                name.clone_from(spellings.entry((level, key(name))).or_insert_with(|| name.clone()));
            }
        }
        reading
    }

    fn read(&mut self, part: &'a Part<'a>, sides: Sides, takes_titles: bool, words: &Vocabulary<'_>) {
        // Where a later table has a heading over it, so has the first.
        let is_over_a_table = |pair: &[Line<'_>]| {
            let is_title = matches!(pair[1].sort, Sort::Heading(Heading { is_title: true, .. }));
            !std::ptr::eq(pair[0].table, pair[1].table) && (pair[0].is_heading() || is_title)
        };
        let takes_titles = takes_titles || part.lines.windows(2).any(is_over_a_table);
        let heading = |line: &Line<'_>| match line.sort {
            Sort::Heading(heading) if takes_titles || !heading.is_title => Some(heading),
            _ => None,
        };
        let deepest = part.lines.iter().filter_map(heading).map(|heading| heading.depth).max().unwrap_or(0);
        let (first, mut brigades) = (self.units.len(), Vec::new());
        // A group that a heading has just named outlasts a change of side in the next row.
        let (mut groups, mut fresh) = (<[Option<String>; 3]>::default(), [false; 3]);
        for line in part.lines.iter().filter(|line| !matches!(line.sort, Sort::Total | Sort::Note)) {
            let is_title = matches!(line.sort, Sort::Heading(Heading { is_title: true, .. }));
            for (level, cell) in line.groups().into_iter().enumerate().filter(|_| !is_title) {
                let Some(cell) = cell.filter(|it| !line.is_heading() || it.column != line.label.column) else {
                    continue;
                };
                let name =
                    (cell.form != Form::Dash && !words::is(&cell.text, NOTHING)).then(|| renamed(&cell.text, words));
                if name.as_deref().map(key) != groups[level].as_deref().map(key) {
                    groups[level] = name;
                    (level + 1..3).filter(|lower| !fresh[*lower]).for_each(|lower| groups[lower] = None);
                }
                fresh[level] = true;
            }
            if line.sort == Sort::Unit {
                self.units.push(Posted { line, groups: groups.clone() });
                fresh = [false; 3];
            }
            let Some(heading) = heading(line) else { continue };
            let level = level(line, heading, sides, deepest);
            let is_side_again = groups[0].as_deref().is_some_and(|side| key(side) == key(&line.label.text));
            if line.table.has(level) || (is_side_again && level != Level::Side) {
                self.doubtful.extend((!heading.is_marked && !is_side_again).then_some(line));
                continue;
            }
            groups[level as usize..].fill(None);
            groups[level as usize] = Some(renamed(line.label.text.trim_end_matches([':', ' ']), words));
            fresh[level as usize] = true;
            self.used.push(line);
            brigades.extend((level == Level::Brigade).then_some((line, heading)));
        }
        if let [(line, Heading { is_marked: false, .. })] = brigades[..] {
            self.doubtful.push(line);
        }
        let units = &mut self.units[first..];
        if units.iter().all(|unit| unit.groups[0].is_none()) {
            units.iter_mut().for_each(|unit| unit.groups[0] = Some(renamed(&part.name, words)));
        }
    }

    fn sides(&self) -> Vec<&str> {
        let mut seen = HashSet::new();
        self.units.iter().filter_map(|unit| unit.group(Level::Side)).filter(|side| seen.insert(*side)).collect()
    }

    fn is_a_battle(&self, words: &Vocabulary<'_>) -> bool {
        let (sides, chosen) = (self.sides(), &words.options.sides);
        let is_there = |chosen: &String| sides.iter().any(|side| key(side) == key(chosen));
        let has_both = if chosen.is_empty() { sides.len() == 2 } else { chosen.iter().all(is_there) };
        has_both && self.units.iter().all(|unit| unit.groups[0].is_some())
    }
}

fn level(line: &Line<'_>, heading: Heading, sides: Sides, deepest: usize) -> Level {
    let is_side = match sides {
        _ if words::has(&line.label.text, OF_A_BRIGADE) => false,
        _ if words::has(&line.label.text, OF_A_SIDE) => true,
        Sides::Outer => heading.depth > 0,
        Sides::Outermost => heading.depth > 0 && heading.depth == deepest,
        Sides::NoOthers => false,
        Sides::Any => true,
    };
    let is_wider = heading.depth > 0 || (line.table.has(Level::Brigade) && heading.is_marked);
    heading.told.unwrap_or(if is_side {
        Level::Side
    } else if is_wider {
        Level::Division
    } else {
        Level::Brigade
    })
}

/// The name that `--value` gives a group. A word for one of the game's choices is meant for another column.
fn renamed(name: &str, words: &Vocabulary<'_>) -> String {
    let is_a_name = |word: &&str| {
        let is_a_value = words.fields.iter().any(|it| it.kind != Kind::Text && it.kind.parse(word).is_ok());
        !word.is_empty() && !is_a_value && !words::is(word, &ROW_WORDS)
    };
    words::tidy(words.options.words_for(name).find(is_a_name).unwrap_or(name))
}

/// The units of each side, and the headings that were used. Unless there is a fault, there are two sides.
pub(crate) fn post<'a>(
    parts: &'a [Part<'a>],
    words: &Vocabulary<'_>,
    notes: &mut Notes,
) -> (Vec<Vec<Posted<'a>>>, Vec<&'a Line<'a>>) {
    let ways = [false, true]
        .map(|titles| [Sides::Outer, Sides::Outermost, Sides::NoOthers, Sides::Any].map(|it| (it, titles)));
    let mut readings = ways.into_iter().flatten().map(|(sides, titles)| Reading::of(parts, sides, titles, words));
    let reading = readings.find(|reading| reading.is_a_battle(words)).unwrap_or_else(|| {
        let reading = Reading::of(parts, Sides::Outer, false, words);
        if reading.sides().len() < 2 { Reading::of(parts, Sides::Any, false, words) } else { reading }
    });
    reading.doubtful.iter().for_each(|line| notes.faults.push(line.doubt(&words.strength)));
    for unit in reading.units.iter().filter(|unit| unit.groups[0].is_none()) {
        let spot = unit.line.table.spot(unit.line.row, Role::Group(Level::Side));
        notes
            .faults
            .push(Finding::new("this unit is on no side").at(spot).hint("name its side in this row, or above it"));
    }
    let sides = chosen(&reading, words, notes);
    let places: HashMap<&str, usize> = sides.iter().enumerate().map(|(at, side)| (side.as_str(), at)).collect();
    let mut armies: Vec<Vec<Posted<'_>>> = sides.iter().map(|_| Vec::new()).collect();
    for unit in reading.units {
        match unit.group(Level::Side).map(|side| places.get(side)) {
            Some(Some(side)) => armies[*side].push(unit),
            Some(None) => notes.rows.push(unit.line.passed("other-side")),
            None => {}
        }
    }
    (armies, reading.used)
}

/// The sides to take. If they are not two, that is a fault.
fn chosen(reading: &Reading<'_>, words: &Vocabulary<'_>, notes: &mut Notes) -> Vec<String> {
    let (all, mut sides) = (reading.sides(), Vec::new());
    for typed in &words.options.sides {
        match all.iter().find(|side| key(side) == key(typed)) {
            Some(side) => sides.extend((!sides.contains(side)).then_some(*side)),
            None => notes.faults.push(names::unknown("side", typed, all.iter().copied()).about("--side").into()),
        }
    }
    if sides.len() < 2 {
        let others: Vec<&str> = all.iter().copied().filter(|side| !sides.contains(side)).collect();
        sides.extend(others);
    }
    let listed = sides.iter().take(12).map(|side| format!("`{side}`")).collect::<Vec<_>>().join(", ");
    match sides[..] {
        [_, _] => {}
        // A file that could not be read is reason enough.
        [] | [_] if notes.lacks_a_file => {}
        [] => notes.faults.push(Finding::new("there are no units under the headings")),
        [_] => {
            notes.faults.push(Finding::new(format!("a battle has two sides, and the only one here is {listed}")).hint(
                "give the other side's file too, or say what names the sides: --column \"HEADING=side\" for a column, \
             or --value \"TEXT=side\" for a row",
            ))
        }
        [one, other, third, ..] => {
            let mut fault = Finding::new(format!("a battle has two sides, and here are {}: {listed}", sides.len()));
            let first = reading.units.iter().find(|unit| unit.group(Level::Side) == Some(third));
            fault.cells.extend(first.map(|unit| unit.line.table.spot(unit.line.row, Role::Group(Level::Side))));
            let like = names::nearest(third, [one, other]).unwrap_or(other);
            let hint =
                format!("choose with --side \"{one}\" --side \"{other}\", or join two with --value \"{third}={like}\"");
            let choices = sides.iter().map(|side| (*side).to_owned()).collect();
            notes.faults.push(fault.hint(hint).asks(Question::Side { choices }));
        }
    }
    sides.into_iter().map(str::to_owned).collect()
}
