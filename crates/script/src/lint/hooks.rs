//! A house rule's hooks, checked against the steps around them.

use linstock_core::{Diagnostic, FieldSpec, Name, Place, Procedure, Result, Rule, Step, names};
use linstock_engine::{Fate, Rulebook, When};

use super::Uses;
use crate::declare::Target;
use crate::facts::Facts;
use crate::script::Script;

/// A hook or a new step, as its script declared it.
#[derive(Debug, Clone)]
pub(crate) struct Hook {
    pub(crate) target: Target,
    pub(crate) step: Name,
    /// It is none for a step.
    pub(crate) when: Option<When>,
    /// The name of its closure.
    pub(crate) function: Name,
    pub(crate) rule: Rule,
    pub(crate) place: Place,
}

/// A hook in its place in a procedure.
struct Hooked<'a> {
    hook: &'a Hook,
    procedure: &'a Procedure,
    /// Its step and when it runs, which sort in running order.
    turn: (usize, When),
    uses: Uses<'a>,
}

/// Checks the hooks that are for this book's ruleset.
pub(crate) fn check_hooks(script: &Script, hooks: &[Hook], book: &Rulebook) -> Result<()> {
    let (ruleset, facts, mut all) = (book.ruleset(), Facts::of(&script.tree), Vec::new());
    for hook in hooks.iter().filter(|hook| hook.target.ruleset == ruleset.id) {
        let procedure = &ruleset.procedures[ruleset.procedure_index(&hook.target.procedure)?];
        let turn = (
            names::position("step", &hook.step, &procedure.steps, |step| &step.name)?,
            hook.when.unwrap_or(When::Instead),
        );
        all.extend(Uses::of(&facts, &hook.function).map(|uses| Hooked { hook, procedure, turn, uses }));
    }
    let faults = |it: &Hooked<'_>| it.uses.faults(script, &facts, (ruleset, it.procedure), it.turn.1 == When::Instead);
    Diagnostic::all(all.iter().flat_map(faults).collect())?;
    for hooked in &all {
        let beside = || all.iter().filter(|other| other.procedure.name == hooked.procedure.name);
        hooked.warn_of_lost_changes(script, book, beside);
        hooked.warn_of_early_reads(script, beside);
        if hooked.hook.when == Some(When::Instead) {
            hooked.warn_of_unset(beside);
        }
    }
    Ok(())
}

fn among<T>(named: &[(Name, T)], field: &str) -> bool {
    named.iter().any(|(name, _)| names::same(name, field))
}

impl<'a> Hooked<'a> {
    fn warn_of_lost_changes<I: Iterator<Item = &'a Self>>(
        &self,
        script: &Script,
        book: &Rulebook,
        beside: impl Fn() -> I,
    ) {
        for (field, at) in self.uses.sets.iter().filter(|(field, _)| !self.uses.reads_back(field)) {
            let is_read_before = |end: (usize, When)| {
                let between = |other: &&Self| !std::ptr::eq(*other, self) && (self.turn..end).contains(&other.turn);
                beside().filter(between).any(|it| it.uses.escapes || it.uses.adds || among(&it.uses.reads, field))
            };
            let steps = &self.procedure.steps;
            let warning = match book.fate(&self.procedure.name, &self.hook.rule, field) {
                Some(Fate::Overwritten(step)) if !is_read_before((step, When::Instead)) => {
                    let step = &steps[step].name;
                    Diagnostic::new(format!("the step `{step}` then sets `{field}` afresh, so this change is lost"))
                        .hint(format!("make it in `after(\"{step}\", …)`"))
                }
                // A hook may put back what an earlier one changed.
                Some(Fate::Unread) if beside().any(|it| it.turn < self.turn && among(&it.uses.sets, field)) => continue,
                Some(Fate::Unread) if !is_read_before((steps.len(), When::After)) => {
                    let warning =
                        Diagnostic::new(format!("no later step reads `{field}`, so this change does nothing"));
                    match steps.iter().find(|step| step.reads.contains(field)) {
                        Some(step) => warning.hint(format!("make it in `before(\"{}\", …)`", step.name)),
                        None => warning.hint("`linstock describe` shows what each step reads"),
                    }
                }
                _ => continue,
            };
            script.warn(*at, warning);
        }
    }

    /// Warns of one of the ruleset's values that is read before the step that works it out.
    fn warn_of_early_reads<I: Iterator<Item = &'a Self>>(&self, script: &Script, beside: impl Fn() -> I) {
        let (done, to_come) = self.procedure.steps.split_at(self.turn.0 + usize::from(self.turn.1 != When::Before));
        for (name, at) in &self.uses.reads {
            let is_worked_out = |it: &FieldSpec| it.name == *name && !it.is_input && it.added_by.is_none();
            let is_set = beside()
                .any(|it| it.turn <= self.turn && (it.uses.escapes || it.uses.adds || among(&it.uses.sets, name)));
            if self.procedure.fields.iter().any(is_worked_out)
                && !is_set
                && done.iter().all(|step| !step.sets.contains(name))
                && let Some(Step { name: step, .. }) = to_come.iter().find(|step| step.sets.contains(name))
            {
                let warning =
                    Diagnostic::new(format!("`{name}` has not been worked out yet: the step `{step}` does that"));
                script.warn(*at, warning.hint(format!("read it in `after(\"{step}\", …)` or later")));
            }
        }
    }

    /// Warns of what the replaced step alone would have set, and something later needs.
    fn warn_of_unset<I: Iterator<Item = &'a Self>>(&self, beside: impl Fn() -> I) {
        let (earlier, [step, later @ ..]) = self.procedure.steps.split_at(self.turn.0) else { return };
        let is_unset = |name: &&Name| {
            let Some(field) = self.procedure.fields.iter().find(|field| field.name == **name) else { return false };
            // A later step that is replaced too needs only what its hook reads.
            let is_kept = |at: usize| beside().all(|other| other.turn != (self.turn.0 + 1 + at, When::Instead));
            let mut kept = later.iter().enumerate().filter(|(at, _)| is_kept(*at)).map(|(_, step)| step);
            let next = kept.find(|it| it.reads.contains(name) || it.sets.contains(name));
            let is_read = || beside().any(|other| other.turn > self.turn && among(&other.uses.reads, name));
            next.map_or_else(|| field.is_output || is_read(), |next| next.reads.contains(name))
                && !field.is_input
                && earlier.iter().all(|step| !step.sets.contains(name))
                && beside().all(|it| !(it.uses.escapes || it.uses.adds || among(&it.uses.sets, name)))
        };
        let unset: Vec<String> = step.sets.iter().filter(is_unset).map(|name| format!("`{name}`")).collect();
        if !unset.is_empty() {
            let message = format!("the step `{}` also set {}, and nothing does now", step.name, unset.join(" and "));
            let hint = "set it here too, if only to 0 or false; or keep the step, and hook it with `before` or `after`";
            self.hook.place.warn(Diagnostic::new(message).hint(hint));
        }
    }
}
