//! How a game's scenarios list an army, so that one can be written from an order of battle, or from
//! the survivors of another battle, and changed in an editor.

mod editor;
mod mapping;
mod outline;
mod rewrite;
mod survivors;
mod tree;
mod write;

use linstock_core::{FieldSpec, Keeper, Name, Result, Value};
use linstock_engine::Rulebook;

use crate::house;
pub use editor::{Edit, Editor};
pub use mapping::{Keys, Mapmaker, runs, span};
pub use outline::{Part, Sort};
pub use tree::Tree;
pub use write::Written;

/// What a game says of its scenarios, through [`Game::layout`](crate::Game::layout).
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Layout {
    /// The keys that a unit may have besides `name` and `brigade`, in the order in which to write them.
    /// A default that depends on the unit is [`Value::Nothing`].
    pub fields: Vec<FieldSpec>,
    /// The fields of which every unit needs one. The first is the usual measure of its strength.
    pub strengths: Vec<Name>,
    /// Whether sides and units are the keys of maps, as in a roster, and not lists of maps with a `name`.
    pub is_by_name: bool,
    lasting: &'static [&'static str],
    complete: fn(&mut Draft, &Rulebook) -> Result<()>,
    mapmaker: Option<&'static dyn Mapmaker>,
}

impl Layout {
    /// Sides and units in lists, with nothing else needed.
    pub fn new(fields: Vec<FieldSpec>, strengths: &[&str]) -> Self {
        let strengths = strengths.iter().map(|name| Name::from(*name)).collect();
        Self { fields, strengths, is_by_name: false, lasting: &[], complete: |_, _| Ok(()), mapmaker: None }
    }

    /// Says how to add what an order of battle does not have, such as a board and each unit's square.
    /// Whatever the draft then gets wrong is found when it is opened.
    #[must_use]
    pub fn completed_by(self, complete: fn(&mut Draft, &Rulebook) -> Result<()>) -> Self {
        Self { complete, ..self }
    }

    /// Names the keys of a scenario, or of a side, that its survivors' scenario has too, such as their staff.
    #[must_use]
    pub fn keeping(self, lasting: &'static [&'static str]) -> Self {
        Self { lasting, ..self }
    }

    /// Says how its board is written, so that an editor can paint one.
    #[must_use]
    pub fn mapped_by(self, mapmaker: &'static dyn Mapmaker) -> Self {
        Self { mapmaker: Some(mapmaker), ..self }
    }

    /// All that a scenario of these armies has to say.
    pub fn draft(&self, armies: [Army; 2], book: &Rulebook) -> Result<Draft> {
        let mut draft = Draft { head: String::new(), armies, remarks: Vec::new() };
        (self.complete)(&mut draft, book).map(|()| draft)
    }

    /// Adds what the rules in force have each unit remember.
    pub(crate) fn with_kept(mut self, book: &Rulebook) -> Self {
        for (input, kept) in house::kept_inputs(book).filter(|(_, kept)| kept.keeper != Keeper::Battle) {
            if !["name", "side"].contains(&&*kept.name) && self.fields.iter().all(|field| field.name != kept.name) {
                let mut field = input.clone();
                field.name = kept.name.clone();
                self.fields.push(field);
            }
        }
        self
    }
}

/// A scenario before it is written.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Draft {
    /// Lines of YAML to go before `sides`.
    pub head: String,
    /// The sides.
    pub armies: [Army; 2],
    /// What the game made up or left out, in sentences for the user.
    pub remarks: Vec<String>,
}

/// One side of a [`Draft`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Army {
    /// Its name.
    pub name: Name,
    /// Lines of YAML to go before its `units`.
    pub head: String,
    /// Its units, which a game may change, but not add to or put in another order.
    pub units: Vec<Recruit>,
}

impl Army {
    /// A side with no units yet.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), head: String::new(), units: Vec::new() }
    }
}

/// One unit of an [`Army`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Recruit {
    /// Its name.
    pub name: Name,
    /// Its other keys, in order.
    pub keys: Vec<(Name, Value)>,
    /// The commander under whom it is listed, in a game whose sides have `commands`.
    pub commander: Option<Name>,
}

impl Recruit {
    /// A unit and its keys.
    pub fn new(name: &str, keys: Vec<(Name, Value)>) -> Self {
        Self { name: name.into(), keys, commander: None }
    }

    /// The value of a key, if it has one.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.keys.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// Gives a key a value, in its old place if it had one, or with `None` takes it away.
    pub fn set(&mut self, key: &str, value: Option<Value>) {
        let at = self.keys.iter().position(|(name, _)| name == key);
        let place = at.map_or(self.keys.len()..self.keys.len(), |at| at..at + 1);
        self.keys.splice(place, value.map(|value| (key.into(), value)));
    }

    /// Takes a key away, and gives its value.
    pub fn take(&mut self, key: &str) -> Option<Value> {
        Some(self.keys.remove(self.keys.iter().position(|(name, _)| name == key)?).1)
    }
}
