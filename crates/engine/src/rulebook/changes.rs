//! Making a house rule's changes.

use linstock_core::{Diagnostic, FieldSpec, Kind, Name, Party, Result, Step, Table, names};

use super::{Book, Stage, links};
use crate::{Change, When};

fn taken(what: &str, name: &str) -> Diagnostic {
    Diagnostic::new(format!("there is a {what} `{name}` already")).hint("choose another name")
}

impl Book {
    pub(super) fn apply(&mut self, change: &Change, house: &Name) -> Result<()> {
        match change {
            Change::Hook { procedure, step, when, rule } => {
                let at = self.ruleset.procedure_index(procedure)?;
                let procedure = &self.ruleset.procedures[at];
                let step = names::position("step", step, &procedure.steps, |step| &step.name);
                let step = step.map_err(|fault| fault.about(&procedure.name))?;
                self.hook(at, Stage { step, when: *when, house: Some(house.clone()), rule: rule.clone() })
            }
            Change::Field { procedure, field } => {
                let mut field = field.clone();
                field.default = field.kind.admit(field.default).map_err(|fault| fault.about(&field.name))?;
                field.added_by = Some(house.clone());
                self.add_field(self.ruleset.procedure_index(procedure)?, &field)
            }
            Change::Choice { procedure, input, choice, like } => {
                let procedure = &self.ruleset.procedures[self.ruleset.procedure_index(procedure)?];
                let field = &procedure.fields[procedure.slot(input)?];
                let choices = field.kind.choices();
                let choices = choices.ok_or_else(|| Diagnostic::new(format!("`{}` is not a choice", field.name)))?;
                let like = choices.options[names::position("choice", like, &choices.options, Name::as_str)?].clone();
                let (family, choice) = (choices.family.clone(), names::kebab(choice));
                if choices.options.contains(&choice) {
                    return Err(Diagnostic::new(format!("`{choice}` is a choice of `{}` already", field.name)));
                }
                self.offer(&family, &choice, Some(&like));
                self.ruleset.tables.iter_mut().for_each(|table| table.add_choice(&family, &choice, &like, house));
                self.likenesses.push((family, choice, like));
                Ok(())
            }
            Change::Procedure(new) if self.ruleset.procedure_index(&new.name).is_ok() => {
                Err(taken("procedure", &new.name))
            }
            Change::Procedure(new) => {
                let mut new = new.clone();
                new.added_by = Some(house.clone());
                let (fields, steps) = (std::mem::take(&mut new.fields), std::mem::take(&mut new.steps));
                let procedure = new.name.clone();
                self.ruleset.procedures.push(new);
                self.stages.push(Vec::new());
                let fields = fields.into_iter().map(|field| Change::Field { procedure: procedure.clone(), field });
                let steps =
                    steps.into_iter().map(|step| Change::Step { procedure: procedure.clone(), step, beside: None });
                fields.chain(steps).try_for_each(|change| self.apply(&change, house))
            }
            Change::Step { procedure, step, beside } => {
                self.add_step(self.ruleset.procedure_index(procedure)?, step, beside.as_ref(), house)
            }
            Change::Call { procedure, other, for_both } => {
                let at = self.ruleset.procedure_index(procedure)?;
                let (caller, called) =
                    (&self.ruleset.procedures[at], &self.ruleset.procedures[self.ruleset.procedure_index(other)?]);
                // A hook that resolves one of the ruleset's own procedures gives it all its inputs by hand,
                // unless it is on a question that only a battle asks.
                let is_for_battles = caller.added_by.is_some()
                    || caller.input_fields().any(|field| field.kept.is_some() && field.added_by.is_none());
                if is_for_battles || called.added_by.is_some() {
                    let mut caller = caller.clone();
                    if called.added_by.is_none() {
                        let party = if *for_both { Party::B } else { Party::A };
                        links::hand_over(&mut caller, &called.name, party, house);
                    }
                    self.ruleset.procedures[at] =
                        if *for_both { caller.calls_for_both(other) } else { caller.calls(other) };
                }
                Ok(())
            }
            Change::Table(new) if self.ruleset.table_index(&new.name).is_ok() => Err(taken("table", &new.name)),
            Change::Table(new) => {
                self.add_table(new.clone(), house);
                Ok(())
            }
            Change::Cell { table, row, column, value } => {
                let at = self.ruleset.table_index(table)?;
                self.ruleset.tables[at].set(row, column, value.clone(), house)
            }
        }
    }

    pub(super) fn add_table(&mut self, mut table: Table, by: &str) {
        table.added_by = Some(by.into());
        self.ruleset.tables.push(table);
    }

    /// Adds a step before or after another and its hooks, or else at the end.
    fn add_step(&mut self, at: usize, step: &Step, beside: Option<&(When, Name)>, house: &Name) -> Result<()> {
        let (procedure, stages) = (&mut self.ruleset.procedures[at], &mut self.stages[at]);
        let find = |name: &str| names::position("step", name, &procedure.steps, |step| &step.name);
        let place = match beside {
            _ if find(&step.name).is_ok() => return Err(taken("step", &step.name).about(&procedure.name)),
            Some((when, other)) => {
                find(other).map_err(|it| it.about(&procedure.name))? + usize::from(*when != When::Before)
            }
            None => procedure.steps.len(),
        };
        let mut step = step.clone();
        step.added_by = Some(house.clone());
        let first = stages.partition_point(|stage| stage.step < place);
        stages[first..].iter_mut().for_each(|stage| stage.step += 1);
        stages.insert(
            first,
            Stage { step: place, when: When::Instead, house: Some(house.clone()), rule: step.rule.clone() },
        );
        procedure.steps.insert(place, step);
        Ok(())
    }

    fn hook(&mut self, procedure: usize, hook: Stage) -> Result<()> {
        let stages = &mut self.stages[procedure];
        let at = stages.partition_point(|stage| (stage.step, stage.when) <= (hook.step, hook.when));
        if hook.when != When::Instead {
            stages.insert(at, hook);
        } else if let (Some(first), Some(second)) = (&stages[at - 1].house, &hook.house)
            && !stages[at - 1].rule.is(&self.ruleset.procedures[procedure].steps[hook.step].rule)
        {
            let procedure = &self.ruleset.procedures[procedure];
            let step = &procedure.steps[hook.step].name;
            return Err(Diagnostic::new(format!(
                "both `{first}` and `{second}` replace the step `{step}` of {}",
                procedure.name
            ))
            .hint("keep one, or have one of them hook `before` or `after` the step"));
        } else {
            stages[at - 1] = hook;
        }
        Ok(())
    }

    pub(super) fn add_field(&mut self, at: usize, field: &FieldSpec) -> Result<()> {
        if self.ruleset.procedures[at].fields.iter().any(|own| own.name == field.name && self.yields(own, field)) {
            self.stand_aside(at, &field.name);
        }
        let procedure = &mut self.ruleset.procedures[at];
        let agree = |old: &FieldSpec| old.kept.is_none() || field.kept.is_none() || old.kept == field.kept;
        match procedure.fields.iter_mut().find(|old| old.name == field.name) {
            None => procedure.fields.push(field.clone()),
            // House rules may share a value, such as the weather, if they agree on what it is.
            Some(old)
                if old.added_by.is_some()
                    && (&old.kind, &old.default) == (&field.kind, &field.default)
                    && agree(old) =>
            {
                old.is_output |= field.is_output;
                old.is_input |= field.is_input;
                old.kept = old.kept.take().or(field.kept.clone());
            }
            Some(old) => {
                let from = old.added_by.as_ref().map(|house| format!(", from `{house}`")).unwrap_or_default();
                let fault = Diagnostic::new(format!("{} has a `{}` already{from}", procedure.name, field.name));
                return Err(fault.hint("choose another name"));
            }
        }
        Ok(())
    }

    /// Adds a choice to every field of its family, after another.
    pub(super) fn offer(&mut self, family: &str, choice: &Name, after: Option<&Name>) {
        for field in self.ruleset.procedures.iter_mut().flat_map(|procedure| &mut procedure.fields) {
            if let Kind::Choice(choices) | Kind::Tally(choices) = &mut field.kind
                && choices.family == family
                && !choices.options.contains(choice)
            {
                let at = choices.options.iter().position(|option| Some(option) == after);
                choices.options.insert(at.map_or(0, |at| at + 1), choice.clone());
            }
        }
    }
}
