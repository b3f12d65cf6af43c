//! A compiled script, and what can be told from its text alone.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use linstock_core::{Diagnostic, Fault, Name, Place, Result, Source, Value, names};
use rhai::{AST, Position};

use crate::facts::Facts;
use crate::runtime::{self, ENGINE, Failure, Native};
use crate::sites::{self, Site};
use crate::syntax::{Head, Marks, Node, Tree, What};
use crate::tested::Tested;
use crate::{errors, lint, runaway};

/// What a script is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sort {
    /// It rolls dice and gives a result: see [`script`](crate::script()).
    Dice,
    /// It calls `amend`: see [`house`](crate::house()).
    House,
    /// It calls `ruleset`: see [`ruleset`](crate::ruleset()).
    Ruleset,
}

/// What a script is for. It fails if the script does not compile.
pub fn sort(source: &Source) -> Result<Sort> {
    Ok(Script::compile(source)?.sort)
}

/// Whether a text is a script that has something which can get a warning only when it is played.
pub fn may_warn_in_play(source: &Source) -> bool {
    Script::compile(source).is_ok_and(|script| {
        let has_caret = script.tree.nodes().any(|node| matches!(node.call(), Some(("^", _))));
        has_caret || !script.suspects.is_empty() || script.sites.iter().any(Site::may_warn)
    })
}

/// A script's name: its file's, without folders or endings.
pub fn name(source: &Source) -> Name {
    let file = source.name().rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    let stem =
        [".txt", ".rhai", ".house"].iter().fold(file.as_str(), |stem, end| stem.strip_suffix(end).unwrap_or(stem));
    names::kebab(if stem.is_empty() { "script" } else { stem })
}

/// What a script says it does: its first `//!` line, unless that is an `expect` line.
pub fn about(source: &Source) -> &str {
    let mut lines = source.text().lines().filter_map(|line| line.trim().strip_prefix("//!")).map(str::trim);
    lines.next().filter(|line| crate::expect::claim(line).is_none()).unwrap_or_default()
}

#[derive(Debug)]
pub(crate) struct Script {
    pub(crate) source: Source,
    pub(crate) sort: Sort,
    /// What Rhai runs, and what we read.
    pub(crate) ast: AST,
    pub(crate) tree: Tree,
    /// The heads of its functions and closures, by name.
    heads: HashMap<Name, Vec<Head>>,
    /// Tells its closures from those of other scripts with the same text but other functions.
    pub(crate) number: i64,
    /// The dice whose faces are only compared with a number.
    pub(crate) tested: Tested,
    /// The operators that are a slip for some values, and the warning for each.
    suspects: HashMap<Position, Diagnostic>,
    /// What we run ourselves, and what was put into the text that was compiled to mark it.
    pub(crate) sites: Vec<Site>,
    pub(crate) marks: Marks,
}

impl Script {
    pub(crate) fn compile(source: &Source) -> Result<Arc<Self>> {
        static COMPILED: AtomicI64 = AtomicI64::new(0);
        source.check_size()?;
        let text = source.plainly_spaced();
        let mut ast = ENGINE.compile(&text).map_err(|error| errors::parse(source, &error))?;
        let mut tree = Tree::of(&ast, &Marks::default());
        let (sites, mut marks) = sites::find(&Facts::of(&tree), &text);
        match sites.first().and_then(|_| ENGINE.compile(marks.put_in(&text)?).ok()) {
            Some(marked) => (tree, ast) = (Tree::of(&marked, &marks), marked),
            None if sites.iter().any(Site::is_needed) => {
                return Err(Diagnostic::new(format!("{} has too many lines, or one too long or deep", source.name()))
                    .hint("keep to 60,000 lines of 30,000 letters, and nest less"));
            }
            None => marks = Marks::default(),
        }
        let sort = match ["amend", "ruleset"].map(|name| tree.calls_to(name).is_empty()) {
            [false, _] => Sort::House,
            [_, false] => Sort::Ruleset,
            _ => Sort::Dice,
        };
        let mut heads: HashMap<Name, Vec<Head>> = HashMap::new();
        for head in tree.nodes().filter_map(Node::head) {
            heads.entry(head.name.clone()).or_default().push(head.clone());
        }
        let facts = Facts::of(&tree);
        let (tested, suspects) = (Tested::find(&facts, &marks), lint::suspects(&facts));
        let (source, number) = (source.clone(), COMPILED.fetch_add(1, Relaxed));
        let script = Self { source, sort, ast, tree, heads, number, tested, suspects, sites, marks };
        lint::check(&script, &Facts::of(&script.tree))?;
        Ok(Arc::new(script))
    }

    /// The head of each function or closure of this name.
    pub(crate) fn heads(&self, name: &str) -> &[Head] {
        self.heads.get(name).map_or(&[], Vec::as_slice)
    }

    /// Each word that stands alone or before a `/` in one of its texts, and so may name a ruleset that it uses.
    pub(crate) fn mentions(&self) -> Vec<Name> {
        let uses = |name: &str| ["resolve", "resolve_for", "cell", "lookup", "rows"].contains(&name);
        let amended = self.tree.calls_to("amend");
        let is_amended =
            |text: &Node| amended.iter().any(|call| call.parts.first().is_some_and(|it| std::ptr::eq(it, text)));
        let texts = self.tree.nodes().filter_map(|node| node.literal()?.as_text().filter(|_| !is_amended(node)));
        let words: BTreeSet<Name> = texts.filter_map(|text| text.split('/').next()).map(names::kebab).collect();
        let is_user = self.tree.nodes().filter_map(Node::call).any(|(name, _)| uses(name));
        words.into_iter().filter(|_| is_user).collect()
    }

    /// Whether a text is written nowhere but as what `count` or `contains` looks for.
    pub(crate) fn is_only_counted(&self, text: &str) -> bool {
        let is_it = |node: &Node| node.literal().and_then(Value::as_text).is_some_and(|own| names::same(own, text));
        let is_key =
            |node: &Node| matches!(&node.what, What::Map(keys) if keys.iter().any(|key| names::same(key, text)));
        let looks = |node: &&Node| matches!(node.call(), Some(("count" | "contains", [.., last])) if is_it(last));
        let (written, looked_for) =
            (self.tree.nodes().filter(|it| is_it(it) || is_key(it)).count(), self.tree.nodes().filter(looks).count());
        written == looked_for
    }

    /// The place of a node of the tree.
    pub(crate) fn at(&self, written: Position) -> Place {
        errors::place(&self.source, written)
    }

    /// The place that Rhai means by a position, which counts the marks.
    pub(crate) fn place(&self, position: Position) -> Place {
        self.at(self.marks.unmarked(position))
    }

    /// Leaves the warning for the operator that Rhai means by a position, if it has one.
    pub(crate) fn convict(&self, position: Position) {
        let written = (!self.suspects.is_empty()).then(|| self.marks.unmarked(position));
        if let Some((at, warning)) = written.and_then(|at| self.suspects.get_key_value(&at)) {
            self.warn(*at, warning.clone());
        }
    }

    /// Leaves a warning at a node of the tree.
    pub(crate) fn warn(&self, written: Position, warning: Diagnostic) {
        self.source.at(written.line().unwrap_or(1), written.position().unwrap_or(1)).warn(warning);
    }

    /// Runs some of this script's code within the limits, and places any fault in its text.
    pub(crate) fn run<T>(&self, code: impl FnOnce() -> Native<T>) -> Result<T> {
        runtime::metered(code).map_err(|failure| match failure {
            Failure::Ours(fault, position) if fault.place().is_none() && fault.remedy() == Some(runaway::ENDLESS) => {
                self.blame(runaway::placed(self, fault, position), position)
            }
            Failure::Ours(fault, position) => self.blame(fault, position),
            Failure::Rhai(error) => errors::runtime(self, &error),
        })
    }

    /// Places a fault, unless it is the situation's or the player's and not the script's.
    pub(crate) fn blame(&self, fault: Diagnostic, position: Position) -> Diagnostic {
        match fault.fault() {
            Fault::Invalid | Fault::TooBig | Fault::Exhausted => fault.at(self.place(position)),
            _ => fault,
        }
    }
}
