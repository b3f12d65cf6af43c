//! Cavalry slip out of the line of fire.

use linstock_core::{D6, Field, Kind, Play, Procedure, Result, Score, Step, Value};

use crate::pool::{self, QUALITY};

const SCORE: Field<Score> = Field::new("score");
const TESTS: Field<i64> = Field::new("tests");
const NEEDS: Field<i64> = Field::new("needs");
const GETS_AWAY: Field<bool> = Field::new("gets_away");
const TESTS_PASSED: Field<i64> = Field::new("tests_passed");

pub(crate) fn procedure() -> Procedure {
    let score = SCORE.of(Kind::Score, "The regiment's own score, if it has one; otherwise its quality decides");
    Procedure::new("evade", "Cavalry test to move out of each firing zone in turn")
        .input(pool::quality(QUALITY, "The cavalry's quality"))
        .input(score.usually(["2+", "3+", "4+", "5+", "6+"]))
        .input(TESTS.whole(1..=50, "Firing zones to get out of, with a test for each").usually(1..=4))
        .working(NEEDS.count("The lowest roll that passes"))
        .step(
            Step::new("score", "The score is the regiment's own, or goes by quality", needs)
                .reads([SCORE.name(), QUALITY.name()])
                .sets([NEEDS.name()]),
        )
        .step(
            Step::new("test", "A D6 for each test, until one fails", test)
                .reads([NEEDS.name(), TESTS.name()])
                .sets([GETS_AWAY.name(), TESTS_PASSED.name()]),
        )
        .output(GETS_AWAY.flag("The cavalry pass every test"))
        .output(TESTS_PASSED.count("Tests passed before the first failure"))
}

fn needs(play: &mut Play<'_>) -> Result<()> {
    let (Score(own), quality) = (play.get(SCORE)?, play.get(QUALITY)?);
    let needs = own.map_or_else(|| play.cell("evasion", quality, Value::Nothing), Ok)?;
    play.set(NEEDS, needs)
}

fn test(play: &mut Play<'_>) -> Result<()> {
    play.cite("beat-the-score")?;
    let (needs, tests) = (play.get(NEEDS)?, play.get(TESTS)?);
    let mut passed = 0;
    while passed < tests && play.count(1, &D6, needs, "to evade")? == 1 {
        passed += 1;
    }
    play.set(TESTS_PASSED, passed)?;
    play.set(GETS_AWAY, passed == tests)
}
