//! A roster after the battle: its events in a report, and its units in the next scenario.

use super::Roster;
use super::description::Description;
use super::event::{Event, Fact};
use crate::layout::{Layout, Recruit};
use crate::scene::amount;

impl Description {
    pub(super) fn layout(&self) -> Layout {
        let mut layout = Layout::new(self.record.clone(), &[&self.record[self.strength].name]).keeping(&["roster"]);
        layout.is_by_name = true;
        layout
    }
}

impl Roster {
    /// The layout under its own description, which may be the scenario's.
    pub(crate) fn own_layout(&self) -> Layout {
        self.muster.description.layout()
    }

    /// Of a record, only its strength is news. A remark that tells the players what to type or mark is none.
    pub(super) fn for_a_reader(&self, event: &Event) -> Option<String> {
        let description = &self.muster.description;
        match event {
            Event::Changed { unit, to } => {
                let field = &description.record[description.strength].name;
                let (_, Fact::Whole(now)) = to.iter().find(|(name, _)| name == field)? else { return None };
                let (name, change) = (&self.muster.units.get(*unit)?.name, now - self.strength(*unit));
                let many = amount(change.abs(), &field.replace('_', " "));
                Some(match (change, now) {
                    (1.., _) => format!("{name} regains {many}."),
                    (_, 0) => format!("{name} loses {many} and is out of the battle."),
                    _ => format!("{name} loses {many}."),
                })
            }
            Event::Said(sentence) => {
                let odd = self.muster.names().filter(|name| name.contains('`'));
                let own = odd.fold(sentence.clone(), |sentence, name| sentence.replace(name, ""));
                let news = sentence.split(", which the umpire must").next().filter(|_| !own.contains('`'))?;
                Some(format!("{news}."))
            }
            Event::Arrived { .. } => self.narrate(event),
            _ => None,
        }
    }

    pub(super) fn write_record(&self, unit: usize, recruit: &mut Recruit) {
        let description = &self.muster.description;
        let passing = [&description.each_turn, &description.each_own_turn, &description.each_battle];
        for (slot, (field, value)) in description.record.iter().zip(&*self.units[unit].record).enumerate() {
            let is_worth_saying = *value != field.default || recruit.get(&field.name).is_some();
            let lasts =
                slot == description.strength || (is_worth_saying && !passing.iter().any(|it| it.contains(&slot)));
            recruit.set(&field.name, lasts.then(|| value.clone()));
        }
    }
}
