//! A roster and its orders as data.

use linstock_core::Value;

use super::Roster;
use super::orders::Order;
use crate::Offer;
use crate::scene::{Emblem, Scene};
use crate::words::spoken;

/// The field that chooses a card's emblem, where a description has it.
const ARM: &str = "arm";
/// The field that a card always shows, and that needs no name.
const FORMATION: &str = "formation";

impl Roster {
    pub(super) fn as_scene(&self) -> Scene {
        let (mut scene, description) = (Scene::of(self), &self.muster.description);
        let arm = description.record.iter().position(|field| field.name == ARM);
        for (counter, unit) in scene.counters.iter_mut().zip(&self.units) {
            counter.troops = arm.map(|slot| spoken(&unit.record[slot]).into()).unwrap_or_default();
            counter.emblem = Emblem::for_word(&counter.troops).or(arm.is_none().then_some(Emblem::Foot));
            let is_drawn = |slot| slot == description.strength || (Some(slot) == arm && counter.emblem.is_some());
            let fields = description.record.iter().zip(&*unit.record).enumerate();
            let (formation, others): (Vec<_>, Vec<_>) = fields.partition(|(_, (field, _))| field.name == FORMATION);
            let unusual =
                others.into_iter().filter(|(slot, (field, value))| !is_drawn(*slot) && field.default != **value);
            let words = formation.into_iter().chain(unusual).map(|(_, (field, value))| match value {
                Value::Flag(true) => field.name.replace('_', " "),
                Value::Text(_) if field.name == FORMATION => spoken(value),
                _ => format!("{}: {}", field.name.replace('_', " "), spoken(value)),
            });
            counter.remarks.extend(words.chain(unit.has_acted().then(|| "has attacked".to_owned())));
        }
        scene.notes.push(self.terms());
        scene
    }

    pub(super) fn as_offer(&self, order: &Order) -> Offer {
        let (offer, name) = (Offer::new(self.write_order(order)), |unit: usize| &*self.muster.units[unit].name);
        match order {
            Order::Act(act) => offer.by(name(act.unit)).at(act.target.map(name)).with_words(&act.inputs),
            _ => offer,
        }
    }
}
