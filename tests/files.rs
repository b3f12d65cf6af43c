//! The files that linstock reads and writes: their spelling, their encodings, and what a spreadsheet makes of them.

mod support;

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use support::{Sandbox, says};

fn names_in(here: &Sandbox) -> Vec<String> {
    let names = fs::read_dir(here.path("")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_title_keeps_its_spelling_and_warns_when_a_hash_cuts_it_short() {
    let here = Sandbox::new();
    let outpost = here.ok("battle scenario outpost");
    let titled = |title| here.write("mine.yaml", outpost.replace("The outpost", title));
    for (title, shown) in [("1812.10", "1812.10"), ("+1", "+1"), ("Hill # a comment", "Hill"), ("'Hill #2'", "Hill #2")]
    {
        assert_eq!(titled(title).json("battle forecast mine.yaml --games 1")["scenario"], shown);
        here.ok("check --strict mine.yaml");
    }
    let run = titled("Hill #2").run("check --strict mine.yaml");
    assert_eq!(run.status, Some(2));
    says(&run.stderr, &["mine.yaml:2", "only `Hill`", "in quotes"]);
    titled("Ligny: the end").fails("check mine.yaml", &["mine.yaml:2", "in quotes"]);
}

#[test]
fn one_accent_in_a_short_file_reads_right() {
    let here = Sandbox::new();
    for word in ["Götz", "é", "Sainte-Hélène", "Forlì", "Aïn", "¼", "£5", "King’s", "Cœur", "España", "Løvenørn"]
    {
        let script = format!("\"{word}\"");
        for bytes in [script.as_bytes(), &encoding_rs::WINDOWS_1252.encode(&script).0] {
            assert_eq!(here.write("name.rhai", bytes).json("roll name.rhai")["outputs"]["result"], word);
        }
    }
}

#[test]
fn an_empty_house_rule_gets_a_warning() {
    let run = Sandbox::new().write("mud.rhai", "\n").run("odds grand-empire musketry --house mud.rhai");
    says(&run.stderr, &["mud.rhai", "the file is empty"]);
}

#[test]
fn csv_has_a_byte_order_mark_only_for_accents() {
    let here = Sandbox::new();
    let script = r#"if input("n", 1) == 3000 { "Légère" } else { "Ligne" }"#;
    here.write("accent.rhai", script).write("plain.rhai", script.replace("Légère", "Light"));
    for (words, is_marked) in [
        ("accent.rhai", false),
        ("accent.rhai n=3000", true),
        ("accent.rhai --vary n=1,3000", true),
        ("accent.rhai --vary n=1..3000", true),
        ("plain.rhai --vary n=1..3000", false),
    ] {
        let csv = here.ok(&format!("odds {words} --csv"));
        assert_eq!(csv.rfind('\u{feff}'), is_marked.then_some(0), "{words}");
        assert_eq!(csv.contains("Légère"), is_marked, "{words}");
    }
}

#[test]
fn csv_holds_no_date_and_no_formula() {
    let csv = Sandbox::new().write("a.rhai", r#"if d(3) == 1 { "1-2" } else { "a;=1+1" }"#).ok("odds a.rhai --csv");
    says(&csv, &["result, 1-2,0.3333333333333333, 1/3,", "result,a;'=1+1,0.6666666666666666, 2/3,"]);
}

#[test]
fn a_table_or_a_scenario_is_written_with_o_but_never_over_other_text() {
    for line in ["table grand-empire recovery", "table grand-empire recovery --json", "battle scenario lutzen"] {
        let here = Sandbox::new();
        for _ in 0..2 {
            assert_eq!(here.ok(&format!("{line} -o mine.yaml")), "");
        }
        assert_eq!([here.read("mine.yaml"), here.ok(&format!("{line} -o -"))], [here.ok(line), here.ok(line)]);
        here.write("mine.yaml", "# edited").fails(&format!("{line} -o mine.yaml"), &["mine.yaml exists already"]);
        assert_eq!((here.read("mine.yaml"), names_in(&here)), ("# edited".into(), vec!["mine.yaml".into()]));
        here.fails(&format!("{line} -o nowhere/mine.yaml"), &["there is no folder nowhere"]);
    }
    Sandbox::new().fails("table grand-empire -o mine.yaml", &["NAME"]);
}

#[test]
fn a_write_clears_away_the_drafts_of_killed_commands() {
    let here = Sandbox::new();
    let drafts = [".game.a1.linstock-draft", ".old.b2.linstock-draft", ".busy.c3.linstock-draft"];
    here.ok("battle new outpost game");
    for draft in drafts {
        here.write(draft, "half");
    }
    let old = File::options().write(true).open(here.path(drafts[1])).unwrap();
    old.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    drop(old);
    here.ok("battle do game end");
    assert_eq!(names_in(&here), [drafts[2], "game"]);
}

#[test]
fn a_file_is_replaced_while_it_is_being_read() {
    let here = Sandbox::new();
    here.ok("battle new outpost game");
    let (before, reader) = (here.read("game"), File::open(here.path("game")).unwrap());
    here.ok("battle do game end");
    assert_eq!(std::io::read_to_string(reader).unwrap(), before);
    assert_eq!(here.json("battle show game")["to_act"], "British");
}

#[test]
fn commands_that_write_one_file_at_once_all_succeed() {
    let (here, line) = (Sandbox::new(), "sheet regiment --html");
    let writers: Vec<_> = (0..8).map(|_| here.command(&format!("{line} page.html")).spawn().unwrap()).collect();
    assert!(writers.into_iter().all(|writer| writer.wait_with_output().unwrap().status.success()));
    assert_eq!((here.read("page.html"), names_in(&here)), (here.ok(&format!("{line} -")), vec!["page.html".into()]));
}

#[cfg(unix)]
#[test]
fn standard_output_is_written_to_and_not_replaced() {
    let here = Sandbox::new();
    for line in ["table grand-empire recovery -o", "sheet regiment --html"] {
        let text = here.ok(&format!("{line} -"));
        for device in ["/dev/stdout", "/dev/fd/1"] {
            assert_eq!(here.ok(&format!("{line} {device}")), text);
            let log = File::options().append(true).open(here.write("log", "before\n").path("log")).unwrap();
            assert!(here.command(&format!("{line} {device}")).stdout(log).status().unwrap().success());
            assert_eq!(here.read("log"), format!("before\n{text}"));
        }
    }
}
