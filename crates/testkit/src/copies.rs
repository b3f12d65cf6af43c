//! Whether a choice that a house rule copies plays exactly as its original.

use std::collections::BTreeSet;

use linstock_core::host::Request;
use linstock_core::{Fault, FieldSpec, Kind, Name, Procedure, Rule, Value, names};
use linstock_engine::{Change, House, Rulebook, SeededDice, Situation, When};

use crate::{describe, random_situation, sure};

const ROLLS: u64 = 16;
const COPY: &str = "-as-copied-in-";

/// No two families share a copy's name, so that one cannot stand in for another's.
fn copy_of(choice: &str, family: &str) -> Name {
    names::kebab(&format!("{choice}{COPY}{family}"))
}

fn original_of(choice: &str) -> &str {
    choice.split_once(COPY).map_or(choice, |(original, _)| original)
}

/// Copies every choice of every field, and checks that nothing rolls differently: with each copy
/// given in turn to each input that takes it, and with copies put in every field round every step.
pub fn copies_play_as_their_originals(book: &Rulebook) {
    let copied = sure(book.clone().with_house(&copies(book)));
    let swapped = sure(copied.clone().with_house(&swaps(book)));
    let mut dice = SeededDice::new(1632);
    for procedure in &book.ruleset().procedures {
        for input in procedure.input_fields() {
            let Some(choices) = input.kind.choices() else { continue };
            for (choice, seed) in choices.options.iter().flat_map(|it| (0..ROLLS).map(move |seed| (it, seed))) {
                let mut original = random_situation(book, procedure, &mut dice);
                let mut copy = sure(original.under(&copied));
                choose(&mut original, input, choice.clone(), seed);
                choose(&mut copy, input, copy_of(choice, &choices.family), seed);
                assert_eq!(rolled(&copy, seed), rolled(&original, seed), "a copy differs in {}", describe(&copy));
            }
        }
        for seed in 0..4 * ROLLS {
            let original = random_situation(book, procedure, &mut dice);
            let (copy, named) = (sure(original.under(&swapped)), describe(&original));
            assert_eq!(rolled(&copy, seed), rolled(&original, seed), "a copy that a hook sets differs in {named}");
        }
    }
}

fn copies(book: &Rulebook) -> House {
    let (mut house, mut seen) = (House::new("copies"), BTreeSet::new());
    for procedure in &book.ruleset().procedures {
        for (field, choices) in procedure.fields.iter().filter_map(|field| Some((field, field.kind.choices()?))) {
            for like in choices.options.iter().filter(|like| seen.insert((&choices.family, *like))) {
                let (procedure, input) = (procedure.name.clone(), field.name.clone());
                let change =
                    Change::Choice { procedure, input, choice: copy_of(like, &choices.family), like: like.clone() };
                house.change(&book.ruleset().id, change, None);
            }
        }
    }
    house
}

fn swaps(book: &Rulebook) -> House {
    let mut house = House::new("swaps");
    for procedure in &book.ruleset().procedures {
        for (step, when) in procedure.steps.iter().flat_map(|step| [(step, When::Before), (step, When::After)]) {
            let (rule, procedure, step) = (swap(procedure), procedure.name.clone(), step.name.clone());
            house.change(&book.ruleset().id, Change::Hook { procedure, step, when, rule }, None);
        }
    }
    house
}

/// Puts a copy in the place of the choice in each field.
fn swap(procedure: &Procedure) -> Rule {
    let fields = procedure.fields.clone();
    Rule::new(move |play| {
        for field in &fields {
            if let Kind::Choice(choices) = &field.kind {
                let held: Name = play.request(Request::Get(field.name.clone()), None)?.to()?;
                let copy = copy_of(original_of(&held), &choices.family);
                play.request(Request::Set(field.name.clone(), copy.into()), None)?;
            }
        }
        Ok(())
    })
}

/// Gives an input a choice, or some of one. A distance whose unit a choice may switch is then given in inches.
fn choose(situation: &mut Situation, input: &FieldSpec, choice: Name, seed: u64) {
    let value = match input.kind {
        Kind::Tally(_) => Value::map([(choice, Value::Whole(1 + seed as i64 % 6))]),
        _ => choice.into(),
    };
    sure(situation.set(&input.name, value));
    let is_switched = |field: &FieldSpec| matches!(&field.kind, Kind::Distance(measure) if measure.switch.is_some());
    let distances = situation.inputs().filter(|(field, _)| is_switched(field));
    let distances: Vec<_> = distances.map(|(field, value)| (field.name.clone(), format!("{value}in"))).collect();
    for (name, inches) in distances {
        sure(situation.enter(&name, &inches));
    }
}

/// The dice thrown and the outputs, with copies as their originals. Nothing if the rules refuse.
fn rolled(situation: &Situation, seed: u64) -> Option<String> {
    let roll = match situation.resolve(&mut SeededDice::new(seed)) {
        Err(fault) if fault.fault() == Fault::Refused => return None,
        Err(fault) => panic!("{}: {fault}", describe(situation)),
        Ok(roll) => roll,
    };
    let outputs = roll.outputs.iter().map(|(name, value)| format!("{name}={}", original_of(&value.to_string())));
    Some(format!("{} from {:?}", outputs.collect::<Vec<_>>().join(" "), roll.faces()))
}

#[cfg(test)]
mod tests {
    use linstock_core::{Field, Ruleset, Step};

    use super::*;

    #[test]
    #[should_panic(expected = "a copy differs in test save cover=heavy-as-copied-in-cover")]
    fn a_rule_that_tests_a_spelling_is_caught() {
        let (cover, saved) = (Field::<Name>::new("cover"), Field::<bool>::new("saved"));
        let step = Step::new("save", "", move |play| play.get(cover).and_then(|it| play.set(saved, it == "heavy")));
        let save = Procedure::new("save", "").input(cover.choice("cover", &["none", "heavy"], ""));
        let ruleset = Ruleset::new("test", "Test").procedure(save.step(step).output(saved.flag("")));
        copies_play_as_their_originals(&sure(Rulebook::new(ruleset)));
    }
}
