//! Keith Ball's points system for musketry, from Wargamer's Newsletter 163 (1975).
//! expect hits when target_moved close_formation deep_target rolling 4,3,2: 1.5
//! expect dead: 0 19/36, 1 4/9, 2 1/36
//! expect volleys when turn movement=half: 1 1/1
//! expect refused when weapon=rifle range=13 moved

let rules = ruleset("minimal-chance", "Minimal Chance");
rules.about("Horse-and-musket fire by points, with luck kept to a nudge");
rules.credit("Keith Ball, in Wargamer's Newsletter 163 (1975), edited by Donald Featherstone.");

let firing = ["volley", "turn"];
rules.ruling("quarters", "Points come in quarters, but hits only in halves.")
    .reading("down", "A group's points round down to a half, and never below zero.")
    .reading("up", "A group's points round up to a half, and never below zero.")
    .on(firing);
rules.ruling("attackers", "Fire at attacking troops loses points, but the article does not say what else still applies.")
    .reading("add", "The deduction for an attacking target comes on top of the one for range.")
    .reading("replace", "The deduction for an attacking target takes the place of the one for range.")
    .on(firing);
rules.ruling("last-group", "Full groups form first. A last group one short fires, and a smaller one holds its fire.").on(firing);
rules.ruling("light-infantry", "Light infantry with muskets fire in fours, at musket ranges.").on(firing);
rules.ruling("rifle-points", "Rifles take both their extra quarter and their own ranges.").on(firing);
rules.stand_in("wounded", "Wounded figures stop firing.").on(firing);
rules.stand_in("delayed-fire", "Delayed fire is one volley, at a moving target's closest approach.").on(["turn"]);
rules.erratum("worked-example", "The worked example's sum has 1.5 for 0.5. Its answer, one and a half hits, stands.").on(["volley"]);
rules.stand_in("roster-victory", "In a roster a side breaks on losing 50% of its figures. After turn 20, the smaller share lost wins.")
    .on(["battle"]);
rules.ruling("roster-turns", "In a roster both sides share one turn, so note all its moves before its fire.").on(["battle"]);
rules.ruling("leaving-the-wall", "In a roster a unit that moves stops resting its weapons, but keeps its cover until the players say.")
    .on(["battle"]);

// The inputs and outputs that a volley and a whole turn have in common.
fn describe_fire(fire) {
    fire.input("figures", 5, "Figures in the firing unit").between(1, 100000).usually([4, 5, 8, 10, 12, 16, 20, 24]);
    fire.input("weapon", ["musket", "rifle"], "What they fire");
    fire.input("light", false, "They are light infantry");
    fire.distance("range", 5, "Distance to the target: inches, or centimetres at 15mm")
        .in_centimetres_when("scale", "15mm")
        .usually([2, 6, 12, 15]);
    fire.input("target_moved", false, "The target has moved this turn");
    fire.input("close_formation", false, "The target is in close formation");
    fire.input("rested", false, "Weapons rest on a wall");
    fire.input("elite", false, "The firers are elite");
    fire.input("deep_target", false, "The target is over two ranks deep");
    fire.input("downhill", false, "The fire is downhill");
    fire.input("flank", false, "The fire is into the flank or rear");
    fire.input("british", false, "The firers are all British");
    fire.input("cover", false, "The target is behind cover or rising ground");
    fire.input("target_attacking", false, "The target is attacking");
    fire.input("scale", ["25mm", "15mm"], "The figures' scale");
    fire.input("own_wounded", 0, "How many of the figures are wounded").between(0, 100000).usually([0, 1, 2]);
    fire.output("hits", 0.0, "Hits, in halves").between(0, 1000000000);
    fire.output("dead", 0, "Figures killed").between(0, 1000000000);
    fire.output("wounded", 0, "Figures wounded").between(0, 1000000000);
    fire.headline("dead");
}

let volley = rules.procedure("volley", "One volley from a unit");
describe_fire(volley);
volley.input("first_volley", true, "It is the unit's first volley of the move");
volley.input("moved", false, "The firers have moved this turn");
volley.value("full_groups", 0, "Groups at full strength").between(0, 100000);
volley.value("short_groups", 0, "Groups that are one figure short").between(0, 100000);
volley.value("points", 0.0, "Each group's points, before its size and its die").between(-100, 100);

volley.step("groups", "The figures form groups of five, or of four", |shot| {
    if shot.own_wounded > shot.figures { refuse("a unit cannot have more wounded than figures"); }
    if shot.own_wounded > 0 { cite("wounded"); }
    if shot.light && shot.like("weapon") == "musket" { cite("light-infantry"); }
    let size = cell("groups", shot.weapon, if shot.light { "light" } else { "line" });
    let figures = shot.figures - shot.own_wounded;
    let spare = figures % size;
    if spare > 0 { cite("last-group"); }
    shot.full_groups = figures / size;
    shot.short_groups = if spare == size - 1 { 1 } else { 0 };
});

volley.step("points", "The situation earns each group its points", |shot| {
    let points = shot.points;
    if shot.first_volley { points += cell("points", "first-volley"); }
    if !shot.moved { points += cell("points", "firer-not-moved"); }
    if !shot.target_moved { points += cell("points", "target-not-moved"); }
    if shot.close_formation { points += cell("points", "close-formation"); }
    if shot.rested { points += cell("points", "rested"); }
    if shot.elite { points += cell("points", "elite"); }
    if shot.like("weapon") == "rifle" { cite("rifle-points"); points += cell("points", "rifles"); }
    if shot.deep_target { points += cell("points", "deep-target"); }
    if shot.downhill { points += cell("points", "downhill"); }
    if shot.flank { points += cell("points", "flank"); }
    if shot.british { points += cell("points", "british"); }
    if shot.cover { points += cell("deductions", "cover"); }
    shot.points = points;
});

volley.step("range", "Range, and an attacking target, take points off", |shot| {
    let points = lookup("range", shot.range, shot.weapon);
    if points == () {
        refuse(`the target is out of range: ${shot.weapon}s reach ${reach(shot.weapon)}${unit(shot)}`);
    }
    if shot.moved && shot.range > cell("reach", shot.weapon) {
        refuse(`the target is out of range: ${shot.weapon}s that moved reach ${round_down(cell("reach", shot.weapon))}${unit(shot)}`);
    }
    if shot.target_attacking {
        if reading("attackers") == "replace" { points = 0.0; }
        points += cell("deductions", if shot.first_volley { "attackers-first-volley" } else { "attackers-second-volley" });
    }
    shot.points += points;
});

volley.step("fire", "Each group's die nudges its points, which become hits, and a die settles each hit", |shot| {
    let dealt = groups(shot.full_groups, shot.points, "full-group");
    if shot.short_groups > 0 { dealt = dealt + groups(shot.short_groups, shot.points, "group-one-short"); }
    shot.add(dealt);
});

// The upper edge of the furthest band in which a weapon can fire.
fn reach(weapon) {
    let furthest = 0;
    for edge in rows("range") {
        if edge != () && lookup("range", edge, weapon) != () { furthest = edge; }
    }
    furthest
}

fn unit(shot) {
    if shot.like("scale") == "15mm" { "cm" } else { "\"" }
}

// Each `subroll` has its odds worked out once, however often it is used.
fn groups(count, points, size) {
    times(count, || {
        let halves = subroll(|| half_hits(points, size));
        subroll(|| losses(halves))
    })
}

fn half_hits(points, size) {
    let score = points + cell("points", size) + cell("chance", d(6, "for the group"));
    note(`${score} points`);
    let halves = round_down(score * 2);
    if score > 0 && halves != score * 2 && reading("quarters") == "up" { halves += 1; }
    max(halves, 0)
}

fn losses(halves) {
    let fates = times(halves / 2, || fate("whole")) + times(halves % 2, || fate("half"));
    #{ hits: halves / 2.0, dead: fates.dead, wounded: fates.wounded }
}

fn fate(hit) {
    let result = cell("hits", d(6, `for a ${hit} hit`), hit);
    #{ dead: if result == "dead" { 1 } else { 0 }, wounded: if result == "wounded" { 1 } else { 0 } }
}

let turn = rules.procedure("turn", "All of a unit's volleys in one turn");
turn.calls("volley");
turn.output("volleys", 0, "Volleys fired").between(0, 2);
describe_fire(turn);
turn.input("movement", ["none", "half", "more"], "How far the firers move: not at all, up to half a move, or more");
turn.input("delayed", false, "The target passes through range and ends beyond it; give its closest range");

turn.step("volleys", "Movement and weapon give the number of volleys", |shot| {
    shot.volleys = cell("volleys", shot.movement, shot.weapon);
    if shot.delayed {
        cite("delayed-fire");
        shot.volleys = min(shot.volleys, 1);
    }
});

turn.step("fire", "Each volley is fired in turn", |shot| {
    let inputs = #{ moved: shot.like("movement") != "none", target_moved: shot.target_moved || shot.delayed };
    if shot.volleys == 1 {
        shot.add(shot.resolve("volley", inputs));
    } else if shot.volleys == 2 {
        shot.add(shot.resolve("volley", inputs) + shot.resolve("volley", inputs + #{ first_volley: false }));
    }
});

rules.ruling("real-turn", "A turn is two volleys at a halted target, and both the dead and the wounded are casualties.")
    .on(["comparison"]);
rules.ruling("real-troops", "Militia fire as line do, skirmishers as light infantry, and all cover is alike.")
    .on(["comparison"]);
rules.ruling("real-targets", "Every target but skirmishers is in close formation, and columns and squares are deep.")
    .on(["comparison"]);

let comparison = rules.comparison();
comparison.calls("turn");
comparison.step("fire", "Men become figures and yards inches, and the figures fire for a turn", |real| {
    if real.like("formation") == "column" || real.like("formation") == "square" {
        refuse(`the article leaves out fields of fire, so it cannot say how much of a ${real.formation} fires`);
    }
    let men_each = cell("conversion", "men-per-figure");
    let yards_each = cell("conversion", "yards-per-inch");
    if lookup("range", divide(real.range, yards_each), "musket") == () {
        refuse(`the target is out of range: muskets reach ${reach("musket") * yards_each} yards`);
    }
    let fire = resolve("turn", #{
        figures: max(1, round_nearest(divide(real.men, men_each))),
        range: divide(real.range, yards_each),
        elite: real.like("quality") == "elite",
        light: real.like("formation") == "skirmish",
        close_formation: real.like("target_formation") != "skirmish",
        deep_target: real.like("target_formation") == "column" || real.like("target_formation") == "square",
        cover: real.like("cover") != "none",
    });
    real.casualties = min(real.men, fire.total_of(["dead", "wounded"]) * men_each);
});
