//! The only module that knows the YAML parser.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{File, Node, Shape, slips};
use crate::{Diagnostic, Place, Result, Source, limits, names};

/// Reads a file. Whatever looks like a number or a flag comes back in the parser's own spelling.
pub(super) fn read(file: &Rc<File>) -> Result<Node> {
    check_brackets(&file.source)?;
    read_up_to(file, None).map_err(|error| fault(file, &error))
}

/// Gives each value the spelling and the span that it has in the file. The parser tells those only to a reader who
/// knows already that a single value comes next, so this takes a second reading.
pub(super) fn respell(root: &mut Node) -> Result<()> {
    let file = Rc::clone(&root.file);
    Speller(root).deserialize(serde_yaml::Deserializer::from_str(&file.text)).map_err(|error| fault(&file, &error))
}

/// The parser gives places only for errors, so this reads the file again and fails on purpose at the node.
pub(super) fn place(node: &Node) -> Place {
    let source = &node.file.source;
    read_up_to(&node.file, Some(node.ordinal)).map_or_else(|error| place_of(source, &error), |_| source.at(1, 1))
}

fn read_up_to(file: &Rc<File>, stop_at: Option<usize>) -> Result<Node, serde_yaml::Error> {
    let progress = Progress { file, stop_at, nodes: Cell::new(0), bytes: Cell::new(0) };
    Reader { progress: &progress, depth: 0 }.deserialize(serde_yaml::Deserializer::from_str(&file.text))
}

fn fault(file: &File, error: &serde_yaml::Error) -> Diagnostic {
    let (message, place) = (error.to_string(), place_of(&file.source, error));
    let message = message.split(" at line ").next().unwrap_or_default();
    match message.rsplit_once(OURS) {
        Some((_, ours)) => Diagnostic::new(ours),
        None => slips::explain(Diagnostic::new(message), &file.text, &place),
    }
    .at(place)
}

fn place_of(source: &Source, error: &serde_yaml::Error) -> Place {
    error.location().map_or_else(|| source.at(1, 1), |at| source.at(at.line(), at.column()))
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

struct Progress<'a> {
    file: &'a Rc<File>,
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
        let Progress { file, stop_at, nodes, bytes: total } = self.progress;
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
            () => Ok(Node { file: Rc::clone(file), ordinal, shape: Shape::Empty, span: None }),
        }
    }

    fn scalar<E: de::Error>(self, text: impl fmt::Display) -> Result<Node, E> {
        let text = text.to_string();
        let node = self.begin(text.len())?;
        Ok(Node { shape: Shape::Text { text, figures: None }, ..node })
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
        let file = self.0.progress.file;
        if !self.1.insert(identity) && !file.span_of(key).is_some_and(|span| slips::is_end_of_number(&file.text, span))
        {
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

/// Follows the parser through a node that it has read before.
struct Speller<'a>(&'a mut Node);

impl<'de> DeserializeSeed<'de> for Speller<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.0.shape {
            Shape::Empty => deserializer.deserialize_ignored_any(IgnoredAny).map(drop),
            Shape::Text { .. } => deserializer.deserialize_str(self),
            Shape::List(_) | Shape::Map(_) => deserializer.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Speller<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("what was there before")
    }

    fn visit_str<E: de::Error>(self, spelling: &str) -> Result<(), E> {
        self.0.span = self.0.file.span_of(spelling);
        self.0.spell(spelling);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Shape::List(items) = &mut self.0.shape else { return Ok(()) };
        items.iter_mut().try_for_each(|item| list.next_element_seed(Speller(item)).map(drop))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Shape::Map(entries) = &mut self.0.shape else { return Ok(()) };
        entries.iter_mut().try_for_each(|(key, value)| map.next_entry_seed(Speller(key), Speller(value)).map(drop))
    }
}
