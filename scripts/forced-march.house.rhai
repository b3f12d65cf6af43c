//! Forced march: a column may find an extra card in its legs, but each one that it uses spoils its fire for the day.
//! expect points when formation=column: 2 1/2, 3 1/2
//! expect points when formation=column fatigue=2: 2 5/6, 3 1/6
//! expect mean points when formation=line: 1
//! expect firepower when volley fatigue=2 rolling 6,6: 480

let movement = amend("regiment/movement");
let turn_end = amend("regiment/unit-turn-end");
let volley = amend("regiment/volley");
for procedure in [movement, turn_end, volley] {
    procedure.input("fatigue", 0, "Forced marches made").between(0, 3).kept_by("unit");
}
for procedure in [movement, turn_end] {
    procedure.input("pressing_on", false, "It has an extra card this turn").kept_by("unit");
}

movement.after("allowance", |unit| {
    if unit.like("formation") == "column" && unit.fatigue < 3 {
        unit.pressing_on = count(1, 6, 4 + unit.fatigue, "to press on") == 1;
        if unit.pressing_on { unit.points += modifier(1, "forced march"); }
    }
});

// The board has fields of these two names, so they are read from it.
turn_end.input("points", 2, "Cards that it could move").kept_by("unit");
turn_end.input("marched", 0, "Cards that it has come").kept_by("unit");
turn_end.after("upkeep", |unit| {
    if unit.pressing_on && unit.marched > 0 && unit.marched >= unit.points { unit.fatigue = min(unit.fatigue + 1, 3); }
    unit.pressing_on = false;
});

volley.after("firepower", |shot| {
    shot.firepower += modifier(-(shot.firepower * shot.fatigue / 10), "a tenth for each forced march");
});
