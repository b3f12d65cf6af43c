//! Giving orders and taking them back.

use linstock_battle::view::{Before, text};
use linstock_battle::{Aim, Driver, Report, Side};
use linstock_core::{Fault, Name, Result};
use linstock_report::json::diagnostic;
use serde::Serialize;
use serde_json::Value as Json;

use super::shape::{Field, Order};
use super::story::{self, Told};
use crate::dice::Tray;

/// A battle as it now stands, and what has just happened in it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct View {
    save: String,
    title: String,
    /// The ruleset, and any house rules, rulings and tables.
    rules: String,
    /// Whose order it is or how the battle ended, in a sentence.
    standing: String,
    turn: u32,
    phase: String,
    /// The side that gives the next order, unless the battle is over.
    to_act: Option<usize>,
    /// What the scenario tells a newcomer to do now.
    lesson: Option<String>,
    field: Field,
    /// On a board, every legal order that is for one unit.
    offers: Vec<Order>,
    /// The legal orders and overrides that name no unit.
    orders: Vec<Order>,
    /// Whether a bot or a standing order gives the next order.
    has_next: bool,
    can_undo: bool,
    can_redo: bool,
    /// The number of the last order.
    last: usize,
    /// What has just happened, or on opening, what has happened since the last order of the side to act.
    news: Vec<Told>,
    /// The order that has just been taken back.
    undone: Option<String>,
    touched: Vec<usize>,
    #[cfg_attr(test, ts(type = "Fault[]"))]
    pub(super) warnings: Vec<Json>,
    routines: [Vec<Routine>; 2],
    /// Each form of order that can be typed, and what it does.
    forms: Vec<(String, String)>,
}

/// A choice that a side may leave to a standing order.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Routine {
    name: Name,
    answer: Name,
    /// Each answer, and the order that gives it.
    answers: Vec<(Name, String)>,
}

/// What comes of an order: the new position, or a call for more of the player's dice.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Given {
    view: Option<View>,
    #[cfg_attr(test, ts(type = "Handful[]"))]
    handfuls: Vec<Json>,
}

pub(super) fn show(driver: &mut Driver) -> View {
    let (battle, save) = (driver.battle(), String::new());
    let scene = battle.scene();
    let offers = if scene.board.is_some() { battle.offers() } else { Vec::new() };
    let orders = battle.choices(&Aim::default()).into_iter().filter(|choice| choice.refusal.is_none());
    let routine =
        |it: linstock_battle::StandingOrder| Routine { name: it.routine, answer: it.answer, answers: it.answers };
    let view = View {
        save,
        title: battle.scenario().title.clone(),
        rules: text::rules(battle),
        standing: battle.standing(),
        turn: battle.turn(),
        phase: battle.phase().to_owned(),
        to_act: battle.to_act().map(Side::index),
        lesson: battle.lesson().map(str::to_owned),
        field: Field::of(&scene),
        offers: offers.into_iter().filter(|it| it.unit.is_some()).map(|offer| Order::of(&scene, offer)).collect(),
        orders: orders.map(|choice| Order::of(&scene, choice.offer)).collect(),
        has_next: driver.has_next(),
        can_undo: driver.can_undo(),
        can_redo: driver.can_redo(),
        last: battle.journal().len() - 1,
        news: story::since(battle, battle.unseen_by(driver.reader())),
        undone: None,
        touched: Vec::new(),
        warnings: Vec::new(),
        routines: Side::BOTH.map(|side| battle.standing_orders(side).into_iter().map(routine).collect()),
        forms: battle.forms().into_iter().map(|form| (form.words, form.about)).collect(),
    };
    View { save: driver.save().to_owned(), ..view }
}

/// Does something that gives these reports, and shows what has come of it.
pub(super) fn after(driver: &mut Driver, change: impl FnOnce(&mut Driver) -> Result<Vec<Report>>) -> Result<View> {
    let before = Before::of(driver.battle());
    let reports = change(driver)?;
    let involved: Vec<usize> = reports.iter().flat_map(|report| &report.units).copied().collect();
    Ok(View {
        news: story::since(driver.battle(), before.next_order()).into_iter().filter(|it| it.stands).collect(),
        touched: before.touched(driver.battle(), &involved),
        warnings: reports.iter().flat_map(|report| &report.warnings).map(diagnostic).collect(),
        ..show(driver)
    })
}

pub(super) fn undo(driver: &mut Driver) -> Result<View> {
    let mut undone = None;
    let view = after(driver, |driver| driver.undo(1).map(|mut entries| undone = entries.pop()).map(|()| Vec::new()))?;
    Ok(View { undone: undone.map(|entry| entry.order), ..view })
}

pub(super) fn give(driver: &mut Driver, order: &str, faces: Option<&str>) -> Result<Given> {
    let mut tray = faces.map(Tray::new).transpose()?;
    let given = after(driver, |driver| {
        let report = driver.give(order, tray.as_mut().map(|tray| tray as _))?;
        // The battle is then no longer the save's, so the next request opens that afresh.
        tray.iter().try_for_each(Tray::finish).map(|()| vec![report])
    });
    let view = match given {
        Err(fault) if fault.fault() == Fault::NeedsDice => None,
        view => Some(view?),
    };
    Ok(Given { view, handfuls: tray.map(Tray::handfuls).unwrap_or_default() })
}
