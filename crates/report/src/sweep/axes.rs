//! How a sweep is laid out on a chart: one input runs across, and the others make groups.

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, FieldSpec, Result, Value};
use linstock_engine::Sweep;

use crate::chart::{MOST_SERIES, Marks, Point};
use crate::situation::{measured, spoken};

const MOST_POINTS: usize = 2000;

#[derive(Debug)]
pub(crate) struct Axes<'a> {
    sweep: &'a Sweep,
    varied: Vec<(&'a FieldSpec, Vec<&'a Value>)>,
    /// The input that runs across: a number if possible, and the one with most values.
    across: usize,
}

/// The situations that share every input but the one that runs across.
#[derive(Debug)]
pub(crate) struct Group {
    /// Such as `cover=heavy`. Empty if only one input varies.
    pub(crate) name: String,
    /// Each situation's place across the chart, and its place in the sweep.
    places: Vec<(f64, usize)>,
}

impl<'a> Axes<'a> {
    /// The layout, or why no chart could be read.
    pub(crate) fn new(sweep: &'a Sweep) -> Result<Self> {
        let varied: Vec<_> = sweep.varied().collect();
        let merit = |at: &usize| {
            let (field, values) = &varied[*at];
            (sweep.count() / values.len() <= MOST_SERIES, field.kind.is_numeric(), values.len())
        };
        let across = (0..varied.len()).max_by_key(merit).ok_or_else(|| Diagnostic::new("nothing is varied"))?;
        let (points, groups) = (varied[across].1.len(), sweep.count() / varied[across].1.len());
        if groups > MOST_SERIES || points > MOST_POINTS {
            let fault =
                format!("a chart shows {MOST_SERIES} series of {MOST_POINTS} points at most, not {groups} of {points}");
            return Err(Diagnostic::new(fault).hint("vary fewer inputs or values, or chart the --csv in a spreadsheet"));
        }
        Ok(Self { sweep, varied, across })
    }

    fn numbers(&self) -> Option<Vec<f64>> {
        self.varied[self.across].1.iter().map(|value| Some(value.as_number()?.to_f64())).collect()
    }

    pub(crate) fn marks(&self) -> Marks {
        let names = || self.varied[self.across].1.iter().map(|value| spoken(value)).collect();
        self.numbers().map_or_else(|| Marks::Bars { names: names(), is_ordered: false }, |_| Marks::Lines)
    }

    /// The name of the input that runs across, with its unit.
    pub(crate) fn label(&self) -> String {
        let field = self.varied[self.across].0;
        let unit = self.sweep.base().unit(field).map(|unit| format!(" ({})", unit.symbol().replace('"', "in")));
        field.name.replace('_', " ") + &unit.unwrap_or_default()
    }

    pub(crate) fn groups(&self) -> Vec<Group> {
        let (numbers, mut groups) = (self.numbers(), Vec::<Group>::new());
        for at in 0..self.sweep.count() {
            let (mut left, mut x, mut words) = (at, 0.0, Vec::new());
            for (axis, (field, values)) in self.varied.iter().enumerate().rev() {
                let which = left % values.len();
                left /= values.len();
                if axis == self.across {
                    x = numbers.as_ref().map_or(which as f64, |numbers| numbers[which]);
                } else {
                    words.insert(0, format!("{}={}", field.name, measured(self.sweep.base(), field, values[which])));
                }
            }
            let name = words.join(" ");
            match groups.iter_mut().find(|group| group.name == name) {
                Some(group) => group.places.push((x, at)),
                None => groups.push(Group { name, places: vec![(x, at)] }),
            }
        }
        groups.iter_mut().for_each(|group| group.places.order_by(|a, b| a.0.total_cmp(&b.0)));
        groups
    }
}

/// A point's height, and the range round it.
pub(crate) type Height = (f64, Option<(f64, f64)>);

impl Group {
    /// A point for each situation of the group that has a height.
    pub(crate) fn points<T>(&self, rows: &[T], height: impl Fn(&T) -> Option<Height>) -> Vec<Option<Point>> {
        let point = |(x, at): &(f64, usize)| height(rows.get(*at)?).map(|(y, span)| Point { x: *x, y, span });
        self.places.iter().map(point).collect()
    }
}
