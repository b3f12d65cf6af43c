//! The suite that every ruleset passes, and its reference cases. A ruleset joins with a line.

use linstock_catalogue::Catalogue;
use linstock_testkit::{conforms_beyond_brute_force, declares_its_fields, matches_cases};

macro_rules! rulesets {
    ($($module:ident: $id:literal, $cases:literal cases, $too_big:tt beyond brute force;)+) => {
        const TESTED: &[&str] = &[$($id),+];

        $(mod $module {
            use super::*;

            #[test]
            fn rolls_samples_and_odds_agree() {
                conforms_beyond_brute_force(&Catalogue::new().rulebook($id).unwrap(), &$too_big);
            }

            #[test]
            fn steps_declare_what_they_touch() {
                declares_its_fields(Catalogue::new().rulebook($id).unwrap().ruleset());
            }

            #[test]
            fn reference_cases_match_as_exact_fractions() {
                let cases = include_str!(concat!("cases/", $id, ".jsonl"));
                assert_eq!(matches_cases(&Catalogue::new().rulebook($id).unwrap(), cases), $cases);
            }
        })+
    };
}

rulesets! {
    grand_empire: "grand-empire", 71 cases, [] beyond brute force;
    minimal_chance: "minimal-chance", 27 cases, [] beyond brute force;
    napoleon_at_war: "napoleon-at-war", 65 cases, ["duel"] beyond brute force;
    pike_and_shot: "pike-and-shot", 91 cases, ["fight"] beyond brute force;
    regiment: "regiment", 25 cases, ["firefight"] beyond brute force;
}

#[test]
fn no_built_in_ruleset_is_left_out() {
    assert_eq!(Catalogue::new().ids(), TESTED);
}
