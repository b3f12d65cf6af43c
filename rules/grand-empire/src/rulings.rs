//! How each gap and slip in the post is settled.

use linstock_core::{Label, Readings, Ruling, comparison, readings};

readings! {
    pub(crate) enum OneAndFour as "one-and-four" {
        "A 1 with a 4 or 5 fits two rows of the performance list.";
        Pitiful = "pitiful": "A 1 with a 4 or 5 is pitiful: that row is tested first.",
        Reasonable = "reasonable": "A 1 with a 4 or 5 is reasonable, since one die shows 4 or more.",
    }
}

readings! {
    pub(crate) enum MarksmanRange as "marksman-range" {
        "The range chart is scrambled for sharpshooters and rifles.";
        Slight = "slight": "Marksmen's kills are saved as muskets' up to 2\", on 4+ up to 3\" and on 3+ up to 4\".",
        FullBand = "full-band": "Marksmen shoot as muskets would one band nearer.",
    }
}

readings! {
    pub(crate) enum RealLosses as "real-losses" {
        "A kill is 120 men out of the fight, but only 30 of them are hit.";
        Hit = "hit": "Casualties are the dead and wounded of each kill, and not those merely out of action.",
        OutOfAction = "out-of-action": "Casualties are all the men that each kill takes out of the fight.",
    }
}

pub(crate) fn all() -> Vec<Ruling> {
    let volleys = ["musketry", "firefight"];
    let all_fire = ["musketry", "artillery", "firefight"];
    vec![
        OneAndFour::ruling().on(volleys),
        MarksmanRange::ruling().on(volleys),
        Ruling::new("drops-add-up", "Drops add up, and performance goes no lower than disgraceful.").on(volleys),
        Ruling::new(
            "best-reroll",
            "Rifles reroll whichever die gives the best average performance, and neither if that is as good.",
        )
        .on(volleys),
        Ruling::new("mixed-firers", "Mixed firers average their grade by bases, and a tie goes to the worse.")
            .on(volleys),
        Ruling::new(
            "beyond-the-table",
            "Past a table's last column, add that column for each full set to the column for the rest.",
        )
        .on(all_fire),
        Ruling::new(
            "dice-per-kill",
            "Dice per kill go range, formation, cover, each on the kills left. Extra kills earn no more.",
        )
        .on(all_fire),
        Ruling::new("fraction-die", "The fraction die's 0 is 10, and even. A whole score rolls no die.")
            .on(["artillery"]),
        Ruling::new("kills-carry-over", "Kills too few to remove a base carry over to the next fire.").on(all_fire),
        Ruling::new("skirmish-saves", "Kills by skirmishers get no save.").on(["skirmish"]),
        Ruling::new("elite-light", "Elite light infantry put out a skirmisher for each figure, in two ranks or three.")
            .on(["screen"]),
        Ruling::new("close-firefight", "Equal performances use table 1, and the winner goes by kills, then by lot.")
            .on(["firefight"]),
        RealLosses::ruling().on([comparison::PROCEDURE]),
        Ruling::new("real-firers", "Men stand in three ranks, to the nearest base. Skirmishers fire in open order.")
            .on([comparison::PROCEDURE]),
        Ruling::labelled(
            Label::Erratum,
            "old-guard-odds",
            "Old Guard reach splendid or better 7 times in 24, not over half the time. Fine or better is 21 in 40.",
        )
        .on(["musketry"]),
        Ruling::labelled(
            Label::Erratum,
            "militia-odds",
            "One base of untrained militia outshoots one of trained militia: a 4 on a D4 beats a 6 on a D6 for odds.",
        )
        .on(["musketry"]),
    ]
}
