//! A total of several results has the odds of its parts added up, whatever is done to them on the way.

mod support;

use support::Sandbox;

const RULES: &str = r#"
let rules = ruleset("pots", "Pot shots");
fn fates(shots) {
    times(shots, || { let roll = d(6); #{ dead: if roll == 6 { 1 } else { 0 }, hurt: roll / 3, scared: roll / 2.0 } })
}
fn results(fire) {
    fire.output("dead", 0, "Dead");
    fire.output("hurt", 1, "Hurt");
    fire.output("scared", 0.0, "Scared");
}
let volley = rules.procedure("volley", "One volley");
results(volley);
volley.step("first", "Two shots", |shot| { shot.add(fates(2)); });
volley.step("second", "One more", |shot| { shot.add(fates(1)); MEDDLE });
let turn = rules.procedure("turn", "Two volleys");
turn.calls("volley");
results(turn);
turn.step("fire", "Both", |shot| { shot.add(resolve("volley", #{}) + resolve("volley", #{})); });
let tally = rules.procedure("tally", "The losses");
tally.calls("turn");
tally.output("lost", 0.0, "Lost");
tally.step("count", "Count them", |shot| { let fire = resolve("turn", #{}); COUNT });
"#;

#[test]
fn a_total_agrees_with_its_parts_in_odds_and_in_rolls() {
    let here = Sandbox::new();
    let meddling = [
        "",
        "shot.hurt = 0;",
        "shot.dead *= 2;",
        "if shot.dead > 1 { shot.add(fates(1)); }",
        "for again in 0..2 { shot.add(fates(1)); }",
        "let more = fates(1); shot.add(more); if more.dead > 0 { shot.add(fates(1)); }",
        "let more = fates(1); shot.add(more); shot.add(more);",
    ];
    let counts = [
        (r#"shot.lost = fire.total_of(["dead", "hurt"]) / 2;"#, "shot.lost = (fire.dead + fire.hurt) / 2;"),
        (r#"shot.lost = fire.total_of(["dead", "scared"]) / 2;"#, "shot.lost = (fire.dead + fire.scared) / 2;"),
        (r#"shot.lost = fire.total_of(["dead", "dead"]);"#, "shot.lost = 2 * fire.dead;"),
        (r#"shot.lost = fire.total_of(["dead", "hurt"]) - fire.dead;"#, "shot.lost = fire.hurt;"),
        (r#"fire.dead = 3; shot.lost = fire.total_of(["dead", "hurt"]);"#, "shot.lost = 3 + fire.hurt;"),
    ];
    let cases = meddling.map(|meddle| (meddle, counts[0])).into_iter().chain(counts[1..].iter().map(|it| ("", *it)));
    for (meddle, (total, parts)) in cases {
        let [total, parts] = [total, parts].map(|count| {
            here.write("pots/ruleset.rhai", RULES.replace("MEDDLE", meddle).replace("COUNT", count));
            ["odds", "roll --seed 3"]
                .map(|command| here.json(&format!("{command} pots tally --load pots"))["outputs"].clone())
        });
        assert!(total == parts && total.iter().all(|it| it.get("lost").is_some()), "{meddle}: {total:?} {parts:?}");
    }
}
