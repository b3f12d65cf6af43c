//! Trying a user's script, ruleset or table without playing it.

use std::time::Duration;

use linstock_core::{Diagnostic, Fault, FieldSpec, Kind, Name, Result, Ruleset, Source, Value, limits, names};
use linstock_engine::{Amendments, Rulebook, SeededDice, Situation};
use linstock_script::{Expectation, Sort};

use crate::Catalogue;

/// How many situations each procedure is tried in, and how often each is rolled.
const SITUATIONS: usize = 60;
const ROLLS: usize = 4;

/// What a check did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// What the file is, such as "house rule for grand-empire/musketry".
    pub what: String,
    /// The trial rolls made.
    pub rolls: usize,
    /// The `expect` lines that held.
    pub expectations: usize,
}

impl Checked {
    /// The report on a file that needed only reading.
    pub fn new(what: String) -> Self {
        Self { what, ..Self::default() }
    }
}

/// A procedure under test.
type Subject = (Rulebook, Name);

impl Catalogue {
    /// Checks a house rule or a dice script: tries it on sample inputs, and runs its `expect` lines.
    /// A house rule is tried on top of whichever of `under` are for its rulesets.
    pub fn check_script(&self, source: &Source, under: &Amendments) -> Result<Checked> {
        if linstock_script::sort(source)? != Sort::House {
            let book = self.amend_where_it_applies(&Rulebook::new(linstock_script::script(source)?)?, under)?;
            return check("dice script".to_owned(), &subjects_of(&book), Some(source));
        }
        let mut amendments = under.clone();
        amendments.houses.push(source.clone());
        self.check_amendments(&amendments)?;
        let mut subjects: Vec<Subject> = Vec::new();
        for (id, procedure, _) in linstock_script::house(source)?.amended() {
            if !subjects.iter().any(|(book, known)| book.ruleset().id == *id && known == procedure) {
                let book = self.amended_where_it_applies(id, &amendments)?;
                subjects.extend(subjects_of(&book).into_iter().filter(|it| procedure.is_empty() || it.1 == *procedure));
            }
        }
        let named: Vec<String> = subjects.iter().map(|(book, name)| format!("{}/{name}", book.ruleset().id)).collect();
        add_callers(&mut subjects);
        check(format!("house rule for {}", named.join(", ")), &subjects, Some(source))
    }

    /// Checks a whole ruleset, which may use those of this catalogue: tries every procedure, and runs the
    /// `expect` lines of its script, if any.
    pub fn check_ruleset(&self, ruleset: Ruleset, script: Option<&Source>) -> Result<Checked> {
        let book = self.amend(Rulebook::new(ruleset)?, &Amendments::default())?;
        check(format!("ruleset {}", book.ruleset().id), &subjects_of(&book), script)
    }

    /// Tries every procedure of each ruleset that some amendments change, with all of them in force.
    pub fn check_together(&self, amendments: &Amendments) -> Result<Checked> {
        self.check_amendments(amendments)?;
        let mut subjects = Vec::new();
        for id in self.ids() {
            let book = self.amended_where_it_applies(id, amendments)?;
            let has_tables = book.ruleset().tables.iter().any(|table| amendments.tables.contains(&table.source));
            subjects.extend(subjects_of(&book).into_iter().filter(|_| has_tables || !book.houses().is_empty()));
        }
        check("amendments".to_owned(), &subjects, None)
    }

    /// Checks a table that replaces one of a ruleset's, and tries every procedure with it.
    pub fn check_table(&self, source: &Source) -> Result<Checked> {
        let book = self.owner_of(source)?.with_table(source)?;
        check(format!("table for {}", book.ruleset().id), &subjects_of(&book), None)
    }
}

/// [`Catalogue::check_ruleset`] with the built-in rulesets.
pub fn check_ruleset(ruleset: Ruleset, script: Option<&Source>) -> Result<Checked> {
    Catalogue::new().check_ruleset(ruleset, script)
}

/// Takes a situation's scripts through their other rolls for a moment, so that one roll shows the warnings
/// that the odds would. It uses up the scripts' time budget, so do it last.
pub fn look_for_warnings(situation: &Situation) {
    linstock_script::set_budget(Duration::from_millis(250));
    // A fault in a roll that did not come up is for `check` to report.
    let _ = situation.rehearse();
}

/// Adds each procedure that calls one of the subjects, however indirectly.
fn add_callers(subjects: &mut Vec<Subject>) {
    let mut at = 0;
    while let Some((book, called)) = subjects.get(at).cloned() {
        for caller in book.ruleset().procedures.iter().filter(|procedure| procedure.calls.contains(&called)) {
            if !subjects.iter().any(|(other, known)| other.ruleset().id == book.ruleset().id && *known == caller.name) {
                subjects.push((book.clone(), caller.name.clone()));
            }
        }
        at += 1;
    }
}

fn subjects_of(book: &Rulebook) -> Vec<Subject> {
    book.ruleset().procedures.iter().map(|procedure| (book.clone(), procedure.name.clone())).collect()
}

fn check(what: String, subjects: &[Subject], script: Option<&Source>) -> Result<Checked> {
    let expectations = script.map_or(Ok(Vec::new()), linstock_script::expectations)?;
    let rolls = subjects.iter().map(|(book, procedure)| try_out(&book.situation(procedure)?)).sum::<Result<usize>>()?;
    let failures = expectations.iter().filter_map(|expectation| {
        let situation = situation_for(expectation, subjects).map_err(|fault| fault.at(expectation.place().clone()));
        situation.and_then(|situation| expectation.verify(&situation)).err()
    });
    Diagnostic::all(failures.collect())?;
    Ok(Checked { what, rolls, expectations: expectations.len() })
}

/// Rolls the default situation, seeded random ones, and each input at its ends. Only a refusal may stop a roll.
fn try_out(default: &Situation) -> Result<usize> {
    let (mut dice, mut rolls) = (SeededDice::new(1805), 0);
    let blame = |fault: Diagnostic, situation: &Situation| Err(fault.about(format!("trying `{situation}`")));
    for tried in 0..SITUATIONS {
        let situation = if tried == 0 { default.clone() } else { default.clone().shuffled(&mut dice) };
        for _ in 0..ROLLS {
            match situation.roll(&mut dice) {
                Ok(_) => rolls += 1,
                Err(fault) if fault.fault() == Fault::Refused => break,
                Err(fault) => return blame(fault, &situation),
            }
        }
    }
    for input in default.procedure().input_fields() {
        for (end, is_most) in ends(input) {
            let mut situation = default.clone();
            situation.set(&input.name, end)?;
            // A ruleset's most is far beyond any real unit, so a house rule may overflow its fields there.
            let is_rulesets = is_most && input.added_by.is_none() && !default.book().houses().is_empty();
            match situation.resolve(&mut dice) {
                Ok(_) => rolls += 1,
                Err(fault) if fault.fault() == Fault::Refused => {}
                Err(fault) if is_rulesets && is_past_a_limit(default.book(), &fault) => {}
                Err(fault) => return blame(fault, &situation),
            }
        }
    }
    match default.rehearse() {
        Err(fault) if fault.fault() == Fault::Invalid && fault.place().is_some() => blame(fault, default),
        _ => Ok(rolls),
    }
}

/// Whether a fault is a value that one of the ruleset's own fields will not hold.
fn is_past_a_limit(book: &Rulebook, fault: &Diagnostic) -> bool {
    let mut fields = book.ruleset().procedures.iter().flat_map(|procedure| &procedure.fields);
    fields.any(|field| field.added_by.is_none() && fault.message().starts_with(&format!("{}: ", field.name)))
}

/// The least and the most that an input is declared to take, and whether each is the most.
fn ends(input: &FieldSpec) -> impl Iterator<Item = (Value, bool)> {
    let ends: Vec<Value> = match input.kind {
        Kind::Whole(least, most) => vec![least.into(), most.into()],
        Kind::Number(least, most) => vec![least.into(), most.into()],
        Kind::Distance(_) => vec![0.into()],
        _ => Vec::new(),
    };
    ends.into_iter()
        .zip([false, true])
        .filter(|(end, _)| end.as_number().is_some_and(|end| end.floor().abs() < limits::WHOLE))
}

/// The first word after `when` may be `PROCEDURE` or `RULESET/PROCEDURE`. Otherwise it is the first subject's.
fn situation_for(expectation: &Expectation, subjects: &[Subject]) -> Result<Situation> {
    let words = expectation.words();
    let first = words.first().map_or("", String::as_str);
    let (ruleset, procedure) = first.split_once('/').map_or((None, first), |(id, name)| (Some(id), name));
    let mut books = subjects
        .iter()
        .map(|(book, _)| book)
        .filter(|book| ruleset.is_none_or(|id| names::same(id, &book.ruleset().id)));
    if let Some(named) = books.find_map(|book| book.situation(procedure).ok().filter(|it| !it.procedure().spreads)) {
        return named.with_words(&words[1..]);
    }
    let (book, procedure) =
        subjects.first().ok_or_else(|| Diagnostic::new("the script amends nothing to try this on"))?;
    book.situation(procedure)?.with_words(words)
}
