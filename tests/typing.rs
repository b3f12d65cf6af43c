//! What people type, and the files that their editors save.

mod support;

use serde_json::json;
use support::{Sandbox, exact, says};

const COVER: &str = "table: musketry-cover\ncells:\n  none: none\n  light: 2+\n  medium: 5+\n  heavy: 4+\n";

#[test]
fn names_ignore_case_and_joints() {
    let here = Sandbox::new();
    let clean = here.json("odds grand-empire musketry grade=old-guard open_order target=deep-column --of bases_lost");
    let typed = "odds 'Grand Empire' MUSKETRY Grade='Old Guard' open-order TARGET=deep_column --of 'Bases Lost'";
    assert_eq!(here.json(typed), clean);
}

#[test]
fn flags_take_every_spelling() {
    let here = Sandbox::new();
    let flag = |word: &str| here.json(&format!("roll grand-empire musketry {word}"))["inputs"]["poor_supply"].clone();
    for (on, off) in [("=true", "=False"), ("=YES", "=no"), ("=on", "=off"), ("=1", "=0")] {
        assert_eq!([on, off].map(|value| flag(&format!("poor_supply{value}"))), [true, false]);
    }
    assert_eq!(flag("poor_supply"), true);
    here.fails("roll grand-empire musketry poor_supply=maybe", &["poor_supply", "`maybe`", "yes"]);
}

#[test]
fn distances_are_exact_and_a_band_includes_its_upper_edge() {
    let here = Sandbox::new();
    let at = |range: &str| here.json(&format!("odds grand-empire musketry 'range={range}' --of kills"));
    for two in ["2\"", "2in", "5.08cm"] {
        assert_eq!(at(two), at("2"));
    }
    for more in ["2,5", "2½"] {
        assert_eq!(at(more), at("2.5"));
    }
    assert_eq!(at("5cm")["outputs"], at("2")["outputs"]);
    assert_eq!(at("2.001")["outputs"], at("3")["outputs"]);
    assert_ne!(at("2.001")["outputs"], at("2")["outputs"]);
}

#[test]
fn dice_come_with_commas_or_spaces_and_a_nought_is_ten() {
    let here = Sandbox::new();
    for faces in ["8,0", "'8 10'", "'8, 0'", "8 0", "8, 0"] {
        let roll = here.json(&format!("roll grand-empire musketry grade=guards --dice {faces}"));
        assert_eq!(roll["dice"], json!([{"sides": 10, "face": 8}, {"sides": 10, "face": 10}]), "{faces}");
        assert_eq!(roll["outputs"]["performance"], "superb");
    }
}

#[test]
fn wrong_dice_say_what_was_wanted() {
    let here = Sandbox::new();
    here.fails("roll grand-empire musketry --dice 4,7", &["cannot show 7", "second firing die"]);
    here.fails("roll grand-empire musketry --dice 4,4,2", &["left over: 2"]);
    here.fails("roll grand-empire musketry range=2 --dice 4,4,1", &["3D6 to save for range", "2 more"]);
    here.fails("roll grand-empire musketry --dice 4,x", &["`x`"]);
    here.fails("roll grand-empire musketry --dice 4,4 --seed 1", &["--seed"]);
}

#[test]
fn asking_survives_slips_and_takes_a_handful_in_parts() {
    let here = Sandbox::new();
    let run = here.run_typing("roll grand-empire musketry range=2 --ask --json", "4\r\n9\nfour\n4 4\n4\n1, 5\n6\n");
    assert_eq!(run.stdout, here.ok("roll grand-empire musketry range=2 --dice 4,4,1,5,6 --json"));
    says(&run.stderr, &["Roll 3D6 to save for range", "cannot show 9", "`four`", "2 dice, not 1", "1 more"]);
    here.fails("roll grand-empire musketry --ask", &["input ended", "D6 as the first firing die"]);
    let refused = here.fails("roll grand-empire musketry range=4 --ask", &["out of range"]);
    assert!(!refused.contains("Roll"), "nobody is sent for dice that cannot be used");
}

#[test]
fn slips_get_the_nearest_name() {
    let here = Sandbox::new();
    for (line, expected) in [
        ("odds grand-empir musketry", "`grand-empire`"),
        ("odds grand-empire muskety", "`musketry`"),
        ("odds grand-empire musketry base=3", "`bases`"),
        ("odds grand-empire musketry grade=old-gaurd", "`old-guard`"),
        ("odds grand-empire musketry column", "`target=column`"),
        ("odds grand-empire musketry --of kils", "`kills`"),
        ("odds grand-empire musketry --joint kills,bases", "`bases_lost`"),
        ("odds grand-empire musketry --vary grad", "`grade`"),
        ("odds grand-empire musketry --house wet-power", "`wet-powder`"),
        ("odds grand-empire musketry --ruling one-and-for=pitiful", "`one-and-four`"),
        ("odds grand-empire musketry --ruling one-and-four=pitifull", "`pitiful`"),
        ("odds grand-empire musketry --ruling one-and-four", "NAME=READING"),
        ("odds grand-empire musketry --house cover.yaml", "--table"),
        ("odds grand-empire musketry --table mud.rhai", "--house"),
        ("odds grand-empire musketry --bases 3", "bases=VALUE"),
        ("odds grand-empire/musketry", "`grand-empire musketry`"),
        ("odds musketry", "`grand-empire musketry`"),
        ("odds grand-empire bases=3", "musketry, artillery"),
        ("table grand-empire musketry-kill", "`musketry-kills`"),
        ("compare rang=50", "`range`"),
    ] {
        here.fails(line, &[expected]);
    }
    here.write("volley.rhai", "d(6)").fails("odds voley.rhai", &["did you mean volley.rhai"]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let here = Sandbox::new();
    let text = format!("# Café\n\n{COVER}\n");
    let windows = text.replace('\n', "\r\n");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{windows}");
    for saved in [
        text.clone().into_bytes(),
        text.to_uppercase().into_bytes(),
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        windows.chars().map(|letter| letter as u8).collect(),
    ] {
        let odds =
            here.write("cover.yaml", saved).json("odds grand-empire musketry bases=1 cover=light --table cover.yaml");
        // One base kills on 23 of the 36 throws, and 1 kill in 6 gets past a save of 2+.
        assert_eq!(exact(&odds["outputs"]["kills"]), "0 193/216, 1 23/216");
    }
    here.write("cover.yaml", utf16(&windows, u16::to_le_bytes)).fails("check cover.yaml", &["in UTF-8"]);
}

#[test]
fn every_fault_in_a_file_is_shown_at_its_line() {
    let here = Sandbox::new();
    let line = "odds grand-empire musketry --table cover.yaml";
    here.write("cover.yaml", format!("{COVER}  light: 3+\n")).fails(line, &["cover.yaml:7", "light: 3+"]);
    here.write("cover.yaml", format!("{COVER}titel: Mine\n")).fails(line, &["cover.yaml:7", "`title`"]);
    here.write("cover.yaml", "table: musketry-cover\ncells: {none: none, light: 2+}").fails(line, &["medium", "heavy"]);
    here.write("cover.yaml", b"\x7fELF\x02\x01\0\0\0\0\0\0\0\0").fails(line, &["not a plain text file"]);
    here.fails("odds grand-empire musketry --table .", &["folder"]);
}

#[test]
fn a_printed_table_is_the_start_of_a_replacement() {
    let here = Sandbox::new();
    let printed = here.ok("table grand-empire kills-per-base");
    let line = "roll grand-empire musketry --dice 4,4";
    here.write("same.yaml", &printed).write("mine.yaml", printed.replace("3: 4", "3: 3"));
    assert_eq!(here.json(&format!("{line} --table same.yaml"))["outputs"]["bases_lost"], 0);
    assert_eq!(here.json(&format!("{line} --table mine.yaml"))["outputs"]["bases_lost"], 1);
    says(&here.ok(&format!("{line} --table mine.yaml")), &["replaced table kills-per-base", "[house: mine.yaml]"]);
}

#[test]
fn limits_are_stated_and_refused_at_once() {
    let here = Sandbox::new();
    here.write("big.rhai", " ".repeat((1 << 20) + 1)).fails("odds big.rhai", &["limit of 1 MiB"]);
    if cfg!(unix) {
        here.fails("odds grand-empire musketry --table /dev/zero", &["limit of 1 MiB"]);
    }
    here.fails("odds grand-empire musketry bases=99999999999999999999", &["bases"]);
    here.fails("odds grand-empire musketry --vary bases=1..1000 --vary range=0..3:0.001", &["at most 1000000"]);
    here.fails("odds grand-empire musketry --vary grade --vary bases --vary cover --svg all.svg", &["12 series"]);
    here.fails("simulate grand-empire musketry --trials 0", &["1,000,000,000"]);
    here.fails("simulate grand-empire musketry --trials 1e9 --vary cover", &["whole sweep"]);
    here.write("pool.rhai", "pool(200, 20)").fails("odds pool.rhai", &["simulate"]);
    here.fails("odds pool.rhai --budget nan", &["seconds"]);
}

#[test]
fn the_no_break_spaces_in_text_from_a_web_page_are_spaces() {
    let (here, line) = (Sandbox::new(), "odds grand-empire musketry cover=light --table cover.yaml --house rain.rhai");
    let rule =
        "amend(\"grand-empire/musketry\").after(\"table\", |shot| {\n  for i in 0..2 { shot.kills += d(2); }\n});";
    let [plain, pasted] = [" ", "\u{a0}"].map(|space| {
        here.write("cover.yaml", COVER.replace(' ', space)).write("rain.rhai", rule.replace(' ', space)).json(line)
    });
    assert_eq!(plain, pasted);
}
