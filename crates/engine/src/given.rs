//! Conditions, and tests as outputs. Both are read off the odds of the outputs that they name, taken together.

use std::sync::Arc;

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, Fault, Name, Procedure, Result, Value};

use crate::odds::one_or_list;
use crate::test::{Test, is_test};
use crate::weight::Weight;
use crate::{Distribution, Odds, Query};

/// Under a condition, no more than this share may be left unresolved.
const MOST_UNRESOLVED: f64 = 0.01;

/// The condition under which odds hold.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Given {
    /// As it was typed.
    pub test: String,
    /// The chance that it is met.
    pub p: f64,
}

enum Column {
    Output(Name),
    Test(Test),
}

impl Query {
    /// The odds, from those of queries that have no test and no condition.
    pub(crate) fn answered(
        &self,
        procedure: &Procedure,
        mut plain: impl FnMut(&Self) -> Result<Vec<Arc<Distribution>>>,
    ) -> Result<Odds> {
        if self.given.is_empty() && !self.groups.iter().flatten().any(|name| is_test(name)) {
            return plain(self).map(Odds::worked_out);
        }
        let outputs: Vec<Name> = match procedure.spreads {
            true => plain(&Self::all())?.iter().map(|output| output.name().into()).collect(),
            false => procedure.output_fields().map(|field| field.name.clone()).collect(),
        };
        let given: Vec<Test> =
            self.given.iter().map(|it| Test::parse(it, procedure, &outputs)).collect::<Result<_>>()?;
        let column = |name: &Name| match is_test(name) && !outputs.contains(name) {
            true => Test::parse(name, procedure, &outputs).map(Column::Test),
            false => Ok(Column::Output(
                outputs[linstock_core::names::position("output", name, &outputs, Name::as_str)?].clone(),
            )),
        };
        let all = || outputs.iter().map(|output| vec![output.clone()]).collect();
        let (mut answers, mut p) = (Vec::new(), 1.0);
        for group in if self.is_all() { all() } else { self.groups.clone() } {
            let columns: Vec<Column> = group.iter().map(column).collect::<Result<_>>()?;
            let tests = || {
                given
                    .iter()
                    .chain(columns.iter().filter_map(|it| if let Column::Test(test) = it { Some(test) } else { None }))
            };
            let own = columns.iter().filter_map(|it| if let Column::Output(name) = it { Some(name) } else { None });
            let mut read: Vec<Name> = own.chain(tests().flat_map(Test::outputs)).cloned().collect();
            read.order();
            read.dedup();
            let joint = plain(&Self { groups: vec![read.clone()], ..Self::all() })?.remove(0);
            let value = |row: &Value, name: &Name| match read.binary_search(name) {
                Ok(at) if read.len() > 1 => row.items()[at].clone(),
                _ => row.clone(),
            };
            if procedure.spreads {
                let seen = |name: &Name| {
                    let all: std::collections::BTreeSet<Value> =
                        joint.outcomes().iter().map(|it| value(&it.value, name)).collect();
                    all.into_iter().collect()
                };
                tests().try_for_each(|test| test.check_names(&seen))?;
            }
            let mut rows = Vec::new();
            for (row, weight) in joint.weights() {
                let output = |name: &Name| value(row, name);
                if given.iter().try_fold(true, |all, test| test.holds(procedure, &output).map(|it| it && all))? {
                    let cells = columns.iter().map(|column| match column {
                        Column::Output(name) => Ok(output(name)),
                        Column::Test(test) => test.holds(procedure, &output).map(Value::Flag),
                    });
                    rows.push((one_or_list(cells.collect::<Result<Vec<_>>>()?.into_iter()), weight));
                }
            }
            let (met, unresolved): (Weight, _) =
                (rows.iter().map(|(_, weight)| *weight).sum(), joint.unresolved_weight());
            let total: Weight = [&met, &unresolved].into_iter().sum();
            if met.is_zero() || unresolved.over(&total) > MOST_UNRESOLVED {
                return Err(self.unmet(unresolved.is_zero()));
            }
            p = met.over(joint.total());
            let named =
                columns.iter().zip(&group).map(|(it, typed)| if let Column::Output(name) = it { name } else { typed });
            answers.push(Arc::new(Distribution::new(procedure, &named.collect::<Vec<_>>(), rows.into_iter(), &total)));
        }
        let given = (!given.is_empty()).then(|| Given { test: self.given.join(" and "), p }.into());
        Ok(Odds { given, ..Odds::worked_out(answers) })
    }

    fn unmet(&self, is_certain: bool) -> Diagnostic {
        let test = linstock_core::names::shorten(&self.given.join(" and "));
        match is_certain {
            true => {
                Diagnostic::of(Fault::Impossible, format!("the condition `{test}` is impossible: no roll meets it"))
            }
            false => Diagnostic::of(
                Fault::TooBig,
                format!("the condition `{test}` is impossible, or met only by runs of dice too long to follow"),
            ),
        }
    }
}
