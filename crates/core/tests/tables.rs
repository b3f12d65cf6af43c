//! Tables as their authors write them, and as users replace them.

use linstock_core::{Fraction, Label, Result, Source, Table, Value};

const SAVES: &str = "\
table: saves
label: printed
rows: weapon
columns: {by: range, bands: distance}
holds: whole 2 to 7
blank: out of range
headings: [0-1, 1-2.5]
cells:
  musket: [7, ~]
  rifle: [7, 4+]
marks:
  - {row: rifle, column: 1-2.5, label: ruling, why: The chart is smudged.}
";

fn table(yaml: &str) -> Result<Table> {
    Table::parse(&Source::new("t.yaml", yaml))
}

fn morale(cells: &str) -> Result<Table> {
    table(&format!(
        "table: m\nlabel: stand-in\nrows: {{by: roll, bands: whole, spans: 1-8}}\nholds: text\ncells:\n{cells}"
    ))
}

fn at(table: &Table, weapon: &str, range: &str) -> Option<(Value, Label)> {
    let cell = table.find(&weapon.into(), &Fraction::parse(range).into()).unwrap();
    cell.map(|cell| (cell.value.clone(), cell.label))
}

#[test]
fn a_band_includes_its_upper_edge() {
    let saves = table(SAVES).unwrap();
    assert_eq!(at(&saves, "rifle", "0"), Some((7.into(), Label::Printed)));
    assert_eq!(at(&saves, "rifle", "1"), Some((7.into(), Label::Printed)));
    assert_eq!(at(&saves, "Rifle", "1.001"), Some((4.into(), Label::Ruling)));
    assert_eq!(at(&saves, "musket", "2.5"), Some((Value::Nothing, Label::Printed)));
    assert_eq!(at(&saves, "rifle", "2.501"), None);
}

#[test]
fn gaps_and_overlaps_are_all_reported_with_their_lines() {
    let faults = morale("  2-3: a\n  5-6: b\n  6-7: c\n").unwrap_err().to_string();
    assert_eq!(
        faults.lines().collect::<Vec<_>>(),
        [
            "t.yaml:6: no band covers a roll of 1 (extend `2-3` to `1-3`)",
            "t.yaml:7: no band covers a roll of 4 (extend `2-3` to `2-4`)",
            "t.yaml:8: the bands `5-6` and `6-7` overlap (each roll must fall in just one band)",
            "t.yaml:8: no band covers a roll of 8 (extend `6-7` to `6-8`)",
        ]
    );
}

#[test]
fn bands_may_be_written_in_any_order() {
    let morale = morale("  5+: stands\n  1–4: runs\n").unwrap();
    assert_eq!(morale.find(&4.into(), &Value::Nothing).unwrap().unwrap().value, &"runs".into());
    assert_eq!(morale.find(&99.into(), &Value::Nothing).unwrap().unwrap().value, &"stands".into());
}

#[test]
fn a_replacement_needs_only_its_cells_and_may_add_to_them() {
    let yaml = "Table: Saves\nCells:\n  Musket: [6, 5]\n  Rifle: [7, 7]\n  Carbine: [5, none]\n";
    let mine = table(SAVES).unwrap().replacement(&Source::new("mine.yaml", yaml)).unwrap();
    assert_eq!(at(&mine, "musket", "2"), Some((5.into(), Label::House)));
    assert_eq!(at(&mine, "carbine", "2"), Some((Value::Nothing, Label::House)));
}

#[test]
fn a_replacement_must_fit_the_rules_that_read_it() {
    let saves = table(SAVES).unwrap();
    for (from, to, fault) in [
        ("rifle: [", "rifel: [", "mine.yaml:10: the weapon `rifle` is missing (is `rifel` a slip for it?)"),
        ("[7, 4+]", "[7, 9]", "mine.yaml:10: 9 is above the most allowed, 7"),
        ("[7, 4+]", "[7]", "mine.yaml:10: the row `rifle` has 1 cells, but needs 2"),
        ("[0-1, 1-2.5]", "[0.5-1, 1-2.5]", "mine.yaml:7: no band covers a range of 0-0.5"),
        ("whole 2 to 7", "text", "mine.yaml:5: a replacement cannot change `holds`"),
        ("rows: weapon", "rows: grade", "mine.yaml:3: a replacement cannot change `rows`"),
    ] {
        let found = saves.replacement(&Source::new("mine.yaml", &SAVES.replace(from, to))).unwrap_err().to_string();
        assert!(found.starts_with(fault), "{found}");
    }
}

#[test]
fn a_new_choice_starts_as_a_copy_and_can_then_be_changed() {
    let mut saves = table(SAVES).unwrap();
    saves.add_choice("weapon", &"carbine".into(), "rifle", "carbines");
    saves.set(&"carbine".into(), &"0-1".into(), 6.into(), "carbines").unwrap();
    assert_eq!(at(&saves, "carbine", "1"), Some((6.into(), Label::House)));
    assert_eq!(at(&saves, "carbine", "2"), Some((4.into(), Label::House)));
    assert_eq!(at(&saves, "rifle", "1"), Some((7.into(), Label::Printed)));
    assert!(saves.set(&"carbine".into(), &1.into(), 1.into(), "carbines").is_err());
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_damaged_table_is_read_or_refused_with_a_place(at in 0..SAVES.len() - 3, cut in 0..3_usize, text in "[-+.,:~\\[\\]{}0-9a½ \n]{0,3}") {
        let damaged = format!("{}{text}{}", &SAVES[..at], &SAVES[at + cut..]);
        if let Err(fault) = table(&damaged) {
            proptest::prop_assert!(fault.place().is_some(), "{fault}");
        }
    }
}
