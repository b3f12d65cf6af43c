//! Each limit on battles in the book is the one at which the program refuses.

mod support;

use support::Sandbox;

const ROSTER: &str = "\
ruleset: minimal-chance
turns: 9
sides: {A: {One: {figures: 9}}, B: {Two: {figures: 9}}}
roster:
  strength: figures
  record: {figures: count}
  orders: [{order: rest UNIT, tells: UNIT rests, then: [unit.figures += 1]}]
";
const PIKE_AND_SHOT: &str = "\
ruleset: pike-and-shot
turns: 9
map: |
  ....
  ....
  ....
sides: [{name: A, units: [{name: One, men: 900, at: A1}]}, {name: B, units: [{name: Two, men: 900, at: A3}]}]
";
const REGIMENT: &str = "\
ruleset: regiment
turns: 9
board: {columns: 5, rows: 5}
objectives: [{name: Hill, at: C3}]
sides:
  - {name: A, staff: [Chief], units: [{name: One, men: 900, at: A1}]}
  - {name: B, staff: [Other], units: [{name: Two, men: 900, at: A5}]}
";

/// A command that asks for `n` of what a row of the book limits.
fn asking_for(here: &Sandbox, limit: &str, n: usize) -> String {
    let changed = |scenario: &str, from: &str, to: String| {
        here.write("test.yaml", scenario).ok("check test.yaml");
        here.write("test.yaml", scenario.replacen(from, &to, 1));
        "check test.yaml".to_owned()
    };
    let list = |item: &str| (0..n).map(|at| item.replace('#', &at.to_string())).collect::<Vec<_>>().join(", ");
    let one = "{name: One, men: 900, at: A1}";
    match limit {
        "Characters in the name of a side, brigade, objective, unit or commander" => {
            changed(ROSTER, "One", "x".repeat(n))
        }
        "Characters in an order" => {
            here.ok("battle new outpost game");
            format!("battle do game {}", "x".repeat(n))
        }
        "Mebibytes in a save" => {
            std::fs::File::create(here.path("game")).unwrap().set_len((n as u64) << 20).unwrap();
            "battle show game".to_owned()
        }
        "Games in a forecast" => format!("battle forecast outpost --games {n}"),
        "Units on a side of a roster" => changed(ROSTER, "One: {figures: 9}", list("U#: {figures: 9}")),
        "Turns of a roster" => changed(ROSTER, "9", n.to_string()),
        "Any count in a roster's unit, such as its figures" => changed(ROSTER, "figures: 9", format!("figures: {n}")),
        "Items in a list that describes a roster" => changed(ROSTER, "unit.figures += 1", list("unit.figures += #")),
        "Characters in a roster's formula" => changed(ROSTER, "+= 1", format!("+= {}1", "1+".repeat(n / 2))),
        "Rows or columns of a Pike & Shot map" => changed(PIKE_AND_SHOT, "  ....\n", "  ....\n".repeat(n - 2)),
        "Units on a Pike & Shot side, and likewise commanders" => changed(PIKE_AND_SHOT, one, list("{name: U#}")),
        "Turns of Pike & Shot" => changed(PIKE_AND_SHOT, "9", n.to_string()),
        "Rows or columns of a Regiment board" => changed(REGIMENT, "5", n.to_string()),
        "Units on a Regiment side" => changed(REGIMENT, one, list("{name: U#}")),
        "Officers on a Regiment staff" => changed(REGIMENT, "Chief", list("Aide#")),
        "Objectives" => changed(REGIMENT, "{name: Hill, at: C3}", list("{name: Hill#}")),
        "Points of an objective" => changed(REGIMENT, "at: C3", format!("at: C3, points: {n}")),
        "Entries under `brigades`" => changed(ROSTER, "turns: 9", format!("brigades: [{}]", list("{name: B#}"))),
        "A turn of arrival" => changed(ROSTER, "figures: 9", format!("figures: 9, arrives: {n}")),
        "A last turn that the umpire gives" => {
            here.ok("battle new outpost game");
            format!("battle do game umpire play on until {n}")
        }
        "Turns of Regiment" => changed(REGIMENT, "9", n.to_string()),
        _ => panic!("nothing tests the limit `{limit}`"),
    }
}

#[test]
fn one_past_each_limit_is_refused_and_the_message_names_the_limit() {
    let (_, section) = include_str!("../book/src/maintainers/limits.md").split_once("## In a battle").unwrap();
    let rows = section.lines().filter_map(|row| row.strip_prefix("| ")?.strip_suffix(" |")?.split_once(" | "));
    let limits: Vec<(&str, String)> = rows.skip(1).map(|(limit, most)| (limit, most.replace(',', ""))).collect();
    assert_eq!(limits.len(), 21);
    for (limit, most) in limits {
        let here = Sandbox::new();
        let said = here.fails(&asking_for(&here, limit, most.parse::<usize>().unwrap() + 1), &[]);
        // The lines that quote the file have numbers of their own.
        let message = said.split("╭─").next().unwrap().replace(',', "");
        assert!(message.split(|it: char| !it.is_ascii_digit()).any(|number| number == most), "{limit}:\n{said}");
    }
}
