//! Earthworks: new terrain that covers its garrison from the front, is slow to climb, and is closed to horse.
//! expect cost when terrain=earthworks: 2 100%
//! expect refused when terrain=earthworks troops=horse
//! expect cost when terrain=earthworks troops=horse road: 1 100%
//! expect hits when shoot target_terrain=earthworks rolling 4,5, 1,1,1: 1
//! expect hits when shoot target_terrain=earthworks flank rolling 4,5, 1,1: 2

let ground = amend("pike-and-shot/ground");

// Like rough ground, it takes a pip off an attack in melee, and stops a charge.
ground.choice("terrain", "earthworks", "rough");
ground.set_cell("terrain", "earthworks", "shooting", 1);
ground.set_cell("movement-costs", "earthworks", "foot", 2);

ground.before("cost", |step| {
    let riders = step.like("troops") == "horse" || step.like("troops") == "mounted-dragoons";
    if step.terrain == "earthworks" && riders && !step.road {
        refuse("horses cannot climb earthworks");
    }
});

for fire in ["shoot", "bombard"] {
    amend("pike-and-shot/" + fire).before("aim", |shot| {
        if shot.target_terrain == "earthworks" && shot.flank {
            note("the earthworks are open at the flank and rear");
            shot.target_terrain = "clear";
        }
    });
}
