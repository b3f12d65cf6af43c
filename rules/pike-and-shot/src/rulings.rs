//! How each gap in the text is settled.

use linstock_core::{Readings, Ruling, comparison, readings};

readings! {
    pub(crate) enum DeductOne as "terrain" {
        "Attackers \"deduct one\" for terrain, and the text does not say one what.";
        Pip = "pip": "Terrain takes a pip off each die, so fire that needs sixes cannot hurt a garrison.",
        Die = "die": "Terrain takes one die off the attack. Light guns, which roll apart, lose none.",
    }
}

readings! {
    pub(crate) enum RoughFollowUp as "rough-follow-up" {
        "The text has horse always follow up, but gives them too few points to enter rough ground unless marching.";
        Never = "never": "Mounted troops do not follow up into rough ground. This departs from the text.",
        Printed = "printed": "Horse must follow up into rough ground too, and mounted dragoons may.",
    }
}

readings! {
    pub(crate) enum Shoving as "shoving" {
        "The text has a push-back move any unit that is in the way.";
        Friends = "friends": "Only friends make room: an enemy behind traps the loser. This departs from the text.",
        Printed = "printed": "An enemy behind the loser is pushed back too.",
    }
}

const FIRE: [&str; 2] = ["shoot", "bombard"];
const MELEE: [&str; 2] = ["melee", "fight"];
const COMBAT: [&str; 4] = ["shoot", "bombard", "melee", "fight"];

pub(crate) fn all() -> Vec<Ruling> {
    combat().into_iter().chain(factors()).chain(board()).chain(real_volleys()).collect()
}

fn combat() -> Vec<Ruling> {
    vec![
        DeductOne::ruling().on(COMBAT),
        Ruling::new("destroyed", "A hit beyond breaking destroys the unit, and steps lost stop there.").on(COMBAT),
        Ruling::new("defence-against-fire", "Fire gets one defence roll, against musket and gun hits together.")
            .on(FIRE),
        Ruling::new("half-defence", "Defence dice are halved once, rounding up, for a unit marching or flanked.")
            .on(COMBAT),
        Ruling::stand_in("flanked", "A unit attacked in flank or rear does not strike back.").on(MELEE),
        Ruling::stand_in("charge", "Only horse in close combat stance may claim a charge.").on(MELEE),
        Ruling::stand_in("natural-six", "A field gun's natural 6 always hits, even in buildings.").on(["bombard"]),
        Ruling::new("guns-defend", "Guns give defensive fire as brigades do, and hit on sixes.").on(FIRE),
        Ruling::new(
            "to-the-finish",
            "The winner of each round follows up, A attacks again, and nobody rallies. After the first round there \
             is no charge, and B has turned to face.",
        )
        .on(["fight"]),
    ]
}

fn factors() -> [Ruling; 3] {
    [
        Ruling::new(
            "leftovers",
            "Fractions of men are kept. A part block of pikes is wholly used up. Pikes beyond each full block join \
             the men left over, who count once.",
        ),
        Ruling::new("mounted-firearms", "Pistols and carbines count in the first three ranks only."),
        Ruling::new("dragoons", "Dragoons have no pikes, and shoot only on foot."),
    ]
    .map(|ruling| ruling.on(["factors"]))
}

/// The game's rulings, each filed under the procedure that it bears on, if there is one.
fn board() -> Vec<Ruling> {
    let on = |procedure: &str, name: &str, about: &str| Ruling::new(name, about).on([procedure]);
    vec![
        on(Ruling::BATTLE, "deployment", "Units deploy next to a friend, diagonals included. Lots say who goes first."),
        on(
            Ruling::BATTLE,
            "table-size",
            "A scenario may depart from the text's sizes of table and unit, with a warning.",
        ),
        on(Ruling::BATTLE, "victory", "Batteries count as units. If both armies break at once, it is a draw."),
        Ruling::stand_in(
            "nightfall",
            "A battle ends after its scenario's last turn: a draw, unless the scenario says not.",
        )
        .on([Ruling::BATTLE]),
        on("shoot", "one-attack", "A unit shoots or attacks once a turn, and may turn and walk away from contact."),
        on("shoot", "defensive-fire", "Defensive fire is judged unit by unit, and includes attached light guns."),
        on("shoot", "sight", "Only the squares between block sight, by their terrain or by any unit in them."),
        on("bombard", "arc", "A battery sees through the square to its front, and then up each of three files."),
        Ruling::stand_in(
            "guns-stance",
            "The text gives field guns no stance of their own. They are always in shooting stance, and never turn.",
        )
        .on(["bombard", "movement"]),
        on("shoot", "mounted-fire", "Horse have no shooting factor, and so do not shoot. Nor do mounted dragoons."),
        on("melee", "charging", "A charge spends the extra point on a last step into contact. Dragoons never charge."),
        on("melee", "rivers", "Close combat crosses a river only at a bridge or ford. A road over one is a bridge."),
        on(
            "melee",
            "push-back",
            "The loser goes straight away from the winner, and shoves friends behind it. If the edge, a river, \
             impassable ground or a unit that cannot be shoved is in the way, it stays and loses a step. A field \
             gun is never shoved.",
        ),
        Shoving::ruling().on([Ruling::BATTLE]),
        on("melee", "ties", "After a tie, both units can retire only if both have room."),
        on(
            "melee",
            "follow-up",
            "Dragoons never have to follow up. Only a marching unit follows up over a bridge or ford. No second \
             melee follows.",
        ),
        RoughFollowUp::ruling().on([Ruling::BATTLE]),
        on("melee", "guns-in-melee", "A field gun never attacks, and is lost if beaten. No guns follow up."),
        on("rally", "rallies", "Rallies come once in each full turn. The commander in chief may rally any unit."),
    ]
}

fn real_volleys() -> [Ruling; 3] {
    [
        Ruling::new("real-brigades", "Each side is one steady brigade of musketeers in six ranks, with no pikes."),
        Ruling::new(
            "real-formations",
            "A line is in shooting stance, a column marching and a square defensive. Heavy cover is buildings.",
        ),
        Ruling::new("real-ignored", "The firers' quality, light cover and the range within reach change nothing."),
    ]
    .map(|ruling| ruling.on([comparison::PROCEDURE]))
}
