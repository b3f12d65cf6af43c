//! Smoke hangs over the line, and spoils some of the kills.
//! expect mean kills when smoke=no: 1.889

// Change anything here: the odds follow as you type.
let musketry = amend("grand-empire/musketry");
musketry.input("smoke", true, "Smoke hides the target");
musketry.after("table", |shot| {
    if shot.smoke {
        shot.kills -= count(shot.kills, 6, 6, "to see through the smoke");
    }
});
