//! The everyday words of orders of battle, and how a cell is compared with one.

use linstock_core::whole;
use unicode_normalization::UnicodeNormalization;

/// No name or value is near this long, and a note is not read.
const LONGEST_CELL: usize = 200;

/// The counts that can stand for one another, given the men in each.
pub(crate) const MEASURES: [&str; 3] = ["men", "bases", "figures"];
/// Headings that mean whatever the game counts, or else men.
pub(crate) const SIZES: &[&str] = &["strength", "size", "str"];

/// Headings that mean the same. A game's field answers to all of those in its group.
pub(crate) const FIELDS: &[&[&str]] = &[
    &["men", "soldiers", "manpower", "effectives", "all ranks"],
    &["bases", "base", "stands", "elements"],
    &["figures", "figs", "models", "miniatures", "castings"],
    &["guns", "cannon", "cannons", "pieces"],
    &["arm", "troops", "type", "troop type", "unit type", "branch"],
    &["quality", "grade", "troop quality", "troop grade"],
    &["weapon", "weapons", "armament"],
    &["confidence", "morale"],
    &["ratio", "pike shot", "pike to shot"],
    &["at", "square"],
    &["arrives", "arrival", "arrive", "arrival turn", "arrives on turn", "enters", "entry turn"],
];

/// Choices that mean the same.
pub(crate) const CHOICES: &[&[&str]] =
    &[&["infantry", "foot", "inf"], &["cavalry", "horse", "cav"], &["artillery", "field guns", "guns", "art", "arty"]];
pub(crate) const YES: &[&str] = &["y", "x", "✓", "✔", "☑", "✅", "oui", "ja", "si", "sí", "vrai", "wahr"];
pub(crate) const NO: &[&str] = &["n", "no", "false", "0", "☐", "non", "nein", "nee", "faux", "falsch"];
pub(crate) const NOTHING: &[&str] = &["none", "n a", "na", "nil"];
/// What stands under `arrives` for a unit that does not wait.
pub(crate) const FROM_THE_START: &[&str] = &["0", "start", "at start", "on table", "deployed"];
pub(crate) const IGNORE: &[&str] = &["ignore", "skip", "none", ""];

/// Words that mark a row as the heading of a side, of a brigade, or of either.
pub(crate) const OF_A_SIDE: &[&str] = &["army", "armée", "armee", "side", "forces", "allies"];
pub(crate) const OF_A_BRIGADE: &[&str] = &[
    "brigade",
    "bde",
    "brig",
    "brigada",
    "division",
    "div",
    "wing",
    "reserve",
    "reserves",
    "vanguard",
    "rearguard",
    "centre",
    "center",
    "flank",
    "column",
    "command",
];
pub(crate) const OF_EITHER: &[&str] = &["corps", "korps", "force"];
/// Words that mark it as a unit.
pub(crate) const OF_A_UNIT: &[&str] = &[
    "line",
    "ligne",
    "light",
    "légère",
    "foot",
    "regiment",
    "regt",
    "battalion",
    "bn",
    "battery",
    "squadron",
    "company",
    "hussars",
    "dragoons",
    "lancers",
    "rifles",
    "grenadiers",
    "fusiliers",
    "musketeers",
];
const TOTALS: &[&str] = &["total", "totals", "subtotal", "subtotals", "sum", "totale", "totaal", "summe", "gesamt"];
/// What spreadsheets and people call a sheet that is not named for its side.
const ANY_SHEET: &[&str] = &[
    "sheet",
    "feuil",
    "feuille",
    "tabelle",
    "hoja",
    "foglio",
    "blad",
    "arkusz",
    "лист",
    "table",
    "data",
    "army",
    "army list",
    "list",
    "units",
    "roster",
    "oob",
    "orbat",
    "order of battle",
];

/// A cell's text on one line, with single spaces, whole accents and nothing invisible.
pub(crate) fn tidy(typed: &str) -> String {
    let is_invisible = |letter: char| {
        (letter.is_control() && !letter.is_whitespace())
            || matches!(letter, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}')
            || matches!(letter, '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    let text: String = typed.trim_start().chars().take(LONGEST_CELL).filter(|it| !is_invisible(*it)).nfc().collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A text with full-width letters and digits made plain.
pub(crate) fn plain(text: &str) -> String {
    text.nfkc().collect()
}

/// What two spellings of one word have in common: lower case, and no punctuation. `A+` and `A-` stay apart.
pub(crate) fn key(text: &str) -> String {
    let text = plain(text).to_lowercase();
    let words = text.split(|it: char| it.is_whitespace() || ".,:;_-–/?!()[]'’\"".contains(it));
    let key = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if text.trim_end().ends_with('-') { key + "-" } else { key }
}

/// Whether a text is one of these words.
pub(crate) fn is(text: &str, words: &[&str]) -> bool {
    words.contains(&key(text).as_str())
}

/// Whether one of these words is in a text.
pub(crate) fn has(text: &str, words: &[&str]) -> bool {
    key(text).split(' ').any(|word| words.contains(&word))
}

/// Whether a text names a body of several units.
pub(crate) fn is_formation(text: &str) -> bool {
    [OF_A_SIDE, OF_A_BRIGADE, OF_EITHER].iter().any(|words| has(text, words))
}

pub(crate) fn is_total(text: &str) -> bool {
    has(&text.replace('*', ""), TOTALS)
}

pub(crate) fn is_any_sheet(name: &str) -> bool {
    is(name.trim_end_matches(|letter: char| letter.is_ascii_digit()), ANY_SHEET)
}

pub(crate) fn is_ditto(text: &str) -> bool {
    ["\"", "”", "''", "〃", "ditto", "do."].iter().any(|mark| text.eq_ignore_ascii_case(mark))
}

/// Whether a cell is only a dash, or part of a rule or fence around a pasted table.
pub(crate) fn is_dash(text: &str) -> bool {
    text.starts_with("```") || text.chars().all(|letter| "-–—=_: ".contains(letter))
}

/// A whole number as people type it, or as a spreadsheet saves it: `1.05E+03`.
pub(crate) fn number(text: &str) -> Option<i64> {
    let text = plain(text);
    whole::parse(&text).or_else(|| {
        let number: f64 = text.replace(',', ".").parse().ok().filter(|_| text.contains(['e', 'E']))?;
        (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
    })
}
