//! {{title}}: a ruleset to start from. Its numbers are in the tables folder.
//! expect mean casualties: 3
//! expect casualties when figures=2 cover rolling 4,6, 1,5: 1
//! expect refused when range=9

let rules = ruleset("{{id}}", "{{title}}");
rules.about("Musketry for small games");

// A procedure has inputs, steps and outputs. A value's kind comes from its default.
let volley = rules.procedure("volley", "One unit fires on another");
volley.input("figures", 6, "Figures firing").between(1, 200).usually([2, 6, 12]);
volley.input("quality", ["regular", "elite", "raw"], "How good they are");
volley.distance("range", 4, "Distance to the target").usually([4, 8]);
volley.input("cover", false, "The target is in cover");
volley.output("hits", 0, "Hits scored").between(0, 1000);
volley.output("casualties", 0, "Figures lost").between(0, 1000);
volley.headline("casualties");

// Each step is explained on its own, and is a place where a house rule can hook in.
volley.step("hit", "A die for each figure", |shot| {
    let score = lookup("to-hit", shot.quality, shot.range);
    if score == () { refuse("the target is out of range"); }
    shot.hits = count(shot.figures, 6, score, "to hit");
});

volley.step("save", "Cover saves each hit on 5+", |shot| {
    let saved = if shot.cover { count(shot.hits, 6, 5, "to save") } else { 0 };
    shot.casualties = shot.hits - saved;
});
