//! Cold steel for Grand Empire: a melee, a break test for the loser, and a `charge` order for rosters.
//! expect kills when melee bases=2 enemy_bases=1 rolling 5,6, 4: 2
//! expect breaks when break-test beaten_by=2: false 7/12, true 5/12
//! expect routs when charge bases=2 enemy_bases=1 rolling 5,6, 4, 3,3: true

let melee = amend("grand-empire").procedure("melee", "Bayonets: each base kills on 4+ in attack, and 5+ in defence");
melee.input("bases", 4, "The attackers' bases").between(0, 1000).kept_by("unit");
melee.input("enemy_bases", 4, "The defenders' bases").between(0, 1000).kept_by("target", "bases");
melee.output("kills", 0, "Kills inflicted");
melee.output("kills_taken", 0, "Kills suffered");
melee.step("fight", "No more than six bases a side get at each other", |fight| {
    fight.kills = count(min(fight.bases, 6), 6, 4, "UNIT: to kill, in attack");
    fight.kills_taken = count(min(fight.enemy_bases, 6), 6, 5, "TARGET: to kill, in defence");
});
let test = amend("grand-empire").procedure("break-test", "Whether the loser of a melee stands");
test.input("morale", ["steady", "shaken", "broken"], "The unit's morale").kept_by("unit");
test.input("beaten_by", 1, "The difference in kills").between(0, 6);
test.output("breaks", false, "Its morale gives way");
test.step("nerve", "Two dice, less the difference, must make 5, or morale falls a step", |test| {
    test.breaks = total(2, 6, "for nerve") - test.beaten_by < 5;
    if test.breaks { test.morale = if test.morale == "steady" { "shaken" } else { "broken" }; }
});
let charge = amend("grand-empire").procedure("charge", "A melee, and a break test for the loser");
charge.input("arm", "infantry", "What the attackers are").kept_by("unit");
charge.input("carried", 0, "Kills that they carry").kept_by("unit", "kills");
charge.input("enemy_carried", 0, "Kills that the defenders carry").kept_by("target", "kills");
for name in ["kills", "kills_taken"] { charge.output(name, 0, "As in the melee"); }
charge.output("routs", false, "The defenders fail their break test");
charge.step("contact", "Steady infantry or cavalry close, and fight", |c| {
    if c.arm == "artillery" || c.a_morale != "steady" { refuse("only steady infantry and cavalry charge"); }
    let fight = resolve("melee");
    c.kills = fight.kills;              c.enemy_carried += fight.kills;
    c.kills_taken = fight.kills_taken;  c.carried += fight.kills_taken;
    if c.kills > c.kills_taken { c.routs = resolve_for("target", "break-test", #{ beaten_by: c.kills - c.kills_taken }).breaks; }
    if c.kills < c.kills_taken { resolve("break-test", #{ beaten_by: c.kills_taken - c.kills }); }
});
charge.order("charge UNIT at TARGET").tells("UNIT charges TARGET").takes("attack")
    .sums_up("{kills|kill} on TARGET, and {kills_taken|kill} on UNIT")
    .gains("kills", "kills inflicted").gains("routs", "units routed").risks("kills_taken", "kills inflicted");
