//! Highlanders: new troops who march fast, charge on foot, and fall on with two more dice when they do.
//! expect points when troops=highlanders stance=marching: 3 100%
//! expect charge_points when troops=highlanders stance=close-combat: 1 100%
//! expect b_steps_lost when melee a_troops=highlanders charged rolling 4,4,4,4,1, 1,1,1, 1,1,1: 4
//! expect b_steps_lost when melee a_troops=highlanders rolling 4,4,4, 1,1,1, 1,1,1: 3

let movement = amend("pike-and-shot/movement");
movement.choice("troops", "highlanders", "foot");
movement.set_cell("movement", "marching", "highlanders", 3);
movement.after("allowance", |unit| {
    if unit.troops == "highlanders" && unit.like("stance") == "close-combat" {
        unit.charge_points += modifier(1, "point for the Highland charge");
    }
});

// The board keeps `charged` itself: it is true of a unit that spent its charge point to make contact.
let melee = amend("pike-and-shot/melee");
melee.input("charged", false, "The attacker charged into contact").kept_by("unit");
melee.after("dice", |clash| {
    if clash.a_troops == "highlanders" && clash.charged && clash.like("terrain") == "clear" {
        clash.a_dice += modifier(2, "dice for the Highland charge");
        clash.charged = false; // In a fight to the finish, it counts for the first round alone.
    }
});
