//! A minute or two of volleys from formed or open-order infantry.

use linstock_core::{
    Choices, Family, Field, FieldSpec, Inches, Kind, Name, Play, Procedure, Result, Score, Step, Value,
};

use crate::performance::{
    self, BASES, GRADE, Grade, JOINED_BY, MORALE, OPEN_ORDER, PERFORMANCE, POOR_SUPPLY, REROLL, WEAPON,
};
use crate::rulings::MarksmanRange;
use crate::target::{self, KILLS, RANGE};

const CARBINES: Field<bool> = Field::new("cavalry_carbines");

/// The inputs that describe the firing unit.
pub(crate) fn firer() -> [FieldSpec; 9] {
    let others = Kind::Tally(Choices::new(Grade::FAMILY, Grade::NAMES));
    [
        GRADE.options("The firers' grade").default(Grade::VeteranLine),
        BASES.whole(1..=1000, "Bases firing, each of 120 muskets").default(4).usually(1..=12),
        WEAPON.options("What they fire"),
        OPEN_ORDER.flag("The firers are in open order"),
        MORALE.options("The firers' morale"),
        POOR_SUPPLY.flag("Bad muskets, bad powder or sickness"),
        REROLL.options("Which die rifles reroll, beyond 1\" and up to 2\""),
        JOINED_BY.of(others, "Further bases of other grades, such as guards:2+landwehr:4"),
        CARBINES.flag("The firers are cavalry with carbines"),
    ]
}

pub(crate) fn procedure() -> Procedure {
    let [grade, bases, others @ ..] = firer();
    let musketry = Procedure::new("musketry", "A unit's volleys at one target")
        .inputs([grade, bases, target::range(&[1, 2, 3, 4])])
        .inputs(others)
        .output(PERFORMANCE.options("How well the unit shot, after drops"))
        .step(performance::step())
        .step(
            Step::new("table", "Performance and bases give the kills", table)
                .reads([PERFORMANCE.name(), BASES.name(), JOINED_BY.name()])
                .sets([KILLS.name()]),
        )
        .step(
            Step::new("range", "A die per kill, to be saved by distance", range)
                .reads([WEAPON.name(), CARBINES.name(), RANGE.name(), KILLS.name()])
                .sets([KILLS.name()]),
        );
    target::suffers(musketry, "musketry-formation", "musketry-cover")
}

fn table(play: &mut Play<'_>) -> Result<()> {
    let joined: i64 = performance::companions(play)?.iter().map(|unit| unit.strength).sum();
    let (performance, bases) = (play.get(PERFORMANCE)?, play.get(BASES)? + joined);
    let kills = target::table_kills(play, "musketry-kills", performance.into(), bases)?;
    play.set(KILLS, kills.map_or(0, |kills| kills.floor()))
}

fn range(play: &mut Play<'_>) -> Result<()> {
    const OTHER_READING: &str = "musketry-range-full-band";
    let (weapon, range) = (play.get(WEAPON)?, play.get(RANGE)?);
    if play.get(CARBINES)? {
        let reach: Inches = play.cell("carbines", "reach", Value::Nothing)?;
        if range > reach {
            return Err(target::out_of_range("carbines", range, Some(reach)));
        }
    }
    let marksmen = play.rows::<Name>(OTHER_READING)?.contains(weapon.name());
    let full_band = marksmen && play.ruling::<MarksmanRange>()? == MarksmanRange::FullBand;
    let table = if full_band { OTHER_READING } else { "musketry-range" };
    let Some(save) = play.lookup::<Score>(table, &weapon, range)? else {
        let edges = play.columns(table)?;
        let reach = target::reach(play, edges, |play, edge| play.lookup(table, &weapon, edge))?;
        return Err(target::out_of_range(&format!("{weapon}s"), range, reach));
    };
    target::save(play, save, "to save for range")
}
