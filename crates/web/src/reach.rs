//! Where a house rule does something, so that the page offers it there and nowhere else.

use linstock_core::{FieldSpec, Name, Procedure, Result, Ruleset, Source};
use linstock_engine::Change;

/// A ruleset's id and one of its procedures.
type Target = (Name, Name);

/// The procedures of these rulesets that a house rule changes, and those that it adds to them.
pub(crate) fn reach(house: &Source, rulesets: &[&Ruleset]) -> Result<(Vec<Target>, Vec<Target>)> {
    let rule = linstock_script::house(house)?;
    let (mut changed, mut added) = (Vec::new(), Vec::new());
    for ruleset in rulesets {
        let changes = || rule.house().changes().filter(|(id, ..)| **id == ruleset.id).map(|(_, change, _)| change);
        let is_named = |procedure: &Procedure| {
            rule.amended().any(|(id, name, _)| *id == ruleset.id && (name.is_empty() || *name == procedure.name))
        };
        // A new choice is offered by every input of its family.
        let family = |field: &FieldSpec| field.kind.choices().map(|choices| choices.family.clone());
        let families: Vec<Name> = changes()
            .filter_map(|change| {
                let Change::Choice { procedure, input, .. } = change else { return None };
                let procedure = ruleset.procedures.iter().find(|it| it.name == *procedure)?;
                family(&procedure.fields[procedure.find(input)?])
            })
            .collect();
        let offers =
            |procedure: &Procedure| procedure.input_fields().filter_map(family).any(|it| families.contains(&it));

        let mut names: Vec<&Name> =
            ruleset.procedures.iter().filter(|it| is_named(it) || offers(it)).map(|it| &it.name).collect();
        while let Some(caller) = (ruleset.procedures.iter())
            .find(|it| !names.contains(&&it.name) && it.calls.iter().any(|called| names.contains(&called)))
        {
            names.push(&caller.name);
        }
        changed.extend(names.into_iter().map(|name| (ruleset.id.clone(), name.clone())));
        added.extend(changes().filter_map(|change| match change {
            Change::Procedure(new) => Some((ruleset.id.clone(), new.name.clone())),
            _ => None,
        }));
    }
    Ok((changed, added))
}
