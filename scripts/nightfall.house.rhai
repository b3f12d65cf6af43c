//! Night may fall early or late, and favours the side with more of its units left.
//! expect time_up when turn-end turn=3 last_turn=12: false 1
//! expect time_up when turn-end turn=4 last_turn=12: false 5/6, true 1/6
//! expect time_up when turn-end turn=12 last_turn=12: false 1/2, true 1/2

// The percentage of a side's units that are still in the battle.
fn standing(units, side) {
    let army = units.filter(|unit| unit.side == side);
    if army.is_empty() { 0 } else { round_down(divide(100 * army.filter(|unit| unit.stands).len(), army.len())) }
}

for rules in ["grand-empire", "minimal-chance", "napoleon-at-war", "pike-and-shot", "regiment"] {
    amend(rules + "/turn-end").after("clock", |day| {
        // From a third of the way through the day it takes a 6, and from the last turn 4 or more.
        let needs = if day.turn >= day.last_turn { 4 } else { 6 };
        day.time_up = 3 * day.turn >= day.last_turn && d(6, "for the light") >= needs;
    });

    let victory = amend(rules + "/victory");
    victory.input("units", [], "Every unit").kept_by("battle");
    victory.after("verdict", |end| {
        let first = standing(end.units, end.first_side);
        let second = standing(end.units, end.second_side);
        // Between equals, the game's own verdict stands.
        if end.time_up && first != second {
            end.winner = if first > second { end.first_side } else { end.second_side };
            end.why = `darkness finds ${max(first, second)}% of its units in the field, against ${min(first, second)}%`;
        }
    });
}
