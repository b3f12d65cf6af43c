//! On a roster each unit has ammunition for four shots, and then must give up an attack to `resupply`.
//! expect kills when musketry ammunition=1 rolling 4,4: 3
//! expect refused when musketry ammunition=0
//! expect drawn when resupply ammunition=0: 2 1/3, 3 1/3, 4 1/3

// Each procedure that fires a shot, and its first step.
let first_steps = #{
    "grand-empire/musketry": "performance", "grand-empire/artillery": "table",
    "napoleon-at-war/fire": "pool", "napoleon-at-war/artillery": "pool",
    "minimal-chance/volley": "groups",
};
for name in first_steps.keys() {
    let fire = amend(name);
    fire.input("ammunition", 4, "Shots left").between(0, 100).kept_by("unit");
    fire.before(first_steps[name], |shot| {
        if shot.ammunition == 0 { refuse("the ammunition is all gone"); }
        shot.ammunition -= 1;
    });
}

for rules in ["grand-empire", "napoleon-at-war", "minimal-chance"] {
    let resupply = amend(rules).procedure("resupply", "Ammunition comes up from the wagons");
    resupply.input("ammunition", 4, "Shots left").between(0, 100).kept_by("unit");
    resupply.output("drawn", 0, "Shots drawn");
    resupply.output("rearmed", false, "It had run out");
    resupply.step("draw", "The unit draws two to four shots, and can carry six", |unit| {
        unit.rearmed = unit.ammunition == 0;
        unit.drawn = min(d(3, "for the wagons") + 1, max(0, 6 - unit.ammunition));
        unit.ammunition += unit.drawn;
    });
    resupply.order("resupply UNIT").tells("UNIT sends for ammunition").sums_up("it draws {drawn|shot}")
        .takes("attack").gains("rearmed", "units rearmed");
}
