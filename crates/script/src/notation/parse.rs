//! Reading dice notation.

use linstock_core::{Diagnostic, Die, Result, Source, limits};

use super::{Again, Dice, Sides, Term};

/// The most letters, and the most numbers, handfuls and brackets.
const LONGEST: usize = 1000;
const MOST_TERMS: usize = 30;
const SIGNS: [(&str, &str); 9] = [
    (">=", ">="),
    ("≥", ">="),
    ("<=", "<="),
    ("≤", "<="),
    ("==", "=="),
    ("<>", "!="),
    (">", ">"),
    ("<", "<"),
    ("=", "=="),
];
const ENDS: [(&str, &str); 6] = [
    ("kh", "keep_highest"),
    ("kl", "keep_lowest"),
    ("k", "keep_highest"),
    ("dh", "drop_highest"),
    ("dl", "drop_lowest"),
    ("d", "drop_lowest"),
];
const EXAMPLES: &str = "dice are written like 2d6+1, d%, 4d6kh3, 3d6!, 2d6r<3 or 12d6>=5";

/// Whether it has dice such as `2d6`, and nothing that only a script would have.
pub(super) fn sets_out_to_be(typed: &str) -> bool {
    let typed = typed.to_lowercase();
    let is_die = |(at, _): (usize, &str)| {
        let (before, after) = (typed[..at].trim_end_matches(|it: char| it.is_ascii_digit()), &typed[at + 1..]);
        let is_fudge = after
            .strip_prefix('f')
            .is_some_and(|rest| !rest.starts_with(|it: char| it.is_alphabetic() && !"kdr".contains(it)));
        let has_count = before.len() < at && !after.starts_with(char::is_alphabetic);
        !before.ends_with(|it: char| it.is_alphabetic() && it != 'x' || it == '_')
            && (after.starts_with(|it: char| it.is_ascii_digit() || it == '%') || is_fudge || has_count)
    };
    let has_word = typed
        .split(|it: char| !it.is_alphabetic())
        .any(|word| word.len() > 2 && !word.chars().all(|it| "dfkhlrox".contains(it)));
    let has_call =
        typed.match_indices('(').any(|(at, _)| typed[..at].ends_with(|it: char| it.is_alphabetic() && it != 'x'));
    typed.match_indices('d').any(is_die) && !has_word && !has_call && !typed.contains([';', '"', '{', '['])
}

pub(super) fn whole(source: &Source) -> Result<Term> {
    if source.text().len() > LONGEST {
        return Err(Diagnostic::new(format!("dice notation is at most {LONGEST} letters long")).hint("write a script"));
    }
    let text = source.text().to_ascii_lowercase();
    let mut reader = Reader { rest: &text, terms: 0, was_bracketed: false };
    let term =
        reader.test().and_then(|term| if reader.rest.trim().is_empty() { Ok(term) } else { Err(reader.stray()) });
    term.map_err(|fault| {
        fault.at(source.at(1, text[..text.len() - reader.rest.trim_start().len()].chars().count() + 1))
    })
}

/// The dice that a text begins with, if it does.
pub(super) fn leading_dice(text: &str) -> Option<Dice> {
    let text = text[..text.floor_char_boundary(60)].to_ascii_lowercase();
    // In a script, what follows a space is the script's own.
    let mut reader = Reader { rest: text.split(|it: char| it.is_whitespace()).next()?, terms: 0, was_bracketed: false };
    let Term::Dice(dice) = reader.atom().ok()? else { return None };
    (!text.starts_with('(') && !reader.rest.starts_with(|it: char| it.is_alphanumeric() || it == '_')).then_some(dice)
}

struct Reader<'a> {
    rest: &'a str,
    terms: usize,
    /// Whether the last part read was in brackets.
    was_bracketed: bool,
}

impl Reader<'_> {
    fn takes(&mut self, word: &str) -> bool {
        self.rest.trim_start().strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    fn one_of<T: Copy>(&mut self, words: &[(&str, T)]) -> Option<T> {
        words.iter().find(|(word, _)| self.takes(word)).map(|(_, meaning)| *meaning)
    }

    fn stray(&self) -> Diagnostic {
        match self.rest.trim_start().chars().next() {
            None => Diagnostic::new("the dice notation stops short"),
            Some(letter) => Diagnostic::new(format!("`{}` is out of place in dice notation", letter.escape_debug())),
        }
        .hint(EXAMPLES)
    }

    fn number(&mut self) -> Result<Option<i64>> {
        let start = self.rest.trim_start();
        let (digits, rest) = start.split_at(start.find(|it: char| !it.is_ascii_digit()).unwrap_or(start.len()));
        if digits.is_empty() {
            return Ok(None);
        }
        let number = digits.parse().ok().filter(|number| *number <= limits::WHOLE);
        let number = number.ok_or_else(|| Diagnostic::new(format!("a number here is at most {}", limits::WHOLE)))?;
        self.rest = rest;
        Ok(Some(number))
    }

    fn signed(&mut self) -> Result<i64> {
        let sign = if self.takes("-") || self.takes("−") { -1 } else { 1 };
        self.number()?.map(|number| sign * number).ok_or_else(|| self.stray())
    }

    fn test(&mut self) -> Result<Term> {
        let left = self.sum()?;
        let Some(sign) = self.one_of(&SIGNS) else { return Ok(left) };
        Ok(Term::Test(left.into(), sign, self.sum()?.into()))
    }

    fn sum(&mut self) -> Result<Term> {
        let mut sum = self.product()?;
        while let Some(sign) = self.one_of(&[("+", '+'), ("-", '-'), ("−", '-'), ("–", '-')]) {
            sum = self.joined(sum, sign, Self::product)?;
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Term> {
        let mut product = self.atom()?;
        while let Some(sign) = self.one_of(&[("*", '*'), ("x", '*'), ("×", '*'), ("/", '/'), ("÷", '/')]) {
            product = self.joined(product, sign, Self::atom)?;
        }
        Ok(product)
    }

    /// In `d8+d6>=5`, the test may be of the sum or of the last die. Only if all are counted is it clear.
    fn joined(&mut self, left: Term, sign: char, read: fn(&mut Self) -> Result<Term>) -> Result<Term> {
        let (is_left_bracketed, start, right) = (self.was_bracketed, self.rest, read(self)?);
        if matches!(&right, Term::Dice(dice) if dice.target.is_some()) && !self.was_bracketed && !left.counts() {
            let last = self.rest_of(start).to_owned();
            self.rest = start;
            return Err(Diagnostic::new("this test may be of the whole sum, or may count the last dice")
                .hint(format!("put brackets round the sum, as in (d8+d6)>=5, or round the dice: ({last})")));
        }
        if let (Term::Dice(Dice { typed, target: Some((test, target)), .. }), Term::Number(number)) = (&left, &right)
            && "+-".contains(sign)
            && !is_left_bracketed
        {
            let moved = if sign == '+' { target + number } else { target - number };
            self.rest = start;
            return Err(Diagnostic::new(format!("this {number} may change the target, or the count"))
                .hint(format!("write {typed}{test}{moved}, or ({typed}{test}{target}){sign}{number}")));
        }
        Ok(Term::Sum(left.into(), sign, right.into()))
    }

    /// What has been read since `start`.
    fn rest_of<'s>(&self, start: &'s str) -> &'s str {
        start[..start.len() - self.rest.len()].trim()
    }

    fn atom(&mut self) -> Result<Term> {
        (self.terms, self.was_bracketed) = (self.terms + 1, false);
        if self.terms > MOST_TERMS {
            return Err(Diagnostic::new(format!("dice notation has at most {MOST_TERMS} parts"))
                .hint("write 3d6 for d6+d6+d6, or write a script"));
        } else if self.takes("-") || self.takes("−") {
            return Ok(Term::Negative(self.atom()?.into()));
        } else if self.takes("(") {
            let term = self.test()?;
            self.was_bracketed = true;
            return if self.takes(")") { Ok(term) } else { Err(self.stray()) };
        }
        let (start, count) = (self.rest, self.number()?);
        // A space before the `d` may hide a missing sign.
        match (count, self.rest.starts_with('d') || count.is_none()) {
            (_, true) if self.takes("d") => self.dice(start, count.unwrap_or(1)).map(Term::Dice),
            (Some(number), _) => Ok(Term::Number(number)),
            (None, _) => Err(self.stray()),
        }
    }

    fn dice(&mut self, start: &str, count: i64) -> Result<Dice> {
        let sides = match self.one_of(&[("%", Sides::Plain(100)), ("f", Sides::Fudge)]) {
            Some(sides) => sides,
            None => match self.number()?.ok_or_else(|| self.stray())? {
                digits @ (66 | 666) => Sides::Digits(digits),
                sides => Die::new(sides).map(|_| Sides::Plain(sides))?,
            },
        };
        linstock_core::Supply::dice(count, sides.die()?)?;
        let mut dice =
            Dice { typed: String::new(), count, sides, again: self.again(sides)?, kept: Vec::new(), target: None };
        // A `d` after a space begins other dice.
        while let Some(end) = self.one_of(&ENDS[..ENDS.len() - usize::from(!self.rest.starts_with('d'))]) {
            let kept = self.number()?.unwrap_or(1);
            if dice.kept.len() > 3 || (kept > count && dice.again != Some(Again::Spawns)) {
                return Err(Diagnostic::new(format!("cannot keep or drop {kept} of these {count} dice")));
            }
            dice.kept.push((end, kept));
        }
        dice.typed = self.rest_of(start).to_owned();
        dice.target = self
            .one_of(&SIGNS)
            .map(|sign| self.signed().map(|target| (sign, target)))
            .transpose()
            .map_err(|fault| if self.rest.trim_start().starts_with(['d', '(']) { two_rolls() } else { fault })?;
        if dice.target.is_some() && self.rest.starts_with('d') {
            return Err(two_rolls());
        }
        Ok(dice)
    }

    fn again(&mut self, sides: Sides) -> Result<Option<Again>> {
        let die = sides.die()?;
        let again = match self.one_of(&[("!!", 0), ("!", 1), ("ro", 2), ("rr", 3), ("r", 3)]) {
            None => return Ok(None),
            Some(0) => Again::Adds,
            Some(1) => Again::Spawns,
            Some(which) => {
                let (sign, number) = (self.one_of(&SIGNS).unwrap_or("=="), self.signed()?);
                let faces: Vec<i64> =
                    die.different_faces().into_iter().filter(|face| passes(*face, sign, number)).collect();
                if faces.is_empty() {
                    return Err(Diagnostic::new(format!("no face of a {die} would be rerolled"))
                        .hint("2d6r<3 rerolls 1s and 2s"));
                }
                Again::Rerolls(faces, which == 2)
            }
        };
        let is_endless = match &again {
            Again::Rerolls(faces, is_once) => !is_once && faces.len() == die.different_faces().len(),
            _ => die.sides() == 1,
        };
        if is_endless {
            return Err(Diagnostic::new(format!("every face of this {die} is rolled again, so it would never stop")));
        }
        Ok(Some(again))
    }
}

fn two_rolls() -> Diagnostic {
    Diagnostic::new("dice are counted against a number, not against other dice")
        .hint("to compare two totals, put each in brackets: (2d6)>(d12)")
}

pub(super) fn passes(face: i64, sign: &str, number: i64) -> bool {
    match sign {
        ">=" => face >= number,
        "<=" => face <= number,
        ">" => face > number,
        "<" => face < number,
        _ => (face == number) == (sign == "=="),
    }
}

impl Sides {
    pub(super) fn die(self) -> Result<Die> {
        match self {
            Self::Plain(sides) => Die::new(sides),
            Self::Digits(digits) => Die::parse(&format!("d{digits}")),
            Self::Fudge => Die::with_faces(vec![-1, 0, 1]),
        }
    }
}

impl Term {
    /// Whether it has dice that are counted.
    fn counts(&self) -> bool {
        self.dice().iter().any(|dice| dice.target.is_some())
    }

    pub(super) fn dice(&self) -> Vec<&Dice> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Dice(dice) => vec![dice],
            Self::Negative(term) => term.dice(),
            Self::Sum(left, _, right) | Self::Test(left, _, right) => [left.dice(), right.dice()].concat(),
        }
    }
}
