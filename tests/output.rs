//! Where output goes: pipes, colour, files, and users' text in every form.

mod support;

use std::io::Read;

use support::{Sandbox, says};

const LONG_SWEEP: &str = "odds grand-empire musketry --vary grade --vary bases --vary target --vary cover";

/// Every text of an SVG, which must be well formed and hold only drawing.
fn svg_texts(svg: &str) -> String {
    let document = roxmltree::Document::parse(svg).unwrap();
    for element in document.descendants().filter(roxmltree::Node::is_element) {
        let drawing = ["svg", "title", "desc", "rect", "text", "polyline", "polygon", "circle"];
        assert!(drawing.contains(&element.tag_name().name()), "{element:?}");
        assert!(
            element.attributes().all(|it| !it.value().contains("NaN") && !it.value().contains("inf")),
            "{element:?}"
        );
    }
    document.descendants().filter(roxmltree::Node::is_text).filter_map(|node| node.text()).collect()
}

#[test]
fn a_closed_pipe_is_no_error() {
    let here = Sandbox::new();
    for form in ["", "--json", "--csv"] {
        let mut child = here.command(&format!("{LONG_SWEEP} {form}")).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &[][..]), "{form}");
    }
    for line in ["list", "completions bash", "--help", "odds grand-empire musketry --vary bases --svg chart.svg"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert!(here.command(line).stdout(writer).output().unwrap().status.success(), "{line}");
    }
    assert!(here.path("chart.svg").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = Sandbox::new().command("list").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn colour_stays_out_of_pipes_and_obeys_no_color() {
    let here = Sandbox::new();
    let is_coloured = |line: &str, settings: &[&str]| {
        let output = here.command(line).envs(settings.iter().map(|name| (name, "1"))).output().unwrap();
        [output.stdout, output.stderr].concat().contains(&0x1b)
    };
    for line in ["odds grand-empire musketry", "odds grand-empire muskets"] {
        assert!(!is_coloured(line, &[]));
        assert!(is_coloured(line, &["CLICOLOR_FORCE"]));
        assert!(!is_coloured(line, &["CLICOLOR_FORCE", "NO_COLOR"]));
    }
    assert!(!is_coloured("odds grand-empire musketry --json", &["CLICOLOR_FORCE"]));
}

#[test]
fn users_text_stays_text() {
    let here = Sandbox::new();
    let nasty = r#"=1+<script>\"&\x1b]0;x\x07\u009b"#;
    here.write(
        "odd.rhai",
        format!("input(\"n\", 1); note(\"{nasty}\"); if d(2) == 1 {{ \"{nasty}\" }} else {{ \"a,b\" }}"),
    );
    here.write(
        "house.rhai",
        format!("//! <script>\u{1b}[2J\namend(\"grand-empire/musketry\").input(\"odd\", true, \"{nasty}\");"),
    );
    here.write("table.yaml", "table: drops\ntitle: \"<script>\\e[2J\"\ncells: {open-order: 1, poor-supply: 2}\n");
    here.write("broken.rhai", "let x = ; // \u{1b}]0;x\u{7}");
    let amended = "grand-empire --house house.rhai --table table.yaml";
    for line in [
        "roll odd.rhai",
        "roll odd.rhai --json",
        "odds odd.rhai",
        "odds odd.rhai --json",
        "odds odd.rhai --csv",
        "odds odd.rhai --vary n=1,2",
        "odds broken.rhai",
        "odds odd.rhai '--\u{1b}]0;x\u{7}'",
        &format!("sheet {amended}"),
        &format!("describe {amended} musketry"),
    ] {
        // Forcing colour turns off the stripping that would hide a leak.
        let output = here.command(line).env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            !text.contains(['\u{7}', '\u{9b}']) && !text.contains("\u{1b}]") && !text.contains("\u{1b}[2J"),
            "{line}"
        );
    }
    says(&here.ok("odds odd.rhai --csv"), &["\"'=1+<script>\"\"&", "\"a,b\""]);
    for line in ["odds odd.rhai", "odds odd.rhai --vary n=1,2"] {
        says(&svg_texts(&here.ok(&format!("{line} --svg -"))), &["=1+<script>\"&"]);
    }
    let page = here.ok(&format!("sheet {amended} --html -"));
    assert!(!page.contains("<script") && page.matches("&lt;script&gt;").count() == 3, "{page}");
}

#[test]
fn charts_are_labelled() {
    let here = Sandbox::new();
    here.write("sure.rhai", "input(\"n\", 0)");
    let charts: [(&str, &[&str]); 9] = [
        ("odds grand-empire musketry bases=6", &["Grand Empire: musketry", "bases=6", "kills", "chance", "mean"]),
        ("odds grand-empire musketry --house wet-powder", &["before house rules", "after house rules", "wet-powder"]),
        (
            "odds grand-empire musketry --vary weapon --vary range",
            &["weapon=rifle", "range (in)", "mean kills", "forbid"],
        ),
        ("odds grand-empire musketry --vary cover --of performance", &["heavy", "disgraceful"]),
        ("odds grand-empire musketry --vary range=5,6", &["out of range"]),
        ("simulate grand-empire musketry --trials 100 --seed 4", &["100 trials", "--seed 4"]),
        ("odds sure.rhai --vary n=0", &["mean result"]),
        ("compare", &["Grand Empire", "Pike & Shot", "men lost"]),
        ("compare --vary range=50,200", &["range (yd)", "mean men lost", "luck"]),
    ];
    for (line, expected) in charts {
        assert!(!here.ok(&format!("{line} --svg chart.svg")).contains("<svg"));
        says(&svg_texts(&here.read("chart.svg")), expected);
    }
}

#[test]
fn a_failed_command_leaves_files_alone() {
    let here = Sandbox::new();
    here.write("chart.svg", "old").write("mine.rhai", "d(6)");
    here.fails("odds grand-empire musketry range=9 --svg chart.svg", &["out of range"]);
    here.fails("odds mine.rhai --svg mine.rhai", &["overwrite"]);
    here.fails("sheet grand-empire --html missing/sheet.html", &["no folder missing"]);
    assert_eq!([here.read("chart.svg"), here.read("mine.rhai")], ["old", "d(6)"]);
}
