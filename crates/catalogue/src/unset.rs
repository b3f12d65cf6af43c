//! Warnings of a house rule's inputs that would stick at their defaults in a battle.

use std::collections::BTreeSet;

use linstock_battle::Battle;
use linstock_battle::house::Effect;
use linstock_core::yaml::{self, Node};
use linstock_core::{Diagnostic, FieldSpec, Keeper, Name, Procedure, Result, names};
use linstock_engine::Change;
use linstock_script::HouseRule;

/// Leaves a warning at each input of a house rule that nothing will set in a battle between players.
pub fn warn_of_unset_inputs(battle: &Battle) -> Result<()> {
    warn(battle, None)
}

/// The same, or for a `forecast` with these effects, in which nobody types an input or a `set`.
pub(crate) fn warn(battle: &Battle, forecast: Option<&[Effect]>) -> Result<()> {
    let houses = battle.terms().amendments.houses.iter().map(linstock_script::house).collect::<Result<Vec<_>>>()?;
    let ruleset = battle.book().ruleset();
    let mut set: BTreeSet<Name> = houses.iter().flat_map(HouseRule::writes).collect();
    add_keys(&yaml::parse(&battle.scenario().source)?, &mut set);
    let offers = ruleset.procedures.iter().filter_map(|it| it.order.as_ref()).flat_map(|order| &order.offers);
    set.extend(offers.flat_map(|offer| offer.split([' ', '='])).map(names::snake));
    let is_set = |name: &str| ["", "a_", "b_"].iter().any(|side| set.contains(&*format!("{side}{name}")));
    let inputs = || ruleset.procedures.iter().flat_map(Procedure::input_fields);
    let is_games_word = |name: &Name| inputs().any(|it| it.name == *name && it.added_by.is_none());

    for house in houses.iter().map(HouseRule::house) {
        let is_idle = forecast.into_iter().flatten().any(|effect| effect.house == *house.name() && effect.games == 0);
        for (_, change, place) in house.changes().filter(|(id, ..)| **id == ruleset.id) {
            let (Change::Field { procedure, field }, Some(place)) = (change, place) else { continue };
            let procedure = &ruleset.procedures[ruleset.procedure_index(procedure)?];
            // A board fills in the square that it asks about.
            let is_asked = procedure.name == "ground" && field.name == "square";
            if !field.is_input || is_asked || is_set(&field.name) {
                continue;
            }
            // An input of a call takes the value of the caller's input of that name.
            let kept = field
                .kept
                .as_ref()
                .or_else(|| inputs().filter(|it| it.name == field.name).find_map(|it| it.kept.as_ref()));
            let hint = match kept {
                // The inputs of a new order are there to be typed, and another new procedure is not rolled unless called.
                None if procedure.added_by.is_some() && (procedure.order.is_none() || forecast.is_none()) => continue,
                None if procedure.order.is_some() => {
                    format!("list its values in the order's `offers`, as \"{}=…\"", field.name)
                }
                None => keep_it(field, forecast.is_some()),
                // The word of one of the game's procedures may be meant for a field that the unit has by another name.
                Some(kept) if battle.remembers(kept) && !is_set(&kept.name) && is_games_word(&kept.name) => format!(
                    "units have no `{}` of their own: `battle show --json` gives the names of what they have",
                    kept.name
                ),
                // Players can `set` what is kept, and a rule that is in force by default needs nothing set.
                Some(_) if forecast.is_none() || !(is_idle || field.default == false.into()) => continue,
                Some(kept) if is_set(&kept.name) || !battle.remembers(kept) => continue,
                Some(kept) if kept.keeper == Keeper::Battle => {
                    format!("give `{}` under `battle:` in the scenario", kept.name)
                }
                Some(kept) => format!("give `{}` to a unit in the scenario", kept.name),
            };
            let what = if forecast.is_some() { "these games" } else { "this battle" };
            let message = format!("nothing in {what} sets `{}`, so it is always {}", field.name, shown(field));
            place.warn(Diagnostic::new(message).hint(hint));
        }
    }
    Ok(())
}

fn keep_it(field: &FieldSpec, is_forecast: bool) -> String {
    let keep = "add `.kept_by(\"unit\")`, `\"target\"` or `\"battle\"`, and give it in the scenario";
    if is_forecast { keep.to_owned() } else { format!("{keep}; or type `{}=…` after each order", field.name) }
}

fn shown(field: &FieldSpec) -> String {
    field.default.to().map_or_else(|_| field.default.to_string(), |flag| if flag { "yes" } else { "no" }.to_owned())
}

/// Adds every key of a scenario: a unit's, the battle's, and the inputs of a roster that it describes.
fn add_keys(node: &Node, keys: &mut BTreeSet<Name>) {
    if node.is_list() {
        node.list().into_iter().flatten().for_each(|item| add_keys(item, keys));
    } else if node.is_map() {
        for (key, value) in node.entries().into_iter().flatten() {
            keys.extend(key.text().map(names::snake));
            add_keys(value, keys);
        }
    }
}
