//! Artillery, which the draft leaves out: guns have firepower by range, and then fire as infantry do.

use linstock_core::{Diagnostic, Field, Play, Procedure, Result, Step, Value};

use super::volley::{self, FIREPOWER};
use super::{MOST_GUNS, QUALITY};

pub(crate) const GUNS: Field<i64> = Field::new("guns");
pub(crate) const RANGE: Field<i64> = Field::new("range");

pub(crate) fn procedure() -> Procedure {
    let bombard = Procedure::new("bombard", "A battery fires")
        .input(GUNS.whole(1..=MOST_GUNS, "Guns firing").default(6).usually([2, 4, 6, 8, 12]))
        .input(super::quality(QUALITY, "The gunners' quality"))
        .input(RANGE.whole(1..=100, "Cards to the target").default(2).usually(1..=4))
        .step(
            Step::new("firepower", "Guns and range give the firepower", firepower)
                .reads([GUNS.name(), RANGE.name()])
                .sets([FIREPOWER.name()]),
        );
    volley::fired(bombard, &[], |_| Ok("gun"))
}

fn firepower(play: &mut Play<'_>) -> Result<()> {
    let (guns, range) = (play.get(GUNS)?, play.get(RANGE)?);
    let Some(each) = play.lookup::<i64>("gunnery", range, Value::Nothing)? else {
        let reach = play.rows::<Option<i64>>("gunnery")?.pop().flatten().filter(|reach| *reach < range);
        return Err(Diagnostic::refused(match reach {
            Some(reach) => format!("the target is out of range: guns reach {reach} cards, and it is {range} away"),
            None => format!("guns cannot fire at a range of {range}"),
        }));
    };
    play.set(FIREPOWER, guns * each)
}
