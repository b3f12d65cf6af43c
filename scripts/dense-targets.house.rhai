//! Columns and squares take a quarter more casualties, and round shot may plough right through them.
//! expect casualties when target_formation=column rolling 1,2: 150
//! expect casualties when target_formation=line rolling 1,2: 120

let volley = amend("regiment/volley");
volley.set_cell("exposure", "column", 1.25);
volley.set_cell("exposure", "square", 1.25);

let bombard = amend("regiment/bombard");
bombard.after("casualties", |shot| {
    let dense = shot.like("target_formation") == "column" || shot.like("target_formation") == "square";
    // At one card the guns are firing canister.
    if dense && shot.range > 1 && shot.volleys > 0 && d(6, "to plough through the ranks, on 5+") >= 5 {
        shot.casualties += modifier(shot.casualties, "ploughs through the ranks");
    }
});
