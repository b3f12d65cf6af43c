//! What a player might order about the things pointed at, and the rule against whatever they may not.

use linstock_core::{Diagnostic, FieldSpec, Name, Result, Value};

use crate::grid::Square;
use crate::house::Holder;
use crate::{Adviser, Battle, Form, Offer, Side, quoted};

/// The things that a player has pointed at. Units go by their places in [`Battle::units`].
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Aim {
    /// The unit that is to act.
    pub unit: Option<usize>,
    /// The unit that it acts on.
    pub target: Option<usize>,
    /// A square of the board.
    pub square: Option<Square>,
    /// The name of an objective.
    pub objective: Option<Name>,
    /// A side, as one that takes an objective or concedes.
    pub side: Option<Side>,
}

/// The words that stand for each of those in a [`Form`].
const BLANKS: [&[&str]; 5] =
    [&["UNIT", "UNITS"], &["TARGET", "ENEMY", "FRIEND"], &["SQUARE"], &["OBJECTIVE"], &["SIDE"]];

/// An order that a player may have in mind.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Choice {
    /// The order.
    pub offer: Offer,
    /// Why it cannot be given, if it cannot.
    pub refusal: Option<Diagnostic>,
}

/// The exact odds of one thing that a roll has at stake.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// Who does what to whom.
    pub title: String,
    /// What is counted: `steps inflicted`.
    pub what: Name,
    /// Whether it is good for the unit that rolls, and not for its enemy.
    pub is_gain: bool,
    /// The chance of any at all.
    pub chance: f64,
    /// How much there is on average.
    pub mean: f64,
}

impl Form {
    /// The order that this form makes, if it has a blank for each of these names and needs no others.
    fn filled(&self, mut names: [Option<&str>; BLANKS.len()]) -> Option<String> {
        let (mut words, is_for_all) = (Vec::new(), names.iter().all(Option::is_none));
        for (part, is_optional) in self.words.split(['[', ']']).zip([false, true].into_iter().cycle()) {
            let mut fill = |word: &str| match BLANKS.iter().position(|blank| blank.contains(&word)) {
                Some(_) if word == "UNITS" && is_for_all => Some("all".to_owned()),
                Some(blank) => names[blank].take().map(|name| quoted(name).into_owned()),
                None => word.chars().all(|letter| letter.is_lowercase() || letter == '-').then(|| word.to_owned()),
            };
            let each = part.split_whitespace().map(|either| either.split('|').find_map(&mut fill));
            match each.collect::<Option<Vec<_>>>() {
                Some(filled) => words.extend(filled),
                None if is_optional => {}
                None => return None,
            }
        }
        names.iter().all(Option::is_none).then(|| words.join(" "))
    }
}

impl Battle {
    /// Every order that is about just these things: those on offer, and one for each other form of order, which
    /// may be legal or not. The verb of an umpire's override is its first two words.
    pub fn choices(&self, aim: &Aim) -> Vec<Choice> {
        let muster = self.muster();
        let [unit, target] = [aim.unit, aim.target].map(|unit| Some(muster.get(unit?)?.name.as_str()));
        if (unit.is_some(), target.is_some()) != (aim.unit.is_some(), aim.target.is_some()) {
            return Vec::new();
        }
        let mut offers = match (&aim.objective, aim.side, self.result()) {
            (None, None, None) => self.position.offers_between(aim.unit, aim.target),
            _ => Vec::new(),
        };
        offers.retain(|it| (it.unit.as_deref(), it.target.as_deref()) == (unit, target));
        offers.retain(|it| target.is_some() || it.square == aim.square);
        let (square, side) = (aim.square.map(|it| it.to_string()), aim.side.map(|it| self.sides()[it.index()]));
        let names = [unit, target, square.as_deref(), aim.objective.as_deref(), side];
        for words in self.forms().iter().filter_map(|form| form.filled(names)) {
            let mut offer = Offer { unit: unit.map(Name::from), ..Offer::new(words) }.at(target).to(aim.square, None);
            if offer.verb == "umpire" {
                offer.verb = offer.words.split(' ').take(2).collect::<Vec<_>>().join(" ").into();
            }
            offers.extend(offers.iter().all(|it| it.verb != offer.verb).then_some(offer));
        }
        offers.into_iter().map(|offer| Choice { refusal: self.refusal(&offer.words), offer }).collect()
    }

    /// What each roll that an order is sure to make has at stake. One with no exact odds is left out.
    pub(crate) fn outlook(&self, order: &str, adviser: &mut Adviser) -> Result<Vec<Outlook>> {
        let (stakes, mut outlook) = (self.position.stakes(), Vec::new());
        for attack in self.attacks(order)? {
            for stake in stakes.iter().filter(|stake| stake.procedure == attack.situation.procedure().name) {
                let Ok(odds) = adviser.odds(&attack.situation, &stake.output) else { continue };
                let amounts =
                    || odds.outcomes().iter().filter_map(|it| Some((crate::umpire::amount(&it.value)?, it.p)));
                outlook.push(Outlook {
                    title: attack.title.clone(),
                    what: stake.what.clone(),
                    is_gain: stake.for_roller,
                    chance: amounts().filter(|(amount, _)| *amount > 0.0).fold(0.0, |sum, (_, p)| sum + p),
                    mean: amounts().fold(0.0, |sum, (amount, p)| sum + amount * p),
                });
            }
        }
        Ok(outlook)
    }

    /// What `set` can change of a unit or the battle, and what each holds now. A field that is no input is the umpire's.
    pub fn settings(&self, holder: Holder) -> Vec<(FieldSpec, Value)> {
        let name = match holder {
            Holder::Unit(unit) => self.muster().get(unit).map(|unit| quoted(&unit.name).into_owned()),
            Holder::Battle => Some("battle".to_owned()),
        };
        let Some(name) = name else { return Vec::new() };
        // Some flags are only for some troops, as being mounted is.
        let is_fixed = |field: &FieldSpec, now: &Value| matches!(now, Value::Flag(is_so) if self.refusal(&format!("umpire set {name} {}={}", field.name, !is_so)).is_some());
        self.position.settings(holder).into_iter().filter(|(field, now)| !is_fixed(field, now)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_is_filled_only_if_it_has_a_place_for_the_aim_and_needs_no_more() {
        let filled =
            |form: &str, target, square| Form::new(form, "").filled([Some("1st Line"), target, square, None, None]);
        let (charge, go) = ("charge UNITS [at ENEMY]", "move UNIT to SQUARE [facing WAY] [STANCE]");
        assert_eq!(filled(charge, Some("Guards"), None).unwrap(), r#"charge "1st Line" at Guards"#);
        assert_eq!(filled(charge, None, None).unwrap(), r#"charge "1st Line""#);
        assert_eq!(filled(go, None, Some("C4")).unwrap(), r#"move "1st Line" to C4"#);
        for form in [go, "end", "set UNIT NAME=VALUE", "mount UNIT, dismount UNIT"] {
            assert_eq!([filled(form, None, None), filled(form, Some("Guards"), None)], [None, None], "{form}");
        }
        let for_nobody = |form: &str| Form::new(form, "").filled([None; 5]).unwrap();
        assert_eq!([charge, "umpire declare SIDE|draw"].map(for_nobody), ["charge all", "umpire declare draw"]);
    }
}
