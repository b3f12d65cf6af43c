//! After the battle: its events in a report, and its units in the next scenario.

use linstock_battle::layout::Recruit;

use super::army::{Arm, Unit};
use super::event::{Deed, Event};
use super::position::Position;
use crate::terms::Confidence;

/// The maps show where units went and how they stood.
pub(crate) fn recount(game: &Position, event: &Event) -> Option<String> {
    match event {
        Event::AddedStance(..) => None,
        Event::Unit(_, deed) => match deed {
            Deed::Placed { .. } | Deed::Stance(_) | Deed::Moved { .. } | Deed::Mounted { .. } => None,
            Deed::Shoved(_) | Deed::Baulked(_) | Deed::Barred(_) | Deed::Refitted(_) => None,
            _ => game.sentence(event),
        },
        _ => game.sentence(event),
    }
}

pub(crate) fn carry_over(game: &Position, unit: &Unit, recruit: &mut Recruit) {
    let commander = &game.setting.commanders[usize::from(unit.commander)];
    recruit.commander = (!commander.is_chief).then(|| commander.name.clone());
    recruit.set("confidence", (unit.confidence != Confidence::Steady).then(|| unit.confidence.into()));
    recruit.take("stance");
    let guns = (unit.light_guns > 0).then(|| i64::from(unit.light_guns).into());
    match unit.arm {
        Arm::Foot => recruit.set("light_guns", guns),
        Arm::LightGuns => recruit.set("guns", guns),
        _ => {}
    }
    // Its men give its factors again, unless a house rule has changed those.
    let (now, mustered) = (unit.factors, unit.mustered);
    let close_combat = if now.mounted != mustered.mounted { now.mounted } else { now.close_combat };
    if now.shooting != mustered.shooting && matches!(unit.arm, Arm::Foot | Arm::Dragoons) {
        recruit.set("shooting", Some(i64::from(now.shooting).into()));
    }
    if (now.close_combat, now.mounted) != (mustered.close_combat, mustered.mounted) && !unit.is_guns() {
        recruit.set("close_combat", Some(i64::from(close_combat).into()));
    }
}
