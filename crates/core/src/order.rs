//! The words with which a procedure is ordered in a battle.

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Kind, Name, Place, Procedure, Result, choices, names};

choices! {
    /// What a unit gives up for an order.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    #[non_exhaustive]
    pub enum Effort { Attack = "attack", Move = "move" }
}

/// What makes a procedure an order: its words, when it may be given, and what it is good for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OrderSpec {
    /// Its first word.
    pub verb: Name,
    /// The word before its target, if it has a target.
    pub link: Option<Name>,
    /// Whether its target is on the unit's own side.
    pub is_friendly: bool,
    /// Its line in the story, with `UNIT` and `TARGET` or `FRIEND` for the names.
    pub tells: String,
    /// What came of its roll, for the story, with those names and outputs in braces: `{kills|kill} on TARGET`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sums_up: Option<String>,
    /// The phases in which it may be given. With none, the game chooses one.
    pub phases: Vec<Name>,
    /// How often one unit may take it in a turn.
    pub times_a_turn: u32,
    /// What the unit gives up for it this turn.
    pub takes: Option<Effort>,
    /// The inputs with which it is offered, such as `range=1`, where a game cannot see the table.
    pub offers: Vec<String>,
    /// Each output that is good for the unit's side, and what it counts: `kills inflicted`.
    pub gains: Vec<(Name, Name)>,
    /// Each output that is good for the enemy, and what it counts.
    pub risks: Vec<(Name, Name)>,
    /// Where it was declared.
    #[serde(skip)]
    pub place: Option<Place>,
}

impl OrderSpec {
    /// An order worded like `dig UNIT`, `charge UNIT at TARGET` or `supply UNIT from FRIEND`.
    pub fn new(form: &str) -> Result<Self> {
        let words: Vec<Name> = form.split_whitespace().map(names::kebab).collect();
        let plain = |word: &str| word.len() <= 60 && word.chars().all(|it| it.is_alphanumeric() || it == '-');
        let (verb, link, is_friendly) = match words.iter().map(Name::as_str).collect::<Vec<_>>()[..] {
            [verb, "unit"] if plain(verb) => (verb, None, false),
            [verb, "unit", link, whom @ ("target" | "friend")] if plain(verb) && plain(link) => {
                (verb, Some(link), whom == "friend")
            }
            _ => {
                return Err(Diagnostic::new(format!("`{}` will not do as an order", names::shorten(form)))
                    .hint("word it like `dig UNIT`, `charge UNIT at TARGET` or `supply UNIT from FRIEND`"));
            }
        };
        Ok(Self {
            verb: verb.into(),
            link: link.map(Name::from),
            is_friendly,
            tells: link.map_or_else(|| format!("UNIT: {verb}"), |link| format!("UNIT: {verb} {link} TARGET")),
            sums_up: None,
            phases: Vec::new(),
            times_a_turn: 1,
            takes: None,
            offers: Vec::new(),
            gains: Vec::new(),
            risks: Vec::new(),
            place: None,
        })
    }

    /// Checks that what it gains and risks are outputs that can be counted.
    pub(crate) fn check(&self, procedure: &Procedure) -> Result<()> {
        let amounts: Vec<_> =
            procedure.output_fields().filter(|it| it.kind.is_numeric() || it.kind == Kind::Flag).collect();
        let mut stakes = self.gains.iter().chain(&self.risks);
        stakes
            .try_for_each(|(output, _)| {
                names::position("number among the outputs", output, &amounts, |it| &it.name).map(drop)
            })
            .map_err(|fault| self.blame(fault))
    }

    /// Places a fault where the order was declared.
    pub fn blame(&self, fault: Diagnostic) -> Diagnostic {
        self.place.iter().cloned().fold(fault, Diagnostic::at)
    }

    /// What to type: `charge UNIT at TARGET`.
    pub fn form(&self) -> String {
        let whom = if self.is_friendly { "FRIEND" } else { "TARGET" };
        format!("{} UNIT{}", self.verb, self.link.as_ref().map(|link| format!(" {link} {whom}")).unwrap_or_default())
    }

    /// When it may be given, in words: `once a turn, in the combat phase, as the unit's attack`.
    pub fn conditions(&self) -> String {
        let often = match self.times_a_turn {
            1 => "once a turn".to_owned(),
            times => format!("{times} times a turn"),
        };
        let phases = (!self.phases.is_empty()).then(|| format!("in the {} phase", self.phases.join(" or ")));
        let takes = self.takes.map(|effort| format!("as the unit's {effort}"));
        [often].into_iter().chain(phases).chain(takes).collect::<Vec<_>>().join(", ")
    }
}
