//! Lost bases are only in doubt, until an hourly roll brings them back or writes them off.

use linstock_core::{D6, Field, Play, Procedure, Result, Step, Totals, Value, choices};

choices! {
    /// What becomes of a lost base.
    enum Fate { Back = "back", Gone = "gone", InDoubt = "in-doubt" }
}

const BASES_LOST: Field<i64> = Field::new("bases_lost");
const BACK: Field<i64> = Field::new("bases_back");
const GONE: Field<i64> = Field::new("bases_gone");
const IN_DOUBT: Field<i64> = Field::new("bases_in_doubt");

/// Each entry of the recovery table, and the output that counts it.
const FATES: [(Fate, Field<i64>); 3] = [(Fate::Back, BACK), (Fate::Gone, GONE), (Fate::InDoubt, IN_DOUBT)];

pub(crate) fn procedure() -> Procedure {
    Procedure::new("recover", "The hourly roll for a unit's lost bases")
        .input(BASES_LOST.whole(0..=1000, "Bases lost and still in doubt").default(1).usually(0..=6))
        .step(
            Step::new("muster", "A D6 for each base settles its fate, or leaves it for another hour", muster)
                .reads([BASES_LOST.name()])
                .sets(FATES.map(|(_, field)| field.name())),
        )
        .output(BACK.count("Bases that rejoin"))
        .output(GONE.count("Bases gone for good"))
        .output(IN_DOUBT.count("Bases still in doubt"))
}

fn muster(play: &mut Play<'_>) -> Result<()> {
    let bases = play.get(BASES_LOST)?;
    let Totals::Parts(totals) = play.times(bases, Value::Nothing, one_base)? else { return Ok(()) };
    for (_, field) in FATES {
        if play.wants(field.name())? {
            let count = play.part(&totals, field)?;
            play.set(field, count)?;
        }
    }
    Ok(())
}

fn one_base(play: &mut Play<'_>, _: Value) -> Result<Value> {
    let roll = play.roll(&D6, "for a lost base")?;
    let fate: Fate = play.cell("recovery", roll, Value::Nothing)?;
    Ok(Value::map(FATES.map(|(entry, field)| field.is((fate == entry).into()))))
}
