//! What each column of a table holds, by its heading.

use std::collections::HashMap;

use linstock_battle::layout::Layout;
use linstock_core::{FieldSpec, Kind, Name, limits, names};

use crate::Options;
use crate::finding::{Finding, Findings, Question};
use crate::sheet::{Cell, Row, Sheet};
use crate::words::{self, FIELDS, IGNORE, MEASURES, SIZES, key};

/// A body of units, from the largest down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Level {
    Side,
    /// Anything between. It only tells brigades of one name apart.
    Division,
    Brigade,
}

impl Level {
    pub(crate) const ALL: [Self; 3] = [Self::Side, Self::Division, Self::Brigade];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Unit,
    Group(Level),
    /// One of [`Vocabulary::fields`].
    Field(usize),
}

/// How surely a heading means something. Of two columns that could hold it, the surer does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Claim {
    Loose,
    Everyday,
    Ours,
    Told,
}

/// The headings of each role that is not a field: ours, the everyday ones, and the loose ones.
const HEADINGS: [(Role, [&[&str]; 3]); 4] = [
    (
        Role::Unit,
        [
            &["unit", "name", "units", "unit name"],
            &["regiment", "regiments", "regt", "regiment name", "unit title"],
            &["battalion", "title", "designation"],
        ],
    ),
    (
        Role::Group(Level::Side),
        [
            &["side", "sides", "side name"],
            &["army", "army name", "force", "faction", "team"],
            &["nation", "nationality", "country", "player"],
        ],
    ),
    (Role::Group(Level::Division), [&["division"], &["div"], &["corps", "wing"]]),
    (Role::Group(Level::Brigade), [&["brigade", "brigades", "brigade name"], &["bde", "brig"], &["command", "group"]]),
];

/// The headings that one import knows.
#[derive(Debug)]
pub(crate) struct Vocabulary<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) options: &'a Options,
    /// The game's fields, and then the measures that it does not have.
    pub(crate) fields: Vec<FieldSpec>,
    /// The strength that other measures are turned into.
    pub(crate) strength: Name,
    /// A column with no role is one that the user has said to ignore.
    headings: HashMap<String, (Option<Role>, Claim)>,
}

impl<'a> Vocabulary<'a> {
    pub(crate) fn new(layout: &'a Layout, options: &'a Options, faults: &mut Findings) -> Self {
        let mut fields = layout.fields.clone();
        for measure in MEASURES.into_iter().filter(|it| layout.fields.iter().all(|field| field.name != *it)) {
            fields.push(FieldSpec::new(measure, Kind::Whole(0, limits::WHOLE), ""));
        }
        let scaled = layout.strengths.iter().find(|strength| options.men_in(strength).is_some());
        let strength = scaled.or(layout.strengths.first()).cloned().unwrap_or_default();
        let mut it = Self { layout, options, fields, strength, headings: HashMap::new() };

        let other_measure = MEASURES.into_iter().find(|measure| it.converts(measure));
        if let Some(size) = it.field(other_measure.unwrap_or(&it.strength)) {
            it.learn(SIZES, Role::Field(size), Claim::Loose);
        }
        for at in 0..it.fields.len() {
            let name = key(&it.fields[at].name);
            let group = FIELDS.iter().find(|group| group.contains(&name.as_str()));
            it.learn(group.copied().unwrap_or_default(), Role::Field(at), Claim::Everyday);
            it.learn(&[&name], Role::Field(at), Claim::Ours);
        }
        for (role, [ours, everyday, loose]) in HEADINGS {
            it.headings.insert(ours[0].to_owned(), (Some(role), Claim::Ours));
            it.learn(ours, role, Claim::Ours);
            it.learn(everyday, role, Claim::Everyday);
            it.learn(loose, role, Claim::Loose);
        }
        let told: Vec<_> = options.columns.iter().map(|(heading, holds)| (key(heading), it.told(holds))).collect();
        for (heading, role) in told {
            let role = role.map_err(|fault| faults.push(fault)).unwrap_or_default();
            it.headings.insert(heading, (role, Claim::Told));
        }
        it
    }

    fn learn(&mut self, headings: &[&str], role: Role, claim: Claim) {
        for heading in headings {
            if self.headings.get(*heading).is_none_or(|(_, known)| *known < claim) {
                self.headings.insert((*heading).to_owned(), (Some(role), claim));
            }
        }
    }

    /// The role that `--column` names.
    fn told(&self, holds: &str) -> Result<Option<Role>, Finding> {
        match self.headings.get(&key(holds)) {
            Some((role, _)) => Ok(*role),
            None if words::is(holds, IGNORE) => Ok(None),
            None => Err(names::unknown("field", holds, self.choices()).about("--column").into()),
        }
    }

    /// All that a column may hold.
    pub(crate) fn choices(&self) -> Vec<&str> {
        let fields = self.fields.iter().map(|field| field.name.as_str());
        ["unit", "side", "division", "brigade", "ignore"].into_iter().chain(fields).collect()
    }

    pub(crate) fn field(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// Whether the options say how to turn another measure into the game's strength.
    pub(crate) fn converts(&self, measure: &str) -> bool {
        measure != self.strength && self.options.men_in(measure).and(self.options.men_in(&self.strength)).is_some()
    }

    pub(crate) fn name(&self, role: Role) -> &str {
        match role {
            Role::Field(at) => &self.fields[at].name,
            _ => HEADINGS.iter().find(|(other, _)| *other == role).map_or("", |(_, [ours, ..])| ours[0]),
        }
    }

    /// Whether a role says how large a unit is.
    pub(crate) fn is_size(&self, role: Role) -> bool {
        let name = self.name(role);
        matches!(role, Role::Field(_))
            && (MEASURES.contains(&name) || self.layout.strengths.iter().any(|it| it == name))
    }

    /// What a heading means. `No. of bases`, `Bases (max 12)` and `Strength (men)` are all understood.
    pub(crate) fn meaning(&self, heading: &str) -> Option<(Option<Role>, Claim)> {
        let known = |text: &str| {
            let text = key(text);
            let counted = ["no of ", "number of ", "# of ", "# ", "no ", "num ", "total "];
            let bare = counted.iter().find_map(|words| text.strip_prefix(words));
            let size = || self.headings.get(bare?).filter(|(role, _)| role.is_some_and(|role| self.is_size(role)));
            self.headings.get(&text).or_else(|| self.headings.get(text.trim_matches('*'))).or_else(size).copied()
        };
        known(heading).or_else(|| {
            let (outside, inside) = heading.split_once(['(', '[']).or_else(|| heading.split_once(" in "))?;
            let is_measure = (outside.is_empty() || words::is(outside, SIZES)) && words::is(inside, &MEASURES);
            known(if is_measure { inside } else { outside })
        })
    }

    pub(crate) fn role(&self, cell: &Cell) -> Option<Role> {
        self.meaning(&cell.text)?.0
    }

    pub(crate) fn headings_in(&self, row: &Row) -> usize {
        row.filled().filter(|cell| self.role(cell).is_some()).count()
    }

    /// Whether a row has a heading for the units' names, and whether it has one for their size.
    pub(crate) fn essentials(&self, row: &Row) -> (bool, bool) {
        let roles = row.filled().filter_map(|cell| self.role(cell));
        roles.fold((false, false), |(unit, size), role| (unit || role == Role::Unit, size || self.is_size(role)))
    }
}

#[derive(Debug)]
pub(crate) struct Column {
    pub(crate) at: u32,
    pub(crate) heading: String,
    /// Nothing if it is passed over.
    pub(crate) role: Option<Role>,
    /// Nothing if the heading is unknown.
    pub(crate) claim: Option<Claim>,
}

/// Gives each role to the column with the best claim.
pub(crate) fn assign(sheet: &Sheet, header: &Row, words: &Vocabulary<'_>, faults: &mut Findings) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    let mut holders: Vec<(Role, usize)> = Vec::new();
    let mut ties = Vec::new();
    for cell in header.filled() {
        let (mut role, claim) = words.meaning(&cell.text).map_or((None, None), |(role, claim)| (role, Some(claim)));
        match holders.iter_mut().find(|(held, _)| Some(*held) == role) {
            Some((_, holder)) if columns[*holder].claim < claim => {
                columns[*holder].role = None;
                *holder = columns.len();
            }
            Some((_, holder)) => {
                ties.extend((columns[*holder].claim == claim).then_some((*holder, cell)));
                role = None;
            }
            None => holders.extend(role.map(|role| (role, columns.len()))),
        }
        columns.push(Column { at: cell.column, heading: cell.text.clone(), role, claim });
    }
    for (holder, cell) in ties {
        let (Some(role), one, other) = (columns[holder].role, &columns[holder].heading, &cell.text) else { continue };
        let name = words.name(role);
        let fault = Finding::new(format!("the columns `{one}` and `{other}` may each be the {name}"));
        let fault = fault.at(sheet.spot(header, cell.column));
        faults.push(match key(one) == key(other) {
            true => fault.hint("change one of the headings"),
            false => fault
                .hint(format!("say which it is, like --column \"{other}={name}\", or --column \"{other}=ignore\""))
                .asks(Question::column(&[one, other], words.choices())),
        });
    }
    // A size that the game does not count is of no use beside one that it does, unless there is a scale.
    let is_foreign = |role: &Role| matches!(role, Role::Field(at) if *at >= words.layout.fields.len());
    if holders.iter().any(|(role, _)| words.name(*role) == words.strength) {
        for (_, holder) in holders.iter().filter(|(role, _)| is_foreign(role) && !words.converts(words.name(*role))) {
            columns[*holder].role = None;
        }
    }
    columns
}
