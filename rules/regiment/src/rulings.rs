//! How each gap and slip in the draft is settled.

use linstock_core::{Readings, Ruling, comparison, readings};

readings! {
    pub(crate) enum SquareCells as "square-cells" {
        "A square has a quarter of its firepower, but two printed cells are a little less.";
        Printed = "printed": "The square's 70 at 300 men and 120 at 500 stand as printed.",
        Quarter = "quarter": "A square's firepower is always a quarter of its men.",
    }
}

readings! {
    pub(crate) enum Trapped as "trapped" {
        "The draft has a basic and an advanced rule for a disordered unit that cannot retreat.";
        Removed = "removed": "A disordered unit that cannot retreat is removed.",
        Immobile = "immobile":
            "It is immobile until an order reforms it, and surrenders to three times its number within a card.",
    }
}

readings! {
    pub(crate) enum BoardEdge as "board-edge" {
        "The draft traps only a unit that an enemy keeps from retreating, and its table has no edge.";
        Traps = "traps": "The edge of the board traps a unit as an enemy does. This departs from the draft.",
        Printed = "printed": "A unit that cannot retreat because its back is to the edge stays there, in disorder.",
    }
}

pub(crate) fn all() -> Vec<Ruling> {
    [combat(), disorder(), game()].concat()
}

fn disorder() -> Vec<Ruling> {
    let rulings = [
        Trapped::ruling(),
        BoardEdge::ruling(),
        Ruling::new(
            "retreat",
            "A disordered unit that has lost men, or has a steady enemy within a card, retreats away or half aside.",
        ),
        Ruling::new(
            "cannot-retreat",
            "A retreat passes through friends, but cannot leave the board or come within a card of a steady enemy.",
        ),
        Ruling::stand_in(
            "in-disorder",
            "A disordered unit loses its order and its square, and can only reply with one die.",
        ),
    ];
    rulings.map(|ruling| ruling.on(["disorder"])).into()
}

fn game() -> Vec<Ruling> {
    let rulings = [
        Ruling::new("alternate-turns", "Each side in turn plays all seven phases. Fire and reply are simultaneous."),
        Ruling::new("one-order", "A unit takes one order a turn, and a change of formation is an order."),
        Ruling::new("one-reply", "A unit attacks once and replies once in a turn, to the first enemy that it can."),
        Ruling::stand_in(
            "board",
            "The table is a grid of squares a card long. A diagonal is one card, and nothing blocks fire.",
        ),
        Ruling::stand_in(
            "contact",
            "A move passes through friends, and stops on coming within a card of a steady enemy.",
        ),
        Ruling::stand_in(
            "terrain",
            "A unit that can move may enter a square beside it whatever the cost. Closed ground bars its retreat, advance and supply.",
        ),
        Ruling::stand_in("guns", "Guns in column are limbered and cannot fire. A battery loses guns with its gunners."),
        Ruling::stand_in("charge-orders", "Cavalry may charge if they have an order to move or to fire."),
        Ruling::stand_in(
            "advance",
            "A steady unit under orders, guns and squares apart, may take the square its target left.",
        ),
        Ruling::stand_in(
            "supply",
            "Each damaging volley spends ammunition, and a unit with any left fires in full. Resupply fills up, by a line of communication.",
        ),
        Ruling::stand_in(
            "line-of-communication",
            "A path to the side's own edge, on which every square within a card of a steady enemy holds a friend.",
        ),
        Ruling::stand_in(
            "victory",
            "An army breaks on losing too many men. At nightfall more objectives win, and then the lower percent lost.",
        ),
    ];
    rulings.map(|ruling| ruling.on([Ruling::BATTLE])).into()
}

fn combat() -> Vec<Ruling> {
    let volleys = ["volley", "firefight"];
    vec![
        SquareCells::ruling().on(volleys),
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
        Ruling::stand_in(
            "firefight",
            "A firefight ends at the first disorder, or when both have spent their ammunition.",
        )
        .on(["firefight"]),
        Ruling::stand_in(
            "charge",
            "One die settles a charge. A broken target, or cavalry repulsed, fall into disorder.",
        )
        .on(["charge"]),
        Ruling::new("what-is-ignored", "Cover, and range within a card, make no difference. No reply is counted.")
            .on([comparison::PROCEDURE]),
        Ruling::new("real-skirmishers", "Line troops who skirmish count as light infantry, and militia as irregulars.")
            .on([comparison::PROCEDURE]),
    ]
}
