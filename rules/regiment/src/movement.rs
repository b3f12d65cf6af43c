//! How far a unit may move, and what a square costs it.

use linstock_core::{Choice, Diagnostic, Field, FromValue, Play, Procedure, Result, Step, Value, choices};
use linstock_engine::Rulebook;

use crate::combat::{self, FORMATION, Formation, QUALITY, Quality, formation_forbidden};

choices! {
    /// The three arms.
    pub(crate) enum Arm as "arm" { Infantry = "infantry", Cavalry = "cavalry", Artillery = "artillery" }
}

choices! {
    /// The only terrain that the draft has.
    pub(crate) enum Terrain as "terrain" { Open = "open" }
}

pub(crate) const MOVEMENT: &str = "movement";
pub(crate) const GROUND: &str = "ground";
pub(crate) const MOST_POINTS: i64 = 1000;

pub(crate) const ARM: Field<Choice<Arm>> = Field::new("arm");
pub(crate) const DISMOUNTED: Field<bool> = Field::new("dismounted");
pub(crate) const TERRAIN: Field<Choice<Terrain>> = Field::new("terrain");
pub(crate) const POINTS: Field<i64> = Field::new("points");
pub(crate) const COST: Field<i64> = Field::new("cost");

/// A number, or the rule that forbids the thing.
pub(crate) type Answer = Result<i64, String>;

/// The tables in force: as a step sees them, or as a board does before it has asked any hook.
pub(crate) trait Tables {
    fn cell<T: FromValue>(&mut self, table: &str, row: impl Into<Value>, column: impl Into<Value>) -> Result<T>;
    fn unless_blank(&mut self, table: &str, row: Value, column: Value) -> Result<Option<i64>>;
}

impl Tables for Play<'_> {
    fn cell<T: FromValue>(&mut self, table: &str, row: impl Into<Value>, column: impl Into<Value>) -> Result<T> {
        Play::cell(self, table, row, column)
    }

    fn unless_blank(&mut self, table: &str, row: Value, column: Value) -> Result<Option<i64>> {
        self.lookup(table, row, column)
    }
}

impl Tables for &Rulebook {
    fn cell<T: FromValue>(&mut self, table: &str, row: impl Into<Value>, column: impl Into<Value>) -> Result<T> {
        let (table, row, column) =
            (&self.ruleset().tables[self.ruleset().table_index(table)?], row.into(), column.into());
        table.find(&row, &column)?.ok_or_else(|| table.lacks(&row, &column))?.value.to()
    }

    fn unless_blank(&mut self, table: &str, row: Value, column: Value) -> Result<Option<i64>> {
        self.cell(table, row, column)
    }
}

/// All that the tables ask about troops on the move.
pub(crate) struct Marchers {
    pub(crate) arm: Choice<Arm>,
    pub(crate) quality: Choice<Quality>,
    pub(crate) formation: Choice<Formation>,
    pub(crate) dismounted: bool,
}

impl Marchers {
    fn of(play: &mut Play<'_>) -> Result<Self> {
        let (arm, dismounted) = (play.get(ARM)?, play.get(DISMOUNTED)?);
        play.refuse_if(dismounted && arm != Arm::Cavalry, "only cavalry can be dismounted")?;
        Ok(Self { arm, quality: play.get(QUALITY)?, formation: play.get(FORMATION)?, dismounted })
    }

    fn moves_as(&self) -> Choice<Arm> {
        if self.arm == Arm::Cavalry && self.dismounted { Arm::Infantry.into() } else { self.arm.clone() }
    }

    /// The rule that keeps them out of their formation, if there is one.
    pub(crate) fn forbidden(&self, tables: &mut impl Tables) -> Result<Option<String>> {
        let Self { arm, quality, formation, dismounted } = self;
        let original = formation.known()?;
        if !tables.cell("formations", formation, arm)? {
            return Ok(Some(match original {
                Formation::Skirmish | Formation::Square if *arm == Arm::Artillery => {
                    "guns are either in line or limbered in column".into()
                }
                _ => format!("{arm} cannot form {formation}"),
            }));
        }
        let mounted = *arm == Arm::Cavalry && !dismounted;
        formation_forbidden(original, quality, mounted, |column| tables.cell("quality", quality, column))
    }

    pub(crate) fn speed(&self, tables: &mut impl Tables) -> Result<i64> {
        let arm = self.moves_as();
        let usual: i64 = tables.cell("speed", &self.quality, arm.known()?)?;
        let pace = (usual + tables.cell::<i64>("arm-speed", arm, Value::Nothing)?).max(0);
        Ok(pace * tables.cell::<i64>("formation-speed", &self.formation, Value::Nothing)?)
    }

    pub(crate) fn cost(&self, terrain: &str, tables: &mut impl Tables) -> Result<Answer> {
        let arm = self.moves_as();
        let cost = tables.unless_blank("terrain", terrain.into(), (&arm).into())?;
        Ok(cost.ok_or_else(|| format!("{arm} cannot enter {terrain}")))
    }
}

/// A question about troops and a terrain.
fn question(name: &str, about: &str, terrain: &str) -> Procedure {
    Procedure::new(name, about)
        .input(ARM.options("Its arm"))
        .input(combat::quality(QUALITY, "Its quality"))
        .input(FORMATION.options("Its formation"))
        .input(DISMOUNTED.flag("It is cavalry on foot"))
        .input(TERRAIN.options(terrain))
}

const MARCHERS: [&str; 4] = [ARM.name(), QUALITY.name(), FORMATION.name(), DISMOUNTED.name()];

/// A last step, so that a hook may take away more than there is.
fn at_least(least: i64, field: Field<i64>, about: &str) -> Step {
    let raise = move |play: &mut Play<'_>| if play.get(field)? < least { play.set(field, least) } else { Ok(()) };
    Step::new("least", about, raise).reads([field.name()]).sets([field.name()])
}

pub(crate) fn movement() -> Procedure {
    let allowance = Step::new("allowance", "Arm and quality give a speed, which the formation multiplies", |play| {
        let marchers = Marchers::of(play)?;
        if let Some(rule) = play.quietly(|play| marchers.forbidden(play))? {
            return Err(Diagnostic::refused(rule));
        }
        let speed = marchers.speed(play)?;
        play.set(POINTS, speed)
    });
    question(MOVEMENT, "How far a unit may move this turn", "The terrain in which it starts")
        .step(allowance.reads(MARCHERS).sets([POINTS.name()]))
        .step(at_least(0, POINTS, "No unit moves less than no cards"))
        .output(POINTS.whole(-MOST_POINTS..=MOST_POINTS, "Cards that it may move"))
}

pub(crate) fn ground() -> Procedure {
    let cost = Step::new("cost", "Terrain and arm give the cost, or close the square", |play| {
        let (marchers, terrain) = (Marchers::of(play)?, play.get(TERRAIN)?);
        let cost = marchers.cost(terrain.name(), play)?.map_err(Diagnostic::refused)?;
        play.set(COST, cost)
    });
    question(GROUND, "What it costs a unit to enter a square", "The square's terrain")
        .step(cost.reads(MARCHERS).reads([TERRAIN.name()]).sets([COST.name()]))
        .step(at_least(1, COST, "No square costs less than a card"))
        .output(COST.whole(-MOST_POINTS..=MOST_POINTS, "Cards of its movement spent"))
}
