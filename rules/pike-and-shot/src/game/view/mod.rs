//! The position as people and programs see it.

pub(crate) mod svg;
pub(crate) mod text;

use linstock_battle::Side;
use serde_json::{Value as Json, json};

use super::army::{Arm, Unit};
use super::map::Ground;
use super::position::Position;

pub(crate) fn json(game: &Position, unit: &Unit) -> Json {
    let (setting, title) = (&game.setting, &game.setting.titles[usize::from(unit.id)]);
    json!({
        "name": title.name,
        "tag": title.tag,
        "side": setting.army(unit.side).name,
        "commander": setting.commanders[usize::from(unit.commander)].name,
        "troops": unit.arm.name(),
        "square": unit.is_on_table().then_some(unit.at),
        "facing": unit.facing,
        "stance": unit.stance,
        "mounted": unit.mounted,
        "confidence": unit.confidence,
        "shooting": unit.shooting(),
        "close_combat": unit.close_combat(),
        "light_guns": unit.light_guns,
    })
}

fn troops(unit: &Unit) -> &'static str {
    match unit.arm {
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
    format!("{}: {} of {} units lost, beaten at {}", army.name, game.losses(side), army.units, army.breaks_at)
}

/// The sorts of ground that a map's key must explain.
fn grounds(game: &Position) -> impl Iterator<Item = &'static Ground> {
    let map = game.map();
    Ground::ALL.iter().skip(1).filter(|ground| map.squares().any(|square| map.ground(square) == Some(ground)))
}
