//! The README's examples are what the program really prints.

mod support;

use support::Sandbox;

const README: &str = include_str!("../README.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    README.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn each_example_prints_what_is_shown() {
    let here = Sandbox::new();
    here.write("damp.rhai", blocks("rhai").next().unwrap());
    assert!(blocks("console").count() >= 4);
    for block in blocks("console") {
        let (command, shown) = block.split_once('\n').unwrap();
        let line = command.strip_prefix("$ linstock ").or(command.strip_prefix("$ cargo run --release -- ")).unwrap();
        // A line of `…` stands for lines left out.
        let printed = here.ok(line);
        let found = shown.split("…\n").try_fold(printed.as_str(), |rest, part| Some(rest.split_once(part)?.1));
        assert!(found.is_some(), "linstock {line} now prints:\n{printed}");
    }
}
