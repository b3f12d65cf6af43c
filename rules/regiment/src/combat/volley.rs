//! Musketry, and the steps from firepower to casualties that guns share with it.

use linstock_core::ordering::InOrder;
use linstock_core::{D6, Diagnostic, Field, Fraction, Kind, Name, Play, Procedure, Reading, Result, Step, Value};

use super::{CASUALTIES, FORMATION, Formation, MOST_TROOPS, QUALITY, TARGET_FORMATION, TROOPS, product};
use crate::rulings::SquareCells;

pub(crate) const RIFLES: Field<bool> = Field::new("rifles");
pub(crate) const MOUNTED: Field<bool> = Field::new("mounted");
pub(crate) const UNORDERED: Field<bool> = Field::new("unordered");
pub(crate) const FIREPOWER: Field<i64> = Field::new("firepower");
pub(crate) const VOLLEYS: Field<i64> = Field::new("volleys");
const DICE: Field<i64> = Field::new("dice");

pub(crate) fn procedure() -> Procedure {
    let volley = Procedure::new("volley", "A unit fires on an enemy within a card")
        .input(super::troops(TROOPS, "Men firing"))
        .input(super::quality(QUALITY, "Their quality"))
        .input(FORMATION.options("Their formation"))
        .input(RIFLES.flag("They have rifles"))
        .input(MOUNTED.flag("They are cavalry, firing from the saddle"))
        .step(
            Step::new("firepower", "Troops and formation give the firepower", firepower)
                .reads([TROOPS.name(), QUALITY.name(), FORMATION.name(), MOUNTED.name()])
                .sets([FIREPOWER.name()]),
        );
    fired(volley, &[RIFLES.name()], |play| Ok(if play.get(RIFLES)? { "rifle" } else { "musket" }))
}

/// Ends a procedure with the steps `dice`, `volleys` and `casualties`. `weapon` picks the row of
/// table `accuracy`, and reads `reads` to do so.
pub(super) fn fired(
    procedure: Procedure,
    reads: &[&'static str],
    weapon: fn(&mut Play<'_>) -> Result<&'static str>,
) -> Procedure {
    let losses = move |play: &mut Play<'_>| weapon(play).and_then(|weapon| casualties(play, weapon));
    procedure
        .input(UNORDERED.flag("They are replying without an order to fire"))
        .input(TARGET_FORMATION.options("The target's formation"))
        .working(DICE.count("Dice to throw"))
        .step(
            Step::new("dice", "Quality gives the dice, but a reply without an order has only one", dice)
                .reads([QUALITY.name(), UNORDERED.name()])
                .sets([DICE.name()]),
        )
        .step(
            Step::new("volleys", "Each 1 or 2 is a damaging volley", volleys)
                .reads([DICE.name()])
                .sets([VOLLEYS.name()]),
        )
        .step(
            Step::new("casualties", "Firepower × volleys × accuracy, rounded down", losses)
                .reads([FIREPOWER.name(), VOLLEYS.name(), TARGET_FORMATION.name()].iter().chain(reads).copied())
                .sets([CASUALTIES.name()]),
        )
        .output(FIREPOWER.count("Rounds fired in each volley"))
        .output(VOLLEYS.count("Damaging volleys"))
        .output(CASUALTIES.count("Men killed or wounded"))
        .headline(CASUALTIES.name())
}

fn firepower(play: &mut Play<'_>) -> Result<()> {
    let (mut troops, mounted) = (play.get(TROOPS)?, play.get(MOUNTED)?);
    super::check_formation(play, mounted)?;
    if mounted {
        troops = product(troops, &[play.cell("cavalry", "troopers-firing-mounted", Value::Nothing)?])?.floor();
    }
    let rows = printed_rows(play)?;
    let quarter = play.get(FORMATION)? == Formation::Square && play.ruling::<SquareCells>()? == SquareCells::Quarter;
    // The last row is in true proportion, so it also gives the square's exact quarter.
    let above = rows.iter().position(|(men, _)| *men >= troops).filter(|_| !quarter);
    let (low, high) = match above {
        Some(at) if at > 0 && rows[at].0 > troops => (rows.get(at - 1), rows.get(at)),
        Some(at) => (None, rows.get(at)),
        None => (None, rows.last()),
    };
    let ((low, least), (high, most)) = (point(play, low)?, point(play, high)?);
    if troops != high && !quarter {
        play.cite("between-rows")?;
    }
    play.set(FIREPOWER, least + ((most - least) * (troops - low)).div_euclid((high - low).max(1)))
}

/// The men in each row of the firepower table and its heading, fewest first.
fn printed_rows(play: &mut Play<'_>) -> Result<Vec<(i64, Name)>> {
    let row = |heading: Name| Ok((Kind::Whole(1, MOST_TROOPS).parse(&heading)?.to()?, heading));
    let rows: Result<Vec<(i64, Name)>> = play.rows("firepower")?.into_iter().map(row).collect();
    let mut rows = rows.map_err(|fault: Diagnostic| fault.about("the rows of table firepower are numbers of men"))?;
    rows.order();
    Ok(rows)
}

/// The men and firepower of a row. With no row, no men have no firepower.
fn point(play: &mut Play<'_>, row: Option<&(i64, Name)>) -> Result<(i64, i64)> {
    let Some((men, heading)) = row else { return Ok((0, 0)) };
    let formation = play.get(FORMATION)?;
    Ok((*men, play.cell("firepower", heading, formation)?))
}

fn dice(play: &mut Play<'_>) -> Result<()> {
    let quality = play.get(QUALITY)?;
    let dice = if play.get(UNORDERED)? {
        play.cell("fire-dice", "dice-without-an-order", Value::Nothing)?
    } else {
        play.cell("quality", quality, "dice")?
    };
    play.set(DICE, dice)
}

fn volleys(play: &mut Play<'_>) -> Result<()> {
    let (dice, highest) = (play.get(DICE)?, play.cell("fire-dice", "highest-damaging-face", Value::Nothing)?);
    let volleys = play.throw(dice, &D6, Reading::AtMost(highest), "for damaging volleys")?;
    play.set(VOLLEYS, volleys)
}

fn casualties(play: &mut Play<'_>, weapon: &str) -> Result<()> {
    let (firepower, volleys, target) = (play.get(FIREPOWER)?, play.get(VOLLEYS)?, play.get(TARGET_FORMATION)?);
    if volleys == 0 {
        return play.set(CASUALTIES, 0);
    }
    let rounds = firepower * volleys;
    play.note(format_args!("{firepower} × {volleys} is {rounds} rounds fired"))?;
    let mut factors = vec![play.cell("accuracy", weapon, Value::Nothing)?];
    if play.quietly(|play| play.cell::<Fraction>("exposure", &target, Value::Nothing))? != 1.into() {
        factors.push(play.cell("exposure", &target, Value::Nothing)?);
    }
    play.cite("casualty-formula")?;
    play.set(CASUALTIES, product(rounds, &factors)?.floor())
}
