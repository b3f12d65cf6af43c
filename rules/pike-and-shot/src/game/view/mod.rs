//! The position as people and programs see it.

pub(crate) mod scene;
pub(crate) mod text;

use linstock_battle::Side;
use linstock_battle::house::Holder;
use linstock_core::Value;
use serde_json::Value as Json;

use super::army::{Arm, Unit};
use super::fields::FIELDS;
use super::map::Ground;
use super::position::Position;

pub(crate) fn json(game: &Position, unit: &Unit) -> Json {
    let each = FIELDS.iter().map(|(name, read)| {
        let value = match read(game, unit) {
            Value::Flag(flag) => flag.into(),
            Value::Whole(number) => number.into(),
            other => other.as_text().map(|text| text.to_string()).into(),
        };
        ((*name).to_owned(), value)
    });
    Json::Object(each.collect())
}

/// What a unit remembers for house rules, in words. It may be empty.
fn remembered(game: &Position, unit: &Unit) -> String {
    game.memory.describe(Holder::Unit(unit.id.into()))
}

/// The first side's tags are in capitals, so that the board needs no colour.
fn tag(game: &Position, unit: &Unit) -> String {
    let tag = &game.setting.titles[usize::from(unit.id)].tag;
    if unit.side == Side::First { tag.to_uppercase() } else { tag.to_string() }
}

fn stance<'a>(game: &'a Position, unit: &Unit) -> &'a str {
    game.numbers().stances.name(unit.stance)
}

fn troops<'a>(game: &'a Position, unit: &Unit) -> &'a str {
    match unit.arm {
        _ if unit.troops().is_added() => game.numbers().troops_of(unit),
        Arm::Dragoons if unit.mounted => "mounted",
        Arm::FieldGuns => "field guns",
        Arm::LightGuns => "light guns",
        arm => arm.name(),
    }
}

/// As `2+1/3`: the shooting factor, any light guns, and the close combat factor.
fn factors(unit: &Unit) -> String {
    let shooting = match (unit.shooting(), unit.light_guns) {
        (0, 0) => "-".to_owned(),
        (factor, 0) => factor.to_string(),
        (factor, guns) => format!("{factor}+{guns}"),
    };
    format!("{shooting}/{}", unit.close_combat())
}

fn fortunes(game: &Position, side: Side) -> String {
    let army = game.setting.army(side);
    format!("{} of {} units lost, beaten at {}", game.losses(side), army.units.len(), game.break_point(side))
}

/// The sorts of ground that a map's key must explain.
fn grounds(game: &Position) -> impl Iterator<Item = &Ground> {
    let map = game.map();
    map.grounds.iter().skip(1).filter(|ground| map.squares().any(|square| map.ground(square) == Some(ground)))
}
