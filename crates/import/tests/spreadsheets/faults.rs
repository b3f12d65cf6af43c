//! What is wrong or ambiguous is never guessed at.

use linstock_import::{Finding, Question};

use crate::{army, import, text};

fn listed(findings: &[Finding]) -> String {
    findings.iter().map(|finding| finding.diagnostic().to_string()).collect::<Vec<_>>().join("\n")
}

/// Rows are parted by `|`. The list has one fault, which says this.
#[track_caller]
fn refused(list: &str, options: &str, expected: &str) {
    let import = text(&list.replace('|', "\n"), options);
    let faults = listed(&import.faults);
    assert!(import.scenario.is_none() && import.faults.len() == 1 && faults.contains(expected), "{list}\n{faults}");
}

#[test]
fn every_fault_is_found_at_once_with_its_cells_and_its_question() {
    let long = "x".repeat(61);
    let list = format!("Side,Unit,Bases,Grade\n\nA,a,six,vet\nA,\"b\nb\",2,vet\nA,{long},3\nB,d,2.5\nB,e,4\nB,e,4");
    let import = text(&list, "");
    let cells = |fault: &Finding| fault.cells.iter().map(|it| format!("{}{}", it.column, it.row)).collect::<Vec<_>>();
    let cells: Vec<String> = import.faults.iter().map(|fault| cells(fault).join(" ")).collect();
    assert_eq!(cells, ["C3", "D3 D4", "B5", "C6", "B7 B8"], "{}", listed(&import.faults));
    let Some(Question::Value { text, choices }) = import.faults[1].question.as_deref() else { panic!() };
    assert!(text == "vet" && choices.contains(&"veteran-line".to_owned()));
    assert_eq!(import.faults[4].question.as_deref(), Some(&Question::NumberRepeats));
    let faults = listed(&crate::text("Side,Unit,Men,Grade\nA,a,600,X\nB,b,500,X", "").faults);
    assert!(faults.contains("--men-per-base") && faults.contains("X=WORD"), "{faults}");
}

#[test]
fn a_unit_with_no_strength_is_not_taken_for_a_heading() {
    for (list, name) in [
        ("Side,Brigade,Unit,Bases|A,1st,Buffs,6|A,1st,Greys,|A,1st,Blues,4|B,2nd,Reds,3", "Greys"),
        ("Side,Brigade,Unit,Bases|A,1st,Greys,|A,1st,Blues,4|B,2nd,Reds,3", "Greys"),
        ("Side,Unit,Bases|A,Buffs,6|A,Greys,|A,Blues,4|B,Reds,3", "Greys"),
        ("Side,Unit,Bases|A,Greys,|A,Blues,4|B,Reds,3", "Greys"),
        ("Side,Unit,Bases|A,Buffs,6|B,Reds,3|B,Tans,", "Tans"),
        ("Side,Unit,Bases|A,Buffs,6|B,Reds,3||B,Tans,", "Tans"),
        ("Side,Unit,Bases|A,Buffs,6|B,Reds,3|B,Light Brigade,", "Light Brigade"),
        ("Side,Unit,Bases|A,Buffs,6|A,Light Brigade,|B,Reds,3", "Light Brigade"),
        ("Side,Unit,Bases,Grade|A,Buffs,6|A,1st Brigade,,guards|A,Blues,4|B,Reds,3", "1st Brigade"),
        ("Unit,Bases|Red Army|1st Brigade|Greys|Blues,4|Blue Army|Reds,3", "Greys"),
        ("Unit,Bases|French|1st Brigade|Buffs,6|Greys|Blues,4|British|2nd Brigade|Reds,3", "Greys"),
        ("Unit,Bases|French|Right|Buffs,6|2nd Line|Blues,4|British|Left|Reds,3", "2nd Line"),
        ("Unit,Bases|French|Right|  Buffs,6|  Greys|  Blues,4|British|Left|  Reds,3", "Greys"),
    ] {
        refused(list, "", &format!("`{name}` has no bases"));
    }
    let list = "Side,Unit,Bases\nA,Buffs,6\nA,Picton,\nA,Blues,4\nB,Reds,3";
    assert_eq!(army(&text(list, "value Picton=brigade")), "A/-/Buffs/6, A/Picton/Blues/4, B/-/Reds/3");
    assert_eq!(army(&text(list, "value Picton=ignore")), "A/-/Buffs/6, A/-/Blues/4, B/-/Reds/3");
}

#[test]
fn what_is_ambiguous_names_the_option_that_settles_it() {
    refused("Side,Unit,Bases|A,1st Brigade,9|A,a,6|A,b,5|B,2nd Brigade,3|B,c,1|B,d,2", "", "1st Brigade=unit");
    refused("Side,Unit,Men|A,a,600|B,b,500", "", "--men-per-base N");
    refused("Side,Unit,Strength|A,a,600|B,b,500", "", "--column \"Strength=men\"");
    refused("Side,Unit,Name,Bases|A,a,c,6|B,b,d,5", "", "`Unit` and `Name` may each be the unit");
    refused("Side,Bataillon,Bases|A,a,6|B,b,5", "", "--column \"HEADING=unit\"");
    refused("Side,Unit,Bases|French,a,6|British,b,5|Frnech,c,5", "", "--value \"Frnech=French\"");
    refused("Unit,Bases|a,6|b,5", "", "the only one here is `army`");
    refused("Side,Unit,Bases|,a,6|A,b,5|B,c,5", "", "row 2, column A: this unit is on no side");
    refused("Side,Unit,Bases,Class|A,a,6|B,b,5", "column Clas=grade", "did you mean `Class`?");
    refused("Side,Unit,Bases,Class|A,a,6|B,b,5", "column Class=grad", "did you mean `grade`?");
    refused("Side,Unit,Bases,Grade|A,a,6,X|B,b,5", "value X=gaurds", "unknown choice `gaurds`");
}

#[test]
fn a_heading_whose_total_is_a_little_out_or_whose_cells_are_for_its_units_gets_a_warning() {
    let warned = |list: &str, options| listed(&text(&list.replace('|', "\n"), options).warnings);
    let out = warned("Side,Unit,Bases|A,1st Brigade,12|A,a,6|A,b,5|B,2nd Brigade,3|B,c,3", "");
    assert!(out.contains("`1st Brigade` may be a unit, or a heading") && !out.contains("2nd"), "{out}");
    let unread = warned("Side,Unit,Bases,Arrives,Grade|A,a,6|A,Reserve,,4,guards|A,b,5|B,c,3", "value Reserve=brigade");
    assert!(["column D: `4` is on a heading", "column E: `guards`"].iter().all(|it| unread.contains(it)), "{unread}");
}

#[test]
fn a_slip_in_the_typing_of_a_csv_loses_no_men_and_no_rows() {
    refused("Side,Unit,Men|A,a,1,200|B,b,500", "base 100", "row 2, column C: the comma in `1,200`");
    refused("Side,Unit,Men,Notes|A,a,1,200,|B,b,500,", "base 100", "the comma in `1,200`");
    refused("Side,Unit,Bases,Notes|A,a,6,|B,b,5,\"new|B,c,4,", "", "row 3: a quote opens a cell");
    refused("Side,Unit,Bases,Notes|A,a,6,|B,b,5,\"new|B,c,4,\"old\"", "", "row 3: a quote opens a cell");
    refused("Side,Unit,Bases|A,a,6|A,,5|B,b,5", "", "row 3, column B: this row has no unit's name");
}

#[test]
fn what_seems_left_out_gets_a_warning() {
    let warnings = |list: &str| listed(&text(list, "").warnings);
    assert!(warnings("Side,Unit,Bases\nA,a,6\nA,Total,11\nB,b,5").contains("do not come to 11"));
    assert!(warnings("Side,Unit,Bases,Class\nA,a,6,guards\nB,b,5,elites").contains("--column \"Class=grade\""));
    assert!(warnings("Side,Brigde,Unit,Bases\nA,1,a,6\nB,1,b,5").contains("--column \"Brigde=brigade\""));
    assert_eq!(warnings("Side,Unit,Bases,Notes,Points,Painted\nA,a,6,light,2,Y\nB,b,5,,3,N"), "");
}

#[test]
fn the_games_own_faults_are_put_on_their_cells() {
    let list = b"Side,Unit,Arm,Men,Guns,Square\nA,a,cavalry,400,6,\nA,b,,500,,C3\nB,c,,500,,c3";
    let faults = listed(&import("regiment", &[("army.csv", list)], "").faults);
    assert_eq!(
        faults,
        "army.csv, row 2, column E: only artillery have guns\narmy.csv, row 4, column F: C3 is taken already"
    );
}
