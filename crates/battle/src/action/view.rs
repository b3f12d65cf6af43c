//! An action in text, and in its units' JSON.

use linstock_core::ordering::InOrder;
use serde_json::{Map, Value as Json};

use super::arrivals::ARRIVES;
use super::{BRIGADE, BrigadeSummary, Objective, Status, points};
use crate::{Game, Ink, Picture, Side, scene};

/// Units as a list should give them: those in no brigade, and then each brigade's under its subtotal.
pub fn by_brigade<G: Game>(game: &G, units: impl IntoIterator<Item = usize>) -> Vec<(Option<String>, Vec<usize>)> {
    let action = super::of(game);
    let mut units: Vec<_> =
        units.into_iter().map(|it| (action.and_then(|a| a.postings.get(it)?.brigade), it)).collect();
    units.order();
    let each = units.chunk_by(|one, other| one.0 == other.0).map(|units| {
        let heading = action.zip(units[0].0).map(|(action, it)| subtotal(game, &action.brigades[it].summary(game)));
        (heading, units.iter().map(|(_, unit)| *unit).collect())
    });
    each.collect()
}

fn subtotal<G: Game>(game: &G, it: &BrigadeSummary) -> String {
    let waiting = match it.waiting {
        0 => String::new(),
        all if all == it.strength => ", all waiting".to_owned(),
        some => format!(", {some} waiting"),
    };
    let of_what = if game.breaks_by_units() { " of its units" } else { "" };
    let breaks = match it.breaks_at {
        _ if it.broken => ", broken".to_owned(),
        Some(percent) => format!(", breaks at {percent}%{of_what} lost"),
        None => String::new(),
    };
    format!(
        "{}: {} of {} {}{waiting}{breaks}",
        it.name,
        it.strength,
        it.at_start,
        game.strength_noun().replace('_', " ")
    )
}

/// What marks an objective on a board in text: `<a>`.
pub fn marker(objective: usize) -> String {
    format!("<{}>", char::from(b'a' + (objective % 26) as u8))
}

/// Adds a paragraph with each objective and its holder, if there are any. `ground` may say what else is at one.
pub fn list_objectives<G: Game>(game: &G, page: &mut Picture, ground: impl Fn(&Objective) -> Option<String>) {
    let Some(action) = super::of(game).filter(|action| !action.objectives.is_empty()) else { return };
    page.end_line();
    for (number, it) in action.objectives.iter().enumerate() {
        let place = it.at.map_or_else(|| it.name.to_string(), |at| format!("{} {} at {at}", marker(number), it.name));
        let worth = (action.has_points() || !action.has_board).then(|| points(it.points));
        let words: Vec<String> = [Some(place), ground(it), worth].into_iter().flatten().collect();
        page.push(Ink::Earth, format_args!("{}: ", words.join(", ")));
        page.line(it.holder.map_or(Ink::Plain, Ink::Side), it.holder.map_or("nobody's", |side| action.side_name(side)));
    }
    if action.has_points() || !action.has_board {
        let [first, second] = Side::BOTH.map(|side| format!("{} {}", action.side_name(side), action.points(side)));
        page.line(Ink::Plain, format_args!("Points: {first}, {second}"));
    }
}

pub(crate) fn objectives_in_scene<G: Game>(game: &G) -> Vec<scene::Objective> {
    let Some(action) = super::of(game) else { return Vec::new() };
    let each = action.objectives.iter().map(|it| {
        let mut objective = scene::Objective::new(&it.name, it.at, it.holder);
        objective.points = action.has_points().then_some(it.points);
        objective
    });
    each.collect()
}

/// What else may end the battle or a brigade's part in it, in sentences.
pub(crate) fn terms<G: Game>(game: &G) -> Vec<String> {
    let Some(action) = super::of(game) else { return Vec::new() };
    let how = if action.objectives.is_empty() { "break the enemy" } else { "break the enemy or lead on points" };
    let last_turn = |side: Side| {
        let turn = action.terms.last_turns[side.index()]?;
        Some(format!("{} must {how} by the end of turn {turn}.", action.side_name(side)))
    };
    let breaks = action.brigades.iter().any(|brigade| brigade.breaks_at.is_some());
    let stand_in = breaks.then(|| "A brigade that breaks leaves the battle, and is lost [stand-in].".to_owned());
    Side::BOTH.into_iter().filter_map(last_turn).chain(stand_in).collect()
}

/// Adds a unit's brigade and its arrival to its keys, where the rules have none of those names.
pub(crate) fn add_to_json<G: Game>(game: &G, unit: usize, keys: &mut Map<String, Json>) {
    let Some(action) = super::of(game) else { return };
    let arrives = action.postings.get(unit).and_then(|posting| posting.arrives);
    let ours = [
        (BRIGADE, action.brigade_of(unit).into()),
        (ARRIVES, arrives.map(|it| it.turn).into()),
        ("arrives_on", arrives.and_then(|it| it.on).into()),
        ("waiting", (game.condition(unit).status == Status::Waiting).into()),
    ];
    for (key, value) in ours {
        keys.entry(key).or_insert(value);
    }
}
