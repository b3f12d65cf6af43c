//! What follows the unit in a `set`: `bases=4`, `bases -= 1`, `formation column`, `column`, `disordered`.

use linstock_core::{Diagnostic, FieldSpec, Kind, Result, Value, names};

use super::matching::{self, Spelling, ambiguous};
use super::{Word, Words};

/// A phone may turn the hyphen of `-=` into a dash.
const SIGNS: [char; 4] = ['+', '-', '−', '–'];

impl Words {
    /// The same with no space round any `=`, `+=` or `-=`.
    pub(crate) fn with_signs_joined(mut self) -> Self {
        let mut joined: Vec<Word> = Vec::new();
        for word in self.words.split_off(self.at) {
            let begins_with_sign = word.text.trim_start_matches(SIGNS).starts_with('=');
            let wants = |last: &Word| match last.text.find('=') {
                None => begins_with_sign,
                Some(_) => !last.in_quotes && last.text.ends_with('=') && !word.text.contains('='),
            };
            match joined.last_mut().filter(|last| wants(last)) {
                Some(last) => {
                    last.text.push_str(&word.text);
                    last.in_quotes |= word.in_quotes;
                }
                None => joined.push(word),
            }
        }
        self.words.extend(joined);
        self
    }

    /// Reads the rest as new values for some of these fields. A bare choice goes to the field that has it
    /// or, if several do, to the only one of them that `fits`. `now` gives what a field holds.
    pub(crate) fn settings<'a>(
        &mut self,
        fields: &'a [FieldSpec],
        fits: impl Fn(&FieldSpec) -> bool,
        now: impl Fn(&str) -> Option<Value>,
    ) -> Result<Vec<(&'a FieldSpec, Value)>> {
        let mut settings: Vec<(&FieldSpec, Value)> = Vec::new();
        while let Some(word) = self.peek().map(str::to_owned) {
            let (field, value) = match word.split_once('=') {
                Some((name, typed)) => {
                    self.at += 1;
                    let field = field_called(name.trim_end_matches(SIGNS), fields)?;
                    let sign = name.chars().next_back().filter(|last| SIGNS.contains(last));
                    let value =
                        sign.map_or_else(|| field.kind.parse(typed), |it| changed(field, now(&field.name), it, typed));
                    (field, value.map_err(|fault| fault.about(&field.name))?)
                }
                None if self.is_filler(&word, fields) => {
                    self.at += 1;
                    continue;
                }
                None => self.bare_setting(fields, &fits)?,
            };
            if settings.iter().any(|(given, _)| given.name == field.name) {
                return Err(Diagnostic::new(format!("`{}` is given twice", field.name)).hint("keep one of them"));
            }
            settings.push((field, value));
        }
        if settings.is_empty() {
            return Err(Diagnostic::new("the order stops before what to set").hint("add NAME=VALUE"));
        }
        Ok(settings)
    }

    fn is_filler(&self, word: &str, fields: &[FieldSpec]) -> bool {
        let is_meant =
            |field: &FieldSpec| names::same(&field.name, word) || options(field).any(|it| names::same(it, word));
        let is_link = ["to", "at", "in", "the"].iter().any(|link| names::same(link, word));
        is_link && self.at + 1 < self.words.len() && !fields.iter().any(is_meant)
    }

    /// Reads a field and then its value, or a choice alone.
    fn bare_setting<'a>(
        &mut self,
        fields: &'a [FieldSpec],
        fits: impl Fn(&FieldSpec) -> bool,
    ) -> Result<(&'a FieldSpec, Value)> {
        let (start, is_choice) =
            (self.at, |word: &str| fields.iter().flat_map(options).any(|it| names::same(it, word)));
        if let Some(field) = self.find(fields.iter().map(|field| &*field.name)).map(|at| &fields[at]) {
            // `close combat` is a stance, and `close combat 4` a factor.
            let is_valued = field.kind == Kind::Flag || !is_choice(&field.name) || self.has_value_for(field);
            if is_valued {
                return Ok((field, self.value_for(field).map_err(|fault| fault.about(&field.name))?));
            }
            self.at = start;
        }
        let each = fields.iter().flat_map(|field| {
            let flag = (field.kind == Kind::Flag).then(|| (field, &*field.name, Value::from(true)));
            options(field).map(move |option| (field, option, option.into())).chain(flag)
        });
        let meanings: Vec<(&FieldSpec, &str, Value)> = each.collect();
        let spellings: Vec<Spelling<'_>> = meanings.iter().map(|(_, word, _)| Spelling::of(word)).collect();
        let phrases = self.phrases();
        let longest =
            phrases.iter().enumerate().rev().find_map(|(more, it)| Some((more, matching::best(it, &spellings)?.1)));
        let Some((more, mut meant)) = longest else {
            let known = fields.iter().map(|field| &*field.name);
            let unknown = names::unknown("field", &phrases[0], known.clone());
            let near = names::nearest(&phrases[0], known.chain(meanings.iter().map(|(_, word, _)| *word)));
            return Err(self.slip_here().unwrap_or_else(|| match near.filter(|near| is_choice(near)) {
                Some(near) => unknown.hint(format!("did you mean `{near}`?")),
                None => unknown,
            }));
        };
        if meant.iter().any(|at| fits(meanings[*at].0)) {
            meant.retain(|at| fits(meanings[*at].0));
        }
        let [found] = meant[..] else {
            let said = |at: &usize| format!("{}={}", meanings[*at].0.name, super::spoken(&meanings[*at].2));
            return Err(ambiguous("setting", &phrases[more], meant.iter().map(said)));
        };
        self.at += more + 1;
        Ok((meanings[found].0, meanings[found].2.clone()))
    }

    fn has_value_for(&self, field: &FieldSpec) -> bool {
        !self.is_empty() && self.clone().value_for(field).is_ok()
    }

    fn value_for(&mut self, field: &FieldSpec) -> Result<Value> {
        let is_value = |words: &Self| words.peek().is_some_and(|word| !word.contains('='));
        if field.kind == Kind::Flag {
            let said = self.peek().and_then(|word| field.kind.parse(word).ok());
            self.at += usize::from(said.is_some());
            return Ok(said.unwrap_or(true.into()));
        }
        if self.at + 1 < self.words.len() && self.peek().is_some_and(|word| field.kind.parse(word).is_err()) {
            self.take("to");
        }
        match &field.kind {
            _ if !is_value(self) => field.kind.parse(""),
            Kind::Choice(choices) => Ok((&choices.options[self.one_of("choice", options(field))?]).into()),
            kind => kind.parse(&self.word("value")?),
        }
    }
}

fn options(field: &FieldSpec) -> impl Iterator<Item = &str> {
    let choices = field.kind.choices().filter(|_| matches!(field.kind, Kind::Choice(_)));
    choices.into_iter().flat_map(|choices| &choices.options).map(|option| option.as_str())
}

fn field_called<'a>(typed: &str, fields: &'a [FieldSpec]) -> Result<&'a FieldSpec> {
    names::position("field", typed, fields, |field| &field.name).map(|at| &fields[at])
}

/// A number after `+=` or `-=`. It must come to something that the field may hold.
fn changed(field: &FieldSpec, now: Option<Value>, sign: char, typed: &str) -> Result<Value> {
    let Some(now) = now.and_then(|now| now.as_number()).filter(|_| field.kind.is_numeric() || field.kind == Kind::Any)
    else {
        return Err(Diagnostic::new("only a number can be added to or taken from").hint("give its new value with ="));
    };
    let amount = match &field.kind {
        Kind::Whole(..) => Kind::WHOLE.parse(typed),
        Kind::Distance(_) => field.kind.parse(typed),
        _ => Kind::NUMBER.parse(typed),
    };
    let amount = amount?.to()?;
    let sum = if sign == '+' { now.plus(amount) } else { now.minus(amount) };
    let sum = sum.ok_or_else(|| Diagnostic::new("that number is too large or too fine"))?;
    let sum = if field.kind == Kind::Any { Value::from(sum).simplified() } else { sum.into() };
    field.kind.admit(sum).map_err(|fault| fault.hint(format!("it is {now} now")))
}
