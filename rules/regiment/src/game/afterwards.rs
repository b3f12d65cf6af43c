//! After the battle: its events in a report, and its units in the next scenario.

use linstock_battle::layout::Recruit;

use super::event::{Change, Event};
use super::{Phase, Regiment};

/// The maps show where units went. Losses are told as they are inflicted, and not again when combat is resolved.
pub(super) fn recount(game: &Regiment, event: &Event) -> Option<String> {
    let Event::Unit(unit, change) = event else {
        let Event::Taken { objective, by } = *event else { return None };
        let objective = game.memory.action().objectives().get(objective)?;
        return Some(format!("{} falls to {}.", objective.name, game.side_name(by)));
    };
    let (name, it) = (&game.setup.cards.get(*unit)?.name, &game.units[*unit]);
    match *change {
        Change::Hit { men: 0, .. } => None,
        Change::Hit { men, .. } => {
            let men = i64::from(men).min(it.men - it.fight.losses);
            (men > 0).then(|| format!("{name} loses {men} {}.", if men == 1 { "man" } else { "men" }))
        }
        Change::Spared(men) => Some(format!("{name} is spared {men} of its losses.")),
        Change::Men(_) if game.phase == Phase::Resolution && it.fight.losses > 0 => None,
        Change::Ordered(_) | Change::Formed(_) | Change::Mounted(_) | Change::Marched(_) | Change::Halted => None,
        Change::Ammunition(1..) => None,
        _ => game.tell_event(event),
    }
}

pub(super) fn carry_over(game: &Regiment, unit: usize, recruit: &mut Recruit) {
    let (card, it) = (game.card(unit), &game.units[unit]);
    recruit.set("men", Some(it.men.into()));
    recruit.set("guns", (card.guns > 0).then(|| game.guns(unit).into()));
    recruit.set("ammunition", (it.ammunition != card.drill.ammunition).then(|| it.ammunition.into()));
}
