//! Low-luck saves: the average stays the same, but one die settles each handful.
//! expect kills when bases=8 range=2 rolling 4,4, 3: 3
//! expect kills when bases=8 range=2 rolling 4,4, 4: 4
//! expect kills when bases=6 cover=medium rolling 6,6: 4
//! expect mean kills when range=2 cover=heavy: 17/36

// Each kill's chance of being saved is so many sixths. Every full six saves one outright,
// and a die is rolled only for the sixths left over.
fn saved(kills, score) {
    if score == "none" { return 0; }
    let sixths = kills * (7 - parse_int(score.sub_string(0, score.len - 1)));
    let left_over = sixths % 6;
    let extra = left_over > 0 && d(6, `to save one more, on ${left_over} or less`) <= left_over;
    sixths / 6 + if extra { 1 } else { 0 }
}

let musketry = amend("grand-empire/musketry");
musketry.instead("range", |shot| {
    let score = lookup("musketry-range", shot.weapon, shot.range);
    if score == () { refuse("the target is out of range"); }
    shot.kills -= saved(shot.kills, score);
});
musketry.instead("cover", |shot| {
    shot.kills -= saved(shot.kills, cell("musketry-cover", shot.cover));
});
