//! Totals: on a heading above its units, or below them with or without the word.

use std::collections::HashSet;

use super::{Heading, Line, Sort};
use crate::Notes;
use crate::columns::Vocabulary;
use crate::finding::{Finding, Question};
use crate::words::{self, OF_A_SIDE};

/// What a total may be called, though a unit's name may have these words in it.
const SUMS: &[&str] = &["all", "in all", "overall", "altogether", "strength", "army", "brigade"];

/// `1st Brigade, 12` is a heading if the units under it come to 12.
pub(super) fn find_above(lines: &mut [Line<'_>], words: &Vocabulary<'_>, notes: &mut Notes) {
    // The size and number of the units from here down to the next brigade, and to the next side.
    let (mut below, mut found, mut missed) = ([(0, 0); 2], Vec::new(), Vec::new());
    let starts = side_starts(lines);
    for (at, line) in lines.iter().enumerate().rev() {
        if starts.contains(&(at + 1)) {
            below = [(0, 0); 2];
        }
        let is_side = words::has(&line.label.text, OF_A_SIDE);
        let is_grouped = line.name().is_none() && line.groups().iter().any(Option::is_some);
        let is_outdented = lines.get(at + 1).is_some_and(|next| next.label.indent > line.label.indent + 1);
        let is_formation = is_grouped || is_outdented || words::is_formation(&line.label.text);
        match (line.sort, line.size(words).unwrap_or(0)) {
            (Sort::Unit, size) => {
                let may_be = is_formation && line.has_only_numbers(words) && line.told(words).is_none();
                match below.iter().position(|(sum, units)| may_be && *sum == size && *units > 0) {
                    Some(level) => {
                        found.push((at, below[level].1, is_grouped));
                        below = [(0, 0), if is_side || level == 1 { (0, 0) } else { below[1] }];
                    }
                    None => {
                        missed.extend((may_be && !is_grouped).then_some((at, size)));
                        below = below.map(|(sum, units)| (size.saturating_add(sum), units + 1));
                    }
                }
            }
            (Sort::Heading(_), _) => below = [(0, 0), if is_side || !is_formation { (0, 0) } else { below[1] }],
            _ => {}
        }
    }
    // One unit of the same size as the row above it may be chance.
    if found.iter().all(|(_, units, _)| *units == 1) {
        let near = missed.into_iter().filter(|(at, size)| is_near_total(&lines[at + 1..], *size, words));
        return near.for_each(|(at, _)| notes.warnings.push(unit_or_heading(&lines[at])));
    }
    for (at, _, is_grouped) in found {
        let heading = Sort::Heading(Heading { is_marked: true, ..Heading::default() });
        lines[at].sort = if is_grouped { Sort::Groups } else { heading };
    }
    missed.into_iter().for_each(|(at, _)| notes.faults.push(unit_or_heading(&lines[at])));
}

fn unit_or_heading(line: &Line<'_>) -> Finding {
    let text = &line.label.text;
    Finding::new(format!("`{text}` may be a unit, or a heading whose total is wrong"))
        .at(line.table.sheet.spot(line.row, line.label.column))
        .hint(format!("say --value \"{text}=unit\", \"{text}=brigade\" or \"{text}=side\""))
        .asks(Question::value(text, super::ROW_WORDS))
}

/// The places of the lines at which a column of sides names another.
fn side_starts(lines: &[Line<'_>]) -> HashSet<usize> {
    let mut sides: Vec<(usize, String)> =
        lines.iter().enumerate().filter_map(|(at, line)| Some((at, words::key(&line.groups()[0]?.text)))).collect();
    sides.dedup_by(|later, first| later.1 == first.1);
    sides.into_iter().map(|(at, _)| at).collect()
}

/// Whether a size is within a fifth of the sum of the plain units that come next, and too large to be one more of them.
fn is_near_total(below: &[Line<'_>], size: i64, words: &Vocabulary<'_>) -> bool {
    let plain = below.iter().take_while(|line| line.sort == Sort::Unit && !words::is_formation(&line.label.text));
    let sizes = plain.map(|line| line.size(words).unwrap_or(0));
    let (sum, most) = sizes.fold((0_i64, 0), |(sum, most), size| (sum.saturating_add(size), size.max(most)));
    size / 3 > most / 2 && size.abs_diff(sum) <= sum.unsigned_abs() / 5
}

/// Finds the totals that do not say so, and warns of any that the units above do not come to.
pub(super) fn find_below(lines: &mut [Line<'_>], words: &Vocabulary<'_>, notes: &mut Notes) {
    // The running total, and what it was wherever a group may have begun.
    let (mut sum, mut starts, mut is_sound) = (0i64, HashSet::from([0]), true);
    let (mut names, mut groups, mut last_row) = (HashSet::new(), <[String; 3]>::default(), 0);
    for line in lines {
        let size = line.size(words);
        let adds_up = size.is_some_and(|size| size > 0 && starts.contains(&sum.saturating_sub(size)));
        let is_unnamed = line.name().is_none_or(|name| names.contains(&name.text) || words::is(&name.text, SUMS));
        if line.sort == Sort::Unit
            && adds_up
            && is_unnamed
            && line.has_only_numbers(words)
            && line.told(words).is_none()
        {
            line.sort = Sort::Total;
        }
        let mut is_start = line.sort != Sort::Unit || line.row.number != last_row + 1;
        for (group, cell) in groups.iter_mut().zip(line.groups()) {
            if let Some(cell) = cell.filter(|cell| cell.text != *group) {
                (*group, is_start) = (cell.text.clone(), true);
            }
        }
        starts.extend(is_start.then_some(sum));
        last_row = line.row.number;
        match (line.sort, size) {
            (Sort::Unit, Some(size)) if !line.facts(words, true).is_empty() => sum = sum.saturating_add(size),
            (Sort::Unit, _) => is_sound = false,
            (Sort::Heading(_), _) => drop(names.insert(line.label.text.clone())),
            (Sort::Total, Some(size @ 1..)) if is_sound && sum > 0 && !adds_up => notes.warnings.push(
                Finding::new(format!("the units above this total do not come to {size}"))
                    .at(line.table.sheet.spot(line.row, line.label.column))
                    .hint("the total is not used, so check that no unit is missing"),
            ),
            _ => {}
        }
    }
}
