//! Reading the names in an order: a verb, a unit, a stance.

use linstock_core::ordering::InOrder;
use linstock_core::{Diagnostic, Result, names};

use super::matching::{self, Fit, LINKS, Spelling, ambiguous, is_number, same_name, unaccented};
use super::{Words, could_mean};
use crate::Form;

/// The most words in a name that has no quotes round it.
const MOST_WORDS: usize = 12;

/// How little of a name will do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Least {
    WholeWords,
    /// Any part that is not a number, which may mean something else, such as a counter on a board.
    AnyWord,
    AnyPart,
}

impl Words {
    /// Reads one of the `known` names if the whole of one comes next, and gives its place among them.
    /// A name of several words needs no quotes: the longest that fits is taken.
    pub fn find<'a>(&mut self, known: impl IntoIterator<Item = &'a str>) -> Option<usize> {
        let known: Vec<&str> = known.into_iter().collect();
        let (length, found) = self.phrases().into_iter().enumerate().rev().find_map(|(more, phrase)| {
            let (plain, place) =
                (unaccented(&phrase), |is_it: &dyn Fn(&str) -> bool| known.iter().position(|it| is_it(it)));
            let found = place(&|name| name == phrase).or_else(|| place(&|name| same_name(name, &phrase)));
            Some((more + 1, found.or_else(|| place(&|name| same_name(&unaccented(name), &plain)))?))
        })?;
        self.at += length;
        Some(found)
    }

    /// Reads one of the `known` names, or any part of one that no other has. It passes over `the`, and
    /// needs no accents. A whole name beats a part, and whole words beat their beginnings. A fault lists
    /// the names that fit equally, or suggests the nearest. `what` is a noun such as "stance".
    pub fn one_of<'a>(&mut self, what: &str, known: impl IntoIterator<Item = &'a str>) -> Result<usize> {
        self.name(what, &known.into_iter().collect::<Vec<_>>(), Least::AnyWord, &|_| true)
    }

    /// The same for a unit, for which the number in its name will do too. Of units that fit equally, it
    /// takes the only one that `fits` the order, as an enemy does where a target is wanted.
    pub fn unit<'a>(
        &mut self,
        what: &str,
        known: impl IntoIterator<Item = &'a str>,
        fits: &dyn Fn(usize) -> bool,
    ) -> Result<usize> {
        self.name(what, &known.into_iter().collect::<Vec<_>>(), Least::AnyPart, fits)
    }

    /// The same for a word that may not be cut short, such as an order's verb. The battle itself
    /// completes a verb, since it knows the house rules' as well as the game's.
    pub fn keyword<'a>(&mut self, what: &str, known: impl IntoIterator<Item = &'a str>) -> Result<usize> {
        self.name(what, &known.into_iter().collect::<Vec<_>>(), Least::WholeWords, &|_| true)
    }

    /// Writes out the verb of an order for a unit, if the next word begins one. Says whether it did.
    pub(crate) fn complete_verb(&mut self, forms: &[Form]) -> Result<bool> {
        let [word, _, ..] = &mut self.words[self.at..] else { return Ok(false) };
        let forms = forms.iter().flat_map(|form| form.words.split(", ")).filter_map(|form| form.split_once(' '));
        let mut verbs: Vec<&str> = forms.filter(|(_, rest)| rest.starts_with("UNIT")).map(|(verb, _)| verb).collect();
        verbs.order();
        verbs.dedup();
        let start = names::kebab(&word.text);
        let mut meant = could_mean(&word.text, verbs.iter().copied());
        meant.retain(|at| verbs[*at].starts_with(start.as_str()));
        let Some(first) = meant.iter().min().map(|at| verbs[*at]) else { return Ok(false) };
        // Or `fire` could never be shortened where there is a `firefight`.
        if meant.iter().any(|at| !verbs[*at].starts_with(first)) {
            return Err(ambiguous("order", &word.text, meant.iter().map(|at| verbs[*at])));
        }
        first.clone_into(&mut word.text);
        Ok(true)
    }

    fn name(&mut self, what: &str, known: &[&str], least: Least, fits: &dyn Fn(usize) -> bool) -> Result<usize> {
        let (slip, find) = (self.slip_here(), |words: &mut Self| words.find(known.iter().copied()));
        if let Some(found) = find(self).or_else(|| self.take("the").then(|| find(self))?) {
            return Ok(found);
        }
        let spellings: Vec<Spelling<'_>> = known.iter().map(|name| Spelling::of(name)).collect();
        let (phrases, is_counted) = (self.phrases(), self.peek().is_some_and(is_number));
        let longest =
            phrases.iter().enumerate().rev().filter(|(_, it)| !ends_in_link(it)).find_map(|(more, phrase)| {
                let (fit, meant) = matching::best(phrase, &spellings)?;
                let will_do = match least {
                    Least::AnyPart => true,
                    Least::AnyWord if !is_counted => true,
                    _ => fit <= Fit::Words && !is_number(phrase),
                };
                will_do.then_some((more + 1, meant))
            });
        let near = nearly_a_name(&phrases, known);
        let Some((length, meant)) = longest else {
            return Err(slip.unwrap_or_else(|| match near.or(self.peek().map(|_| 1)) {
                Some(length) => names::unknown(what, &phrases[length - 1], known.iter().copied()),
                None => self.lacks_one_of(what, known),
            }));
        };
        let mistyped = near.filter(|near| *near > length).map(|near| &phrases[near - 1]);
        let mistyped = mistyped.map(|phrase| names::unknown(what, phrase, known.iter().copied()));
        let fitting: Vec<usize> = meant.iter().copied().filter(|at| fits(*at)).collect();
        let meant = if fitting.is_empty() { meant } else { fitting };
        let [found] = meant[..] else {
            return Err(ambiguous(what, &phrases[length - 1], meant.iter().map(|at| known[*at])));
        };
        self.at += length;
        self.slip = mistyped.map(|fault| (self.at, fault));
        Ok(found)
    }

    fn lacks_one_of(&self, what: &str, known: &[&str]) -> Diagnostic {
        self.lacks(what).hint(names::unknown(what, "", known.iter().copied()).remedy().unwrap_or_default())
    }

    /// The next word, the next two, and so on. A word in quotes stands alone.
    pub(super) fn phrases(&self) -> Vec<String> {
        let left = &self.words[self.at..];
        let bare = left.iter().take(MOST_WORDS).take_while(|word| !word.in_quotes).count();
        let phrase = |length: usize| left[..length].iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
        (1..=bare.max(1).min(left.len())).map(phrase).collect()
    }
}

fn ends_in_link(phrase: &str) -> bool {
    phrase.rsplit_once(' ').is_some_and(|(_, last)| LINKS.iter().any(|link| names::same(link, last)))
}

/// The length of the longest phrase that looks like a name mistyped.
fn nearly_a_name(phrases: &[String], known: &[&str]) -> Option<usize> {
    let before_a_link = phrases.iter().take_while(|phrase| !ends_in_link(phrase)).count();
    let is_near = |phrase: &String| {
        let nearest = names::nearest(phrase, known.iter().copied());
        !phrase.contains('=') && nearest.is_some_and(|name| name.split(' ').count() >= phrase.split(' ').count())
    };
    phrases[..before_a_link].iter().rposition(is_near).map(|more| more + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The name that is read, and the words that are left.
    fn read(known: &[&str], order: &str) -> Result<String> {
        let mut words = Words::split(order)?;
        let found = words.unit("unit", known.iter().copied(), &|_| true)?;
        Ok(format!("{} / {}", known[found], words.rest().join(" ")))
    }

    #[test]
    fn the_longest_name_is_taken_unless_quotes_say_otherwise() {
        let known = ["Guard", "Guard Left", "King’s Own"];
        let find = |order| Words::split(order).unwrap().find(known);
        assert_eq!([find("guard left"), find("\"guard\" left"), find("king's own")], [Some(1), Some(0), Some(2)]);
    }

    #[test]
    fn a_name_may_be_typed_without_accents_after_the_or_in_part() {
        let known = ["Götz", "Gotz", "Trčka", "1st Line", "2nd Line", "1st Foot Guards", "Battery 2"];
        for (order, meant) in [
            ("götz", "Götz / "),
            ("gotz", "Gotz / "),
            ("trcka to c4", "Trčka / to c4"),
            ("the 1st line", "1st Line / "),
            ("2nd at Götz", "2nd Line / at Götz"),
            ("the foot guards range=2", "1st Foot Guards / range=2"),
        ] {
            assert_eq!(read(&known, order).unwrap(), meant);
        }
        for (order, blamed) in [("1st at Götz", "`1st`"), ("line", "`line`"), ("2", "`2`"), ("2nd Lime", "`2nd Lime`")]
        {
            let mut words = Words::split(order).unwrap();
            let fault = words.one_of("unit", known).and_then(|_| words.finish()).unwrap_err();
            assert!(fault.message().ends_with(blamed), "{order}");
        }
    }

    #[test]
    fn any_part_that_only_one_name_has_finds_it() {
        let known = [
            "2/57e Ligne",
            "Soye's Battery",
            "Łódź",
            "Highlanders",
            "Großherzog",
            "Sjælland",
            "Nørre Jyske",
            "44th Foot",
            "Leibgrenadiere",
            "d’Hilliers",
            "Преображенский",
            "Atholl",
        ];
        let typed = [
            ("57e", 0),
            ("57", 0),
            ("2/57", 0),
            ("57e lig", 0),
            ("Soye", 1),
            ("soyes", 1),
            ("soye bat", 1),
            ("lodz", 2),
            ("high", 3),
            ("grossh", 4),
            ("sjaelland", 5),
            ("norre", 6),
            ("44", 7),
            ("grenadiere", 8),
            ("hilliers", 9),
            ("dhil", 9),
            ("прео", 10),
        ];
        for (part, unit) in typed {
            assert_eq!(read(&known, &format!("{part} at 2")).unwrap(), format!("{} / at 2", known[unit]), "{part}");
        }
        for part in ["4", "5", "at", "/", "-", "\"\"", "ligne=2"] {
            assert!(read(&known, part).unwrap_err().message().starts_with("unknown unit"), "{part}");
        }
    }

    #[test]
    fn a_name_beats_a_part_and_a_word_beats_a_beginning() {
        let known = ["Guards", "Foot Guards", "Old Guard", "57e Ligne", "2/57e Ligne", "44th 2nd Battalion"];
        for (order, meant) in [
            ("guards", "Guards / "),
            ("guard", "Old Guard / "),
            ("57e", "57e Ligne / "),
            ("44th 2", "44th 2nd Battalion / 2"),
        ] {
            assert_eq!(read(&known, order).unwrap(), meant);
        }
    }

    #[test]
    fn a_part_of_several_names_lists_them_unless_the_order_settles_it() {
        let known = ["1/57e Ligne", "Guards", "2/57e Ligne"];
        let fault = read(&known, "57e").unwrap_err();
        assert_eq!(fault.to_string(), "more than one unit fits `57e` (choose from: 1/57e Ligne, 2/57e Ligne)");
        assert_eq!(Words::split("57e").unwrap().unit("target", known, &|unit| unit > 0), Ok(2));
    }

    #[test]
    fn a_slip_in_a_name_suggests_the_nearest() {
        let mut words = Words::split("old gaurd at Line").unwrap();
        let mut unit = || words.one_of("unit", ["Line", "Old Guard"]);
        let fault = unit().and_then(|_| unit()).unwrap_err();
        assert!(fault.to_string().starts_with("unknown unit `old gaurd` (did you mean `Old Guard`?"), "{fault}");
    }
}
