//! A situation as the page holds it: nothing but texts.

use linstock_catalogue::{Catalogue, Checked, bundled_house};
use linstock_core::{Diagnostic, Name, Result, Source, names};
use linstock_engine::{Amendments, Rulebook, Situation};
use linstock_script::Sort;
use serde::Deserialize;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Setup {
    ruleset: String,
    procedure: String,
    inputs: Vec<(String, String)>,
    rulings: Vec<(Name, Name)>,
    houses: Vec<String>,
    /// A house rule to go on top of the others, or a dice script to stand in for the ruleset.
    script: Option<Script>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Script {
    name: String,
    text: String,
}

impl Script {
    pub(crate) fn source(&self) -> Source {
        Source::new(&self.name, &self.text)
    }

    /// Tries it on sample inputs and runs its `expect` lines. Gives its warnings too, which include a clash with
    /// any of these bundled house rules.
    pub(crate) fn check(&self, houses: &[String]) -> Result<(Checked, Vec<Diagnostic>)> {
        let (catalogue, source, none) = (Catalogue::new(), self.source(), Amendments::default());
        if !is_house(&source)? || houses.is_empty() {
            return Ok((catalogue.check_script(&source, &none)?, source.warnings()));
        }
        let (under, mut alone) = (with_bundled(houses)?, none.clone());
        alone.houses.push(source.clone());
        // `expect` lines speak of the script alone, unless it builds on the others and cannot stand without them.
        let checked = match catalogue.check_script(&source, &none) {
            Ok(checked) => checked,
            Err(fault) if catalogue.check_together(&alone).is_ok() => {
                let checked = catalogue.check_script(&source, &under).map_err(|_| fault)?;
                return Ok((checked, source.warnings()));
            }
            Err(_) => return Ok((catalogue.check_script(&source, &under)?, source.warnings())),
        };
        let mut together = under;
        together.houses.push(source.clone());
        let clash =
            catalogue.check_together(&together).err().map(|it| it.about("with the house rules that are ticked"));
        Ok((checked, source.warnings().into_iter().chain(clash).collect()))
    }
}

/// A setup with its rules read and its inputs entered, as far as they can be.
#[derive(Debug)]
pub(crate) struct Laid {
    pub(crate) situation: Situation,
    /// The same rules without their house rules, if they have any.
    pub(crate) baseline: Option<Rulebook>,
    /// Each ruleset and procedure that the script amends.
    pub(crate) amended: Vec<(Name, Name)>,
    /// Each input that could not be read, and why.
    pub(crate) slips: Vec<(String, Diagnostic)>,
    /// Inputs and choices that the procedure lacks: they come and go as house rules are switched and edited.
    pub(crate) unused: Vec<String>,
}

impl Setup {
    pub(crate) fn situation(&self) -> Result<Situation> {
        Ok(self.lay()?.complete()?.situation)
    }

    pub(crate) fn lay(&self) -> Result<Laid> {
        let mut laid = match self.script.as_ref().map(Script::source) {
            None => self.under_rules(None)?,
            Some(source) if is_house(&source)? => self.under_rules(Some(source))?,
            Some(source) => {
                let book = Rulebook::new(linstock_script::script(&source)?)?;
                let book = Catalogue::new().amend(book, &Amendments::default())?;
                Laid::new(book.situation(&book.ruleset().id)?)
            }
        };
        // A box that has been emptied to be typed in again stands for the default.
        let given = self.inputs.iter().filter(|(_, typed)| !typed.trim().is_empty());
        given.for_each(|(name, typed)| laid.enter(name, typed));
        Ok(laid)
    }

    /// Where the setup names no procedure, or no ruleset that its own house rule amends, the house rule does.
    fn under_rules(&self, own: Option<Source>) -> Result<Laid> {
        let catalogue = Catalogue::new();
        let amended = own.as_ref().map_or(Ok(Vec::new()), amended_by)?;
        let here = amended.iter().find(|(id, _)| names::same(id, &self.ruleset));
        let (ruleset, procedure, mut amendments) = match (here, amended.first()) {
            (None, Some((id, procedure))) => (id.as_str(), procedure.as_str(), Amendments::default()),
            (Some((id, procedure)), _) if self.procedure.is_empty() => {
                (id.as_str(), procedure.as_str(), self.amendments()?)
            }
            _ => (self.ruleset.as_str(), self.procedure.as_str(), self.amendments()?),
        };
        amendments.houses.extend(own);
        let plain = catalogue.rulebook(ruleset)?;
        let book = catalogue.amend(plain.clone(), &amendments)?;
        // A house rule that changes only tables names no procedure.
        let is_unnamed = procedure.is_empty() && !amended.is_empty();
        let situation = book.situation(if is_unnamed { &book.ruleset().procedures[0].name } else { procedure })?;
        let baseline = amendments.baseline().map(|without| catalogue.amend(plain, &without));
        Ok(Laid { baseline: baseline.transpose()?, amended, ..Laid::new(situation) })
    }

    fn amendments(&self) -> Result<Amendments> {
        let mut amendments = with_bundled(&self.houses)?;
        amendments.readings.clone_from(&self.rulings);
        Ok(amendments)
    }
}

impl Laid {
    fn new(situation: Situation) -> Self {
        Self { situation, baseline: None, amended: Vec::new(), slips: Vec::new(), unused: Vec::new() }
    }

    fn enter(&mut self, name: &str, typed: &str) {
        if self.situation.get(name).is_err() {
            self.unused.push(name.to_owned());
        } else if let Err(slip) = self.situation.enter(name, typed) {
            // A choice is picked from a list, so one that is unknown has gone with the house rule that added it.
            let mut fields = self.situation.inputs().map(|(field, _)| field);
            if fields.any(|field| names::same(&field.name, name) && field.kind.choices().is_some()) {
                self.unused.push(name.to_owned());
            } else {
                self.slips.push((name.to_owned(), slip));
            }
        }
    }

    /// Fails unless every input could be read.
    pub(crate) fn complete(mut self) -> Result<Self> {
        Diagnostic::all(self.slips.drain(..).map(|(_, slip)| slip).collect()).map(|()| self)
    }
}

/// Whether a script is a house rule or a dice script. It must be one or the other.
fn is_house(source: &Source) -> Result<bool> {
    match linstock_script::sort(source)? {
        Sort::House => Ok(true),
        Sort::Dice => Ok(false),
        _ => Err(Diagnostic::new("this is a whole ruleset, not a house rule or a dice script")
            .hint("run it on the command line, with --load")),
    }
}

/// No amendments but these bundled house rules.
fn with_bundled(houses: &[String]) -> Result<Amendments> {
    let mut amendments = Amendments::default();
    amendments.houses = houses.iter().map(|name| bundled_house(name)).collect::<Result<_>>()?;
    Ok(amendments)
}

/// Each ruleset and procedure that a house rule amends, once. The rulesets must exist.
pub(crate) fn amended_by(house: &Source) -> Result<Vec<(Name, Name)>> {
    let mut amended = Vec::new();
    for (id, procedure, place) in linstock_script::house(house)?.amended() {
        names::position("ruleset", id, &Catalogue::new().ids(), |id| id).map_err(|fault| fault.at(place))?;
        let target = (id.clone(), procedure.clone());
        if !amended.contains(&target) {
            amended.push(target);
        }
    }
    Ok(amended)
}
