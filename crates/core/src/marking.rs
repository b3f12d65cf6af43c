//! Whatever is rolled, typed in and recorded like a die: dice with symbols, cards, and players' choices.

use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Die, Result, Value, limits, names};

/// What sets a [`Die`] apart from one with numbers on it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Marking {
    role: Role,
    /// What faces 1, 2, … stand for. There are none if each face stands for its own number.
    labels: Vec<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Role {
    Die,
    Card,
    /// With the face of its first option.
    Choice(i64),
}

impl Die {
    /// A die with these faces, one for each side. Each is a whole number or a name.
    pub fn showing(faces: &[Value]) -> Result<Self> {
        Self::marked(&Self::plain_faces(faces)?, |_| Role::Die)
    }

    /// A deck or a bag of these cards, as the next card to come from it. Each is a whole number or a name.
    pub fn deck(cards: &[Value]) -> Result<Self> {
        if !(1..=limits::SIDES as usize).contains(&cards.len()) {
            return Err(Diagnostic::new(format!("a deck or bag holds 1 to {}, not {}", limits::SIDES, cards.len())));
        }
        Self::marked(&Self::plain_faces(cards)?, |_| Role::Card)
    }

    /// A player's choice among these options.
    pub fn choice(options: &[Value]) -> Result<Self> {
        if !(1..=limits::OPTIONS).contains(&options.len()) {
            let most = limits::OPTIONS;
            return Err(Diagnostic::new(format!("a choice has 1 to {most} options, not {}", options.len())));
        }
        let first = |at: &usize| !options[..*at].contains(&options[*at]);
        let options: Vec<Value> = (0..options.len()).filter(first).map(|at| options[at].clone()).collect();
        Self::marked(&options, Role::Choice)
    }

    fn plain_faces(faces: &[Value]) -> Result<Vec<Value>> {
        let plain = |face: &Value| match face.simplified() {
            face @ (Value::Whole(_) | Value::Text(_)) => Ok(face),
            other => Err(other.is_not("a whole number or a name")),
        };
        faces.iter().map(plain).collect()
    }

    /// `role` is given the first face.
    fn marked(shown: &[Value], role: fn(i64) -> Role) -> Result<Self> {
        let numbers = shown.iter().map(|face| if let Value::Whole(number) = face { Some(*number) } else { None });
        let (mut labels, mut places) = (Vec::new(), HashMap::new());
        let faces: Vec<i64> = numbers.collect::<Option<_>>().unwrap_or_else(|| {
            let face = |label: &Value| {
                *places.entry(label.clone()).or_insert_with(|| {
                    labels.push(label.clone());
                    labels.len() as i64
                })
            };
            shown.iter().map(face).collect()
        });
        let marking = Marking { role: role(faces.first().copied().unwrap_or(0)), labels };
        let is_ordinary = marking.role == Role::Die && marking.labels.is_empty();
        Ok(Self { marking: (!is_ordinary).then(|| marking.into()), ..Self::with_faces(faces)? })
    }

    /// The deck once a card with this face has been drawn, unless that leaves none.
    pub fn after_drawing(&self, face: i64) -> Option<Self> {
        let mut faces: Vec<i64> = self.faces().collect();
        faces.remove(faces.binary_search(&face).ok()?);
        Some(Self { marking: self.marking.clone(), ..Self::with_faces(faces).ok()? })
    }

    fn labels(&self) -> &[Value] {
        self.marking.as_ref().map_or(&[], |marking| &marking.labels)
    }

    /// Whether its faces stand for names, and so are typed in as those.
    pub fn is_named(&self) -> bool {
        !self.labels().is_empty()
    }

    /// Whether it is the next card from a deck.
    pub fn is_card(&self) -> bool {
        self.marking.as_ref().is_some_and(|marking| marking.role == Role::Card)
    }

    /// The face that it shows if it is a choice which nobody makes: that of its first option.
    #[inline]
    pub fn undecided(&self) -> Option<i64> {
        if let Role::Choice(first) = self.marking.as_ref()?.role { Some(first) } else { None }
    }

    /// What a player does with it: `roll`, `draw` or `choose`.
    pub fn verb(&self) -> &'static str {
        match self.marking.as_ref().map(|marking| marking.role) {
            Some(Role::Card) => "draw",
            Some(Role::Choice(_)) => "choose",
            _ => "roll",
        }
    }

    /// What a face stands for: its name, or else its own number.
    pub fn label(&self, face: i64) -> Value {
        let named = usize::try_from(face.saturating_sub(1)).ok().and_then(|at| self.labels().get(at));
        named.cloned().unwrap_or(Value::Whole(face))
    }

    /// Each different face, lowest first.
    pub fn different_faces(&self) -> Vec<i64> {
        let mut faces: Vec<i64> = self.faces().collect();
        faces.dedup();
        faces
    }

    /// The face that a player means by a name, or by as much of its start as no other has.
    pub fn named(&self, typed: &str) -> Result<i64> {
        let all = self.different_faces().into_iter().map(|face| (face, self.label(face).to_string()));
        let (all, start): (Vec<(i64, String)>, _) = (all.collect(), names::kebab(typed));
        let mut begun = all.iter().filter(|(_, name)| names::kebab(name).starts_with(start.as_str()));
        let what = match self.verb() {
            "roll" => "face",
            "draw" => "card",
            _ => "option",
        };
        match (names::position(what, typed, &all, |(_, name)| name), begun.next(), begun.next()) {
            (Ok(at), ..) => Ok(all[at].0),
            (_, Some((face, _)), None) if start.starts_with(char::is_alphabetic) => Ok(*face),
            (Err(_), ..) if self.is_card() && self.labels().iter().any(|it| names::same(&it.to_string(), typed)) => {
                Err(Diagnostic::new(format!("no `{}` is left to draw", names::shorten(typed))))
            }
            (Err(unknown), ..) => Err(unknown),
        }
    }

    /// As it is named after its [verb](Die::verb), if it is no ordinary die.
    pub(crate) fn write_marked(&self, f: &mut fmt::Formatter<'_>) -> Option<fmt::Result> {
        let role = self.marking.as_ref()?.role;
        let mut each: Vec<String> = self.different_faces().iter().map(|face| self.label(*face).to_string()).collect();
        Some(match role {
            Role::Die => write!(f, "D({})", names::shorten(&each.join(","))),
            Role::Card => write!(f, "one of {}", self.sides()),
            Role::Choice(_) => {
                let last = each.pop().unwrap_or_default();
                write!(f, "{}{}{last}", each.join(", "), if each.is_empty() { "" } else { " or " })
            }
        })
    }
}
