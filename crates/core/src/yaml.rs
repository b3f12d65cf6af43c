//! The only module that knows the YAML parser.
//!
//! It reads a file into [`Node`]s within the [`limits`], refuses repeated keys, ignores the case of
//! keys, and can place a fault at any node's line.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::{Diagnostic, Kind, Place, Result, Source, Value, limits, names};

/// A value in a YAML file. Numbers and flags are kept as text until a [`Kind`] reads them.
#[derive(Debug, Clone)]
pub struct Node {
    source: Rc<Source>,
    /// How many nodes come before it in the file.
    ordinal: usize,
    shape: Shape,
}

#[derive(Debug, Clone)]
enum Shape {
    Empty,
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// Reads a file.
pub fn parse(source: &Source) -> Result<Node> {
    source.check_size()?;
    check_brackets(source)?;
    read(&Rc::new(source.clone()), None).map_err(|error| {
        let message = error.to_string();
        let message = message.split(" at line ").next().unwrap_or_default();
        let fault = Diagnostic::new(message.rsplit_once(OURS).map_or(message, |(_, ours)| ours));
        let place = place_of(source, &error);
        let line = source.text().lines().nth(place.line - 1).unwrap_or_default();
        match () {
            () if line.trim_start_matches(' ').starts_with('\t') => fault.hint("indent with spaces, not tabs"),
            () if line.starts_with("```") => fault.hint("delete the lines of ``` that came with the copied text"),
            () if message.contains(OURS) => fault,
            () => fault.about("this is not valid YAML"),
        }
        .at(place)
    })
}

/// Marks our own messages, which the parser prefixes with a path.
const OURS: char = '\u{1}';

/// The parser takes time that grows with the square of the depth of brackets, before we see any.
fn check_brackets(source: &Source) -> Result<()> {
    let mut depth = 0_usize;
    for (row, line) in source.text().lines().enumerate() {
        for (column, letter) in line.chars().enumerate() {
            match letter {
                '[' | '{' => depth += 1,
                ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            // Brackets in text, such as a drawn map, count too, so this is looser than the real limit.
            if depth > 30 * limits::NESTING {
                return Err(Diagnostic::new(too_deep()).at(source.at(row + 1, column + 1)));
            }
        }
    }
    Ok(())
}

fn too_deep() -> String {
    format!("lists and maps nest more than {} deep", limits::NESTING)
}

fn place_of(source: &Source, error: &serde_yaml::Error) -> Place {
    error.location().map_or_else(|| source.at(1, 1), |at| source.at(at.line(), at.column()))
}

fn read(source: &Rc<Source>, stop_at: Option<usize>) -> Result<Node, serde_yaml::Error> {
    let progress = Progress { source, stop_at, nodes: Cell::new(0), bytes: Cell::new(0) };
    Reader { progress: &progress, depth: 0 }.deserialize(serde_yaml::Deserializer::from_str(&source.plainly_spaced()))
}

impl Node {
    /// Where the node is. The parser gives places only for errors, so this reads the file again and
    /// fails on purpose at the node: call it for faults only.
    pub fn place(&self) -> Place {
        match read(&self.source, Some(self.ordinal)) {
            Err(error) => place_of(&self.source, &error),
            Ok(_) => self.source.at(1, 1),
        }
    }

    /// A fault at this node.
    pub fn fault(&self, message: impl Into<String>) -> Diagnostic {
        self.blame(Diagnostic::new(message))
    }

    /// Places a fault at this node, unless it has a place already.
    pub fn blame(&self, fault: Diagnostic) -> Diagnostic {
        if fault.place().is_some() { fault } else { fault.at(self.place()) }
    }

    /// Whether there is no value here.
    pub fn is_empty(&self) -> bool {
        matches!(self.shape, Shape::Empty)
    }

    /// Whether this is a list.
    pub fn is_list(&self) -> bool {
        matches!(self.shape, Shape::List(_))
    }

    /// Whether this is a map.
    pub fn is_map(&self) -> bool {
        matches!(self.shape, Shape::Map(_))
    }

    /// The text of a single value.
    pub fn text(&self) -> Result<&str> {
        match &self.shape {
            Shape::Text(text) => Ok(text),
            _ => Err(self.is_not("a single value")),
        }
    }

    /// A single value, read as people type that kind.
    pub fn value(&self, kind: &Kind) -> Result<Value> {
        kind.parse(self.text()?).map_err(|fault| self.blame(fault))
    }

    /// The items of a list.
    pub fn list(&self) -> Result<&[Node]> {
        match &self.shape {
            Shape::List(items) => Ok(items),
            _ => Err(self.is_not("a list")),
        }
    }

    /// The keys and values of a map, in file order.
    pub fn entries(&self) -> Result<&[(Node, Node)]> {
        match &self.shape {
            Shape::Map(entries) => Ok(entries),
            _ => Err(self.is_not("lines of `key: value`")),
        }
    }

    /// Checks that this is a map with no key but the `known` ones.
    pub fn only(&self, known: &[&str]) -> Result<()> {
        let checked = self
            .entries()?
            .iter()
            .map(|(key, _)| names::position("key", key.text()?, known, |name| name).map_err(|fault| key.blame(fault)));
        Diagnostic::all(checked.filter_map(Result::err).take(MOST_FAULTS).collect())
    }

    /// The value under a key, if this is a map that has one.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Shape::Map(entries) = &self.shape else { return None };
        let found = entries.iter().find(|(name, _)| matches!(&name.shape, Shape::Text(name) if names::same(name, key)));
        found.map(|(_, value)| value).filter(|value| !value.is_empty())
    }

    /// The value under a key that must be there.
    pub fn require(&self, key: &str) -> Result<&Node> {
        self.entries()?;
        self.get(key).ok_or_else(|| self.fault(format!("`{key}` is missing")))
    }

    fn is_not(&self, wanted: &str) -> Diagnostic {
        let found = match &self.shape {
            Shape::Empty => "nothing".to_owned(),
            Shape::Text(text) => format!("`{}`", names::shorten(text)),
            Shape::List(_) => "a list".to_owned(),
            Shape::Map(_) => "lines of `key: value`".to_owned(),
        };
        self.fault(format!("expected {wanted}, but found {found}"))
    }
}

/// The most faults worth reporting from one file. Placing each costs a reading of the file.
pub const MOST_FAULTS: usize = 20;

struct Progress<'a> {
    source: &'a Rc<Source>,
    stop_at: Option<usize>,
    nodes: Cell<usize>,
    bytes: Cell<usize>,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    progress: &'a Progress<'a>,
    depth: usize,
}

fn ours<E: de::Error>(message: impl fmt::Display) -> E {
    E::custom(format!("{OURS}{message}"))
}

impl Reader<'_> {
    /// Counts a node as it begins, aliases as often as they are used.
    fn begin<E: de::Error>(self, bytes: usize) -> Result<Node, E> {
        let Progress { source, stop_at, nodes, bytes: total } = self.progress;
        let ordinal = nodes.replace(nodes.get() + 1);
        total.set(total.get() + bytes);
        match () {
            () if *stop_at == Some(ordinal) => Err(ours("here")),
            () if self.depth > limits::NESTING => Err(ours(too_deep())),
            () if ordinal >= limits::YAML_VALUES || total.get() > 2 * limits::FILE_BYTES => Err(ours(format!(
                "the file is too large with its aliases written out: the limit is {} values or {} MiB",
                limits::YAML_VALUES,
                (2 * limits::FILE_BYTES) >> 20
            ))),
            () => Ok(Node { source: Rc::clone(source), ordinal, shape: Shape::Empty }),
        }
    }

    fn scalar<E: de::Error>(self, text: impl fmt::Display) -> Result<Node, E> {
        let text = text.to_string();
        let node = self.begin(text.len())?;
        Ok(Node { shape: Shape::Text(text), ..node })
    }

    fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

/// Reads a key as the text that it is, and refuses one that its map already has.
struct KeyReader<'a>(Reader<'a>, &'a mut HashSet<crate::Name>);

impl<'de> DeserializeSeed<'de> for KeyReader<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for KeyReader<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a plain key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Node, E> {
        // Single letters are the symbols of a drawn map, where case matters.
        let identity = if key.chars().nth(1).is_none() { key.into() } else { names::kebab(key) };
        if !self.1.insert(identity) {
            return Err(ours(format!("the key `{}` is repeated", names::shorten(key))));
        }
        self.0.scalar(key)
    }
}

macro_rules! visit_as_text {
    ($($method:ident: $scalar:ty),+) => {
        $(fn $method<E: de::Error>(self, value: $scalar) -> Result<Node, E> {
            self.scalar(value)
        })+
    };
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value with no `!` tag")
    }

    visit_as_text!(
        visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64,
        visit_str: &str
    );

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.begin(0)
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.begin(0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let (node, mut items) = (self.begin(0)?, Vec::new());
        while let Some(item) = list.next_element_seed(self.deeper())? {
            items.push(item);
        }
        Ok(Node { shape: Shape::List(items), ..node })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let (node, mut entries, mut seen) = (self.begin(0)?, Vec::new(), HashSet::new());
        while let Some(key) = map.next_key_seed(KeyReader(self, &mut seen))? {
            entries.push((key, map.next_value_seed(self.deeper())?));
        }
        Ok(Node { shape: Shape::Map(entries), ..node })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Node> {
        parse(&Source::new("file.yaml", text))
    }

    #[test]
    fn a_file_from_notepad_reads_like_a_clean_one() {
        let node = read("\u{feff}Title: Volley\r\n\r\nROWS: [1, 2.5, yes]\r\n").unwrap();
        assert_eq!(node.require("title").unwrap().text(), Ok("Volley"));
        let rows: Vec<_> = node.get("rows").unwrap().list().unwrap().iter().map(|row| row.text().unwrap()).collect();
        assert_eq!(rows, ["1", "2.5", "yes"]);
    }

    #[test]
    fn faults_have_their_line() {
        let repeated = read("one: 1\ntwo: 2\nONE: 3\n").unwrap_err();
        assert_eq!(repeated.to_string(), "file.yaml:3: the key `ONE` is repeated");
        let unknown = read("title: x\nlable: y\n").unwrap().only(&["title", "label"]).unwrap_err();
        assert!(unknown.to_string().starts_with("file.yaml:2: unknown key `lable` (did you mean `label`?"));
        let node = read("rows:\n  - a\n  - [b,\n     c]\n").unwrap();
        let place = node.get("rows").unwrap().list().unwrap()[1].list().unwrap()[1].place();
        assert_eq!((place.line, place.column), (4, 6));
        assert_eq!(read("rows:\n\t- a\n").unwrap_err().remedy(), Some("indent with spaces, not tabs"));
        assert!(read("```yaml\nrows: a\n```\n").unwrap_err().remedy().unwrap().starts_with("delete the lines"));
    }

    #[test]
    fn alias_bombs_and_deep_nesting_are_refused() {
        let wide = format!("a: &a [{}]\nb: [{}]\n", "x,".repeat(3000), "*a,".repeat(3000));
        assert!(read(&wide).unwrap_err().message().contains("aliases"));
        let long = format!("a: &a {}\nb: [{}]\n", "x".repeat(100_000), "*a,".repeat(3000));
        assert!(read(&long).unwrap_err().message().contains("aliases"));
        for deep in ["[".repeat(500_000), format!("{}{}", "[".repeat(40), "]".repeat(40)), "- ".repeat(50_000)] {
            assert!(read(&deep).unwrap_err().message().contains("nest more than"));
        }
    }
}
