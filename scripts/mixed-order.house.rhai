//! Mixed order: a formation for infantry that marches like a column, has half a line's fire, and is hard to ride down.
//! expect firepower when formation=mixed-order troops=750 rolling 6,6: 225
//! expect casualties when target_formation=mixed-order rolling 1,2: 150
//! expect mean points when movement formation=mixed-order: 2
//! expect refused when movement formation=mixed-order arm=cavalry
//! expect result when charge target_formation=mixed-order: broken 1/3, repulsed 2/3

let volley = amend("regiment/volley");
volley.choice("formation", "mixed-order", "line");

for hundreds in 1..=10 {
    volley.set_cell("firepower", 100 * hundreds, "mixed-order", 30 * hundreds);
}
volley.set_cell("formation-speed", "mixed-order", 2);
volley.set_cell("formations", "mixed-order", "cavalry", false);
volley.set_cell("formations", "mixed-order", "artillery", false);

// The columns on its wings keep horsemen off, but make a better mark.
volley.set_cell("charge-formation", "mixed-order", "target", 1);
volley.set_cell("exposure", "mixed-order", 1.25);
