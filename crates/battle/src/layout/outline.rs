//! The parts of a scenario that an editor shows, whether or not it has faults.

use linstock_core::{Choices, FieldSpec, Kind, Name, Value};
use serde::Serialize;

use super::{Layout, Tree};
use crate::action::ARRIVES;

/// What a [`Part`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Sort {
    /// The scenario as a whole.
    Scenario,
    /// A side. Its units come next.
    Side,
    /// A unit.
    Unit,
    /// An objective.
    Objective,
}

/// Something in a scenario that has keys to set.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Part {
    /// What it is.
    pub sort: Sort,
    /// Its name.
    pub name: String,
    /// Each key that it may have, and its text. One that is not given has none.
    pub keys: Vec<(FieldSpec, String)>,
    /// Where it is in the file.
    pub(super) path: Vec<usize>,
    /// Whether its name is the key that it is under.
    pub(super) is_by_name: bool,
}

pub(super) const NAME: &str = "name";
pub(super) const OBJECTIVES: &str = "objectives";

fn text(name: &str, about: &str) -> FieldSpec {
    FieldSpec::new(name, Kind::Text, about)
}

impl Part {
    fn new(sort: Sort, path: Vec<usize>, (key, tree): (Option<&str>, &Tree), fields: Vec<FieldSpec>) -> Self {
        let value = |field: &str| match tree.find(field).map(|(_, it)| it) {
            _ if field == NAME && key.is_some() => key.map(str::to_owned),
            None | Some(Tree::Empty) => Some(String::new()),
            // A key that holds several values is left to the text.
            Some(value) => value.as_text().map(str::to_owned),
        };
        let keys = fields.into_iter().filter_map(|field| value(&field.name).map(|text| (field, text))).collect();
        Self { sort, name: value(NAME).unwrap_or_default(), keys, path, is_by_name: key.is_some() }
    }
}

/// A path, and the key and the value that are there.
type Found<'a> = (Vec<usize>, (Option<&'a str>, &'a Tree));

/// Each child under a key.
fn under<'a>(tree: &'a Tree, path: &[usize], key: &str) -> Vec<Found<'a>> {
    tree.find(key).map(|(at, list)| within(list, &[path, &[at]].concat())).unwrap_or_default()
}

fn within<'a>(tree: &'a Tree, path: &[usize]) -> Vec<Found<'a>> {
    tree.children().into_iter().enumerate().map(|(at, child)| ([path, &[at]].concat(), child)).collect()
}

impl Layout {
    pub(super) fn parts(&self, file: &Tree) -> Vec<Part> {
        let percentage = |name: &str, about| {
            let mut field = FieldSpec::new(name, Kind::Whole(1, 100), about);
            field.name = name.into();
            field
        };
        let whole = vec![
            text("title", ""),
            text("about", "What it is, in a line"),
            FieldSpec::new("turns", Kind::Whole(1, 200), "The last turn"),
            percentage("breaks-at", "The percentage whose loss breaks a side, in place of the game's own"),
            percentage("brigades-break-at", "The percentage whose loss breaks a brigade"),
        ];
        let mut unit = [vec![text(NAME, "")], self.fields.clone()].concat();
        let shared = [text("brigade", ""), text(ARRIVES, "For a reserve, a turn and any score on a D6: 3, or 3 on 5+")];
        unit.extend(shared.into_iter().filter(|it| self.fields.iter().all(|own| own.name != it.name)));

        let mut parts = vec![Part::new(Sort::Scenario, Vec::new(), (None, file), whole)];
        for (path, side) in under(file, &[], "sides") {
            let commands = under(side.1, &path, "commands").into_iter();
            let listed = commands.flat_map(|(path, (_, command))| under(command, &path, "units"));
            let units = match self.is_by_name {
                true => within(side.1, &path),
                false => under(side.1, &path, "units").into_iter().chain(listed).collect(),
            };
            parts.push(Part::new(Sort::Side, path, side, vec![text(NAME, "")]));
            parts.extend(units.into_iter().map(|(path, it)| Part::new(Sort::Unit, path, it, unit.clone())));
        }

        let mut sides = Choices::new("side", [""; 0]);
        sides.options = parts.iter().filter(|it| it.sort == Sort::Side).map(|it| Name::from(&it.name)).collect();
        let mut objective = vec![
            text(NAME, ""),
            FieldSpec::new("points", Kind::Whole(1, 1000), "What it is worth: 1 unless given"),
            FieldSpec::new("held_by", Kind::Choice(sides), "Who holds it at the start").default(Value::Nothing),
        ];
        objective.extend(self.mapmaker.map(|_| text("at", "")));
        let objectives = under(file, &[], OBJECTIVES).into_iter();
        parts.extend(objectives.map(|(path, it)| Part::new(Sort::Objective, path, it, objective.clone())));
        parts
    }
}
