//! Whole battles. Each request brings its save, and each that changes the battle answers with the new one.

mod advice;
pub(crate) mod editor;
pub(crate) mod forecast;
pub(crate) mod import;
mod play;
mod shape;
mod start;
mod story;

use std::cell::RefCell;

use linstock_battle::{Aim, Battle, Bot, Driver, Save};
use linstock_catalogue::Catalogue;
use linstock_core::{Result, Source, Value};
use serde::Deserialize;

use crate::json;
pub(crate) use start::{Start, scenarios, start};

/// Something asked of a battle.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "to", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Errand {
    Show,
    /// With `dice`, the faces so far.
    Give {
        order: String,
        dice: Option<String>,
    },
    /// One order by a bot or a standing order.
    Step,
    PlayOn,
    Undo,
    Redo,
    Consider {
        #[cfg_attr(test, ts(type = "Aim"))]
        aim: Aim,
    },
    Odds {
        order: String,
    },
    Hint,
    Log,
    Why {
        number: usize,
    },
    /// The position after the order with this number.
    Replay {
        number: usize,
    },
    Report,
    Survivors,
}

/// A saved battle, and the bot that plays each side, if one does.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(crate) struct Seated {
    save: String,
    bots: [Option<String>; 2],
}

thread_local! {
    /// The last battle asked about, so that its journal is not replayed for every tap.
    static OPEN: RefCell<Option<Driver>> = const { RefCell::new(None) };
}

pub(crate) fn serve(Seated { save, bots }: &Seated, errand: Errand) -> Result<String> {
    let bots = [bots[0].as_deref().map(bot).transpose()?, bots[1].as_deref().map(bot).transpose()?];
    OPEN.with_borrow_mut(|open| {
        let known = open.take().and_then(|mut driver| (driver.save() == save).then_some(driver));
        let driver = open.insert(known.map_or_else(|| opened(save).map(Driver::new), Ok)?);
        driver.seat(bots);
        run(driver, errand)
    })
}

fn opened(save: &str) -> Result<Battle> {
    Catalogue::new().resume_battle(Save::read(&Source::new("the battle", save))?)
}

fn bot(name: &str) -> Result<Bot> {
    Value::from(name).to()
}

fn run(driver: &mut Driver, errand: Errand) -> Result<String> {
    match errand {
        Errand::Show => json(play::show(driver)),
        Errand::Give { order, dice } => json(play::give(driver, &order, dice.as_deref())?),
        Errand::Step => json(play::after(driver, |driver| Ok(driver.step()?.into_iter().collect()))?),
        Errand::PlayOn => json(play::after(driver, |driver| driver.play_on().map(|_| Vec::new()))?),
        Errand::Undo => json(play::undo(driver)?),
        Errand::Redo => json(play::after(driver, |driver| driver.redo(1).map(|_| Vec::new()))?),
        Errand::Consider { aim } => json(advice::consider(driver, &aim)),
        Errand::Odds { order } => json(advice::odds(driver.battle(), &order)?),
        Errand::Hint => json(advice::hint(driver)?),
        Errand::Log => json(story::log(driver.battle())),
        Errand::Why { number } => json(story::why(driver.battle(), number)?),
        Errand::Replay { number } => json(story::replay(driver.battle(), number)?),
        Errand::Report => json(story::report(driver.battle())?),
        Errand::Survivors => json(story::survivors(driver.battle())?),
    }
}

/// Visits each request and answer.
#[cfg(test)]
pub(crate) fn visit_types(visitor: &mut impl ts_rs::TypeVisitor) {
    visitor.visit::<Errand>();
    visitor.visit::<Seated>();
    visitor.visit::<Start>();
    visitor.visit::<start::Bundled>();
    visitor.visit::<play::Given>();
    visitor.visit::<advice::Considered>();
    visitor.visit::<advice::Prospect>();
    visitor.visit::<advice::Hint>();
    visitor.visit::<forecast::Subject>();
    visitor.visit::<forecast::Games>();
    visitor.visit::<editor::Drafted>();
    visitor.visit::<forecast::Foreseen>();
    visitor.visit::<import::Imported>();
    visitor.visit::<story::Log>();
    visitor.visit::<story::Working>();
    visitor.visit::<story::Moment>();
    visitor.visit::<story::Written>();
}
