//! The ways in which one army may be laid out.

use crate::{army, import, text, units};

const ARMY: &str =
    "French/Right/Buffs/6, French/Right/Greys/5, French/Left/Blues/4, British/Centre/Reds/3, British/Centre/Tans/2";
const UNBRIGADED: &str = "French/-/Buffs/6, French/-/Greys/5, British/-/Reds/3";

/// Rows are parted by `|`.
#[track_caller]
fn all_read_as(expected: &str, layouts: &[&str]) {
    for layout in layouts {
        let import = text(&layout.replace('|', "\n"), "");
        assert!(import.faults.is_empty(), "{layout}\n{}", import.outcome().unwrap_err());
        assert_eq!(army(&import), expected, "{layout}");
    }
}

#[test]
fn sides_and_brigades_may_be_columns() {
    all_read_as(
        ARMY,
        &[
            "Side,Brigade,Unit,Bases|French,Right,Buffs,6|French,Right,Greys,5|French,Left,Blues,4|British,Centre,Reds,3|British,Centre,Tans,2",
            "ARMY,bde.,Regiment,No. of stands|French,Right,Buffs,6|,,Greys,5|,Left,Blues,4|British,Centre,Reds,3|,,Tans,2",
            "Bases,Name,Brigade,Side|6,Buffs,Right,French|3,Reds,Centre,British|5,Greys,RIGHT,french.|2,Tans,Centre,British|4,Blues,Left,Ｆrench",
            "Side,Brigade,Unit,Bases|French|,Right|,,Buffs,6|,,Greys,5|,Left|,,Blues,4|British|,Centre|,,Reds,3|,,Tans,2",
            "Side,Brigade,Unit,Bases|French,,,15|,Right,,11|,,Buffs,6|,,Greys,5|,Left,,4|,,Blues,4|British,,,5|,Centre,,5|,,Reds,3|,,Tans,2",
            "Side,Brigade,Unit,Bases|French,Right,Buffs,6|ditto,ditto,Greys,5|ditto,Left,Blues,4|British,Centre,Reds,3|,,Tans,2",
            ",,The ford||,Side,Brigade,Unit,Bases|,French,Right,Buffs,6|,,,Greys,5|,,Right total,,11|,,Left,Blues,4|,,,,15||,British,Centre,Reds,3|,,,Tans,2|,TOTAL,,,20||,Source: the club",
            "Side,Brigade,Unit,Strength,|,,,Bases,Men|French,Right,Buffs,6,900|,,Greys,5,700|,Left,Blues,4,600|British,Centre,Reds,3,400|,,Tans,2,300",
        ],
    );
}

#[test]
fn they_may_be_heading_rows() {
    all_read_as(
        ARMY,
        &[
            "Unit,Bases|French|Right|Buffs,6|Greys,5|Left|Blues,4|British|Centre|Reds,3|Tans,2",
            "Unit,Bases|French|  Right|    Buffs,6|    Greys,5|  Sub-total,11|  Left|    Blues,4||British|  Centre|    Reds,3|    Tans,2",
            ",Unit,Bases|French|Right|,Buffs,6|,Greys,5|Left|,Blues,4|British|Centre|,Reds,3|,Tans,2",
            "Brigade,Unit,Bases|French|Right,Buffs,6|,Greys,5|Left,Blues,4|British|Centre,Reds,3|,Tans,2",
            "Brigade,Unit,Bases|,French|Right,Buffs,6|,Greys,5|Left,Blues,4|,British|Centre,Reds,3|,Tans,2",
            "Side,Unit,Bases|,Right|French,Buffs,6|French,Greys,5|,Left|French,Blues,4|,Centre|British,Reds,3|British,Tans,2",
            "Side,Unit,Bases|Right|French,Buffs,6|French,Greys,5|Left|French,Blues,4|Centre|British,Reds,3|British,Tans,2",
            "Unit,Bases,Disordered|French,,N|Right:,0,N|Buffs,6,N|Greys,5,N|Left:,0,N|Blues,4,N|British,,N|Centre,0,N|Reds,3,N|Tans,2,N",
        ],
    );
    all_read_as(
        UNBRIGADED,
        &["Unit,Bases|French|Buffs,6|Greys,5|British|Reds,3", "French|Unit,Bases|Buffs,6|Greys,5||British|Reds,3"],
    );
}

#[test]
fn a_heading_may_carry_its_total_and_a_unit_may_be_called_a_brigade() {
    all_read_as(
        "Red Army/1st Brigade/Buffs/6, Red Army/1st Brigade/Greys/5, Red Army/2nd Brigade/Blues/4, Blue Army/-/Reds/3",
        &[
            "Unit,Bases|Red Army,15|1st Brigade,11|Buffs,6|Greys,5|2nd Brigade,4|Blues,4|Blue Army,3|Reds,3",
            "Unit,Bases|Red Army|1st Brigade|Buffs,6|Greys,5|1st Brigade,11|2nd Brigade|Blues,4|Blue Army|Reds,3",
        ],
    );
    all_read_as(
        "A/1st Brigade/Buffs/6, A/1st Brigade/Greys/5, A/2nd Brigade/Blues/4, A/2nd Brigade/Tans/2, B/-/Reds/3",
        &[
            "Side,Unit,Bases|A,1st Brigade,11|A,Buffs,6|A,Greys,5|A,2nd Brigade,6|A,Blues,4|A,Tans,2|B,Reds,3",
            "Side,Unit,Bases|A,1st Brigade|,Buffs,6|,Greys,5|,Strength,11|,2nd Brigade|,Blues,4|,Tans,2|B,Reds,3|,All,20",
        ],
    );
    all_read_as(
        "A/-/Light Brigade/4, A/-/Hussars/4, B/-/Heavy Brigade/5",
        &["Side,Unit,Bases|A,Light Brigade,4|A,Hussars,4|B,Heavy Brigade,5"],
    );
}

#[test]
fn each_side_may_have_a_table_of_its_own() {
    all_read_as(
        ARMY,
        &[
            "The ford||French|Brigade,Unit,Bases|Right,Buffs,6|,Greys,5|Left,Blues,4||British|Bases,Unit,Brigade|3,Reds,Centre|2,Tans",
            "French,,,,British|Brigade,Unit,Bases,,Brigade,Unit,Bases|Right,Buffs,6,,Centre,Reds,3|,Greys,5,,,Tans,2|Left,Blues,4",
            "French|Right|Unit,Bases|Buffs,6|Greys,5||Left|Unit,Bases|Blues,4||British|Centre|Unit,Bases|Reds,3|Tans,2",
        ],
    );
}

#[test]
fn a_file_names_its_side_unless_its_rows_do() {
    let french = b"Club night\n\nUnit;Bases\nRight\nBuffs;6\nGreys;5\nLeft\nBlues;4";
    let files =
        [("lists/French.csv", &french[..]), ("British.TSV", b"Brigade\tName\tBases\nCentre\tReds\t3\n\tTans\t2")];
    assert_eq!(army(&import("grand-empire", &files, "")), ARMY);
    let files = [("a.csv", &b"Side,Unit,Bases\nFrench,Buffs,6\n,Greys,5"[..]), ("b.csv", b"Unit,Bases\nReds,3")];
    assert_eq!(army(&import("grand-empire", &files, "value b=British")), UNBRIGADED);
}

#[test]
fn names_that_are_shared_are_told_apart() {
    let list = "Side,Division,Brigade,Unit,Bases\nA,I,1st,Foot,1\n,II,1st,Foot,2\n,,,Guns,3\n,,-,\"The \"\"Buffs\"\"\",4\nB,,1st,Guns,5";
    let read = "A/1st (I)/Foot (1st (I))/1, A/1st (II)/Foot (1st (II))/2, A/1st (II)/Guns (1st (II))/3, A/II/The 'Buffs'/4, B/1st/Guns (1st)/5";
    assert_eq!(army(&text(list, "")), read);
    let list = "Side,Unit,Bases\nA,Foot,1\nA,Foot,2\nA,Foot 1 (A),3\nB,Foot,4";
    assert_eq!(army(&text(list, "repeats")), "A/-/Foot 2 (A)/1, A/-/Foot 3 (A)/2, A/-/Foot 1 (A)/3, B/-/Foot (B)/4");
}

#[test]
fn men_become_bases_or_figures_to_the_nearest_and_at_least_one() {
    let list = "Side;Unit;Strength (men)\nA;a;1.050\nA;b;1 124\nA;c;1'125\nA;d;1,200 men\nB;e;20\nB;f;1,5E+03";
    assert_eq!(units(&text(list, "base 150"), &["bases"]), "7, 7, 8, 8, 1, 10");
    let files = [("army.csv", list.as_bytes())];
    assert_eq!(units(&import("minimal-chance", &files, "figure 50"), &["figures"]), "21, 22, 23, 24, 1, 30");
    assert_eq!(units(&text("Side,Unit,Figures\nA,a,24\nB,b,18", "figure 25; base 150"), &["bases"]), "4, 3");
    assert_eq!(units(&text("Side,Unit,Bases,Men\nA,a,6,300\nB,b,,300", "base 150"), &["bases"]), "6, 2");
}

#[test]
fn cells_may_use_everyday_words() {
    let list = "Side,Brigade,Unit,Bases,Type,Quality,Leader\nA,A,a,1,Inf.,Old Guard,Y\nA,A,b,2,Horse,A,n\nB,A,c,3,guns,B-,x\nB,A,d,4,-,B,";
    let import = text(list, "value A=guards; value B=elites; value B-=landwehr");
    let read =
        "A/A/infantry/old-guard/true, A/A/cavalry/guards/false, B/A/artillery/landwehr/true, B/A/infantry/elites/false";
    assert_eq!(units(&import, &["side", "brigade", "arm", "grade", "leader"]), read);
    assert!(import.text(200).plain().contains("a blank arm as infantry, Horse as cavalry, Inf. as infantry"));
}

#[test]
fn two_sides_may_be_chosen_or_joined_from_more() {
    let list = "Nation,Unit,Bases\nBritish,Reds,3\nFrench,Buffs,6\nPoles,Greys,5";
    assert_eq!(army(&text(list, "value Poles=French; side french")), UNBRIGADED);
    assert_eq!(army(&text(list, "side Poles; side British")), "Poles/-/Greys/5, British/-/Reds/3");
}
