//! The General Staff, whose officers act as one body.

use linstock_core::{Field, Play, Procedure, Result, Step, Value};

/// What an officer is rated for. The procedure takes each as a total over the whole staff.
pub(crate) const RATINGS: [Field<i64>; 3] = [Field::new("leadership"), Field::new("experience"), Field::new("tactics")];
pub(crate) const ORDERS: Field<i64> = Field::new("orders");

pub(crate) fn procedure() -> Procedure {
    let total = |rating: Field<i64>| {
        let about = format!("The officers' {}, each from 1 to 3, added up", rating.name());
        rating.whole(1..=1000, &about).default(6).usually(3..=9)
    };
    Procedure::new("staff", "The orders that a General Staff can issue in a turn")
        .inputs(RATINGS.map(total))
        .step(
            Step::new("orders", "The staff pools its ratings, and has an order for every few points", orders)
                .reads(RATINGS.map(Field::name))
                .sets([ORDERS.name()]),
        )
        .output(ORDERS.whole(0..=3000, "Orders to issue"))
}

fn orders(play: &mut Play<'_>) -> Result<()> {
    let mut points = 0;
    for rating in RATINGS {
        let total = play.get(rating)?;
        points += play.modifier(total, rating.name())?;
    }
    let each: i64 = play.cell("army", "staff-points-per-order", Value::Nothing)?;
    play.set(ORDERS, (points / each).max(1))
}
