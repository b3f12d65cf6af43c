//! The rows or columns of a table: names, or bands with no gap and no overlap.

use serde::{Deserialize, Serialize};

use crate::ordering::InOrder;
use crate::yaml::{MOST_FAULTS, Node};
use crate::{Diagnostic, Fraction, Length, Name, Result, Value, limits, names, whole};

/// The lower edge of a band such as `4 or less`.
const NO_LOWER_EDGE: Fraction = Fraction::whole(-limits::WHOLE);

/// What picks a row or a column.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Axis {
    name: Name,
    scale: Scale,
    /// What the bands must cover, such as every face of a die.
    spans: Option<Band>,
    /// A family whose choices are some of the headings, though the axis goes by another name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    includes: Option<Name>,
    headings: Vec<Heading>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Scale {
    Names,
    /// `1-2`, `3-6`: each band starts one above the last.
    Whole,
    /// `0-2`, `2-6`: each band starts where the last ends, and the edge belongs to the lower.
    Distance,
}

/// The heading of a row or column.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    text: Name,
    band: Option<Band>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Band {
    low: Fraction,
    high: Option<Fraction>,
}

impl Heading {
    /// As it is printed: `guards`, `41-90`, `12+`.
    pub fn text(&self) -> &Name {
        &self.text
    }

    /// A band's lower edge, and its upper edge if it has one.
    pub fn edges(&self) -> Option<(Fraction, Option<Fraction>)> {
        self.band.map(|band| (band.low, band.high))
    }

    /// Its name, or its upper edge.
    pub fn key(&self) -> Value {
        self.band.map_or_else(|| Value::from(&self.text), |band| Value::from(band.high).simplified())
    }
}

impl Band {
    fn parse(text: &str, scale: Scale) -> Option<Self> {
        let edge = |text: &str| match scale {
            Scale::Distance => Length::Inch.parse(text).ok(),
            _ => whole::parse(text).or_else(|| Fraction::parse(text)?.as_whole()).map(Fraction::whole),
        };
        let text = text.trim().to_lowercase().replace(['–', '—'], "-").replace(" to ", "-").replace("..", "-");
        let open = |before: &[&str], after: &[&str]| {
            let rest = before.iter().find_map(|words| text.strip_prefix(words));
            rest.or_else(|| after.iter().find_map(|words| text.strip_suffix(words))).map(str::trim)
        };
        if let Some(low) = open(&[">=", "≥"], &["+", "or more", "or over", "or above", "and over"]) {
            return Some(Self { low: edge(low)?, high: None });
        }
        if let Some(high) = open(&["<=", "≤", "up-"], &["or less", "or fewer", "or under", "or below", "and under"]) {
            let (low, high) = (if scale == Scale::Distance { Fraction::ZERO } else { NO_LOWER_EDGE }, edge(high)?);
            return (low < high).then_some(Self { low, high: Some(high) });
        }
        let (low, high) = match text.char_indices().skip(1).find(|(_, letter)| *letter == '-') {
            Some((at, _)) => (edge(&text[..at])?, edge(&text[at + 1..])?),
            None => (edge(&text)?, edge(&text)?),
        };
        (low < high || (low == high && scale == Scale::Whole)).then_some(Self { low, high: Some(high) })
    }

    fn text(self) -> Name {
        match self.high {
            None => format!("{}+", self.low),
            Some(high) if self.low == NO_LOWER_EDGE => format!("{high} or less"),
            Some(high) if high == self.low => high.to_string(),
            Some(high) if self.low < Fraction::ZERO => format!("{} to {high}", self.low),
            Some(high) => format!("{}-{high}", self.low),
        }
        .into()
    }
}

impl Axis {
    /// What it goes by, such as `grade` or `range`.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Its rows or columns, in order.
    pub fn headings(&self) -> &[Heading] {
        &self.headings
    }

    /// Whether its bands are of distances or other measures, and share their edges.
    pub fn is_continuous(&self) -> bool {
        self.scale == Scale::Distance
    }

    pub(super) fn find(&self, key: &Value) -> Result<Option<usize>> {
        let number = match (self.scale, key) {
            (Scale::Names, Value::Text(name)) => {
                // The number 1 finds the heading `+1`.
                let by_number = |unknown| {
                    let is_it = |number| self.headings.iter().position(|it| Fraction::parse(&it.text) == Some(number));
                    Fraction::parse(name).and_then(is_it).ok_or(unknown)
                };
                let found = names::position(&self.name, name, &self.headings, |heading| &heading.text);
                return found.or_else(by_number).map(Some);
            }
            (Scale::Names, Value::Whole(_) | Value::Flag(_)) => return self.find(&key.to_string().as_str().into()),
            (Scale::Names, _) => return Err(key.is_not(&format!("a {}", self.name))),
            (_, Value::Text(heading)) => {
                let band = Band::parse(heading, self.scale);
                let found = self.headings.iter().position(|heading| heading.band == band);
                let known = self.headings.iter().map(|heading| heading.text.as_str());
                return found.map(Some).ok_or_else(|| names::unknown("band", heading, known));
            }
            (Scale::Whole, _) => key.to::<i64>()?.into(),
            (Scale::Distance, _) => key.to::<Fraction>()?,
        };
        let mut bands = self.headings.iter().filter_map(|heading| heading.band);
        Ok(bands.position(|band| number >= band.low && band.high.is_none_or(|high| number <= high)))
    }

    /// Adds a heading after `like` and returns the place of `like`, if this axis is of the family.
    pub(super) fn add_like(&mut self, family: &str, choice: &Name, like: &str) -> Option<usize> {
        let at = |name: &str| self.headings.iter().position(|heading| names::same(&heading.text, name));
        let is_of_family = self.name == family || self.includes.as_deref() == Some(family);
        let like = at(like).filter(|_| is_of_family && self.scale == Scale::Names && at(choice).is_none())?;
        self.headings.insert(like + 1, Heading { text: choice.clone(), band: None });
        Some(like)
    }

    /// Reads `grade`, or `{by: roll, bands: whole, spans: 1-100}`. It has no headings yet.
    pub(super) fn declare(node: &Node) -> Result<Self> {
        let mut axis =
            Self { name: Name::default(), scale: Scale::Names, spans: None, includes: None, headings: Vec::new() };
        if !node.is_map() {
            return Ok(Self { name: names::snake(node.text()?), ..axis });
        }
        node.only(&["by", "bands", "spans", "includes"])?;
        axis.includes = node.get("includes").map(|family| family.text().map(names::snake)).transpose()?;
        axis.name = names::snake(node.require("by")?.text()?);
        if let Some(bands) = node.get("bands") {
            let found = names::position("sort of band", bands.text()?, &["whole", "distance"], |name| name);
            axis.scale = [Scale::Whole, Scale::Distance][found.map_err(|fault| bands.blame(fault))?];
        }
        axis.spans = node.get("spans").map(|spans| axis.band(spans)).transpose()?;
        Ok(axis)
    }

    /// Whether another declaration goes by the same thing in the same way.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (&self.name, self.scale) == (&other.name, other.scale)
    }

    fn band(&self, node: &Node) -> Result<Band> {
        let text = node.text()?;
        Band::parse(node.figures()?, self.scale).ok_or_else(|| {
            let examples = if self.is_continuous() { "0-2, 2-6 or 6+" } else { "2 or less, 3, 4-6 or 7+" };
            let separator = if text.contains(',') { ", and with no thousands separator" } else { "" };
            node.fault(format!("`{}` is not a band of {}", names::shorten(text), self.name))
                .hint(format!("write bands like {examples}, lower edge first{separator}"))
        })
    }

    /// This axis with the headings in `nodes`, and for each of them the place of its node: bands
    /// are put in order. It must cover what this one's present headings promise.
    pub(super) fn headed<'a>(&self, nodes: &[&'a Node], whole: &Node) -> Result<(Self, Vec<usize>)> {
        let mut read: Vec<(Heading, usize)> = Vec::new();
        for (at, node) in nodes.iter().enumerate() {
            let band = if self.scale == Scale::Names { None } else { Some(self.band(node)?) };
            let text = band.map_or_else(|| node.text().map(names::kebab), |band| Ok(band.text()))?;
            read.push((Heading { text, band }, at));
        }
        read.order_by_key(|(heading, _)| heading.band.map(|band| band.low));
        let (headings, order): (Vec<Heading>, Vec<usize>) = read.into_iter().unzip();
        let sorted: Vec<&'a Node> = order.iter().map(|at| nodes[*at]).collect();
        if headings.is_empty() {
            return Err(whole.fault(format!("the table has no {}", self.name)));
        }
        let faults = match self.scale {
            Scale::Names => self.name_faults(&headings, &sorted, whole),
            _ => self.band_faults(&headings, &sorted),
        };
        Diagnostic::all(faults.into_iter().take(MOST_FAULTS).map(|(node, fault)| node.blame(fault)).collect())?;
        Ok((Self { headings, ..self.clone() }, order))
    }

    fn name_faults<'a>(&self, new: &[Heading], nodes: &[&'a Node], whole: &'a Node) -> Vec<(&'a Node, Diagnostic)> {
        let mut seen = std::collections::HashSet::new();
        let twice = new.iter().zip(nodes).filter(|(heading, _)| !seen.insert(&heading.text));
        let mut faults: Vec<_> =
            twice.map(|(heading, node)| (*node, Diagnostic::new(format!("`{}` is repeated", heading.text)))).collect();
        for missing in self.headings.iter().filter(|old| !new.contains(old)) {
            let fault = Diagnostic::new(format!("the {} `{}` is missing", self.name, missing.text));
            let added = new.iter().filter(|heading| !self.headings.contains(heading));
            let slip = names::nearest(&missing.text, added.map(|heading| heading.text.as_str()));
            faults.push(match new.iter().position(|heading| Some(heading.text.as_str()) == slip) {
                Some(at) => (nodes[at], fault.hint(format!("is `{}` a slip for it?", new[at].text))),
                None => (whole, fault.hint("a replacement may add to a table, but not leave anything out")),
            });
        }
        faults
    }

    fn band_faults<'a>(&self, new: &[Heading], nodes: &[&'a Node]) -> Vec<(&'a Node, Diagnostic)> {
        let bands: Vec<Band> = new.iter().filter_map(|heading| heading.band).collect();
        let step = Fraction::whole((self.scale == Scale::Whole).into());
        let uncovered =
            |low: Fraction, high: Option<Fraction>, old: Band, longer: Band| {
                Diagnostic::new(format!("no band covers a {} of {}", self.name, Band { low, high }.text()))
                    .hint(format!("extend `{}` to `{}`", old.text(), longer.text()))
            };
        let mut faults = Vec::new();
        let start = self.spans.or(self.headings.first().and_then(|heading| heading.band));
        if let Some(Band { low, .. }) = start.filter(|start| start.low < bands[0].low) {
            faults.push((nodes[0], uncovered(low, bands[0].low.minus(step), bands[0], Band { low, ..bands[0] })));
        }
        for (pair, node) in bands.windows(2).zip(&nodes[1..]) {
            let (below, above) = (pair[0], pair[1]);
            let end = above.low.minus(step);
            match below.high.and_then(|high| high.plus(step)) {
                Some(next) if next == above.low => {}
                Some(next) if next < above.low => {
                    faults.push((*node, uncovered(next, end, below, Band { high: end, ..below })));
                }
                _ => {
                    let fault = Diagnostic::new(format!("the bands `{}` and `{}` overlap", below.text(), above.text()));
                    faults.push((*node, fault.hint(format!("each {} must fall in just one band", self.name))));
                }
            }
        }
        let (last, node) = (bands[bands.len() - 1], nodes[nodes.len() - 1]);
        if let (Some(spans), Some(high)) = (self.spans, last.high)
            && spans.high.is_none_or(|end| high < end)
        {
            let next = high.plus(step).unwrap_or(high);
            faults.push((node, uncovered(next, spans.high, last, Band { high: spans.high, ..last })));
        }
        faults
    }
}
