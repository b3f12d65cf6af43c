//! A situation as the page holds it: nothing but texts.

use linstock_catalogue::{Catalogue, Checked};
use linstock_core::{Diagnostic, Name, Result, Ruleset, Source, names};
use linstock_engine::{Amendments, Query, Rulebook, Situation};
use linstock_report::describe::situation_named;
use linstock_script::Sort;
use serde::{Deserialize, Serialize};

use crate::rules::{InForce, Own, Rules};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Setup {
    ruleset: String,
    procedure: String,
    inputs: Vec<(String, String)>,
    rulings: Vec<(Name, Name)>,
    houses: Vec<String>,
    own: Vec<Own>,
    /// A house rule to go on top of the others, or a dice script to stand in for the ruleset.
    script: Option<Script>,
    /// Dice notation or a line of Rhai, to stand in for all of those.
    line: Option<String>,
    pub(crate) terms: Terms,
}

/// What more is asked of the odds, each as the option of that name takes it. `test` is for `--of`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Terms {
    given: String,
    test: String,
    best: String,
    worst: String,
    against: String,
}

/// What is in a box, unless it is empty.
fn typed(text: &str) -> impl Iterator<Item = &str> {
    Some(text.trim()).filter(|text| !text.is_empty()).into_iter()
}

impl Terms {
    pub(crate) fn on_every_output(&self) -> Query {
        let query = typed(&self.given).fold(Query::all(), Query::given);
        typed(&self.worst).fold(typed(&self.best).fold(query, Query::best), Query::worst)
    }

    pub(crate) fn query(&self) -> Query {
        typed(&self.test).fold(self.on_every_output(), Query::of)
    }
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Script {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Script {
    pub(crate) fn source(&self) -> Source {
        Source::new(&self.name, &self.text)
    }

    /// Tries it on sample inputs and runs its `expect` lines. Gives its warnings too, which include a clash with
    /// these rules.
    pub(crate) fn check(&self, rules: &Rules) -> Result<(Checked, Vec<Diagnostic>)> {
        let InForce { catalogue, amendments: under, .. } = rules.read()?;
        let (source, none) = (self.source(), Amendments::default());
        if !is_house(&source)? || under == none {
            return Ok((catalogue.check_script(&source, &none)?, source.warnings()));
        }
        let mut alone = none.clone();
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
    /// Those about a line of dice.
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Setup {
    pub(crate) fn situation(&self) -> Result<Situation> {
        Ok(self.lay()?.complete()?.situation)
    }

    pub(crate) fn lay(&self) -> Result<Laid> {
        let rules = self.rules();
        let laid = match self.script.as_ref().map(Script::source) {
            _ if let Some(line) = &self.line => self.of_line(line)?,
            None => self.under(&rules, None)?,
            Some(source) if is_house(&source)? => self.under(&rules, Some(source))?,
            Some(source) => self.of_script(linstock_script::script(&source)?)?,
        };
        Ok(laid.with_inputs(&self.inputs))
    }

    fn rules(&self) -> Rules {
        Rules { rulings: self.rulings.clone(), houses: self.houses.clone(), own: self.own.clone() }
    }

    fn of_script(&self, script: Ruleset) -> Result<Laid> {
        let book = self.rules().rulesets()?.catalogue.amend(Rulebook::new(script)?, &Amendments::default())?;
        Ok(Laid::new(book.situation(&book.ruleset().id)?))
    }

    fn of_line(&self, line: &str) -> Result<Laid> {
        let (script, source) = linstock_script::line(line)?;
        Ok(Laid { warnings: source.warnings(), ..self.of_script(script)? })
    }

    /// The subject to set beside a situation, if there is one.
    pub(crate) fn rival(&self, own: &Situation) -> Result<Option<Situation>> {
        let rival = typed(&self.terms.against).next().map(|typed| self.subject(typed, own));
        rival.transpose().map_err(|fault| fault.about("set beside"))
    }

    /// The same situation with other inputs, a ruleset's procedure under the rules in force, or a line of dice.
    fn subject(&self, typed: &str, own: &Situation) -> Result<Situation> {
        let words: Vec<String> = typed.split_whitespace().map(str::to_owned).collect();
        if own.takes(&words) {
            return own.clone().with_words(words);
        }
        let rules = self.rules();
        let mut in_force = rules.rulesets()?;
        let named =
            words.split_first().and_then(|(first, rest)| Some((in_force.catalogue.rulebook(first).ok()?, rest)));
        let Some((book, rest)) = named else { return self.of_line(typed).map(|laid| laid.situation) };
        rules.amend(&mut in_force)?;
        if let Some(script) = self.script.as_ref().map(Script::source)
            && is_house(&script)?
        {
            in_force.amendments.houses.push(script);
        }
        situation_named(&in_force.catalogue.amend_where_it_applies(&book, &in_force.amendments)?, rest)
    }

    /// Where the setup names no procedure, or no ruleset that its own house rule amends, the house rule does.
    fn under(&self, rules: &Rules, script: Option<Source>) -> Result<Laid> {
        let mut in_force = rules.rulesets()?;
        let amended = script.as_ref().map_or(Ok(Vec::new()), |script| amended_by(script, &in_force.catalogue))?;
        let here = amended.iter().find(|(id, _)| names::same(id, &self.ruleset));
        let (ruleset, procedure) = match here.or(amended.first()) {
            Some((id, procedure)) if here.is_none() || self.procedure.is_empty() => (id.as_str(), procedure.as_str()),
            _ => (self.ruleset.as_str(), self.procedure.as_str()),
        };
        if here.is_some() || amended.is_empty() {
            rules.amend(&mut in_force)?;
        }
        in_force.amendments.houses.extend(script);
        let book = in_force.book(ruleset)?;
        // A house rule that changes only tables names no procedure.
        let is_unnamed = procedure.is_empty() && !amended.is_empty();
        let situation = book.situation(if is_unnamed { &book.ruleset().procedures[0].name } else { procedure })?;
        Ok(Laid { baseline: in_force.baseline(ruleset)?, amended, ..Laid::new(situation) })
    }
}

impl Laid {
    pub(crate) fn new(situation: Situation) -> Self {
        Self {
            situation,
            baseline: None,
            amended: Vec::new(),
            slips: Vec::new(),
            unused: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// A box that has been emptied to be typed in again stands for the default.
    pub(crate) fn with_inputs(mut self, inputs: &[(String, String)]) -> Self {
        inputs.iter().filter(|(_, typed)| !typed.trim().is_empty()).for_each(|(name, typed)| self.enter(name, typed));
        self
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
            .hint("start a new ruleset under Folders, and put this in its ruleset.rhai")),
    }
}

/// Each ruleset and procedure that a house rule amends, once. The rulesets must exist.
pub(crate) fn amended_by(house: &Source, catalogue: &Catalogue) -> Result<Vec<(Name, Name)>> {
    let mut amended = Vec::new();
    for (id, procedure, place) in linstock_script::house(house)?.amended() {
        names::position("ruleset", id, &catalogue.ids(), |id| id).map_err(|fault| fault.at(place))?;
        let target = (id.clone(), procedure.clone());
        if !amended.contains(&target) {
            amended.push(target);
        }
    }
    Ok(amended)
}
