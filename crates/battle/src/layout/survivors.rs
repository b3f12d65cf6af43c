//! What is left of two armies, as the scenario of their next battle.

use std::collections::HashMap;

use linstock_core::yaml::{self, Node};
use linstock_core::{Diagnostic, Name, Result, Source, Value};
use linstock_report::Text;

use super::write::pair;
use super::{Army, Layout, Recruit, Tree};
use crate::action::{Status, UnitSummary};
use crate::house::Holder;
use crate::roster::Roster;
use crate::words::same_name;
use crate::{Battle, GameBox, Side, scenario};

/// What a side that has nobody left is given, so that the scenario opens.
const STAND_IN: &str = "Replacements";
const SEQUEL: &str = " (the sequel)";
const WIDTH: usize = 110;

impl Battle {
    /// A scenario for the next battle of a campaign, with each unit that is not lost, on new ground. `game` is the
    /// box that the battle was set up from. Whatever the user must see to is among the source's warnings.
    pub fn survivors(&self, game: &GameBox) -> Result<Source> {
        let layout = self.layout(game)?;
        let (file, muster) = (yaml::parse(&self.scenario().source)?, self.muster());
        let (listed, mut warnings) = (self.listed(&file, &layout)?, Vec::new());
        let mut armies = self.sides().map(Army::new);
        for (at, unit) in muster.iter().enumerate().filter(|(_, unit)| unit.status != Status::Lost) {
            let keys = listed.get(&unit.name).cloned().unwrap_or_default();
            armies[unit.side.index()].units.push(self.survivor(at, unit, keys)?);
        }
        for (army, side) in armies.iter_mut().zip(Side::BOTH) {
            let node = file.get("sides").filter(|it| it.is_list()).and_then(|it| it.list().ok()?.get(side.index()));
            army.head = node.map(|node| lasting(node, &layout)).unwrap_or_default();
            if army.units.is_empty() {
                army.units.extend(stand_in(side, &muster, &listed));
                let (side, unit) = (&army.name, army.units.first().map_or("", |it| &it.name));
                warnings.push(format!("{side} has no survivors, so `{unit}` is a stand-in for its new army"));
            }
        }
        let mut draft = layout.draft(armies, self.book())?;
        draft.head = lasting(&file, &layout) + &self.kept_by_the_battle() + &draft.head;
        let title = format!("{}{SEQUEL}", self.scenario().title.trim_end_matches(SEQUEL));
        let written = layout.write(&self.book().ruleset().id, &title, &draft);
        let remarks = warnings.iter().map(|it| format!("{it}.")).chain(draft.remarks);
        let text = comment(self.preamble(&muster).into_iter().chain(remarks)) + &written.text;

        let source = Source::new("the survivors", &text);
        warnings.into_iter().for_each(|warning| source.at(1, 1).warn(Diagnostic::new(warning)));
        if let Err(fault) = Self::new(game, &source, self.book(), 0) {
            let place = fault.place().cloned().unwrap_or_else(|| source.at(1, 1));
            place.warn(Diagnostic::new(fault.message()).hint("mend this before the next battle"));
        }
        Ok(source)
    }

    /// Its game's layout, or that of the roster which its scenario describes.
    pub(crate) fn layout(&self, game: &GameBox) -> Result<Layout> {
        match self.game::<Roster>() {
            Some(roster) => Ok(roster.own_layout().with_kept(self.book())),
            None => game.layout(self.book()),
        }
    }

    /// The keys that the scenario or the umpire gave each unit, of those that the layout has.
    fn listed(&self, file: &Node, layout: &Layout) -> Result<HashMap<Name, Vec<(Name, Value)>>> {
        let added = self.position.memory().into_iter().flat_map(|memory| memory.action().added());
        let added = added.map(yaml::parse).collect::<Result<Vec<_>>>()?;
        let mut units: Vec<_> = added.iter().filter_map(|unit| Some((unit.get("name")?, unit))).collect();
        units_under(file.require("sides")?, layout.is_by_name, &mut units);
        let read = |(name, map): &(&Node, &Node)| {
            let keys =
                layout.fields.iter().filter_map(|it| Some((it.name.clone(), map.get(&it.name)?.value(&it.kind).ok()?)));
            let is_of_the_old_field = |key: &str| !layout.is_by_name && ["at", "facing"].contains(&key);
            Ok((scenario::name(name, [])?, keys.filter(|(key, _)| !is_of_the_old_field(key)).collect()))
        };
        units.iter().map(read).collect()
    }

    fn survivor(&self, at: usize, unit: &UnitSummary, keys: Vec<(Name, Value)>) -> Result<Recruit> {
        let mut recruit = Recruit::new(&unit.name, keys);
        self.position.carry_over(at, &mut recruit)?;
        for (field, value) in self.position.memory().into_iter().flat_map(|memory| memory.values(Holder::Unit(at))) {
            recruit.set(&field.name, (*value != field.default).then(|| value.clone()));
        }
        recruit.keys.extend(unit.brigade.iter().map(|brigade| ("brigade".into(), brigade.into())));
        Ok(recruit)
    }

    fn kept_by_the_battle(&self) -> String {
        let kept = self.position.memory().into_iter().flat_map(|memory| memory.values(Holder::Battle));
        let kept: Vec<String> =
            kept.filter(|(it, value)| it.default != **value).map(|(it, value)| pair(&it.name, value)).collect();
        if kept.is_empty() { String::new() } else { format!("battle: {{{}}}\n", kept.join(", ")) }
    }

    /// Where these armies come from, who is missing, and what to give again.
    fn preamble(&self, muster: &[UnitSummary]) -> Vec<String> {
        let ending = match self.result() {
            Some(_) => self.standing(),
            None => format!("It was left unfinished in turn {}.", self.turn()),
        };
        let lost = Side::BOTH.into_iter().filter_map(|side| {
            let lost = muster.iter().filter(|it| it.side == side && it.status == Status::Lost);
            let names = lost.map(|it| &*it.name).collect::<Vec<_>>().join(", ");
            (!names.is_empty()).then(|| format!("Lost by {}, and left out: {names}.", self.sides()[side.index()]))
        });
        let amendments = Some(self.amendments().join(", ")).filter(|all| !all.is_empty());
        let again = amendments
            .map(|all| format!("It was fought with {all}. Give these again, with --house, --ruling or --table."));
        let load = (!self.terms().ruleset.is_empty())
            .then(|| "Its ruleset is your own: install it, or give it with --load.".to_owned());
        let terms = "Turns, break points, arrivals and objectives belong to one battle, and are not carried over.";
        let first = format!("The survivors of “{}”. {ending}", self.scenario().title);
        [first].into_iter().chain(lost).chain(again).chain(load).chain([terms.to_owned()]).collect()
    }
}

/// The name and the map of each unit, wherever a side lists it.
fn units_under<'a>(node: &'a Node, is_by_name: bool, found: &mut Vec<(&'a Node, &'a Node)>) {
    if is_by_name {
        let sides = node.entries().unwrap_or_default().iter();
        return found
            .extend(sides.flat_map(|(_, units)| units.entries().unwrap_or_default()).map(|(name, map)| (name, map)));
    }
    for group in node.list().unwrap_or_default() {
        let units = group.get("units").and_then(|units| units.list().ok()).unwrap_or_default();
        found.extend(units.iter().filter_map(|unit| Some((unit.get("name")?, unit))));
        group.get("commands").into_iter().for_each(|commands| units_under(commands, false, found));
    }
}

/// Whichever keys of a scenario or a side outlast a battle.
fn lasting(map: &Node, layout: &Layout) -> String {
    let lines = layout.lasting.iter().filter_map(|key| Some(Tree::of(map.get(key)?).lines(Some(key))));
    lines.flatten().map(|line| line + "\n").collect()
}

/// A side's first unit as it was at the start, under another name.
fn stand_in(side: Side, muster: &[UnitSummary], listed: &HashMap<Name, Vec<(Name, Value)>>) -> Option<Recruit> {
    let first = muster.iter().find(|unit| unit.side == side)?;
    let names =
        (side.index()..).step_by(2).map(|n| if n == 0 { STAND_IN.to_owned() } else { format!("{STAND_IN} {}", n + 1) });
    let name = names.take(muster.len() + 1).find(|name| muster.iter().all(|unit| !same_name(&unit.name, name)))?;
    Some(Recruit::new(&name, listed.get(&first.name)?.clone()))
}

fn comment(paragraphs: impl Iterator<Item = String>) -> String {
    let mut text = Text::new();
    // YAML also ends a line at these two.
    paragraphs.for_each(|words| text.paragraph(words.replace(['\u{2028}', '\u{2029}'], " "), 0, WIDTH));
    text.plain().lines().map(|line| format!("# {line}\n")).collect::<String>() + "\n"
}
