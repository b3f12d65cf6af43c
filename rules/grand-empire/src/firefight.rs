//! Two units trade volleys, and the worse shots may give ground.

use std::cmp::Ordering;

use linstock_core::{
    Choice, D6, D100, Field, FieldSpec, Inches, Name, Party, Play, Procedure, Result, Step, Value, choices,
};

use crate::musketry;
use crate::performance::{self, Level, OPEN_ORDER, PERFORMANCE};
use crate::target::{self, COVER, Cover, Formation, KILLS, RANGE, TARGET, TARGET_KILLS, TARGET_RANKS};

choices! {
    /// Which side.
    enum Winner { A = "a", B = "b" }
}

choices! {
    /// What the loser does.
    enum Outcome as "result" {
        Holds = "holds",
        FallsBack = "falls-back",
        FallsBackInDisorder = "falls-back-in-disorder",
        Retreats = "retreats",
    }
}

/// One side's fields.
struct Side {
    name: &'static str,
    /// What notes call it, so that a battle can give its name.
    role: &'static str,
    /// Each musketry input of the firer, and this side's field for it.
    firer: [(&'static str, Field<Value>); 9],
    formation: Field<Choice<Formation>>,
    open_order: Field<bool>,
    cover: Field<Choice<Cover>>,
    ranks: Field<i64>,
    kills_so_far: Field<i64>,
    leader: Field<bool>,
    performance: Field<Choice<Level>>,
    kills_taken: Field<i64>,
    bases_lost: Field<i64>,
    kills_carried: Field<i64>,
}

macro_rules! side {
    ($name:literal, $role:literal, $prefix:literal) => {
        side!($name, $role, $prefix, "grade" "bases" "weapon" "open_order" "morale" "poor_supply" "reroll" "joined_by" "cavalry_carbines")
    };
    ($name:literal, $role:literal, $prefix:literal, $($input:literal)+) => {
        Side {
            name: $name,
            role: $role,
            firer: [$(($input, Field::new(concat!($prefix, $input)))),+],
            formation: Field::new(concat!($prefix, "formation")),
            open_order: Field::new(concat!($prefix, "open_order")),
            cover: Field::new(concat!($prefix, "cover")),
            ranks: Field::new(concat!($prefix, "ranks")),
            kills_so_far: Field::new(concat!($prefix, "kills")),
            leader: Field::new(concat!($prefix, "leader")),
            performance: Field::new(concat!($prefix, "performance")),
            kills_taken: Field::new(concat!($prefix, "kills_taken")),
            bases_lost: Field::new(concat!($prefix, "bases_lost")),
            kills_carried: Field::new(concat!($prefix, "kills_carried")),
        }
    };
}

const A: Side = side!("A", "UNIT", "a_");
const B: Side = side!("B", "TARGET", "b_");
const WINNER: Field<Winner> = Field::new("winner");
const TABLE: Field<i64> = Field::new("table");
const RESULT: Field<Choice<Outcome>> = Field::new("result");

impl Side {
    fn inputs(&self) -> impl Iterator<Item = FieldSpec> {
        let name = self.name;
        let firer = musketry::firer().into_iter().zip(self.firer).map(move |(mut input, (_, field))| {
            input.name = field.name().into();
            input.about = format!("{name}: {}", input.about);
            input
        });
        firer.chain([
            self.formation.options(&format!("{name}: Its formation")),
            self.cover.options(&format!("{name}: Its cover")),
            target::ranks(self.ranks, &format!("{name}: Ranks in which it stands")),
            target::kills_so_far(self.kills_so_far, &format!("{name}: Kills that it already carries")),
            self.leader.flag(&format!("{name}: A leader is attached")),
        ])
    }

    fn fires_on(&'static self, enemy: &'static Self) -> Step {
        let (name, about) = (format!("{}-fires", self.name), format!("{} fires on {}", self.name, enemy.name));
        let title = format!("{} fires on {}", self.role, enemy.role);
        Step::new(&name, &about, move |play| self.volley(play, enemy, &title))
            .reads(self.firer.map(|(_, field)| field.name()))
            .reads([self.formation.name(), RANGE.name(), enemy.formation.name(), enemy.cover.name()])
            .reads([enemy.open_order.name(), enemy.ranks.name(), enemy.kills_so_far.name()])
            .sets([self.performance.name(), enemy.kills_taken.name()])
    }

    /// Open order is one formation, whichever of the two inputs gives it.
    fn drawn_up(&self, play: &mut Play<'_>) -> Result<Choice<Formation>> {
        let formation = play.get(self.formation)?;
        if formation == Formation::OpenOrder || !play.get(self.open_order)? {
            return Ok(formation);
        }
        let rule = format_args!("{} cannot be both in open order and in {formation} formation", self.name);
        play.refuse_if(formation != Formation::Line, rule)?;
        Ok(Formation::OpenOrder.into())
    }

    fn volley(&self, play: &mut Play<'_>, enemy: &Self, title: &str) -> Result<()> {
        let formation = self.drawn_up(play)?;
        play.refuse_if(
            formation == Formation::Skirmish,
            "a unit in skirmish order fires no volleys: it uses `skirmish`",
        )?;
        let mut inputs = vec![
            RANGE.is(play.get(RANGE)?),
            TARGET.is(enemy.drawn_up(play)?),
            COVER.is(play.get(enemy.cover)?),
            TARGET_RANKS.is(play.get(enemy.ranks)?),
            TARGET_KILLS.is(play.get(enemy.kills_so_far)?),
        ];
        for (input, field) in self.firer {
            inputs.push((input.into(), play.get(field)?));
        }
        inputs.extend((formation == Formation::OpenOrder).then(|| OPEN_ORDER.is(true)));
        let volley = match self.name == A.name {
            true => Some(play.call_for(Party::A, "musketry", title, inputs)?),
            false => play.attempt(Party::B, "musketry", title, inputs)?,
        };
        // A side that may not fire does as badly as any can.
        let Some(volley) = volley else { return play.set(self.performance, Level::Disgraceful.into()) };
        let (performance, kills) = (play.part(&volley, PERFORMANCE)?, play.part(&volley, KILLS)?);
        play.set(self.performance, performance)?;
        play.set(enemy.kills_taken, kills)
    }

    fn suffer(&self, play: &mut Play<'_>) -> Result<()> {
        let (kills, carried, ranks) =
            (play.get(self.kills_taken)?, play.get(self.kills_so_far)?, play.get(self.ranks)?);
        let losses = target::bases_removed(play, kills, carried, ranks)?;
        play.set(self.bases_lost, losses.removed)?;
        play.set(self.kills_carried, losses.left_over)
    }
}

pub(crate) fn procedure() -> Procedure {
    let both = |field: fn(&Side) -> &'static str| [field(&A), field(&B)];
    let kills = both(|side| side.kills_taken.name());
    let firefight = Procedure::new("firefight", "Two units fire at once, and the loser may give ground")
        .calls_for_both("musketry")
        .input(target::range(&[1, 2, 3]))
        .inputs(A.inputs().chain(B.inputs()))
        .step(A.fires_on(&B))
        .step(B.fires_on(&A))
        .step(
            Step::new("winner", "The better performance wins, and the loser's position picks the table", winner)
                .reads(both(|side| side.performance.name()).into_iter().chain(kills))
                .reads(both(|side| side.cover.name()).into_iter().chain(both(|side| side.leader.name())))
                .sets([WINNER.name(), TABLE.name()]),
        )
        .step(
            Step::new("result", "A D100 on that table says what the loser does", result)
                .reads([WINNER.name(), TABLE.name()].into_iter().chain(kills))
                .sets([RESULT.name()].into_iter().chain(kills)),
        )
        .step(
            Step::new("losses", "Kills remove bases on both sides", |play| {
                A.suffer(play).and_then(|()| B.suffer(play))
            })
            .reads(both(|side| side.ranks.name()).into_iter().chain(both(|side| side.kills_so_far.name())))
            .reads(kills)
            .sets(both(|side| side.bases_lost.name()).into_iter().chain(both(|side| side.kills_carried.name()))),
        )
        .output(WINNER.choice("side", Winner::NAMES, "Who had the better of it"))
        .output(TABLE.whole(1..=2, "The firefight table used"))
        .output(RESULT.options("What the loser does; holding is a draw"))
        .headline(RESULT.name());
    [A, B].iter().fold(firefight, |firefight, side| {
        let name = side.name;
        firefight
            .working(side.performance.options(&format!("How well {name} shot")))
            .output(side.kills_taken.count(&format!("Kills on {name}, with any from the result")))
            .output(side.bases_lost.count(&format!("Bases that {name} loses")))
            .output(side.kills_carried.count(&format!("Kills that {name} carries afterwards")))
    })
}

fn loser(winner: Winner) -> Side {
    if winner == Winner::A { B } else { A }
}

fn winner(play: &mut Play<'_>) -> Result<()> {
    let levels = [play.get(A.performance)?, play.get(B.performance)?].map(|level| level.name().clone());
    // As a subroll, the ladder is read once for each pair of levels, and not for every count of kills.
    let gap: i64 = play.subroll(levels, |play, [a, b]: [Name; 2]| {
        let ladder = performance::ladder(play)?;
        Ok(ladder.depth(&a)? - ladder.depth(&b)?)
    })?;
    let by_performance = gap.cmp(&0);
    if by_performance.is_eq() {
        play.cite("close-firefight")?;
    }
    let winner = match by_performance.then(play.get(A.kills_taken)?.cmp(&play.get(B.kills_taken)?)) {
        Ordering::Less => Winner::A,
        Ordering::Equal if play.count(1, &D6, 4, "to draw lots, and wins on 4+")? == 1 => Winner::A,
        _ => Winner::B,
    };
    let loser = loser(winner);
    let advantage = play.get(loser.cover)? != Cover::None || play.get(loser.leader)?;
    if advantage {
        play.note(format_args!("{} has cover or a leader", loser.role))?;
    }
    play.set(WINNER, winner)?;
    play.set(TABLE, if advantage || by_performance.is_eq() { 1 } else { 2 })
}

fn result(play: &mut Play<'_>) -> Result<()> {
    let (loser, table) = (loser(play.get(WINNER)?), play.get(TABLE)?);
    // Odds need no prompt, and so share the roll between the sides.
    let a_lost = i64::from(play.explaining() && loser.name == A.name);
    let [result, more] = play.subroll([table, a_lost], |play, [table, a_lost]: [i64; 2]| {
        let purpose = if a_lost == 1 { "UNIT: as the loser" } else { "TARGET: as the loser" };
        let (table, roll) = (format!("firefight-{table}"), play.roll(&D100, purpose)?);
        Ok([play.cell::<Value>(&table, roll, "result")?, play.cell(&table, roll, "kills")?])
    })?;
    let result: Choice<Outcome> = play.read(&result)?;
    if play.explaining() && result != Outcome::Holds {
        let distance: Inches = play.cell("firefight-distance", &result, Value::Nothing)?;
        play.note(format_args!("{} gives {distance} of ground", loser.role))?;
    }
    let kills = play.get(loser.kills_taken)? + more.to::<i64>()?;
    play.set(RESULT, result)?;
    play.set(loser.kills_taken, kills)
}
