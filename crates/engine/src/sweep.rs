//! Many situations that differ in a few inputs.

use linstock_core::{Diagnostic, FieldSpec, Fraction, Kind, Result, Value, names, whole};

use crate::{Calculator, Situation, limits, workers};

/// A situation with some inputs varied. The one varied last changes fastest.
#[derive(Debug, Clone)]
pub struct Sweep {
    base: Situation,
    /// Each varied input, and its values.
    axes: Vec<(usize, Values)>,
}

/// Values, each with the text that it came from, if it was typed.
type Values = Vec<(Value, Option<String>)>;

impl Sweep {
    /// A sweep of just one situation, so far.
    pub fn new(base: Situation) -> Self {
        Self { base, axes: Vec::new() }
    }

    /// Varies an input: `grade`, `bases=1..12`, `range=0.5..3:0.5` (in steps) or `cover=none,heavy`.
    /// Semicolons may part the values instead, for those who write decimals or thousands with a comma.
    pub fn vary(mut self, typed: &str) -> Result<Self> {
        let (name, list) = typed.split_once('=').map_or((typed, None), |(name, list)| (name, Some(list)));
        let slot = self.base.slot(name)?;
        let field = &self.base.procedure().fields[slot];
        if self.axes.iter().any(|(varied, _)| *varied == slot) {
            return Err(Diagnostic::new(format!("`{}` is varied twice", field.name)));
        }
        let values = match list {
            Some(list) => listed(&field.kind, list).map_err(|fault| fault.about(&field.name))?,
            None => field.usual_values().into_iter().map(|value| (value, None)).collect(),
        };
        if values.is_empty() {
            let hint = format!("write it like {0}=1..6 or {0}=2,4,8", field.name);
            return Err(Diagnostic::new(format!("say which values of `{}` to sweep", field.name)).hint(hint));
        }
        if self.count().saturating_mul(values.len()) > limits::SITUATIONS {
            let fault = Diagnostic::new(format!("a sweep covers at most {} situations", limits::SITUATIONS));
            return Err(fault.hint("vary fewer inputs, or over fewer values"));
        }
        self.axes.push((slot, values));
        Ok(self)
    }

    /// The situation before anything is varied.
    pub fn base(&self) -> &Situation {
        &self.base
    }

    /// The inputs that vary, each with its values.
    pub fn varied(&self) -> impl Iterator<Item = (&FieldSpec, Vec<&Value>)> {
        let fields = &self.base.procedure().fields;
        self.axes.iter().map(|(slot, values)| (&fields[*slot], values.iter().map(|(value, _)| value).collect()))
    }

    /// How many situations there are.
    pub fn count(&self) -> usize {
        self.axes.iter().map(|(_, values)| values.len()).product()
    }

    /// The situation at a place in the sweep.
    pub fn situation(&self, mut at: usize) -> Result<Situation> {
        let mut situation = self.base.clone();
        for (slot, values) in self.axes.iter().rev() {
            let (value, typed) = &values[at % values.len()];
            situation.put(*slot, value.clone(), typed.as_deref())?;
            at /= values.len();
        }
        Ok(situation)
    }

    /// Does `work` for every situation on up to `threads` threads, and hands the results to `emit`
    /// in order as they come, so memory does not grow with the sweep. Each thread keeps a
    /// [`Calculator`] and an `S` of its own between situations. It stops at the first error.
    pub fn run<S: Default, T: Send, E: From<Diagnostic>>(
        &self,
        threads: usize,
        work: impl Fn(&mut Calculator, &mut S, Situation) -> Result<T> + Sync,
        mut emit: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let each = |(calculator, own): &mut (Calculator, S), at| work(calculator, own, self.situation(at)?);
        workers::in_order(self.count(), threads, each, |result| emit(result?))
    }
}

fn listed(kind: &Kind, list: &str) -> Result<Values> {
    if kind.is_numeric() && !list.contains(';') {
        check_commas(list)?;
    }
    let mut values = Vec::new();
    for item in list.split(if list.contains(';') { ';' } else { ',' }) {
        let texts = match item.split_once("..") {
            Some((first, last)) if *kind != Kind::Text => span(kind, first, last.trim_start_matches('='))?,
            _ => vec![item.to_owned()],
        };
        for text in texts {
            values.push((kind.parse(&text)?, Some(text)));
        }
        if values.len() > linstock_core::limits::VALUES_PER_INPUT {
            return Err(too_many());
        }
    }
    Ok(values)
}

/// `50,100` is two values. But no value is written `000`, and `600,1,200` or `12,500,15,500` is in no order as a list.
fn check_commas(list: &str) -> Result<()> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let items: Vec<&str> = list.split(',').collect();
    let joints = items.windows(2).filter_map(|pair| {
        let (start, group) = (pair[0].rsplit(|it| !is_digit(it)).next()?, pair[1].split(|it| !is_digit(it)).next()?);
        whole::goes_on(start, group).then_some((start, group))
    });
    let joints: Vec<_> = joints.filter(|(start, group)| start.len() < 3 || group.starts_with('0')).collect();
    let ends = items.iter().flat_map(|item| item.split(':').take(1)).flat_map(|item| item.split(".."));
    let is_in_order = ends.filter_map(Fraction::parse).is_sorted();
    let is_thousands = |(start, group): &&(&str, &str)| {
        group.starts_with('0') || !is_in_order && (start.len() == 1 || joints.len() > 1)
    };
    joints.iter().find(is_thousands).map_or(Ok(()), |(start, group)| {
        Err(Diagnostic::new(format!("the comma in `{start},{group}` may be a thousands separator, or part two values"))
            .hint(format!("write {start}{group} for one value, or put a `;` between all the values")))
    })
}

fn too_many() -> Diagnostic {
    Diagnostic::new(format!("a sweep takes at most {} values of one input", linstock_core::limits::VALUES_PER_INPUT))
}

/// The text of each value from `first` to `last`, in the unit that either is written in.
fn span(kind: &Kind, first: &str, last: &str) -> Result<Vec<String>> {
    let backwards = || Diagnostic::new("the sweep runs backwards").hint("put the lower or earlier value first");
    if let Kind::Choice(choices) = kind {
        let place = |typed: &str| names::position("choice", typed, &choices.options, |option| option);
        let options = choices.options.get(place(first)?..=place(last)?).filter(|options| !options.is_empty());
        return Ok(options.ok_or_else(backwards)?.iter().map(ToString::to_string).collect());
    }
    let (last, step) = last.split_once(':').unwrap_or((last, "1"));
    let mut unit = "";
    let mut numbers = [Fraction::ZERO; 3];
    for (number, typed) in numbers.iter_mut().zip([first, last, step]) {
        let digits = typed.trim_end_matches(|letter: char| !letter.is_numeric());
        let own = typed[digits.len()..].trim();
        let not_a_number = || Diagnostic::new(format!("`{}` is not a number", names::shorten(typed)));
        let as_whole = whole::parse(digits).filter(|_| matches!(kind, Kind::Whole(..))).map(Fraction::whole);
        let hint = "write it like 1..12 or 0..3:0.5, with no thousands separator";
        *number = as_whole.or_else(|| Fraction::parse(digits)).ok_or_else(|| not_a_number().hint(hint))?;
        if !own.is_empty() && !unit.is_empty() && own != unit {
            return Err(Diagnostic::new("use one unit throughout a sweep"));
        }
        unit = unit.max(own);
    }
    let [first, last, step] = numbers;
    if last < first || step <= Fraction::ZERO {
        return Err(backwards());
    }
    let steps = last.minus(first).and_then(|length| length.over(step)).map(Fraction::floor);
    let steps = steps.filter(|steps| *steps < linstock_core::limits::VALUES_PER_INPUT as i64).ok_or_else(too_many)?;
    let text = |at: i64| {
        let number = first.plus(step.times(at.into())?)?;
        Some(format!("{}/{}{unit}", number.numerator(), number.denominator()))
    };
    (0..=steps).map(|at| text(at).ok_or_else(too_many)).collect()
}
