//! {{title}}: a unit that holds its fire until close range may turn a pitiful volley into a fine one.
//! expect performance rolling 1,2, 5: fine
//! expect performance when held_fire=no rolling 1,2: pitiful

// The `expect` lines above are tests: `linstock check` runs them.
// `linstock describe grand-empire musketry` lists the steps, and what each reads and changes.
let musketry = amend("grand-empire/musketry");

// A new input: its name, its default, and what it means.
musketry.input("held_fire", true, "The unit has held its fire");

// A hook runs `before`, `after` or `instead` of a step. Later steps see what it changed.
musketry.after("performance", |shot| {
    if shot.held_fire && shot.range <= 1 && shot.performance == "pitiful" {
        if d(6, "to steady the volley, on 4+") >= 4 {
            shot.performance = "fine";
            note("the officers steady the men");
        }
    }
});
