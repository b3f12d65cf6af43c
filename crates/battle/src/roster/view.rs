//! A roster as text and JSON.

use linstock_core::Value;
use linstock_report::{Grid, Text, json};

use super::Roster;
use crate::action::{self, Status};
use crate::house::Holder;
use crate::words::spoken;
use crate::{Game, Ink, Picture, Side};

const TEXT_WIDTH: usize = 78;

impl Roster {
    pub(super) fn units_as_json(&self) -> Vec<serde_json::Value> {
        let each = self.muster.units.iter().zip(&self.units).map(|(listed, unit)| {
            let who = [("name", &listed.name), ("side", &self.muster.sides[listed.side.index()])];
            let fields = self.muster.description.record.iter().zip(&*unit.record);
            let fields = fields.map(|(field, value)| (field.name.as_str(), json::value(value)));
            who.into_iter().map(|(key, name)| (key, name.as_str().into())).chain(fields).collect()
        });
        each.collect()
    }

    /// The heading and value of each column. Strength is given out of the unit's first strength.
    fn columns(&self, unit: usize) -> impl Iterator<Item = (String, String)> {
        let description = &self.muster.description;
        description.columns.iter().map(move |slot| {
            let value = match spoken(&self.units[unit].record[*slot]) {
                now if *slot == description.strength => format!("{now}/{}", self.muster.units[unit].record[*slot]),
                other => other,
            };
            (description.record[*slot].name.replace('_', " "), value)
        })
    }

    /// Whatever else is not as a unit's is by default.
    fn particulars(&self, unit: usize) -> String {
        let description = &self.muster.description;
        let fields = description.record.iter().zip(&*self.units[unit].record).enumerate();
        let unusual =
            fields.filter(|(slot, (field, value))| !description.columns.contains(slot) && field.default != **value);
        let words = unusual.map(|(_, (field, value))| match value {
            Value::Flag(true) => field.name.to_string(),
            _ => format!("{}={}", field.name, spoken(value)),
        });
        let acted = self.units[unit].has_acted().then(|| "(has attacked)".to_owned());
        let is_waiting = self.condition(unit).status == Status::Waiting;
        let awaited = is_waiting.then(|| format!("({})", self.memory.action().awaited(unit)));
        self.memory.settings(Holder::Unit(unit)).chain(words).chain(acted).chain(awaited).collect::<Vec<_>>().join(" ")
    }

    fn army_heading(&self, side: Side) -> String {
        let (description, (now, full)) = (&self.muster.description, self.army(side));
        let what = description.record[description.strength].name.replace('_', " ");
        format!("{}: {now} of {full} {what}", self.muster.sides[side.index()])
    }

    pub(super) fn terms(&self) -> String {
        let breaks = match Side::BOTH.map(|side| (&self.muster.sides[side.index()], self.breaks_at(side))) {
            [(_, one), (_, other)] if one == other => format!("A side breaks on losing {one}% of its strength"),
            [(first, one), (second, other)] => format!("Break points: {one}% lost for {first}, {other}% for {second}"),
        };
        format!("{breaks}. The last turn is {}.", self.last_turn())
    }

    pub(super) fn as_text(&self) -> Picture {
        let mut grid = Grid::new().right(1..=self.muster.description.columns.len());
        let lists = Side::BOTH.map(|side| action::by_brigade(self, self.muster.of(side)));
        for side in Side::BOTH {
            grid.row([self.army_heading(side)].into_iter().chain(self.columns(0).map(|(heading, _)| heading)));
            for &unit in lists[side.index()].iter().flat_map(|(_, units)| units) {
                let name = format!("  {}", self.muster.units[unit].name);
                grid.row([name].into_iter().chain(self.columns(unit).map(|(_, value)| value)));
            }
        }
        let (table, mut page) = (grid.text().plain(), Picture::new());
        let mut rows = table.lines();
        for side in Side::BOTH {
            page.line(Ink::Strong, rows.next().unwrap_or_default());
            for (subtotal, units) in &lists[side.index()] {
                subtotal.iter().for_each(|subtotal| _ = page.line(Ink::Plain, format_args!(" {subtotal}")));
                for (&unit, row) in units.iter().zip(&mut rows) {
                    page.line(if self.stands(unit) { Ink::Side(side) } else { Ink::Faint }, row);
                    let mut particulars = Text::new();
                    particulars.paragraph(self.particulars(unit), 4, TEXT_WIDTH);
                    for line in particulars.plain().lines().filter(|line| !line.is_empty()) {
                        page.line(Ink::Faint, line);
                    }
                }
            }
            if side == Side::Second {
                action::list_objectives(self, &mut page, |_| None);
            }
            page.end_line();
        }
        page.line(Ink::Faint, self.terms());
        page
    }
}
