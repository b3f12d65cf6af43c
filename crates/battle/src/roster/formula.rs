//! The sums and tests in a roster's description, such as `target.bases -= bases_lost`.
//!
//! Every name and sign stands between spaces, since names may hold hyphens.

use std::iter::Peekable;
use std::str::SplitWhitespace;

use linstock_core::{Diagnostic, FieldSpec, Kind, Name, Procedure, Result, Value, limits, names};
use linstock_engine::{Roll, Rulebook};

/// The longest formula, which also bounds how deeply one nests.
const LONGEST: usize = 400;

/// Loosest first.
const SIGNS: [&[&str]; 6] =
    [&["or"], &["and"], &["=", "!=", "<", "<=", ">", ">="], &["min", "max"], &["+", "-"], &["*", "/", "%"]];

/// A field of the unit that acts (0) or of its target (1).
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    who: usize,
    field: usize,
}

#[derive(Debug, Clone)]
pub(super) enum Formula {
    Fixed(Value),
    Field(Slot),
    Output(Name),
    Cell(usize, Box<Self>),
    /// A choice of this family, with a house rule's copy as its original.
    Original(Name, Box<Self>),
    Sum(&'static str, Box<[Self; 2]>),
}

/// A formula that counts only if its test, when it has one, is passed.
#[derive(Debug, Clone)]
pub(super) struct Guarded {
    formula: Formula,
    test: Option<Formula>,
}

/// A change to a unit's record.
#[derive(Debug, Clone)]
pub(super) struct Change {
    slot: Slot,
    to: Guarded,
}

/// The names that a formula may use.
#[derive(Clone, Copy)]
pub(super) struct Vocabulary<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) record: &'a [FieldSpec],
    pub(super) has_target: bool,
    /// The procedure whose outputs are known.
    pub(super) rolled: Option<&'a Procedure>,
}

/// What a formula is worked out from: the records of the unit and its target, and their roll.
#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) units: [&'a [Value]; 2],
    pub(super) roll: Option<&'a Roll>,
}

type Tokens<'a> = Peekable<SplitWhitespace<'a>>;

impl Vocabulary<'_> {
    pub(super) fn formula(self, text: &str) -> Result<Formula> {
        whole(text, |tokens| self.level(tokens, 0))
    }

    pub(super) fn guarded(self, text: &str) -> Result<Guarded> {
        whole(text, |tokens| self.with_test(tokens))
    }

    pub(super) fn change(self, text: &str) -> Result<Change> {
        whole(text, |tokens| {
            let malformed =
                || Diagnostic::new("this is not a change").hint("write it like `target.bases -= bases_lost`");
            let slot = self.slot(tokens.next().unwrap_or_default()).ok_or_else(malformed)??;
            let sign = match tokens.next() {
                Some("=") => None,
                Some("+=") => Some("+"),
                Some("-=") => Some("-"),
                _ => return Err(malformed()),
            };
            let mut to = self.with_test(tokens)?;
            if let Some(sign) = sign {
                to.formula = Formula::Sum(sign, Box::new([Formula::Field(slot), to.formula]));
            }
            Ok(Change { slot, to })
        })
    }

    fn with_test(self, tokens: &mut Tokens<'_>) -> Result<Guarded> {
        let formula = self.level(tokens, 0)?;
        let test = tokens.next_if(|token| names::same(token, "if")).map(|_| self.level(tokens, 0)).transpose()?;
        Ok(Guarded { formula, test })
    }

    fn level(self, tokens: &mut Tokens<'_>, level: usize) -> Result<Formula> {
        let Some(signs) = SIGNS.get(level) else {
            return self.term(tokens.next().ok_or_else(|| Diagnostic::new("the formula stops short"))?);
        };
        let mut formula = self.level(tokens, level + 1)?;
        while let Some(sign) =
            tokens.peek().and_then(|token| signs.iter().find(|sign| sign.eq_ignore_ascii_case(token)))
        {
            tokens.next();
            formula = Formula::Sum(sign, Box::new([formula, self.level(tokens, level + 1)?].map(|it| self.tested(it))));
        }
        Ok(formula)
    }

    /// A term as a sign tests it: a copied choice is equal to its original.
    fn tested(self, term: Formula) -> Formula {
        let field = match &term {
            Formula::Field(slot) => self.record.get(slot.field),
            Formula::Output(name) => self.rolled.and_then(|it| it.output_fields().find(|field| field.name == *name)),
            _ => None,
        };
        match field.and_then(|field| field.kind.choices()) {
            Some(choices) => Formula::Original(choices.family.clone(), Box::new(term)),
            None => term,
        }
    }

    fn term(self, token: &str) -> Result<Formula> {
        if let Some((table, row)) = token.strip_suffix(']').and_then(|token| token.split_once('[')) {
            return Ok(Formula::Cell(self.book.ruleset().table_index(table)?, Box::new(self.term(row)?)));
        }
        if let Some(slot) = self.slot(token) {
            return slot.map(Formula::Field);
        }
        let outputs = || self.rolled.into_iter().flat_map(Procedure::output_fields).map(|field| field.name.as_str());
        if let Some(output) = outputs().find(|output| names::same(output, token)) {
            return Ok(Formula::Output(output.into()));
        }
        let fields = self.book.ruleset().procedures.iter().flat_map(|procedure| &procedure.fields).chain(self.record);
        let mut choices = fields.filter_map(|field| field.kind.choices()).flat_map(|choices| &choices.options);
        let choice = choices.find(|choice| names::same(choice, token)).map(Value::from);
        let fixed = choice.or_else(|| Kind::WHOLE.parse(token).or_else(|_| Kind::Flag.parse(token)).ok());
        fixed.map(Formula::Fixed).ok_or_else(|| match self.rolled {
            Some(_) => names::unknown("output or choice", token, outputs()),
            None => Diagnostic::new(format!("`{}` is not a number, a choice or a unit's field", names::shorten(token)))
                .hint("write a field like unit.bases, with spaces round each sign"),
        })
    }

    fn slot(self, token: &str) -> Option<Result<Slot>> {
        let (who, field) = token.split_once('.').filter(|_| Kind::WHOLE.parse(token).is_err())?;
        let known = if self.has_target { &["unit", "target"][..] } else { &["unit"] };
        Some(names::position("owner", who, known, |name| name).and_then(|who| {
            Ok(Slot { who, field: names::position("field", field, self.record, |field| &field.name)? })
        }))
    }
}

fn whole<T>(text: &str, read: impl FnOnce(&mut Tokens<'_>) -> Result<T>) -> Result<T> {
    if text.len() > LONGEST {
        return Err(Diagnostic::new(format!("a formula may be at most {LONGEST} characters long")));
    }
    let mut tokens = text.split_whitespace().peekable();
    let read = read(&mut tokens)?;
    tokens.next().map_or(Ok(read), |token| Err(names::unknown("sign", token, SIGNS.concat())))
}

impl Formula {
    pub(super) fn value(&self, facts: Facts<'_>) -> Result<Value> {
        match self {
            Self::Fixed(value) => Ok(value.clone()),
            Self::Field(Slot { who, field }) => Ok(facts.units[*who][*field].clone()),
            Self::Output(name) => facts.roll.map_or(Ok(Value::Nothing), |roll| roll.output(name).cloned()),
            Self::Cell(table, row) => {
                let (table, row) = (&facts.book.ruleset().tables[*table], row.value(facts)?);
                let cell = table.find(&row, &Value::Nothing)?;
                cell.map(|cell| cell.value.simplified()).ok_or_else(|| table.lacks(&row, &Value::Nothing))
            }
            Self::Original(family, choice) => {
                let choice = choice.value(facts)?;
                Ok(choice.as_text().and_then(|name| facts.book.original(family, name)).map_or(choice, Value::from))
            }
            Self::Sum(sign, terms) => sum(sign, &terms[0].value(facts)?, &terms[1].value(facts)?),
        }
    }

    /// The tests that it joins with `and`, or else itself.
    pub(super) fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::Sum("and", terms) => terms.iter().flat_map(Self::conjuncts).collect(),
            test => vec![test],
        }
    }

    /// Each field that it reads, after whose it is: 0 for the unit, and 1 for its target.
    pub(super) fn fields(&self) -> Vec<(usize, usize)> {
        match self {
            Self::Fixed(_) | Self::Output(_) => Vec::new(),
            Self::Field(Slot { who, field }) => vec![(*who, *field)],
            Self::Cell(_, term) | Self::Original(_, term) => term.fields(),
            Self::Sum(_, terms) => terms.iter().flat_map(Self::fields).collect(),
        }
    }

    pub(super) fn holds(&self, facts: Facts<'_>) -> Result<bool> {
        self.value(facts)?.to()
    }
}

fn sum(sign: &str, left: &Value, right: &Value) -> Result<Value> {
    Ok(match sign {
        "or" => (left.to()? || right.to()?).into(),
        "and" => (left.to()? && right.to()?).into(),
        "=" => (left == right).into(),
        "!=" => (left != right).into(),
        _ => arithmetic(sign, left.to()?, right.to()?).ok_or_else(|| Diagnostic::new("a formula divides by 0"))?,
    })
}

fn arithmetic(sign: &str, left: i64, right: i64) -> Option<Value> {
    let bounded = |number: i64| number.clamp(-limits::WHOLE, limits::WHOLE).into();
    Some(match sign {
        "<" => (left < right).into(),
        "<=" => (left <= right).into(),
        ">" => (left > right).into(),
        ">=" => (left >= right).into(),
        "min" => bounded(left.min(right)),
        "max" => bounded(left.max(right)),
        "+" => bounded(left.saturating_add(right)),
        "-" => bounded(left.saturating_sub(right)),
        "*" => bounded(left.saturating_mul(right)),
        "/" => bounded(left.checked_div(right)?),
        _ => bounded(left.checked_rem(right)?),
    })
}

impl Guarded {
    pub(super) fn value(&self, facts: Facts<'_>) -> Result<Option<Value>> {
        let counts = self.test.as_ref().map_or(Ok(true), |test| test.holds(facts))?;
        counts.then(|| self.formula.value(facts)).transpose()
    }
}

impl Change {
    /// Makes the change. A number stops at its field's limits, so no unit loses more than it has.
    pub(super) fn make(
        &self,
        book: &Rulebook,
        record: &[FieldSpec],
        units: &mut [Vec<Value>; 2],
        roll: Option<&Roll>,
    ) -> Result<()> {
        let field = &record[self.slot.field];
        let value = match (self.to.value(Facts { book, units: [&units[0], &units[1]], roll })?, &field.kind) {
            (None, _) => return Ok(()),
            (Some(Value::Whole(number)), Kind::Whole(low, high)) => number.max(*low).min(*high).into(),
            (Some(value), kind) => kind.admit(value).map_err(|fault| fault.about(&field.name))?,
        };
        units[self.slot.who][self.slot.field] = value;
        Ok(())
    }
}
