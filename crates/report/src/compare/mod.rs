//! One real situation under every ruleset, as [`linstock_core::comparison`] sets it out.

mod assumptions;
mod chart;
mod data;
mod scales;
mod text;

use linstock_core::comparison::{self, CASUALTIES, PROCEDURE};
use linstock_core::{Diagnostic, Fault, Kind, Procedure, Result, Ruleset};
use linstock_engine::{Calculator, Distribution, Odds, Query, Rulebook, Situation};

use crate::odds::summary::Summary;
use crate::odds::{Forecast, Found};
use scales::{Rescaled, Trial};

/// The rulesets being compared.
#[derive(Debug, Clone)]
pub struct Comparison {
    /// Each ruleset, and the same without its house rules if it has any.
    books: Vec<(Rulebook, Option<Rulebook>)>,
    /// The same, at each other scale that is tried.
    rescaled: Vec<[Vec<Rescaled>; 2]>,
    /// A procedure that takes the inputs of them all.
    common: Situation,
}

/// What every ruleset makes of one situation.
#[derive(Debug, Clone)]
pub struct Verdicts {
    situation: Situation,
    /// One for each ruleset, in order.
    each: Vec<Verdict>,
}

#[derive(Debug, Clone)]
struct Verdict {
    after: Side,
    before: Option<Side>,
}

/// The casualties, or why the ruleset cannot say.
type Side = Result<Figures, String>;

#[derive(Debug, Clone)]
struct Figures {
    summary: Summary,
    odds: Odds,
    /// The length of a turn.
    minutes: Option<f64>,
    trials: Vec<Trial>,
}

impl Comparison {
    /// A comparison of these rulesets, each with its baseline if it has house rules.
    pub fn new(books: Vec<(Rulebook, Option<Rulebook>)>) -> Result<Self> {
        let own = books.iter().flat_map(|(book, _)| &book.ruleset().procedures).filter(|it| it.name == PROCEDURE);
        let common = Ruleset::new("compare", "Rulesets compared").procedure(own.fold(comparison::procedure(), widened));
        let both = |(book, baseline): &(_, Option<_>)| {
            [scales::rescaled(book), baseline.iter().flat_map(scales::rescaled).collect()]
        };
        Ok(Self {
            common: Rulebook::new(common)?.situation(PROCEDURE)?,
            rescaled: books.iter().map(both).collect(),
            books,
        })
    }

    /// The situation with every input at its default, those of house rules included.
    pub fn situation(&self) -> Situation {
        self.common.clone()
    }

    /// The exact odds of a situation under each ruleset, at its own scales and at others.
    pub fn judge(&self, calculator: &mut Calculator, situation: Situation) -> Result<Verdicts> {
        let each = self.books.iter().zip(&self.rescaled).map(|((book, baseline), rescaled)| {
            let mut verdict = verdict(calculator, &situation, book, baseline.as_ref())?;
            for (side, rescaled) in [Some(&mut verdict.after), verdict.before.as_mut()].into_iter().zip(rescaled) {
                if let Some(Ok(figures)) = side {
                    figures.trials = rescaled.iter().map(|it| trial(calculator, &situation, it)).collect();
                }
            }
            Ok(verdict)
        });
        Ok(Verdicts { each: each.collect::<Result<_>>()?, situation })
    }
}

/// The common procedure, with the inputs and choices that one ruleset's adds.
fn widened(mut common: Procedure, own: &Procedure) -> Procedure {
    for field in own.input_fields() {
        match (common.fields.iter_mut().find(|it| it.name == field.name).map(|it| &mut it.kind), &field.kind) {
            (None, _) => common.fields.push(field.clone()),
            (Some(Kind::Choice(known)), Kind::Choice(offered)) => {
                let new: Vec<_> = offered.options.iter().filter(|it| !known.options.contains(it)).cloned().collect();
                known.options.extend(new);
            }
            _ => {}
        }
    }
    common
}

fn verdict(
    calculator: &mut Calculator,
    common: &Situation,
    book: &Rulebook,
    baseline: Option<&Rulebook>,
) -> Result<Verdict> {
    let unable = |why: String| Ok(Verdict { after: Err(why), before: None });
    if book.ruleset().procedure_index(PROCEDURE).is_err() {
        return unable(format!("it declares no `{PROCEDURE}` procedure, so it has no conversion from men and yards"));
    }
    let situation = match common.under(book) {
        Ok(situation) => situation,
        Err(fault) => return unable(fault.message().to_owned()),
    };
    // One ruleset's being too slow is no reason to lose the others.
    let find = |situation: &Situation, query: &Query| match calculator.odds(situation, query) {
        Err(fault) if fault.fault() == Fault::TooBig => Err(Diagnostic::refused(format!(
            "{}; try `linstock simulate {} {PROCEDURE}`",
            fault.message(),
            book.ruleset().id
        ))),
        odds => odds,
    };
    let forecast = Forecast::new(situation, &Query::all().of(CASUALTIES.name()), baseline, find)?;
    let before = forecast.baseline.zip(baseline).map(|(odds, book)| side(odds, book));
    Ok(Verdict { after: side(forecast.odds, book), before })
}

/// Nobody asked for this scale, so a rule's fault at it costs only the trial.
fn trial(calculator: &mut Calculator, common: &Situation, Rescaled { scale, value, book }: &Rescaled) -> Trial {
    let side =
        verdict(calculator, common, book, None).map_or_else(|fault| Err(fault.message().to_owned()), |it| it.after);
    Trial { scale: scale.clone(), value: value.clone(), side }
}

fn side(odds: Result<Odds>, book: &Rulebook) -> Side {
    let odds = odds.map_err(|rule| rule.message().to_owned())?;
    let summary = Found::within(&odds, CASUALTIES.name()).and_then(Summary::of);
    let summary = summary.ok_or("its casualties are not a number")?;
    Ok(Figures { summary, odds, minutes: scales::minutes(book), trials: Vec::new() })
}

impl Verdict {
    fn side(&self, is_baseline: bool) -> Option<&Side> {
        if is_baseline { self.before.as_ref() } else { Some(&self.after) }
    }

    fn figures(&self, is_baseline: bool) -> Option<&Figures> {
        self.side(is_baseline)?.as_ref().ok()
    }
}

impl Figures {
    /// Spread over mean. Fire that can do nothing has no luck to measure.
    fn luck(&self) -> Option<f64> {
        (self.summary.mean > 0.0).then(|| self.summary.sd / self.summary.mean)
    }

    /// The mean, spread over the length of a turn.
    fn per_minute(&self) -> Option<f64> {
        Some(self.summary.mean / self.minutes?)
    }

    fn casualties(&self) -> Option<&Distribution> {
        self.odds.output(CASUALTIES.name()).ok()
    }
}
