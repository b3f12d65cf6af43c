//! What a player wants to know before giving an order.

use linstock_battle::house::Holder;
use linstock_battle::view::OrderOdds;
use linstock_battle::{Aim, Battle, Driver, Offer, Outlook, quoted};
use linstock_core::{Name, Result};
use linstock_report::describe::field_json;
use linstock_report::json::{diagnostic, scalar};
use linstock_report::number::{decimal, percent};
use serde::Serialize;
use serde_json::Value as Json;

use super::shape::Order;

/// As many bars as fit beside a board.
const MOST_BARS: usize = 12;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Considered {
    /// The orders about just what was pointed at.
    choices: Vec<Choice>,
    /// For a unit on a board, its attacks too.
    attacks: Vec<Choice>,
    /// What can be set of the unit, or with none of the battle.
    settings: Vec<Setting>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Choice {
    order: Order,
    #[cfg_attr(test, ts(type = "Fault | null"))]
    refusal: Option<Json>,
    stakes: Vec<Stake>,
}

/// The odds of something that a roll may win or lose.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Stake {
    title: String,
    what: Name,
    is_gain: bool,
    chance: String,
    mean: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Setting {
    /// Its `default` is what it holds now.
    #[cfg_attr(test, ts(type = "Input"))]
    input: Json,
    /// The order that sets it, up to its `=`.
    words: String,
    is_umpires: bool,
}

pub(super) fn consider(driver: &mut Driver, aim: &Aim) -> Considered {
    let (battle, scene) = (driver.battle(), driver.battle().scene());
    let name = aim.unit.and_then(|unit| scene.counters.get(unit)).map(|counter| &counter.unit.name);
    let is_alone = aim.target.is_none() && aim.square.is_none();
    let mut attacks = if is_alone && name.is_some() && scene.board.is_some() { battle.offers() } else { Vec::new() };
    attacks.retain(|offer| offer.unit.as_ref() == name && offer.target.is_some());
    let settings = if is_alone { battle.settings(aim.unit.map_or(Holder::Battle, Holder::Unit)) } else { Vec::new() };
    let settings = settings.into_iter().map(|(field, now)| {
        let is_umpires = !field.is_input || scene.board.is_some();
        let (umpire, whose) = (if is_umpires { "umpire " } else { "" }, name.map_or("battle".into(), |it| quoted(it)));
        let mut input = field_json(&field);
        (input["default"], input["slip"], input["symbol"]) = (scalar(&now), Json::Null, Json::Null);
        Setting { input, words: format!("{umpire}set {whose} {}=", field.name), is_umpires }
    });
    let (settings, choices) = (settings.collect(), battle.choices(aim));
    let mut weighed = |offer: Offer, refusal| {
        let stakes = driver.outlook(&offer.words).unwrap_or_default().into_iter();
        let stakes = stakes.map(|Outlook { title, what, is_gain, chance, mean, .. }| Stake {
            title,
            what,
            is_gain,
            chance: percent(chance),
            mean: decimal(mean),
        });
        Choice { stakes: stakes.collect(), order: Order::of(&scene, offer), refusal }
    };
    Considered {
        choices: choices.into_iter().map(|it| weighed(it.offer, it.refusal.as_ref().map(diagnostic))).collect(),
        attacks: attacks.into_iter().map(|offer| weighed(offer, None)).collect(),
        settings,
    }
}

/// One roll that an order is sure to make.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Prospect {
    title: String,
    #[cfg_attr(test, ts(type = "Odds | null"))]
    odds: Option<Json>,
    /// What may be said after the order. The `default` of each is what the roll has now.
    #[cfg_attr(test, ts(type = "Input[]"))]
    inputs: Vec<Json>,
}

pub(super) fn odds(battle: &Battle, order: &str) -> Result<Vec<Prospect>> {
    let is_roster = battle.scene().board.is_none();
    let rolls = OrderOdds::of(battle, order)?;
    let each = rolls.each().map(|(title, forecast)| {
        let situation = &forecast.situation;
        let inputs = situation.inputs().filter(|(field, _)| is_roster || field.added_by.is_some());
        let inputs = inputs.filter(|(field, _)| field.kept.is_none()).map(|(field, now)| {
            let mut input = field_json(field);
            (input["default"], input["slip"]) = (scalar(now), Json::Null);
            input["symbol"] = situation.unit(field).map(|unit| unit.symbol()).into();
            input
        });
        let odds = forecast.odds.as_ref().ok().map(|odds| {
            let mut bars = forecast.bars_json(MOST_BARS);
            bars["method"] = odds.method.name().into();
            bars
        });
        Prospect { title: title.to_owned(), odds, inputs: inputs.collect() }
    });
    Ok(each.collect())
}

/// The order that the `marshal` bot would give, and why.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Hint {
    order: Order,
    reasons: Vec<String>,
}

pub(super) fn hint(driver: &mut Driver) -> Result<Hint> {
    let hint = driver.hint()?;
    Ok(Hint { order: Order::of(&driver.battle().scene(), hint.offer), reasons: hint.reasons })
}
