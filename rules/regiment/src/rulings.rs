//! How each gap and slip in the draft is settled.

use linstock_core::{Label, Ruling, comparison};

fn stand_in(name: &str, about: &str) -> Ruling {
    Ruling::labelled(Label::StandIn, name, about)
}

pub(crate) fn all() -> Vec<Ruling> {
    let volleys = ["volley", "firefight"];
    vec![
        Ruling::new(
            "square-cells",
            "A square has a quarter of its firepower, but two printed cells are a little less.",
        )
        .reading("printed", "The square's 70 at 300 men and 120 at 500 stand as printed.")
        .reading("quarter", "A square's firepower is always a quarter of its men.")
        .on(volleys),
        Ruling::new(
            "casualty-formula",
            "Casualties follow the sample combats, not the stated formula, and are rounded down once at the end.",
        )
        .on(["volley", "bombard", "firefight"]),
        Ruling::new("between-rows", "Firepower is interpolated between rows, in proportion beyond, and rounded down.")
            .on(volleys),
        Ruling::new(
            "unordered-reply",
            "Infantry fire on their own turn with no order. Any reply without one has one die.",
        )
        .on(["volley", "bombard", "firefight"]),
        stand_in("firefight", "A firefight ends at the first disorder, or when both have spent their ammunition.")
            .on(["firefight"]),
        stand_in("charge", "One die settles a charge. A broken target, or cavalry repulsed, fall into disorder.")
            .on(["charge"]),
        Ruling::new("what-is-ignored", "Cover, and range within a card, make no difference. No reply is counted.")
            .on([comparison::PROCEDURE]),
        Ruling::new("real-skirmishers", "Line troops who skirmish count as light infantry, and militia as irregulars.")
            .on([comparison::PROCEDURE]),
    ]
}
