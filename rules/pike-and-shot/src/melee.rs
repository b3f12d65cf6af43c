//! Close combat: both sides strike and defend, and the one that loses more steps gives ground.

use std::cmp::Ordering;

use linstock_core::{Choice, Field, FieldSpec, Play, Procedure, Result, Score, Step, choices};

use crate::combat::{self, Deduction, Defender, SIX};
use crate::terms::{Confidence, HORSE_CANNOT_DEFEND, Stance, Terrain, Troops};

choices! {
    /// How a melee ends.
    pub(crate) enum Outcome as "result" {
        Tie = "tie",
        APushedBack = "a-pushed-back",
        BPushedBack = "b-pushed-back",
        ADestroyed = "a-destroyed",
        BDestroyed = "b-destroyed",
        BothDestroyed = "both-destroyed",
    }
}

/// One side's fields.
pub(crate) struct Side {
    name: &'static str,
    pub(crate) unit: Defender,
    pub(crate) horse: Field<bool>,
    pub(crate) troops: Field<Choice<Troops>>,
    dice: Field<i64>,
    score: Field<i64>,
    hits: Field<i64>,
}

macro_rules! side {
    ($name:literal, $role:literal, $prefix:literal) => {
        Side {
            name: $name,
            unit: Defender {
                factor: Field::new(concat!($prefix, "factor")),
                stance: Field::new(concat!($prefix, "stance")),
                confidence: Field::new(concat!($prefix, "confidence")),
                steps_lost: Field::new(concat!($prefix, "steps_lost")),
                purpose: concat!($role, ": in defence"),
            },
            horse: Field::new(concat!($prefix, "horse")),
            troops: Field::new(concat!($prefix, "troops")),
            dice: Field::new(concat!($prefix, "dice")),
            score: Field::new(concat!($prefix, "score")),
            hits: Field::new(concat!($prefix, "hits")),
        }
    };
}

/// The attacker.
pub(crate) const A: Side = side!("A", "UNIT", "a_");
/// The defender.
pub(crate) const B: Side = side!("B", "TARGET", "b_");
pub(crate) const CHARGE: Field<bool> = Field::new("charge");
pub(crate) const FLANK: Field<bool> = Field::new("flank");
pub(crate) const TERRAIN: Field<Choice<Terrain>> = Field::new("terrain");
pub(crate) const RESULT: Field<Choice<Outcome>> = Field::new("result");

impl Side {
    fn inputs(&self, stance: Stance, who: &str) -> [FieldSpec; 4] {
        [
            combat::factor(self.unit.factor, 3, &format!("The {who}'s close combat factor")),
            combat::stance(self.unit.stance, stance, &format!("The {who}'s stance")),
            combat::confidence(self.unit.confidence, Confidence::Steady, &format!("The {who}'s confidence")),
            self.horse.flag(&format!("The {who} is mounted")),
        ]
    }

    /// Either input may say that it is mounted, and from here on both do.
    fn saddle(&self, play: &mut Play<'_>) -> Result<()> {
        let troops = play.get(self.troops)?;
        match (play.get(self.horse)?, troops.original().is_some_and(Troops::is_mounted)) {
            (true, false) if troops.name() == Troops::Foot.name() => play.set(self.troops, Troops::Horse.into()),
            (false, true) => play.set(self.horse, true),
            _ => Ok(()),
        }
    }

    /// What its dice must show against this enemy, before terrain.
    fn needs(&self, play: &mut Play<'_>, enemy: &Self) -> Result<i64> {
        let (stance, column) =
            (play.get(self.unit.stance)?, if play.get(enemy.horse)? { "fights-horse" } else { "fights" });
        Ok(play.cell::<Score>("to-hit", stance, column)?.0.unwrap_or(SIX + 1))
    }

    fn strikes(&'static self, name: &str, about: &str, purpose: &'static str) -> Step {
        let strike = move |play: &mut Play<'_>| {
            let (dice, score) = (play.get(self.dice)?, play.get(self.score)?);
            let hits = combat::hits(play, dice, score, purpose)?;
            play.set(self.hits, hits)
        };
        Step::new(name, about, strike).reads([self.dice.name(), self.score.name()]).sets([self.hits.name()])
    }
}

/// The inputs that describe a melee.
pub(crate) fn inputs() -> impl Iterator<Item = FieldSpec> {
    let attack = [
        CHARGE.flag("The attacker made a double move into contact"),
        FLANK.flag("The attack is on the defender's flank or rear"),
        TERRAIN.options("The defender's square"),
    ];
    let (a, b) = (A.inputs(Stance::CloseCombat, "attacker"), B.inputs(Stance::Shooting, "defender"));
    let troops = [(A, "The attacker's"), (B, "The defender's")];
    let troops = troops.map(|(side, whose)| combat::troops(side.troops, Troops::Foot, whose));
    a.into_iter().chain(attack).chain(b).chain(troops)
}

pub(crate) fn procedure() -> Procedure {
    let both = |field: fn(&Side) -> &'static str| [field(&A), field(&B)];
    let (factors, stances) = (both(|side| side.unit.factor.name()), both(|side| side.unit.stance.name()));
    let (steps, confidences) = (both(|side| side.unit.steps_lost.name()), both(|side| side.unit.confidence.name()));
    let mounts = [both(|side| side.horse.name()), both(|side| side.troops.name())].concat();
    let melee = Procedure::new("melee", "One round of close combat: A attacks B")
        .inputs(inputs())
        .step(
            Step::new("troops", "A side is mounted if either input says so", |play| {
                A.saddle(play).and_then(|()| B.saddle(play))
            })
            .reads(mounts.clone())
            .sets(mounts),
        )
        .step(
            Step::new("dice", "Factors, stances, the charge, the flank and terrain give dice and scores", dice)
                .reads(factors.into_iter().chain(stances).chain(both(|side| side.horse.name())))
                .reads([CHARGE.name(), FLANK.name(), TERRAIN.name()])
                .sets(both(|side| side.dice.name()).into_iter().chain(both(|side| side.score.name()))),
        )
        .step(A.strikes("attack", "A rolls to hit", "to hit"))
        .step(B.strikes("strike-back", "B rolls to hit, at the same moment", "TARGET: to hit"))
        .step(
            Step::new("defence", "B and then A roll their factors, and each six cancels a hit", defence)
                .reads(factors.into_iter().chain(stances).chain(both(|side| side.hits.name())))
                .reads([FLANK.name()])
                .sets(steps),
        )
        .step(
            Step::new("result", "Whoever loses more steps of confidence is pushed back", result)
                .reads(steps.into_iter().chain(confidences))
                .sets(steps.into_iter().chain([RESULT.name()])),
        );
    let melee = [A, B].iter().fold(melee, |melee, side| {
        let name = side.name;
        melee
            .working(side.dice.count(&format!("Dice that {name} rolls to hit")))
            .working(side.score.count(&format!("What each of {name}'s dice must show")))
            .working(side.hits.count(&format!("Hits that {name} scores")))
            .output(side.unit.steps_lost.count(&format!("Steps of confidence that {name} loses")))
    });
    melee.output(RESULT.options("How it ends")).headline(RESULT.name())
}

fn check(play: &mut Play<'_>) -> Result<()> {
    for side in [A, B] {
        let defensive = play.get(side.unit.stance)?.known()? == Stance::Defensive;
        let mounted = play.get(side.horse)?;
        play.refuse_if(defensive && mounted, HORSE_CANNOT_DEFEND)?;
    }
    let stance = play.get(A.unit.stance)?;
    let attacks: bool = play.quietly(|play| play.cell("to-hit", &stance, "attacks"))?;
    play.refuse_if(!attacks, format_args!("a unit in {stance} stance cannot attack"))?;
    if play.get(CHARGE)? {
        let may = play.get(A.horse)? && play.quietly(|play| play.cell::<i64>("movement", &stance, "charge"))? > 0;
        play.refuse_if(!may, "only horse in close-combat stance may claim a charge")?;
    }
    Ok(())
}

fn dice(play: &mut Play<'_>) -> Result<()> {
    check(play)?;
    let (terrain, flank) = (play.get(TERRAIN)?, play.get(FLANK)?);
    let mut dice = play.get(A.unit.factor)?;
    if play.get(CHARGE)? {
        let bonus: i64 = play.cell("melee-dice", "charge", &terrain)?;
        dice += play.modifier(bonus, "dice for the charge")?;
    }
    if flank {
        let row = if play.get(A.horse)? { "horse-flank" } else { "foot-flank" };
        let bonus: i64 = play.cell("melee-dice", row, &terrain)?;
        dice += play.modifier(bonus, "dice for the flank or rear")?;
    }
    let (score, deduction) = (A.needs(play, &B)?, Deduction::of(play, &terrain, "melee")?);
    play.set(A.dice, (dice - deduction.dice).max(0))?;
    play.set(A.score, score + deduction.pips)?;
    if flank {
        play.cite("flanked")?;
        return play.set(B.dice, 0);
    }
    let (dice, score) = (play.get(B.unit.factor)?, B.needs(play, &A)?);
    play.set(B.dice, dice)?;
    play.set(B.score, score)
}

fn defence(play: &mut Play<'_>) -> Result<()> {
    let (on_b, on_a, flank) = (play.get(A.hits)?, play.get(B.hits)?, play.get(FLANK)?);
    B.unit.defend(play, on_b, flank)?;
    A.unit.defend(play, on_a, false)
}

fn result(play: &mut Play<'_>) -> Result<()> {
    let destroyed = [A.unit.shake(play)?, B.unit.shake(play)?].map(|now| now == Confidence::Destroyed);
    let outcome = match (destroyed, play.get(A.unit.steps_lost)?.cmp(&play.get(B.unit.steps_lost)?)) {
        ([true, true], _) => Outcome::BothDestroyed,
        ([true, false], _) => Outcome::ADestroyed,
        ([false, true], _) => Outcome::BDestroyed,
        (_, Ordering::Greater) => Outcome::APushedBack,
        (_, Ordering::Less) => Outcome::BPushedBack,
        (_, Ordering::Equal) => Outcome::Tie,
    };
    play.set(RESULT, outcome.into())
}
