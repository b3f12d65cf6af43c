//! How each gap in the summary is settled.

use linstock_core::{Readings, Ruling, comparison, readings};

readings! {
    pub(crate) enum Triples as "triples" {
        "One throw may hold several sets of three alike.";
        Each = "each": "Each full three alike kills a skirmish stand.",
        Once = "once": "One throw kills at most one skirmish stand, however many are alike.",
    }
}

readings! {
    pub(crate) enum Screen as "screen" {
        "The summary does not say whether skirmishers matter to distant guns.";
        AnyRange = "any-range": "Skirmish stands screen against guns, and fall to their triples, at any range.",
        MusketRange = "musket-range": "Skirmish stands screen against guns, and fall to them, only in musket range.",
    }
}

readings! {
    pub(crate) enum Ricochet as "ricochet" {
        "The summary does not say which shot carries on into the units behind.";
        Round = "round": "Only round shot carries on.",
        All = "all": "Canister carries on as round shot does.",
    }
}

readings! {
    pub(crate) enum Reply as "reply" {
        "The summary does not say whether losses come off before the reply.";
        After = "after": "A unit replies with what it has left.",
        Simultaneous = "simultaneous": "A unit replies with the strength that it had when fired on.",
    }
}

pub(crate) fn all() -> Vec<Ruling> {
    let all_fire = ["fire", "artillery", "exchange", "duel"];
    let guns = ["artillery", "exchange"];
    vec![
        Triples::ruling().on(all_fire),
        Screen::ruling().on(guns),
        Ricochet::ruling().on(guns),
        Reply::ruling().on(["exchange"]),
        Ruling::new("spare-stands", "Skirmish stands beyond the number of bases are removed before any fire.")
            .on(all_fire),
        Ruling::new("first-throw", "Triples are judged on the first throw, misses included, and not on rerolls.")
            .on(all_fire),
        Ruling::new("one-save", "A failed save costs one base. Hits never carry over, nor pass the last base.")
            .on(all_fire),
        Ruling::new(
            "flank",
            "Into a flank, the target's stands take no dice off, and infantry add one for each stand of their own.",
        )
        .on(["fire", "artillery", "exchange"]),
        Ruling::new("officer-test", "An officer tests once for each attack, and a nearby one only at 6\" or less.")
            .on(["fire", "artillery", "exchange"]),
        Ruling::new("moved-guns", "A battery that moved halves its dice, rounding up, before any other change.")
            .on(guns),
        Ruling::new(
            "units-behind",
            "A hit that carries on still stands. Each unit behind resolves its own hits, with no limit on its bases.",
        )
        .on(guns),
        Ruling::new("one-reply", "Only a reply has supports, and it is not itself answered.").on(["exchange"]),
        Ruling::new(
            "cavalry-fire",
            "The summary gives cavalry no fire: cavalry do not shoot or reply, and have no skirmishers.",
        )
        .on(["exchange", Ruling::BATTLE]),
        Ruling::new("declared-fire", "Fire that is only declared draws a reply, but puts no officer at risk.")
            .on(["exchange"]),
        Ruling::new("duel", "In a duel both units stand still and fire strictly in turn, with no replies.")
            .on(["duel"]),
        Ruling::new("beat-the-score", "Cavalry beat their score by rolling it or more on a D6.").on(["evade"]),
        Ruling::stand_in(
            "what-counts",
            "Only bases and stands removed count as men. Fewer than four hits count through the save that they force.",
        )
        .on([comparison::PROCEDURE]),
        Ruling::new(
            "what-is-ignored",
            "Cover, close-order formation and range within reach make no difference. Both stand, behind two stands.",
        )
        .on([comparison::PROCEDURE]),
    ]
}
