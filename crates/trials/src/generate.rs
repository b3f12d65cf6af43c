//! Made-up scenarios, each known by its number, and the mirror image of any scenario.

use linstock_battle::grid::Square;
use linstock_engine::SeededDice;

const SIDES: [&str; 2] = ["Red", "Blue"];

struct Maker {
    dice: SeededDice,
    columns: i8,
    rows: i8,
}

impl Maker {
    fn between(&mut self, low: u32, high: u32) -> u32 {
        low + self.dice.below(high - low + 1)
    }

    fn one_of<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.dice.below(options.len() as u32) as usize]
    }

    /// Different squares, from among those in some rows.
    fn squares(&mut self, rows: impl Fn(i8) -> bool, count: u32) -> Vec<Square> {
        let is_inside = |square: &Square| rows(square.row) && (1..self.columns - 1).contains(&square.column);
        let mut free: Vec<Square> = Square::all(self.columns, self.rows).filter(is_inside).collect();
        (0..count).map(|_| free.swap_remove(self.dice.below(free.len() as u32) as usize)).collect()
    }

    /// None to three, between the armies. Some are held from the start.
    fn objectives(&mut self, squares: &[Square]) -> String {
        let each = squares.iter().enumerate().map(|(number, at)| {
            let (points, held) = (self.between(1, 3), self.one_of(&["", "", ", held_by: Red", ", held_by: Blue"]));
            format!("{{name: Place {number}, at: {at}, points: {points}{held}}}")
        });
        format!("objectives: [{}]\n", each.collect::<Vec<_>>().join(", "))
    }

    /// Two armies of the same units, so that neither is lost from the start, each scattered along its own edge.
    fn armies(&mut self, units: u32, head: impl Fn(&mut Self) -> String, unit: impl Fn(&mut Self) -> String) -> String {
        let mut listed = |number| unit(self) + if number > 3 && self.between(1, 10) == 1 { ", arrives: 3" } else { "" };
        let (army, rows): (Vec<String>, i8) = ((0..units).map(&mut listed).collect(), self.rows);
        let mut text = "sides:\n".to_owned();
        for (side, name) in SIDES.into_iter().enumerate() {
            text += &format!("  - name: {name}\n{}    units:\n", head(self));
            let is_home = |row: i8| (1..=2).contains(&if side == 0 { rows - 1 - row } else { row });
            for (number, (unit, at)) in army.iter().zip(self.squares(is_home, units)).enumerate() {
                text += &format!("      - {{name: {name} {number}, {unit}, at: {at}}}\n");
            }
        }
        text
    }

    fn middle(&mut self) -> Vec<Square> {
        let (count, rows) = (self.between(0, 3), self.rows);
        self.squares(|row| (3..rows - 3).contains(&row), count)
    }

    fn pike_and_shot(&mut self) -> String {
        let (places, turns, units) = (self.middle(), self.between(12, 24), self.between(6, 16));
        let mut text = format!("turns: {turns}\nown_sizes: It is made up\n{}map: |", self.objectives(&places));
        for square in Square::all(self.columns, self.rows) {
            let is_between = (3..self.rows - 3).contains(&square.row) && !places.contains(&square);
            let ground = if self.between(1, 7) > 1 { "." } else { self.one_of(&[":", ":", "^", "*", "#", "~"]) };
            text += if square.column == 0 { "\n  " } else { " " };
            text += if ground == "~" && !is_between { "." } else { ground };
        }
        let unit = |it: &mut Self| {
            let confidence = it.one_of(&["keen", "steady", "steady", "steady", "nervous"]);
            match it.between(1, 12) {
                1 => format!("troops: field-guns, guns: {}", it.between(2, 6)),
                2 => format!("troops: dragoons, men: {}", 100 * it.between(4, 8)),
                3..=6 => {
                    let (men, sort) =
                        (100 * it.between(4, 11), it.one_of(&["", ", pistols: yes", ", ranks: 6, cuirassiers: yes"]));
                    format!("troops: horse, men: {men}, confidence: {confidence}{sort}")
                }
                _ => {
                    let (men, ratio, guns) =
                        (100 * it.between(8, 20), it.one_of(&["1:1", "1:2", "2:3"]), it.between(0, 2));
                    format!("men: {men}, ratio: \"{ratio}\", light_guns: {guns}, confidence: {confidence}")
                }
            }
        };
        text + "\n" + &self.armies(units, |_| String::new(), unit)
    }

    fn regiment(&mut self) -> String {
        let (places, turns, units) = (self.middle(), self.between(8, 14), self.between(6, 16));
        let (board, objectives) =
            (format!("{{columns: {}, rows: {}}}", self.columns, self.rows), self.objectives(&places));
        let staff = |it: &mut Self| {
            let officer = |number| {
                let [a, b, c] = [(); 3].map(|()| it.between(1, 3));
                format!("{{name: Officer {number}, leadership: {a}, experience: {b}, tactics: {c}}}")
            };
            format!("    staff: [{}]\n", (0..2 + units / 10).map(officer).collect::<Vec<_>>().join(", "))
        };
        let unit = |it: &mut Self| {
            let quality = it.one_of(&["elite", "line", "line", "line", "light", "militia"]);
            match it.between(1, 8) {
                1 => format!("guns: {}", it.between(6, 12)),
                2 | 3 => format!("arm: cavalry, quality: {quality}, men: {}", 100 * it.between(4, 10)),
                _ => {
                    let formation = it.one_of(&["line", "line", "column"]);
                    format!("quality: {quality}, men: {}, formation: {formation}", 100 * it.between(7, 20))
                }
            }
        };
        format!("turns: {turns}\nboard: {board}\n{objectives}{}", self.armies(units, staff, unit))
    }
}

/// Nothing, if the ruleset has no board.
pub(crate) fn scenario(ruleset: &str, number: u64) -> Option<String> {
    let mut dice = SeededDice::new(number);
    let (columns, rows) = (10 + dice.below(6) as i8, 9 + dice.below(4) as i8);
    let mut maker = Maker { dice, columns, rows };
    let body = match ruleset {
        "pike-and-shot" => maker.pike_and_shot(),
        "regiment" => maker.regiment(),
        _ => return None,
    };
    Some(format!("ruleset: {ruleset}\ntitle: Number {number}\n{body}"))
}

/// A scenario with east and west changed over, on a board of so many columns.
pub(crate) fn mirrored(text: &str, columns: i8) -> String {
    let word = |piece: &str| {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        let other = match (word, Square::parse(word)) {
            ("east", _) => "west".to_owned(),
            ("west", _) => "east".to_owned(),
            (_, Ok(square)) => Square { column: columns - 1 - square.column, ..square }.to_string(),
            _ => word.to_owned(),
        };
        other + &piece[word.len()..]
    };
    let mut is_map = false;
    let line = |line: &str| {
        is_map = line.starts_with("map:") || (is_map && line.starts_with(' '));
        match is_map && line.starts_with(' ') {
            true => format!("  {}\n", line.trim().chars().rev().collect::<String>()),
            false => {
                line.split_inclusive(|letter: char| !letter.is_alphanumeric()).map(word).collect::<String>() + "\n"
            }
        }
    };
    text.lines().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fields::named;

    #[test]
    fn generated_scenarios_are_sound_and_differ() {
        for run in ["pike-and-shot:1-30", "regiment:1-30"] {
            let boards: std::collections::BTreeSet<String> =
                named(run).unwrap().iter().map(|field| field.battle.board().to_string()).collect();
            assert_eq!(boards.len(), 30);
        }
    }

    #[test]
    fn a_mirror_image_changes_over_squares_sides_and_the_map() {
        let text = "map: |\n  . : ^\nrivers: [east of A1 to A2]\nunits: [{name: West Line, at: C2}]\n";
        let image = "map: |\n  ^ : .\nrivers: [west of C1 to C2]\nunits: [{name: West Line, at: A2}]\n";
        assert_eq!(mirrored(text, 3), image);
    }
}
