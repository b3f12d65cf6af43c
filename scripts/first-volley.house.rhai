//! A unit's first volley of the day, loaded with care, gains a kill for every three.
//! expect kills when bases=4 rolling 4,4: 4
//! expect kills when bases=4 rolling 4,3: 2
//! expect kills when bases=4 first_volley=no rolling 4,4: 3

let musketry = amend("grand-empire/musketry");
musketry.input("first_volley", true, "The unit has not fired yet today").kept_by("unit");
musketry.after("table", |shot| {
    if shot.first_volley {
        // Before range and cover, so the extra kills can be saved like any others.
        shot.kills += modifier(round_down(divide(shot.kills, 3)), "first volley of the day");
        shot.first_volley = false;
    }
});
