//! The troops, stances and terrain in play: those of the text, and the copies that house rules add.

use linstock_core::yaml::Node;
use linstock_core::{Choice, Diagnostic, Family, Name, Result, Value, names};
use linstock_engine::Rulebook;

/// The most choices of one family that a board takes.
const MOST: usize = 50;

/// One of [`Sorts`]. Like a [`Choice`], a copy is equal to its original, but it is small enough to go in a unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Sort<T> {
    index: u8,
    /// The published choice that it is, or is a copy of.
    pub(crate) like: T,
}

impl<T: Family> Sort<T> {
    /// Its place among the [`Sorts`].
    pub(crate) fn index(self) -> usize {
        self.index.into()
    }

    /// Whether a house rule added it.
    pub(crate) fn is_added(self) -> bool {
        self.index() >= T::ALL.len()
    }
}

impl<T: Family> PartialEq<T> for Sort<T> {
    fn eq(&self, other: &T) -> bool {
        self.like == *other
    }
}

impl<T: Family> From<T> for Sort<T> {
    fn from(like: T) -> Self {
        Self { index: T::ALL.iter().take_while(|it| **it != like).count() as u8, like }
    }
}

/// Every choice of a family, the published ones first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Sorts<T>(Vec<(Choice<T>, Sort<T>)>);

impl<T: Family> Sorts<T> {
    /// A choice that only a replaced table brought in is a copy of nothing, and so is left out: no rule could move it.
    pub(crate) fn read(book: &Rulebook) -> Result<Self> {
        let fields = book.ruleset().procedures.iter().flat_map(|procedure| &procedure.fields);
        let family = fields.filter_map(|field| field.kind.choices()).find(|choices| choices.family == T::FAMILY);
        let mut sorts: Vec<_> = T::ALL.iter().map(|like| (Choice::from(*like), Sort::from(*like))).collect();
        for name in family.iter().flat_map(|it| &it.options).filter(|it| book.original(T::FAMILY, it).is_some()) {
            if sorts.len() == MOST {
                return Err(Diagnostic::new(format!("a board takes at most {MOST} choices of {}", T::FAMILY)));
            }
            let choice: Choice<T> = book.read(&name.into())?;
            sorts.extend(choice.original().map(|like| (choice, Sort { index: sorts.len() as u8, like })));
        }
        Ok(Self(sorts))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Sort<T>> + Clone {
        self.0.iter().map(|(_, sort)| *sort)
    }

    pub(crate) fn added(&self) -> impl Iterator<Item = Sort<T>> + Clone {
        self.all().skip(T::ALL.len())
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|(choice, _)| choice.name().as_str())
    }

    /// The one at a place in [`Sorts::names`].
    pub(crate) fn at(&self, index: usize) -> Option<Sort<T>> {
        Some(self.0.get(index)?.1)
    }

    pub(crate) fn choice(&self, sort: Sort<T>) -> &Choice<T> {
        &self.0[sort.index()].0
    }

    pub(crate) fn name(&self, sort: Sort<T>) -> &Name {
        self.choice(sort).name()
    }

    pub(crate) fn value(&self, sort: Sort<T>) -> Value {
        self.choice(sort).into()
    }

    pub(crate) fn named(&self, typed: &str) -> Result<Sort<T>> {
        Ok(self.0[names::position(T::FAMILY, typed, &self.0, |(choice, _)| choice.name())?].1)
    }

    /// The one that a scenario names.
    pub(crate) fn under(&self, node: &Node) -> Result<Sort<T>> {
        self.named(node.text()?).map_err(|fault| node.blame(or_by_house_rule(fault)))
    }
}

/// Adds to the fault of an unknown name that a house rule may be missing.
pub(crate) fn or_by_house_rule(fault: Diagnostic) -> Diagnostic {
    let house = "If a house rule adds it, give that with --house";
    let hint = fault
        .remedy()
        .map_or(house.to_owned(), |hint| format!("{hint}{} {house}", if hint.ends_with('?') { "" } else { "." }));
    fault.hint(hint)
}
