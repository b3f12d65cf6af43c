//! What muskets and guns have in common: the target, its dice per kill, and its losses.

use linstock_core::{
    Choice, D6, Diagnostic, Field, FieldSpec, Fraction, Inches, Losses, Play, Procedure, Result, Score, Step, Value,
    choices,
};

choices! {
    /// How a target is drawn up.
    pub(crate) enum Formation as "formation" {
        Line = "line",
        Column = "column",
        DeepColumn = "deep-column",
        Square = "square",
        OpenOrder = "open-order",
        Skirmish = "skirmish",
    }
}

choices! {
    /// What a target stands behind.
    pub(crate) enum Cover as "cover" { None = "none", Light = "light", Medium = "medium", Heavy = "heavy" }
}

pub(crate) const RANGE: Field<Inches> = Field::new("range");
pub(crate) const TARGET: Field<Choice<Formation>> = Field::new("target");
pub(crate) const COVER: Field<Choice<Cover>> = Field::new("cover");
pub(crate) const TARGET_RANKS: Field<i64> = Field::new("target_ranks");
pub(crate) const TARGET_KILLS: Field<i64> = Field::new("target_kills");
pub(crate) const KILLS: Field<i64> = Field::new("kills");
const BASES_LOST: Field<i64> = Field::new("bases_lost");
const KILLS_CARRIED: Field<i64> = Field::new("kills_carried");

pub(crate) fn range(usual: &[i64]) -> FieldSpec {
    RANGE.distance("Distance to the target; an inch is 120 paces").default(1).usually(usual.iter().copied())
}

pub(crate) fn ranks(field: Field<i64>, about: &str) -> FieldSpec {
    field.whole(2..=3, about).default(3)
}

pub(crate) fn kills_so_far(field: Field<i64>, about: &str) -> FieldSpec {
    field.whole(0..=99, about).usually(0..=2)
}

/// Ends a procedure with the target's inputs, the steps from `formation` on, and the outputs.
pub(crate) fn suffers(procedure: Procedure, formation_table: &'static str, cover_table: &'static str) -> Procedure {
    let kills = [KILLS.name()];
    let about_formation = "A die per kill: dense targets take extra kills, and loose ones save some";
    let formation = Step::new("formation", about_formation, move |play| formation(play, formation_table));
    let cover = Step::new("cover", "A die per kill, to be saved by cover", move |play| cover(play, cover_table));
    procedure
        .input(TARGET.options("The target's formation; a column is two bases deep"))
        .input(COVER.options("The target's cover"))
        .input(ranks(TARGET_RANKS, "Ranks in which the target stands"))
        .input(kills_so_far(TARGET_KILLS, "Kills that the target already carries"))
        .step(formation.reads([TARGET.name(), KILLS.name()]).sets(kills))
        .step(cover.reads([COVER.name(), KILLS.name()]).sets(kills))
        .step(
            Step::new("losses", "Kills remove bases, and the rest carry over", losses)
                .reads([KILLS.name(), TARGET_RANKS.name(), TARGET_KILLS.name()])
                .sets([BASES_LOST.name(), KILLS_CARRIED.name()]),
        )
        .output(KILLS.count("Kills inflicted"))
        .output(BASES_LOST.count("Bases that the target loses"))
        .output(KILLS_CARRIED.count("Kills that the target carries afterwards"))
        .headline(KILLS.name())
}

/// A table's kills for so many bases or guns, or `None` if the row is out of range.
pub(crate) fn table_kills(play: &mut Play<'_>, table: &str, row: Value, firing: i64) -> Result<Option<Fraction>> {
    let last = play.columns::<Option<i64>>(table)?.pop().flatten();
    let Some(last) = last.filter(|last| (1..firing).contains(last)) else { return play.lookup(table, row, firing) };
    play.cite("beyond-the-table")?;
    let (full, rest) = (firing / last, firing % last);
    let each: Option<Fraction> = play.lookup(table, row.clone(), last)?;
    let more = if rest == 0 { Some(Fraction::ZERO) } else { play.lookup(table, row, rest)? };
    let Some((each, more)) = each.zip(more) else { return Ok(None) };
    play.note(format_args!("{firing} firing: {full} × {each} + {more}"))?;
    let kills = each.times(full.into()).and_then(|kills| kills.plus(more));
    kills.map(Some).ok_or_else(|| Diagnostic::new(format!("the cells of table {table} are too fine to add up")))
}

/// Rolls a save for each kill, if there is one.
pub(crate) fn save(play: &mut Play<'_>, score: Score, purpose: &str) -> Result<()> {
    per_kill(play, score, purpose, -1)
}

fn per_kill(play: &mut Play<'_>, score: Score, purpose: &str, change: i64) -> Result<()> {
    let (Score(Some(score)), kills @ 1..) = (score, play.get(KILLS)?) else { return Ok(()) };
    let successes = play.count(kills, &D6, score, purpose)?;
    play.set(KILLS, kills + change * successes)
}

fn formation(play: &mut Play<'_>, table: &str) -> Result<()> {
    let target = play.get(TARGET)?;
    for (column, purpose, change) in [("extra-kill", "for extra kills", 1), ("save", "to save for formation", -1)] {
        if play.get(KILLS)? > 0 && play.quietly(|play| play.cell::<Score>(table, &target, column))? != Score(None) {
            let score = play.cell(table, &target, column)?;
            play.cite("dice-per-kill")?;
            per_kill(play, score, purpose, change)?;
        }
    }
    Ok(())
}

fn cover(play: &mut Play<'_>, table: &str) -> Result<()> {
    let cover = play.get(COVER)?;
    if play.get(KILLS)? == 0 || play.quietly(|play| play.cell::<Score>(table, &cover, Value::Nothing))? == Score(None) {
        return Ok(());
    }
    let score = play.cell(table, cover, Value::Nothing)?;
    play.cite("dice-per-kill")?;
    save(play, score, "to save for cover")
}

/// What new kills do to a unit in so many ranks that carries some already.
pub(crate) fn bases_removed(play: &mut Play<'_>, kills: i64, carried: i64, ranks: i64) -> Result<Losses> {
    let per_base: i64 = play.cell("kills-per-base", ranks, Value::Nothing)?;
    play.refuse_if(
        carried >= per_base,
        format_args!("a unit in {ranks} ranks carries at most {} kills: one more removes a base", per_base - 1),
    )?;
    if carried > 0 {
        play.cite("kills-carry-over")?;
        play.note(format_args!("{kills} new and {carried} carried make {}", kills + carried))?;
    }
    Ok(Losses::from_hits(kills + carried, per_base))
}

/// Tells what so many kills mean in men.
pub(crate) fn tell_men(play: &mut Play<'_>, kills: i64) -> Result<()> {
    if !play.explaining() || kills == 0 {
        return Ok(());
    }
    let mut men = |fate: &str| play.quietly(|play| Ok(kills * play.cell::<i64>("men-per-kill", fate, Value::Nothing)?));
    let (dead, wounded, out) = (men("dead")?, men("wounded")?, men("out-of-action")?);
    play.note(format_args!("in men: {dead} dead, {wounded} wounded and {out} out of action"))
}

fn losses(play: &mut Play<'_>) -> Result<()> {
    let (kills, carried, ranks) = (play.get(KILLS)?, play.get(TARGET_KILLS)?, play.get(TARGET_RANKS)?);
    let losses = bases_removed(play, kills, carried, ranks)?;
    play.set(BASES_LOST, losses.removed)?;
    play.set(KILLS_CARRIED, losses.left_over)?;
    tell_men(play, kills)
}

/// The refusal for a weapon that cannot reach.
pub(crate) fn out_of_range(firers: &str, range: Inches, reach: Option<Inches>) -> Diagnostic {
    Diagnostic::refused(match reach.filter(|reach| *reach < range) {
        Some(reach) => format!("the target is out of range: {firers} reach {reach}, and it is {range} away"),
        None => format!("the target is out of range: {firers} cannot fire at {range}"),
    })
}

/// The upper edge of the furthest band for which `holds` finds a value.
pub(crate) fn reach(
    play: &mut Play<'_>,
    edges: Vec<Option<Inches>>,
    holds: impl Fn(&mut Play<'_>, Inches) -> Result<Option<Value>>,
) -> Result<Option<Inches>> {
    for edge in edges.into_iter().flatten().rev() {
        if play.quietly(|play| holds(play, edge))?.is_some() {
            return Ok(Some(edge));
        }
    }
    Ok(None)
}
