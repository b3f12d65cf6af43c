//! Where the faces come from: a seed, or the player's own dice.

use std::ops::RangeInclusive;

use linstock_core::{Diagnostic, Die, Fault, Name, Reading, Result, Throw, limits, names};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// A handful that a rule is waiting for.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Wanted<'a> {
    /// The dice.
    pub throw: &'a Throw,
    /// What they are for, as in "to hit". It may be empty.
    pub purpose: &'a str,
    /// The step that asks.
    pub step: &'a str,
    /// The house rule that asks, if it is one.
    pub house: Option<&'a str>,
    /// Who rolls: a unit in a battle, and otherwise a side, if there are two.
    pub who: Option<&'a str>,
}

impl Wanted<'_> {
    /// As a prompt: `44th Foot: roll 3D6 to save (step range)`.
    pub fn request(&self) -> String {
        let handful = Self { who: None, ..*self };
        let verb = self.throw.die.verb();
        let alone = || format!("{}{} {handful}", verb[..1].to_uppercase(), &verb[1..]);
        self.who.map_or_else(alone, |who| format!("{who}: {verb} {handful}"))
    }

    /// The totals that will do in place of the faces, where the rule reads nothing else.
    pub fn totals(&self) -> Option<RangeInclusive<i64>> {
        let Throw { count, die, reading, .. } = self.throw;
        let has_no_gap = || die.faces().zip(die.faces().skip(1)).all(|(face, next)| next - face <= 1);
        let [least, most] = [0, die.sides() - 1].map(|side| die.face(side) * i64::from(*count));
        (*reading == Reading::Total && *count > 1 && has_no_gap()).then_some(least..=most)
    }

    pub(super) fn total(&self, total: i64) -> Result<i64> {
        match self.totals() {
            Some(totals) if totals.contains(&total) => Ok(total),
            Some(_) => Err(Diagnostic::new(format!("{} cannot come to {total}", self.throw))),
            None => Err(Diagnostic::new(format!("a total will not do for {self}")).hint("give each face")),
        }
    }
}

impl<'a> Wanted<'a> {
    /// A handful with nothing said of it, for dice that ask nobody.
    pub fn of(throw: &'a Throw) -> Self {
        Self { throw, purpose: "", step: "", house: None, who: None }
    }
}

/// As `3D6 to save (44th Foot, step range)`.
impl std::fmt::Display for Wanted<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.throw)?;
        if !self.purpose.is_empty() {
            write!(f, "{} {}", if self.throw.die.undecided().is_some() { "," } else { "" }, self.purpose)?;
        }
        f.write_str(" (")?;
        if let Some(who) = self.who {
            write!(f, "{who}, ")?;
        }
        match self.house {
            Some(house) => write!(f, "step {}, house rule {house})", self.step),
            None => write!(f, "step {})", self.step),
        }
    }
}

/// A source of faces.
pub trait Dice {
    /// Pushes one face for each die of the handful onto `faces`, or else one of its [`Wanted::totals`].
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()>;

    /// Whether the last handful was thrown by a person.
    fn is_typed(&self) -> bool {
        true
    }
}

/// Dice from a seed, which gives the same faces on every platform and in every release.
#[derive(Debug)]
pub struct SeededDice(ChaCha8Rng);

impl SeededDice {
    /// The dice of a seed.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of a seed's many separate runs of dice: one for each batch of trials, or each order.
    pub fn stream(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A number from 0 up to but not including `count`, each as likely as another.
    /// The mapping is our own, because `rand` changes its range sampling between versions.
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        loop {
            let wide = u64::from(self.0.next_u32()) * u64::from(count);
            // Dropping the few lowest draws leaves the same number for every result.
            if wide as u32 >= count || wide as u32 >= count.wrapping_neg().checked_rem(count).unwrap_or(0) {
                return (wide >> 32) as u32;
            }
        }
    }

    /// The face of one die. A choice takes its first option, and nothing from the seed.
    #[inline]
    pub fn roll(&mut self, die: &Die) -> i64 {
        die.undecided().unwrap_or_else(|| die.face(self.below(die.sides())))
    }
}

impl Dice for SeededDice {
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()> {
        faces.extend((0..wanted.throw.count).map(|_| self.roll(&wanted.throw.die)));
        Ok(())
    }

    fn is_typed(&self) -> bool {
        false
    }
}

/// The most words in a name that is typed with spaces.
const LONGEST_NAME: usize = 5;

fn not_a_face(word: &str) -> Diagnostic {
    Diagnostic::new(format!("`{}` is not the face of a die", names::shorten(word)))
        .hint("give whole numbers parted by commas or spaces, like 6,4,3")
}

/// Faces that a player rolled, in the order that the steps ask for them.
#[derive(Debug, Clone, Default)]
pub struct TypedDice {
    faces: Vec<i64>,
    /// The places of those that are a whole handful's total.
    totals: Vec<usize>,
    /// Each as a person typed it, and whether it is a name. Faces from a record have none.
    words: Vec<(Name, bool)>,
    used: usize,
}

impl TypedDice {
    /// These faces.
    pub fn new(faces: impl IntoIterator<Item = i64>) -> Self {
        Self { faces: faces.into_iter().collect(), ..Self::default() }
    }

    /// The same, but the numbers at these places are each a whole handful's total.
    #[must_use]
    pub fn with_totals(self, totals: &[usize]) -> Self {
        Self { totals: totals.to_vec(), ..self }
    }

    /// The places of the totals among the numbers given.
    pub fn totals(&self) -> &[usize] {
        &self.totals
    }

    /// Reads faces parted by commas or spaces. `=8` is a handful's total. Symbols, cards and choices go by name.
    pub fn parse(typed: &str) -> Result<Self> {
        let words = typed.split(|letter: char| letter == ',' || letter == ';' || letter.is_whitespace());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let totals: Vec<usize> = (0..words.len()).filter(|at| words[*at].starts_with('=')).collect();
        let number = |word: &str| word.strip_prefix('=').unwrap_or(word).parse::<i64>().ok();
        let is_name = |word: &str| word.contains(char::is_alphabetic) || !word.contains(char::is_numeric);
        let faces = words.iter().map(|word| match number(word) {
            Some(face) if face.unsigned_abs() <= limits::WHOLE.unsigned_abs() => Ok(face),
            None if is_name(word) && !word.starts_with('=') => Ok(0),
            _ => Err(not_a_face(word)),
        });
        let faces = faces.collect::<Result<Vec<i64>>>()?;
        Ok(Self { faces, totals, words: words.into_iter().map(|word| (word.into(), is_name(word))).collect(), used: 0 })
    }

    /// The face that the next word gives for a die with names, if it was typed. Such a name may be of several words.
    fn named(&mut self, die: &Die) -> Option<Result<i64>> {
        let words = self.words.get(self.used..).filter(|words| !words.is_empty())?;
        let joined = |count: usize| words[..count].iter().map(|it| it.0.as_str()).collect::<Vec<_>>().join(" ");
        let is_whole = |count: &usize| {
            die.named(&joined(*count)).is_ok_and(|it| names::same(&die.label(it).to_string(), &joined(*count)))
        };
        let count = (2..=words.len().min(LONGEST_NAME)).rev().find(is_whole).unwrap_or(1);
        let face = die.named(&joined(count));
        self.used += count;
        Some(face)
    }

    /// Whether a person has passed over this choice, which then takes its first option.
    fn passes_over(&self, die: &Die) -> bool {
        let is_for_a_die = |(word, is_name): &(Name, bool)| !is_name && die.is_named() && die.named(word).is_err();
        die.undecided().is_some()
            && self.words.len() == self.faces.len()
            && self.words.get(self.used).is_none_or(is_for_a_die)
    }

    /// Checks that the next so many are numbers.
    pub(super) fn check_numbers(&self, count: usize) -> Result<()> {
        self.words.iter().skip(self.used).take(count).find(|it| it.1).map_or(Ok(()), |(word, _)| Err(not_a_face(word)))
    }

    /// Every face that is left, for a die with names.
    pub(super) fn all_named(&mut self, die: &Die) -> Result<Vec<i64>> {
        std::iter::from_fn(|| self.named(die)).collect()
    }

    /// The faces not yet used.
    pub fn left(&self) -> &[i64] {
        &self.faces[self.used..]
    }

    /// Checks that no face is left over.
    pub fn finish(&self) -> Result<()> {
        if self.left().is_empty() {
            return Ok(());
        }
        let said = |at: usize| {
            self.words.get(at).filter(|it| it.1).map_or_else(|| self.faces[at].to_string(), |it| it.0.to_string())
        };
        let left: Vec<String> = (self.used..self.faces.len()).map(said).collect();
        Err(Diagnostic::new(format!("dice left over: {}", names::shorten(&left.join(", ")))).hint(format!(
            "the rule used {} of the {} given",
            self.used,
            self.faces.len()
        )))
    }
}

impl Dice for TypedDice {
    fn throw(&mut self, wanted: Wanted<'_>, faces: &mut Vec<i64>) -> Result<()> {
        let Throw { count, die, .. } = wanted.throw;
        for thrown in 0..*count {
            if self.passes_over(die) {
                faces.extend(die.undecided());
                continue;
            } else if die.is_named()
                && let Some(face) = self.named(die)
            {
                faces.push(face.map_err(|fault| fault.about(wanted))?);
                continue;
            }
            self.check_numbers(1)?;
            let Some(&(mut shown)) = self.faces.get(self.used) else {
                let hint = format!(
                    "add {} more{} after the {} given",
                    count - thrown,
                    if die.is_card() { String::new() } else { format!(" {die}") },
                    self.used
                );
                return Err(Diagnostic::of(Fault::NeedsDice, format!("too few dice: next comes {wanted}")).hint(hint));
            };
            self.used += 1;
            if self.totals.binary_search(&(self.used - 1)).is_ok() {
                let midway = || Diagnostic::new(format!("`={shown}` comes in the middle of {wanted}"));
                faces.push(if thrown == 0 { wanted.total(shown) } else { Err(midway()) }?);
                return Ok(());
            }
            // A D66 may be given as its two dice.
            let digits = die.digits().and_then(|dice| self.faces[self.used - 1..].get(..dice as usize));
            if let Some(digits) = digits.filter(|digits| digits.iter().all(|digit| (1..=6).contains(digit))) {
                (shown, self.used) = (digits.iter().fold(0, |high, low| high * 10 + low), self.used + digits.len() - 1);
            }
            let misread = |fault: Diagnostic| {
                let total = wanted.total(shown).map(|it| format!("; write ={it} if that is the total"));
                fault.hint(format!("die {} is for {wanted}{}", self.used, total.unwrap_or_default()))
            };
            faces.push(die.read(shown).map_err(misread)?);
        }
        Ok(())
    }
}
