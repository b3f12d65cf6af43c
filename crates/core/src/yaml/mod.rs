//! YAML files, as people write them.
//!
//! A file is read into [`Node`]s within the [`limits`](crate::limits). Text keeps its spelling, a repeated key is
//! refused, the case of keys is ignored, and a fault can be placed at any node's line.

mod parser;
mod slips;

use std::ops::Range;
use std::rc::Rc;

use crate::{Diagnostic, Kind, Place, Result, Source, Value, names, whole};

/// The most faults worth reporting from one file. Placing each costs a reading of the file.
pub const MOST_FAULTS: usize = 20;

/// A value in a YAML file. Numbers and flags are kept as text until a [`Kind`] reads them.
#[derive(Debug, Clone)]
pub struct Node {
    file: Rc<File>,
    /// How many nodes come before it in the file.
    ordinal: usize,
    shape: Shape,
    /// Where it is in [`File::text`], for a single value that stands there letter for letter.
    span: Option<Range<usize>>,
}

#[derive(Debug, Clone)]
enum Shape {
    Empty,
    /// With its [`Node::figures`], where they are not its text.
    Text {
        text: String,
        figures: Option<String>,
    },
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

#[derive(Debug)]
struct File {
    source: Source,
    /// What the parser is given.
    text: String,
}

impl File {
    /// Where a part of the text is, if it was borrowed from there.
    fn span_of(&self, part: &str) -> Option<Range<usize>> {
        let start = part.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        (start + part.len() <= self.text.len()).then(|| start..start + part.len())
    }
}

/// Reads a file.
pub fn parse(source: &Source) -> Result<Node> {
    source.check_size()?;
    let mut root = parser::read(&Rc::new(File { source: source.clone(), text: source.plainly_spaced().into() }))?;
    if source.is_as_first_read {
        root.drop_noughts();
    } else {
        parser::respell(&mut root)?;
        slips::mend(&mut root);
    }
    Ok(root)
}

/// The same file, to be read as it is in a save of version 1: there `2.000` is 2, and the text `+1` is `1`.
pub fn as_first_read(mut source: Source) -> Source {
    source.is_as_first_read |= has_two_readings(&source);
    source
}

/// Whether a file is read as it first was, where that makes a difference.
pub fn is_as_first_read(source: &Source) -> bool {
    source.is_as_first_read
}

fn has_two_readings(source: &Source) -> bool {
    let mut first = source.clone();
    first.is_as_first_read = true;
    parse(&first).is_ok_and(|first| !parse(source).is_ok_and(|now| now.reads_like(&first)))
}

impl Node {
    /// Where the node is. This reads the file again: call it for faults only.
    pub fn place(&self) -> Place {
        parser::place(self)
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
            Shape::Text { text, .. } => Ok(text),
            Shape::Map(_) => Err(self.is_not("a single value").hint(slips::COLON)),
            _ => Err(self.is_not("a single value")),
        }
    }

    /// The text of a name or a title. It leaves a warning if a `#` seems to have cut it short.
    pub fn words(&self) -> Result<&str> {
        slips::warn_if_cut(self);
        self.text()
    }

    /// The text to read numbers from. What only YAML takes for a number is written out: `1e3` is `1000`.
    pub fn figures(&self) -> Result<&str> {
        match &self.shape {
            Shape::Text { figures: Some(figures), .. } => Ok(figures),
            _ => self.text(),
        }
    }

    /// A single value, read as people type that kind.
    pub fn value(&self, kind: &Kind) -> Result<Value> {
        self.unplaced_value(kind).map_err(|fault| self.blame(fault))
    }

    pub(crate) fn unplaced_value(&self, kind: &Kind) -> Result<Value> {
        match kind {
            Kind::Text => kind.parse(self.words()?),
            Kind::Choice(_) => kind.parse(self.text()?).or_else(|fault| kind.parse(self.figures()?).or(Err(fault))),
            _ => kind.parse(self.figures()?),
        }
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
        let found = entries
            .iter()
            .find(|(name, _)| matches!(&name.shape, Shape::Text { text: name, .. } if names::same(name, key)));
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
            Shape::Text { text, .. } => format!("`{}`", names::shorten(text)),
            Shape::List(_) => "a list".to_owned(),
            Shape::Map(_) => "lines of `key: value`".to_owned(),
        };
        slips::warn_if_cut(self);
        self.fault(format!("expected {wanted}, but found {found}"))
    }

    /// Takes the file's spelling of a single value in place of the parser's, which would turn `2.000` into `2`.
    fn spell(&mut self, spelling: &str) {
        if let Shape::Text { text, figures } = &mut self.shape
            && text != spelling
        {
            let parsed = std::mem::replace(text, spelling.to_owned());
            *figures = whole::grouped(whole::signed(spelling).1).is_none().then_some(parsed);
        }
    }

    /// Takes `.000` off the end of every number, so that it cannot be read as thousands.
    fn drop_noughts(&mut self) {
        if let Shape::Text { text, figures } = &mut self.shape {
            let mut parts = text.split(".000");
            let mut plain = parts.next().unwrap_or_default().to_owned();
            for part in parts {
                let is_digit = |letter: char| letter.is_ascii_digit();
                let is_end = plain.ends_with(is_digit) && !part.starts_with(is_digit);
                plain.extend([if is_end { "" } else { ".000" }, part]);
            }
            *figures = Some(plain);
        }
        self.each_child(Self::drop_noughts);
    }

    fn each_child(&mut self, change: fn(&mut Self)) {
        match &mut self.shape {
            Shape::List(items) => items.iter_mut().for_each(change),
            Shape::Map(entries) => entries.iter_mut().flat_map(|(key, value)| [key, value]).for_each(change),
            _ => {}
        }
    }

    fn reads_like(&self, other: &Self) -> bool {
        match (&self.shape, &other.shape) {
            (Shape::Empty, Shape::Empty) => true,
            (Shape::Text { text: ours, .. }, Shape::Text { text: theirs, .. }) => {
                ours == theirs && self.figures() == other.figures()
            }
            (Shape::List(ours), Shape::List(theirs)) => ours.iter().zip(theirs).all(|(a, b)| a.reads_like(b)),
            (Shape::Map(ours), Shape::Map(theirs)) => {
                ours.len() == theirs.len()
                    && ours.iter().zip(theirs).all(|(a, b)| a.0.reads_like(&b.0) && a.1.reads_like(&b.1))
            }
            _ => false,
        }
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
    fn text_keeps_its_spelling_and_numbers_their_value() {
        let spellings = ["+1", "1812.10", "0x10", "1e3", "True", "007", "2.000", ".inf"];
        let file = read(&format!("a: &a [{}]\nb: *a\nc: ~\n", spellings.join(", "))).unwrap();
        let items = file.require("b").unwrap().list().unwrap();
        assert_eq!(items.iter().map(|item| item.text().unwrap()).collect::<Vec<_>>(), spellings);
        assert_eq!([0, 2, 3, 6].map(|at| items[at].value(&Kind::WHOLE)), [1, 16, 1000, 2000].map(|it| Ok(it.into())));
        assert!(file.get("c").is_none() && read("").unwrap().is_empty());
    }

    #[test]
    fn the_first_reading_takes_a_point_for_a_decimal() {
        let source = Source::new("file.yaml", "[2.000, '2.000', 1.000-2.000, 1.0005, +1]");
        let first = as_first_read(source.clone());
        let file = parse(&first).unwrap();
        let figures: Vec<_> = file.list().unwrap().iter().map(|item| item.figures().unwrap()).collect();
        assert_eq!(figures, ["2", "2", "1-2", "1.0005", "1"]);
        assert!(has_two_readings(&source) && !has_two_readings(&first));
        assert!(!has_two_readings(&Source::new("file.yaml", "{men: 2000, range: 1.5, square: true}")));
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
