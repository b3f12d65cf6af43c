//! The page's TypeScript for the types that cross to it, written from those types.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

const FILE: &str = "../../book/play/src/engine/generated.ts";
const HEADING: &str = r#"// Made from the types in `crates/web`. To bring it up to date: REWRITE_BOOK=1 cargo test -p linstock-web --lib

import type { Rules, Script } from "../state/setup";
import type { Aim, Fault, Handful, Input, Odds, Question, Roll, Ruling } from "./protocol";
"#;

/// The declaration of each type that has been met, and of all that those refer to.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new();
        if T::output_path().is_some() && !self.0.contains_key(&T::ident(&config)) {
            self.0.insert(T::ident(&config), format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config)));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_up_to_date() {
    let mut all = Declarations::default();
    crate::battle::visit_types(&mut all);
    crate::workshop::visit_types(&mut all);
    let text = [HEADING.to_owned()].into_iter().chain(all.0.into_values()).collect::<Vec<_>>().join("\n");
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE);
    if std::env::var_os("REWRITE_BOOK").is_some_and(|value| value == "1") {
        std::fs::write(&path, &text).unwrap();
    }
    let kept = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(kept == text, "run `REWRITE_BOOK=1 cargo test -p linstock-web --lib`");
}
