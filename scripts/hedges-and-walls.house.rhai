//! Cover against muskets, which the summary leaves out: a hedge stops a hit on 6, and a wall on 5+.
//! expect hits when shelter=hedge rolling 4,4,5,1,2,3, 6,5,1, 3: 2
//! expect hits when shelter=wall rolling 4,4,5,1,2,3, 6,5,1, 3: 1
//! expect mean hits when shelter=wall: 2
//! expect mean hits when shelter=wall flank: 5
//! expect mean hits when shelter=nothing: 3

let fire = amend("napoleon-at-war/fire");
fire.input("shelter", ["hedge", "wall", "nothing"], "What the target stands behind").kept_by("target").starts_at("nothing");
fire.after("reroll", |shot| {
    // Fire into a flank goes along the back of the cover, and skirmishers are out in front of it.
    if shot.like("shelter") != "nothing" && !shot.flank {
        let score = if shot.like("shelter") == "wall" { 5 } else { 6 };
        shot.hits += modifier(-count(shot.hits, 6, score, "to save for cover"), shot.shelter);
    }
});
