//! Tired men and fouled barrels: each two volleys fired without a rest cost a quarter point.
//! expect hits when volleys_fired=1: 0.5 1/6, 1 1/2, 1.5 1/3
//! expect hits when volleys_fired=4: 0 1/6, 0.5 1/2, 1 1/3
//! expect hits when volleys_fired=20: 0 2/3, 0.5 1/3

let volley = amend("minimal-chance/volley");
volley.input("volleys_fired", 4, "Volleys fired since the unit last rested")
    .between(0, 100).usually([0, 2, 4, 6, 8]).kept_by("unit").starts_at(0);
volley.after("points", |shot| {
    // A whole point is as bad as it gets.
    let quarters = min(half_down(shot.volleys_fired), 4);
    shot.points += modifier(-0.25 * quarters, "fatigue");
    shot.volleys_fired = min(shot.volleys_fired + 1, 100);
});
