//! From units' rows to a scenario that the game has opened.

use std::collections::HashSet;

use linstock_battle::layout::{Army, Recruit};
use linstock_battle::{Battle, GameBox};
use linstock_core::{Result, Source};
use linstock_engine::Rulebook;

use crate::columns::{Level, Vocabulary};
use crate::finding::Finding;
use crate::sides::Posted;
use crate::{Import, Notes, SideRead, cells, naming, write};

/// No game takes so many units, and this many are not worth writing out to be told so.
const MOST_UNITS: usize = 1000;

/// The scenario, its title and its sides. Units with faults are left out, so that the game can find those of the rest.
pub(crate) fn muster(
    sides: &[Vec<Posted<'_>>],
    title: Option<&str>,
    game: &GameBox,
    book: &Rulebook,
    words: &Vocabulary<'_>,
    notes: &mut Notes,
) -> Result<Import> {
    let units: Vec<&Posted<'_>> = sides.iter().flatten().collect();
    if units.len() > MOST_UNITS {
        notes.faults.push(Finding::new(format!("there are {} units, which is more than any game takes", units.len())));
        return Ok(Import::default());
    }
    let brigades = naming::brigades(&units);
    let mut named = naming::units(&units, &brigades, words.options, notes).into_iter().zip(brigades);
    let (mut armies, mut rows, mut renamed) = (Vec::new(), Vec::new(), Vec::new());
    for side in sides {
        let mut army = Army::new(&naming::speakable(side[0].group(Level::Side).unwrap_or_default()));
        let mut lines = Vec::new();
        for (unit, (name, brigade)) in side.iter().zip(&mut named) {
            let Some(mut keys) = cells::read(unit.line, words, notes) else { continue };
            keys.extend(brigade.map(|brigade| ("brigade".into(), brigade.as_str().into())));
            renamed.extend((name != unit.line.label.text).then(|| name.clone()));
            army.units.push(Recruit::new(&name, keys));
            lines.push(unit.line);
        }
        armies.push(army);
        rows.push(lines);
    }
    remark(&renamed, words, notes);
    let Ok(armies) = <[Army; 2]>::try_from(armies) else { return Ok(Import::default()) };
    if armies.iter().any(|army| army.units.is_empty()) {
        return Ok(Import::default());
    }
    let title = title.map_or_else(|| format!("{} against {}", armies[0].name, armies[1].name), str::to_owned);
    let draft = words.layout.draft(armies, book)?;
    let written = words.layout.write(&book.ruleset().id, &title, &draft);
    let source = Source::new("the scenario", &written.text);
    if let Err(fault) = Battle::new(game, &source, book, 0) {
        let faults = std::iter::once(&fault).chain(fault.others());
        faults.for_each(|fault| notes.faults.push(write::blame(&written, fault, &rows, words)));
    }
    source.warnings().iter().for_each(|warning| notes.warnings.push(write::blame(&written, warning, &rows, words)));
    notes.remarks.extend(draft.remarks.iter().cloned());
    // With a unit left out, its side's figures would be wrong.
    let is_whole = rows.iter().map(Vec::len).sum::<usize>() == units.len();
    let sides = draft.armies.iter().filter(|_| is_whole).map(|army| account_of(army, words)).collect();
    Ok(Import { scenario: Some(written.text), title, sides, ..Import::default() })
}

fn remark(renamed: &[String], words: &Vocabulary<'_>, notes: &mut Notes) {
    let options = words.options;
    let scales = [("base", options.men_per_base), ("figure", options.men_per_figure)];
    for (what, men) in scales.into_iter().filter_map(|(what, men)| Some((what, men?))) {
        if notes.is_scaled {
            notes.remarks.push(format!("A {what} stands for {men} men."));
        } else if notes.faults.is_empty() {
            notes.remarks.push(format!("No unit's strength needed the men in a {what}."));
        }
    }
    if !renamed.is_empty() {
        notes.remarks.push(format!("Renamed, so that orders can name them: {}.", renamed.join(", ")));
    }
}

fn account_of(army: &Army, words: &Vocabulary<'_>) -> SideRead {
    let values = |key| army.units.iter().filter_map(move |unit| unit.get(key));
    let counted_in =
        words.layout.strengths.iter().find(|name| values(name).next().is_some()).unwrap_or(&words.strength);
    let mut seen = HashSet::new();
    SideRead {
        name: army.name.to_string(),
        units: army.units.len(),
        strength: values(counted_in).filter_map(|size| size.to::<i64>().ok()).sum(),
        counted_in: counted_in.to_string(),
        brigades: values("brigade").map(ToString::to_string).filter(|name| seen.insert(name.clone())).collect(),
    }
}
