//! Changing what a YAML file says, and leaving its comments and all its other lines as they are.

use std::ops::Range;

use linstock_core::Source;
use linstock_core::ordering::InOrder;
use linstock_core::yaml::{self, Node};

use super::tree::Tree;

/// With more changes than this in one list or map, it is written afresh. Finding a line reads the whole file.
const MOST_CHANGES: usize = 8;

/// The text of a file, made to say what is `wanted`. Lines are found by their indents, which an odd layout can defeat,
/// so each attempt is read back, and the next writes more of the file afresh.
pub(super) fn rewritten(source: &Source, file: &Node, wanted: &Tree) -> String {
    let attempt = |depth| {
        let mut page = Page { lines: source.text().lines().collect(), splices: Vec::new() };
        page.change(file, wanted, depth)?;
        Some(page.spliced()).filter(|text| read(text).as_ref() == Some(wanted))
    };
    attempt(usize::MAX).or_else(|| attempt(0)).unwrap_or_else(|| wanted.block().join("\n") + "\n")
}

/// The places of the children, one within another, that hold a line and column.
pub(super) fn path_to(node: &Node, spot: (usize, usize)) -> Vec<usize> {
    let children = children(node);
    let is_before = |(start, _): &(&Node, &Node)| {
        let place = start.place();
        (place.line, place.column) <= spot
    };
    let last = children.partition_point(is_before).checked_sub(1);
    last.map(|at| [vec![at], path_to(children[at].1, spot)].concat()).unwrap_or_default()
}

fn read(text: &str) -> Option<Tree> {
    yaml::parse(&Source::new("", text)).ok().map(|node| Tree::of(&node))
}

/// The node at which each child starts, and its value.
fn children(node: &Node) -> Vec<(&Node, &Node)> {
    match (node.is_map(), node.is_list()) {
        (true, _) => node.entries().unwrap_or_default().iter().map(|(key, it)| (key, it)).collect(),
        (_, true) => node.list().unwrap_or_default().iter().map(|it| (it, it)).collect(),
        _ => Vec::new(),
    }
}

struct Page<'a> {
    lines: Vec<&'a str>,
    splices: Vec<(Range<usize>, Vec<String>)>,
}

/// The lines of one child, and what stands before it on the first.
struct Extent<'a> {
    lines: Range<usize>,
    lead: &'a str,
}

impl<'a> Page<'a> {
    /// Changes a list or a map child by child. It fails unless each child starts a line.
    fn change(&mut self, node: &Node, wanted: &Tree, depth: usize) -> Option<()> {
        let (tree, nodes) = (Tree::of(node), children(node));
        let (old, new) = (tree.children(), wanted.children());
        let same = |(one, other): &(_, _)| one == other;
        let first = old.iter().zip(&new).take_while(same).count();
        let last = old[first..].iter().rev().zip(new[first..].iter().rev()).take_while(same).count();
        let (mut at, end, new) = (first, old.len() - last, &new[first..new.len() - last]);
        (node.is_map() == matches!(wanted, Tree::Map(_)) && !old.is_empty() && !wanted.children().is_empty())
            .then_some(())?;

        let (mut changes, extent) = (0, |page: &Self, at: usize| page.extent(nodes[at].0, node.is_map()));
        let mut rest = new;
        while at < end || !rest.is_empty() {
            let has_key =
                |children: &[(Option<&str>, &Tree)], key| children.iter().any(|it| it.0.is_some() && it.0 == key);
            let (was, now) = (old[..end].get(at), rest.first());
            changes += usize::from(was != now);
            (changes <= MOST_CHANGES).then_some(())?;
            let (is_kept, is_known) =
                (was.is_some_and(|it| has_key(rest, it.0)), now.is_some_and(|it| has_key(&old[at..end], it.0)));
            match now {
                Some((key, value)) if was.is_none() || (is_kept && !is_known) => {
                    let Extent { lines, lead } = extent(self, at.saturating_sub(1))?;
                    let line = if at == 0 { lines.start } else { lines.end };
                    self.splices.push((line..line, led(&lead.replace('-', " "), value.lines(*key))));
                    rest = &rest[1..];
                }
                Some((key, value)) if is_kept || !is_known => {
                    let mark = self.splices.len();
                    let is_done = was == now
                        || (was?.0 == *key && depth > 0 && self.change(nodes[at].1, value, depth - 1).is_some());
                    if !is_done {
                        self.splices.truncate(mark);
                        self.replace(extent(self, at)?, *key, value, was?.1 == *value);
                    }
                    (at, rest) = (at + 1, &rest[1..]);
                }
                _ => {
                    self.splices.push((extent(self, at)?.lines, Vec::new()));
                    at += 1;
                }
            }
        }
        Some(())
    }

    /// If only its key has changed, the lines under that stay.
    fn replace(&mut self, Extent { lines, lead }: Extent<'_>, key: Option<&str>, value: &Tree, is_renamed: bool) {
        let first = self.lines[lines.start];
        let comment = first.match_indices(" #").map(|(at, _)| at).find(|at| read(&first[..*at]) == read(first));
        let (bare, comment) = first.split_at(comment.map_or(first.len(), |at| first[..at].trim_end().len()));
        let (lines, mut new) = match key.filter(|_| is_renamed && bare.ends_with(':')) {
            Some(key) => (lines.start..lines.start + 1, vec![format!("{}:", super::tree::scalar(key))]),
            None => (lines, value.lines(key)),
        };
        new[0] += comment;
        self.splices.push((lines, led(lead, new)));
    }

    fn extent(&self, start: &Node, is_keyed: bool) -> Option<Extent<'a>> {
        let (place, indent) = (start.place(), |line: &str| line.len() - line.trim_start().len());
        let first = place.line.checked_sub(1)?;
        let before = self.lines.get(first)?.get(..place.column.checked_sub(1)?)?;
        let lead = if is_keyed { before } else { before.trim_end().strip_suffix('-')? };
        lead.chars().all(|letter| letter == ' ' || letter == '-').then_some(())?;
        let mut end = first + 1;
        for (at, line) in self.lines.iter().enumerate().skip(end).filter(|(_, line)| !line.trim().is_empty()) {
            let is_item = is_keyed && indent(line) == lead.len() && line.trim_start().starts_with("- ");
            if indent(line) > lead.len() || is_item {
                end = at + 1;
            } else if !line.trim_start().starts_with('#') {
                break;
            }
        }
        Some(Extent { lines: first..end, lead })
    }

    fn spliced(mut self) -> String {
        let mut lines: Vec<String> = self.lines.into_iter().map(str::to_owned).collect();
        self.splices.order_by_key(|(lines, _)| lines.start);
        for (old, new) in self.splices.into_iter().rev() {
            lines.splice(old.start.min(lines.len())..old.end.min(lines.len()), new);
        }
        lines.join("\n") + "\n"
    }
}

/// Lines with `lead` before the first, and as many spaces before the rest.
fn led(lead: &str, lines: Vec<String>) -> Vec<String> {
    let spaces = " ".repeat(lead.len());
    lines.iter().enumerate().map(|(at, line)| format!("{}{line}", if at == 0 { lead } else { &spaces })).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "\
# Top
title: Ford   # working title
map: |
  . #
  # .
# The armies
sides:
- name: Red
  units:
    # From the return of May
    - {name: A, men: 1,200}  # a guess
    - name: B
      men: 5
- name: Blue
  units: [{name: C}, {name: D}]
";

    /// The file once it says what it would with these replacements.
    fn changed(file: &str, old: &str, new: &str) -> String {
        let source = Source::new("file.yaml", file);
        let wanted = read(&file.replace(old, new)).unwrap();
        let text = rewritten(&source, &yaml::parse(&source).unwrap(), &wanted);
        assert_eq!(read(&text), Some(wanted));
        text
    }

    #[test]
    fn only_the_lines_that_change_are_touched() {
        for (old, new) in [
            ("title: Ford ", "title: Bridge "),
            ("  # .\n", "  # ^\n  . .\n"),
            ("map: |\n  . #\n  # .\n", ""),
            ("  # .\n", "  # .\nturns: 4\nroads: [A1 to A2]\n"),
            ("name: Red", "name: \"Red #2\""),
            ("men: 5", "men: 6\n      at: A1"),
            ("    - name: B\n      men: 5\n", ""),
            ("    - name: B\n", "    - {name: E}\n    - name: B\n"),
            ("{name: A, men: 1,200}", "{name: Z, men: \"1,200\"}"),
            ("{name: D}", "{name: D, men: 3}"),
        ] {
            assert_eq!(changed(FILE, old, new), FILE.replace(old, new));
        }
    }

    #[test]
    fn a_renamed_key_keeps_the_lines_under_it() {
        let file = "sides:\n  Red:  # us\n    # Foot\n    A: {bases: 1}\n  Blue:\n    B: {bases: 2}\n";
        for (old, new) in [("Red", "French"), ("B:", "Z:")] {
            assert_eq!(changed(file, old, new), file.replace(old, new));
        }
    }

    #[test]
    fn an_odd_layout_is_written_afresh_no_further_than_it_must_be() {
        let file = "# Kept\nturns: 3\nunits: [\n  {a: 1,\n   b: 2},\n  ]\n";
        assert_eq!(changed(file, "b: 2", "b: 3, c: 4"), "# Kept\nturns: 3\nunits: [{a: 1, b: 3, c: 4}]\n");
        assert_eq!(changed("{a: &x 1, b: *x}", "*x", "2"), "a: 1\nb: 2\n");
    }
}
