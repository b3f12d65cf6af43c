//! A battle as JSON. Keys are added, and never changed.

use std::collections::HashSet;

use linstock_report::roll;
use serde_json::{Value as Json, json};

use crate::{Battle, Entry, Explanation, Report, Side};

/// The keys of one object, and then those of another.
pub fn merged(mut first: Json, second: Json) -> Json {
    if let (Json::Object(first), Json::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

fn side(battle: &Battle, side: Option<Side>) -> Json {
    side.map(|side| battle.sides()[side.index()]).into()
}

fn result(battle: &Battle) -> Json {
    battle.result().map(|verdict| json!({"winner": side(battle, verdict.winner), "why": verdict.why})).into()
}

/// The position.
pub fn position(battle: &Battle) -> Json {
    let standing =
        |side| battle.history.standing_orders().of(side).iter().map(|(it, policy)| (it.as_str(), policy.name()));
    let position = json!({
        "title": battle.scenario().title, "ruleset": battle.book().ruleset().id, "seed": battle.seed(),
        "turn": battle.turn(), "phase": battle.phase(), "sides": battle.sides(),
        "to_act": side(battle, battle.to_act()), "units": battle.units(), "result": result(battle),
        "battle": battle.kept(), "standing_orders": Side::BOTH.map(|side| standing(side).collect::<Json>()),
    });
    merged(position, json!(battle.summary()))
}

/// Some of the legal orders, in words and as data.
pub fn orders(battle: &Battle, orders: &[String]) -> Json {
    let listed: HashSet<&String> = orders.iter().collect();
    let offers: Vec<_> = battle.offers().into_iter().filter(|offer| listed.contains(&offer.words)).collect();
    json!({"orders": orders, "offers": offers})
}

fn entry(battle: &Battle, number: usize, entry: &Entry) -> Json {
    let story: Json = entry.story().to_string().lines().map(str::trim).collect();
    json!({
        "turn": entry.turn, "side": side(battle, entry.side), "order": entry.order, "dice": entry.faces(), "story": story,
        "number": number, "typed": entry.rolls().any(|roll| roll.is_typed), "by_standing_order": entry.is_by_standing_order,
    })
}

/// The `orders` from a number on, and those `taken_back` among them that threw dice.
fn orders_from(battle: &Battle, first: usize) -> Json {
    let those = |stand| battle.record(first).filter(move |it| it.1 == stand).map(|(at, _, it)| entry(battle, at, it));
    let [orders, taken_back] = [true, false].map(|stand| those(stand).collect::<Json>());
    json!({"orders": orders, "taken_back": taken_back})
}

/// The order with this number and its rolls, the orders that `followed` it unasked, and the position.
pub fn report(battle: &Battle, number: usize, report: &Report) -> Json {
    let rolls: Json = report.rolls.iter().map(|(situation, roll)| roll::json(situation, roll, None)).collect();
    let more = json!({"rolls": rolls, "followed": orders_from(battle, number + 1)["orders"].take()});
    merged(merged(entry(battle, number, &report.entry), more), position(battle))
}

/// How many orders bots have given from a number on, those `orders`, and the position.
pub fn played(battle: &Battle, first: usize) -> Json {
    let given =
        json!({"orders_given": battle.journal().len() - first, "orders": orders_from(battle, first)["orders"].take()});
    merged(given, position(battle))
}

/// The first of the orders that were undone or redone, under that word, then all of them, and the position.
pub fn rewound(battle: &Battle, word: &str, entries: &[Entry]) -> Json {
    let orders: Vec<&str> = entries.iter().map(|entry| entry.order.as_str()).collect();
    merged(json!({word: orders.first(), format!("orders_{word}"): orders}), position(battle))
}

/// A past order and its rolls. One that cannot be explained is `null`.
pub fn why(battle: &Battle, explanation: &Explanation) -> Json {
    let rolls =
        explanation.rolls.iter().map(|it| it.as_ref().map(|(situation, roll)| roll::json(situation, roll, None)));
    merged(entry(battle, explanation.number, &explanation.entry), json!({"rolls": rolls.collect::<Json>()}))
}

/// What has happened since a side's last order, and the position.
pub fn recap(battle: &Battle, whose: Side) -> Json {
    let last = battle.history.last_order_of(whose);
    let since = json!({"side": side(battle, Some(whose)), "since": last});
    merged(merged(since, orders_from(battle, last + 1)), position(battle))
}

/// The whole journal, and each side's luck.
pub fn log(battle: &Battle) -> Json {
    let luck = battle.luck().into_iter().map(|luck| {
        let side = side(battle, Some(luck.side));
        json!({"side": side, "what": luck.what, "actual": luck.actual, "expected": luck.expected, "sd": luck.variance.sqrt()})
    });
    let opening = json!({"opening": battle.journal().first().map(|opening| entry(battle, 0, opening))});
    merged(merged(opening, orders_from(battle, 1)), json!({"result": result(battle), "luck": luck.collect::<Json>()}))
}
