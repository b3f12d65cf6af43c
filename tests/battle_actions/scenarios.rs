use super::*;

#[test]
fn every_fault_in_an_actions_keys_is_reported_at_its_line() {
    let head = "turns: 6
breaks-at: {Red: 0, Green: 50}
last-turn: {Blue: 7}
brigades-break-at: half
brigades:
  - {name: Vann, breaks-at: 101%}
  - {name: Van, side: Blue}
  - {name: Van, arrives: 3 on 7+, colour: red}
  - Rear
objectives:
  - {name: Mill, points: 0, held_by: Rde}";
    for kind in KINDS {
        let scenario = kind.scenario(head, &["Ant A8 brigade: Van, arrives: dawn"], &["Elk - arrives: [3]"]);
        let fault = open(&scenario, "").unwrap_err().to_string();
        let line_of = |name| scenario.lines().position(|line| line.contains(name)).unwrap() + 1;
        let mut wanted = vec![
            (2, "breaks-at: 0"),
            (2, "unknown side `Green`"),
            (3, "the battle itself ends with turn 6"),
            (4, "brigades-break-at"),
            (6, "breaks-at: 101"),
            (6, "did you mean `Van`"),
            (7, "no unit of Blue is in the brigade `Van`"),
            (8, "`colour`"),
            (8, "`7+` is not a score"),
            (8, "listed twice"),
            (9, "write it like"),
            (11, "points: 0"),
            (11, "unknown side `Rde`"),
            (line_of("Ant"), "`dawn` is not a turn"),
            (line_of("Elk"), "this is not a turn"),
        ];
        wanted.extend((kind != Kind::Roster).then_some((11, "`at` is missing")));
        for (line, words) in &wanted {
            let is_it = |it: &str| it.starts_with(&format!("test.yaml:{line}: ")) && it.contains(words);
            assert!(fault.lines().any(is_it), "{kind:?}: no `{words}` at line {line} in:\n{fault}");
        }
        assert_eq!(fault.lines().count(), wanted.len(), "{fault}");
    }
}

#[test]
fn objectives_and_break_points_must_suit_the_game() {
    let fault = |kind: Kind, head: &str, from: &str, to: &str| {
        open(&kind.scenario(head, &["Ant A8"], &["Elk A1"]).replacen(from, to, 1), "").unwrap_err().to_string()
    };
    says(&fault(Kind::Roster, "objectives: [{name: Mill, at: C3}]", "", ""), "unknown key `at`");
    says(&fault(Kind::Roster, "objectives: [Mill, mill]", "", ""), "used twice");
    says(&fault(Kind::Roster, "last-turn: 8", "", ""), "the whole battle's is `turns`");
    says(&fault(Kind::PikeAndShot, "objectives: [{name: Mill, at: B1}]", ". . .", ". ~ ."), "B1 is impassable");
    says(&fault(Kind::PikeAndShot, "breaks-at: 50", "    units", "    breaks_at: 1\n    units"), "keep one");
}

#[test]
fn an_arrival_after_the_last_turn_gets_a_warning() {
    let table = Kind::Roster.table("turns: 4", &["Ant - arrives: 4", "Bee - arrives: 5"], &["Elk -"]);
    let warnings: Vec<String> =
        table.battle.scenario().source.warnings().iter().map(|it| it.message().to_owned()).collect();
    assert_eq!(warnings, ["this arrives in turn 5, and the last turn is 4"]);
}
