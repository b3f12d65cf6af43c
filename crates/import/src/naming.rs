//! Names that orders can give: no two units alike, and no two brigades of a side.

use std::collections::{HashMap, HashSet};

use linstock_battle::scenario::LONGEST_NAME;
use linstock_core::ordering::InOrder;

use crate::columns::{Level, Role};
use crate::finding::{Finding, Question};
use crate::sides::Posted;
use crate::words::key;
use crate::{Notes, Options};

/// An order puts a name in double quotes, so the name can have none.
pub(crate) fn speakable(name: &str) -> String {
    name.replace(['"', '“', '”'], "'")
}

/// Each unit's brigade. A division stands in for one, and tells two of one name apart.
pub(crate) fn brigades(units: &[&Posted<'_>]) -> Vec<Option<String>> {
    let mut divisions: HashMap<_, HashSet<_>> = HashMap::new();
    let place = |unit: &Posted<'_>| [Level::Side, Level::Brigade].map(|level| unit.group(level).map(str::to_owned));
    for unit in units {
        divisions.entry(place(unit)).or_default().insert(unit.group(Level::Division));
    }
    let each = units.iter().map(|unit| match (unit.group(Level::Brigade), unit.group(Level::Division)) {
        (Some(brigade), Some(division)) if divisions[&place(unit)].len() > 1 => Some(format!("{brigade} ({division})")),
        (brigade, division) => brigade.or(division).map(str::to_owned),
    });
    each.map(|name| name.as_deref().map(speakable)).collect()
}

/// Each unit's name. Those that share one take their brigade's or their side's after it.
pub(crate) fn units(
    units: &[&Posted<'_>],
    brigades: &[Option<String>],
    options: &Options,
    notes: &mut Notes,
) -> Vec<String> {
    let mut names: Vec<String> = units.iter().map(|unit| speakable(&unit.line.label.text)).collect();
    let mut sharers: HashMap<String, Vec<usize>> = HashMap::new();
    for at in (0..units.len()).filter(|at| units[*at].line.table.cell(units[*at].line.row, Role::Unit).is_some()) {
        sharers.entry(key(&names[at])).or_default().push(at);
    }
    let mut taken: HashSet<String> =
        sharers.iter().filter(|(_, all)| all.len() == 1).map(|(it, _)| it.clone()).collect();
    let mut shared: Vec<Vec<usize>> = sharers.into_values().filter(|all| all.len() > 1).collect();
    shared.order();
    for sharers in shared {
        let place = |at: usize| [units[at].group(Level::Side), brigades[at].as_deref()];
        let mut counts: HashMap<_, usize> = HashMap::new();
        sharers.iter().for_each(|at| *counts.entry(place(*at)).or_default() += 1);
        let tells_apart = |part: usize| {
            let parts: HashSet<_> = counts.keys().map(|place| place[part].map(key)).collect();
            parts.len() == counts.len() && !parts.contains(&None)
        };
        let parts = [1, 0].into_iter().find(|part| tells_apart(*part)).map_or(0..2, |part| part..part + 1);
        let mut numbers: HashMap<_, usize> = HashMap::new();
        for at in sharers.iter().copied() {
            let (name, line, is_repeat) = (&names[at], units[at].line, counts[&place(at)] > 1);
            if is_repeat && !options.number_repeats {
                let within = place(at).into_iter().flatten().last().unwrap_or_default();
                let fault = Finding::new(format!("`{name}` is listed more than once in `{within}`"))
                    .hint("give each its own name, or say --number-repeats if they are different units");
                notes.faults.push(fault.at(line.table.spot(line.row, Role::Unit)).asks(Question::NumberRepeats));
            }
            let words: Vec<&str> = place(at)[parts.clone()].iter().flatten().copied().collect();
            let mut after =
                if counts.len() > 1 { speakable(&format!(" ({})", words.join(" "))) } else { String::new() };
            let is_too_long = name.chars().count() + after.chars().count() + 3 * usize::from(is_repeat) > LONGEST_NAME;
            if is_too_long {
                after.clear();
            }
            let number = numbers.entry(after.clone()).or_default();
            let mut fresh = format!("{name}{after}");
            let mut needs_number = is_repeat || is_too_long;
            while needs_number || !taken.insert(key(&fresh)) {
                *number += 1;
                (fresh, needs_number) = (format!("{name} {number}{after}"), false);
            }
            names[at] = fresh;
        }
    }
    names
}
