//! The commands on a battle's record: `undo`, `redo`, `log`, `why` and `recap`.

use std::path::{Path, PathBuf};

use linstock_battle::view::{json, text};
use linstock_battle::{Battle, Side};
use linstock_core::Result;
use linstock_report::Text;

use super::save_file::SaveFile;
use super::{screen, side_named};
use crate::failure::Outcome;
use crate::{numbers, output};

#[derive(Debug, clap::Args)]
pub(super) struct Rewind {
    /// The saved battle
    file: PathBuf,
    /// How many orders
    #[arg(value_name = "N", default_value_t = 1, value_parser = count)]
    orders: usize,
}

pub(super) fn count(typed: &str) -> Result<usize, String> {
    numbers::any(typed).map(|number| usize::try_from(number).unwrap_or(usize::MAX))
}

pub(super) fn undo(Rewind { file, orders }: &Rewind, as_json: bool) -> Outcome {
    let (save, entries) = SaveFile::change(file, |driver| driver.undo(*orders))?;
    if as_json {
        return output::json(&json::rewound(save.battle(), "undone", &entries));
    }
    output::text(&text::taken_back(&entries).and(text::standing(save.battle())))
}

pub(super) fn redo(Rewind { file, orders }: &Rewind, as_json: bool) -> Outcome {
    let (save, (told, entries)) =
        SaveFile::change(file, |driver| Ok((driver.battle().journal().len(), driver.redo(*orders)?)))?;
    if as_json {
        return output::json(&json::rewound(save.battle(), "redone", &entries));
    }
    let story = screen::told(&text::news(save.battle(), told));
    output::text(&text::redone(&entries).and(story).and(text::standing(save.battle())))
}

pub(super) fn log(file: &Path, as_json: bool) -> Outcome {
    let save = SaveFile::open(file)?;
    if as_json {
        output::json(&json::log(save.battle()))
    } else {
        output::text(&screen::told(&text::log(save.battle())))
    }
}

pub(super) fn why(file: &Path, number: Option<usize>, as_json: bool) -> Outcome {
    let save = SaveFile::open(file)?;
    let explanation = save.battle().why(number)?;
    match as_json {
        true => output::json(&json::why(save.battle(), &explanation)),
        false => output::text(&text::why(&explanation, output::width())),
    }
}

pub(super) fn recap(file: &Path, side: Option<&str>, as_json: bool) -> Outcome {
    let save = SaveFile::open(file)?;
    let (battle, side) = (save.battle(), reader(save.battle(), side)?);
    if as_json { output::json(&json::recap(battle, side)) } else { output::text(&recap_for(battle, side)) }
}

/// The side that is named, or else the one that has the battle in hand.
pub(super) fn reader(battle: &Battle, named: Option<&str>) -> Result<Side> {
    named.map_or_else(|| Ok(battle.awaited()), |named| side_named(battle, named))
}

pub(super) fn recap_for(battle: &Battle, side: Side) -> Text {
    let mut nothing = Text::new();
    nothing.line(format!("Nothing has happened since the last order from {}.", battle.sides()[side.index()]));
    text::recap(battle, side).map_or(nothing, |recap| screen::told(&recap)).and(text::standing(battle))
}
