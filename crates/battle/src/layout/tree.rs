//! What a scenario's YAML says, in a form that can be changed and written out.

use linstock_core::names;
use linstock_core::yaml::Node;

/// A value is written on one line unless that is longer than this.
const WIDEST: usize = 100;

/// A YAML value. Numbers and flags are text, as they were spelt.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Tree {
    /// No value.
    #[default]
    Empty,
    /// One value.
    Text(String),
    /// Several, in order.
    List(Vec<Self>),
    /// Several, each under a key.
    Map(Vec<(String, Self)>),
}

impl Tree {
    /// One value.
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub(super) fn of(node: &Node) -> Self {
        if node.is_map() {
            let entries = node.entries().unwrap_or_default().iter();
            Self::Map(entries.map(|(key, it)| (key.text().unwrap_or_default().to_owned(), Self::of(it))).collect())
        } else if node.is_list() {
            Self::List(node.list().unwrap_or_default().iter().map(Self::of).collect())
        } else if node.is_empty() {
            Self::Empty
        } else {
            Self::text(node.text().unwrap_or_default())
        }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// What a list or a map holds, with any keys.
    pub(super) fn children(&self) -> Vec<(Option<&str>, &Self)> {
        match self {
            Self::List(items) => items.iter().map(|it| (None, it)).collect(),
            Self::Map(entries) => entries.iter().map(|(key, it)| (Some(key.as_str()), it)).collect(),
            _ => Vec::new(),
        }
    }

    /// The place of a key in a map, and its value.
    pub(super) fn find(&self, key: &str) -> Option<(usize, &Self)> {
        let Self::Map(entries) = self else { return None };
        entries.iter().enumerate().find(|(_, (name, _))| names::same(name, key)).map(|(at, (_, it))| (at, it))
    }

    /// The value that is reached by taking the child at each of these places in turn.
    pub(super) fn at_mut(&mut self, path: &[usize]) -> Option<&mut Self> {
        path.iter().try_fold(self, |tree, at| match tree {
            Self::List(items) => items.get_mut(*at),
            Self::Map(entries) => entries.get_mut(*at).map(|(_, it)| it),
            _ => None,
        })
    }

    /// Gives a key of a map a value, or takes the key away if that holds nothing. A new key goes before `sides`.
    pub(super) fn set(&mut self, key: &str, value: Self) {
        if *self == Self::Empty {
            *self = Self::Map(Vec::new());
        }
        let (old, sides) = (self.find(key).map(|(at, _)| at), self.find("sides").map(|(at, _)| at));
        let Self::Map(entries) = self else { return };
        match (old, value.as_text().map_or(value.children().is_empty(), str::is_empty)) {
            (Some(at), true) => drop(entries.remove(at)),
            (Some(at), false) => entries[at].1 = value,
            (None, false) => entries.insert(sides.unwrap_or(entries.len()), (key.to_owned(), value)),
            (None, true) => {}
        }
    }

    fn flow(&self) -> String {
        let each = self.children().into_iter().map(|(key, it)| match key {
            Some(key) => format!("{}: {}", scalar(key), it.flow()),
            None => it.flow(),
        });
        match self {
            Self::Empty => "null".to_owned(),
            Self::Text(text) if text.parse::<i64>().is_ok_and(|number| number.to_string() == *text) => text.clone(),
            Self::Text(text) => scalar(text),
            Self::List(_) => format!("[{}]", each.collect::<Vec<_>>().join(", ")),
            Self::Map(_) => format!("{{{}}}", each.collect::<Vec<_>>().join(", ")),
        }
    }

    /// Its lines under a key, or with none as an item of a list.
    pub(super) fn lines(&self, key: Option<&str>) -> Vec<String> {
        let (head, flow) = (key.map_or_else(|| "-".to_owned(), |key| format!("{}:", scalar(key))), self.flow());
        let is_flat = matches!(self, Self::Map(entries) if entries.iter().all(|(_, it)| it.children().is_empty()));
        let (head, inner): (_, Vec<String>) = match self {
            Self::Text(text) if is_drawing(text) => (head + " |", text.lines().map(str::to_owned).collect()),
            _ if is_flat || self.children().is_empty() || flow.chars().count() <= WIDEST => {
                return vec![format!("{head} {flow}")];
            }
            _ => (head, self.block()),
        };
        let mut lines: Vec<String> = inner.iter().map(|line| format!("  {line}")).collect();
        match lines.first_mut().filter(|_| head == "-") {
            Some(first) => first.replace_range(..1, "-"),
            None => lines.insert(0, head),
        }
        lines
    }

    /// The lines of each of its children.
    pub(super) fn block(&self) -> Vec<String> {
        self.children().into_iter().flat_map(|(key, it)| it.lines(key)).collect()
    }
}

/// Whether a text is lines that YAML would read back from a block just as they are.
fn is_drawing(text: &str) -> bool {
    let is_plain = |line: &str| !line.is_empty() && line.trim() == line && !line.contains(char::is_control);
    text.strip_suffix('\n').is_some_and(|lines| lines.split('\n').all(is_plain))
}

/// A text as YAML, in quotes unless it is plainly words.
pub(super) fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphanumeric)
        && text.chars().all(|letter| letter.is_alphanumeric() || " '’./-()_".contains(letter))
        && text.contains(char::is_alphabetic)
        && !text.ends_with(' ')
        && (text.contains(' ') || text.starts_with(char::is_alphabetic))
        && !["null", "true", "false"].iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_plain { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}
