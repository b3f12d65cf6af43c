//! Brigades, reinforcements, objectives, endings and the umpire's powers, in each kind of game.

mod brigades;
mod endings;
mod reinforcements;
mod scenarios;
mod umpire;

use linstock_battle::action::Status;
use linstock_battle::view::json;
use linstock_battle::{Battle, Save, Side, Terms};
use linstock_catalogue::Catalogue;
use linstock_core::{Result, Source};
use linstock_engine::TypedDice;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Roster,
    PikeAndShot,
    Regiment,
}

const KINDS: [Kind; 3] = [Kind::Roster, Kind::PikeAndShot, Kind::Regiment];
const BOARDS: [Kind; 2] = [Kind::PikeAndShot, Kind::Regiment];

impl Kind {
    /// The key and value that make an ordinary unit.
    fn strength(self) -> &'static str {
        if self == Self::Roster { "bases: 4" } else { "men: 1000" }
    }

    /// A scenario on a board of 8 by 8, where Red has the south. Each unit is its name, its square or `-`, and
    /// any more keys: `Foot C8 brigade: Left`.
    fn scenario(self, head: &str, red: &[&str], blue: &[&str]) -> String {
        let unit = |unit: &&str| {
            let mut words = unit.splitn(3, ' ');
            let (name, at) = (words.next().unwrap(), words.next().unwrap());
            let at = if self == Self::Roster || at == "-" { String::new() } else { format!(", at: {at}") };
            let keys =
                format!("{}{at}{}", self.strength(), words.next().map(|it| format!(", {it}")).unwrap_or_default());
            if self == Self::Roster {
                format!("    {name}: {{{keys}}}\n")
            } else {
                format!("    - {{name: {name}, {keys}}}\n")
            }
        };
        let side = |name: &str, units: &[&str]| {
            let units: String = units.iter().map(unit).collect();
            match self {
                Self::Roster => format!("  {name}:\n{units}"),
                Self::PikeAndShot => format!("  - name: {name}\n    units:\n{units}"),
                Self::Regiment => format!("  - name: {name}\n    staff: [A, B]\n    units:\n{units}"),
            }
        };
        let rules = match self {
            Self::Roster => "ruleset: grand-empire\n".to_owned(),
            Self::PikeAndShot => {
                format!(
                    "ruleset: pike-and-shot\nfirst: Red\nown_sizes: A test\nmap: |\n{}",
                    "  . . . . . . . .\n".repeat(8)
                )
            }
            Self::Regiment => "ruleset: regiment\nboard: {columns: 8, rows: 8}\n".to_owned(),
        };
        format!("{head}\n{rules}sides:\n{}{}", side("Red", red), side("Blue", blue))
    }

    #[track_caller]
    fn table(self, head: &str, red: &[&str], blue: &[&str]) -> Table {
        self.under("", head, red, blue)
    }

    /// The same under a house rule, in which `RULESET` stands for the ruleset.
    #[track_caller]
    fn under(self, house: &str, head: &str, red: &[&str], blue: &[&str]) -> Table {
        let ruleset = ["grand-empire", "pike-and-shot", "regiment"][self as usize];
        let battle = open(&self.scenario(head, red, blue), &house.replace("RULESET", ruleset));
        Table { kind: self, battle: battle.unwrap_or_else(|fault| panic!("{self:?}: {fault}")) }
    }

    /// An objective at a square, with any more keys.
    fn objective(self, name: &str, at: &str, more: &str) -> String {
        let at = if self == Self::Roster { String::new() } else { format!(", at: {at}") };
        format!("{{name: {name}{at}, {more}}}")
    }
}

fn open(scenario: &str, house: &str) -> Result<Battle> {
    let mut terms = Terms::default();
    terms.amendments.houses.extend((!house.is_empty()).then(|| Source::new("test.house.rhai", house)));
    Catalogue::new().new_battle(&Source::new("test.yaml", scenario), terms, 1)
}

struct Table {
    kind: Kind,
    battle: Battle,
}

impl Table {
    /// Gives an order with exactly these dice, and returns its story.
    #[track_caller]
    fn roll(&mut self, order: &str, faces: &[i64]) -> String {
        let mut dice = TypedDice::new(faces.iter().copied());
        let report = self.battle.order_with(order, &mut dice).and_then(|report| dice.finish().map(|()| report));
        report.unwrap_or_else(|fault| panic!("{:?}: {order}: {fault}", self.kind)).entry.story().to_string()
    }

    #[track_caller]
    fn order(&mut self, order: &str) -> String {
        self.roll(order, &[])
    }

    #[track_caller]
    fn refuses(&mut self, order: &str, why: &str) {
        let before = json::position(&self.battle);
        let fault = self.battle.order(order).err().unwrap_or_else(|| panic!("{:?} took `{order}`", self.kind));
        says(&fault.to_string(), why);
        assert_eq!(json::position(&self.battle), before);
    }

    /// Ends every phase of this turn. These dice go with the order that ends the last.
    #[track_caller]
    fn end_turn(&mut self, faces: &[i64]) -> String {
        let (turn, mut story) = (self.battle.turn(), String::new());
        while self.battle.turn() == turn && self.battle.result().is_none() {
            story = match self.battle.order_with("end", &mut TypedDice::default()) {
                Ok(report) => {
                    assert!(faces.is_empty() || self.battle.turn() == turn, "{:?} threw no die", self.kind);
                    report.entry.story().to_string()
                }
                Err(_) => self.roll("end", faces),
            };
        }
        story
    }

    /// Each unit's status by its first letter: waiting, fighting or lost.
    fn statuses(&self) -> String {
        let letter = |status| match status {
            Status::Waiting => 'w',
            Status::Fighting => 'f',
            _ => 'l',
        };
        self.battle.muster().iter().map(|unit| letter(unit.status)).collect()
    }

    fn square(&self, unit: usize) -> String {
        let key = if self.kind == Kind::Regiment { "at" } else { "square" };
        self.battle.units()[unit][key].as_str().unwrap_or("-").to_owned()
    }

    /// `Red`, `Blue`, `draw`, or `open` if there is no result.
    fn outcome(&self) -> &str {
        let name = |side: Side| self.battle.sides()[side.index()];
        self.battle.result().map_or("open", |verdict| verdict.winner.map_or("draw", name))
    }

    #[track_caller]
    fn survives_a_save(&self) {
        let save = Save::read(&Source::new("test.battle", &self.battle.save())).unwrap();
        let reopened = Catalogue::new().resume_battle(save).unwrap();
        assert_eq!(json::position(&reopened), json::position(&self.battle), "{:?}", self.kind);
        assert_eq!((reopened.board(), reopened.orders()), (self.battle.board(), self.battle.orders()));
    }
}

#[track_caller]
fn says(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "`{wanted}` is not in:\n{text}");
}
