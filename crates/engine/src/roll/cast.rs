//! Who is who in a roll, so that its prompts and its explanation can use their names.

use linstock_core::{FieldSpec, Kind, Name, Party, Procedure, Value};

/// What a rule's words call the unit that acts, and the one that it acts on.
const ROLES: [&str; 2] = ["UNIT", "TARGET"];
/// What they are called in a roll for one side, outside a battle.
const UNNAMED: [&str; 2] = ["the unit", "the target"];
/// How the fields of each side begin, where both act.
const PREFIXES: [&str; 2] = ["a_", "b_"];

/// The names of the unit that acts and of its target: their own in a battle, and otherwise `A` and `B`
/// where both act.
///
/// A rule's notes and titles call the two `UNIT` and `TARGET`. The unit rolls the dice, except for saves
/// and where a purpose begins with someone else: `TARGET: to strike back`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cast([Option<Name>; 2]);

impl Cast {
    /// A unit, and its target if it has one.
    pub fn new(unit: &str, target: Option<&str>) -> Self {
        Self([Some(unit.into()), target.map(Name::from)])
    }

    /// The same two as a procedure sees them when it is resolved for one of them.
    pub(crate) fn within(&self, procedure: &Procedure, party: Party) -> Self {
        match (&self.0, party) {
            ([None, None], _) if procedure.fields.iter().any(|field| side_of(procedure, field).is_some()) => {
                Self::new("A", Some("B"))
            }
            (_, Party::A) => self.clone(),
            ([unit, target], Party::B) => Self([target.clone(), unit.clone()]),
        }
    }

    /// What one of the two is called.
    pub fn name(&self, party: Party) -> &str {
        self.0[party as usize].as_deref().unwrap_or(UNNAMED[party as usize])
    }

    /// A text with their names in place of the words `UNIT` and `TARGET`.
    pub fn fill(&self, text: &str) -> String {
        let named = |word: &str| ROLES.iter().position(|role| *role == word).map(|at| self.name(Party::BOTH[at]));
        let pieces = text.split_inclusive(|letter: char| !letter.is_alphanumeric()).flat_map(|piece| {
            let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
            [named(word).unwrap_or(word), &piece[word.len()..]]
        });
        pieces.collect()
    }

    /// Who throws a handful, if that is known, and the rest of its purpose.
    pub(crate) fn roller(&self, purpose: &str) -> (Option<Name>, Name) {
        let stated = purpose.split_once(':').filter(|(who, _)| who.split(' ').any(|word| ROLES.contains(&word)));
        let (who, purpose) = match (stated, &self.0) {
            (Some((who, purpose)), _) => (Some(self.fill(who).into()), purpose.trim_start()),
            (None, [_, Some(target)]) if purpose.starts_with("to save") => (Some(target.clone()), purpose),
            (None, [unit, _]) => (unit.clone(), purpose),
        };
        (who, self.fill(purpose).into())
    }

    /// Whose a field is, where its name or its description says so, and its name without that.
    pub fn owner<'a>(&self, procedure: &Procedure, field: &'a FieldSpec) -> (Option<Party>, &'a str) {
        if let Some((party, rest)) = side_of(procedure, field) {
            return (Some(party), rest);
        }
        let is_said = field.about.starts_with("The target") || field.about.contains("that the target");
        match field.name.strip_prefix("target_") {
            _ if self.0[1].is_none() => (None, &field.name),
            Some(rest) => (Some(Party::B), rest),
            None => (is_said.then_some(Party::B), &field.name),
        }
    }

    /// A field in players' words: `bases lost by 44th Foot` for `b_bases_lost`.
    pub fn label(&self, procedure: &Procedure, field: &FieldSpec) -> String {
        let (owner, name) = self.owner(procedure, field);
        let link = if ["lost", "taken", "carried"].iter().any(|done| name.ends_with(done)) { "by" } else { "for" };
        let owner = owner.map(|party| format!(" {link} {}", self.name(party))).unwrap_or_default();
        name.replace('_', " ") + &owner
    }

    /// A choice in players' words: `44th Foot pushed back` for `b-pushed-back`. No other value has any.
    pub fn choice(&self, field: &FieldSpec, value: &Value) -> Option<String> {
        let (Kind::Choice(choices), Some(choice)) = (&field.kind, value.as_text()) else { return None };
        let (first, rest) = choice.split_at(choice.find('-').unwrap_or(choice.len()));
        let has = |side: &str| choices.options.iter().any(|option| option.strip_prefix(side) == Some(rest));
        // Grades may run from A to D.
        let is_a_side = field.is_output && self.0[1].is_some() && has("a") && has("b") && !has("c");
        Some(match ["a", "b"].iter().position(|side| is_a_side && *side == first) {
            Some(at) => self.name(Party::BOTH[at]).to_owned() + &rest.replace('-', " "),
            None => choice.replace('-', " "),
        })
    }
}

/// The side that a field belongs to, and the rest of its name, in a procedure that has fields for both.
fn side_of<'a>(procedure: &Procedure, field: &'a FieldSpec) -> Option<(Party, &'a str)> {
    let (at, rest) = PREFIXES.iter().enumerate().find_map(|(at, it)| Some((at, field.name.strip_prefix(it)?)))?;
    let has_both = procedure.fields.iter().any(|other| other.name.starts_with(PREFIXES[1 - at]));
    has_both.then_some((Party::BOTH[at], rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_become_names_and_a_name_is_not_read_again() {
        let cast = Cast::new("TARGET Company", Some("44th"));
        assert_eq!(cast.fill("UNIT's UNITS hit TARGET."), "TARGET Company's UNITS hit 44th.");
    }

    #[test]
    fn the_unit_rolls_unless_the_dice_are_saves_or_the_purpose_names_another() {
        let cast = Cast::new("57e", Some("44th"));
        for (purpose, who, rest) in [
            ("to hit: on 4+", "57e", "to hit: on 4+"),
            ("to save for cover", "44th", "to save for cover"),
            ("UNIT: to save the colours", "57e", "to save the colours"),
            ("the unit behind TARGET: to save", "the unit behind 44th", "to save"),
        ] {
            assert_eq!(cast.roller(purpose), (Some(who.into()), rest.into()));
        }
    }
}
