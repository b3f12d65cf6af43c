//! Cavalry carbines: a new weapon that reaches 2" and does little beyond 1".
//! expect kills when weapon=carbine range=1 rolling 4,4: 3
//! expect kills when weapon=carbine range=2 rolling 4,4, 2,3,6: 1
//! expect refused when weapon=carbine range=2.5

let musketry = amend("grand-empire/musketry");

// A new choice starts as a copy of an old one, so only the differences need stating.
musketry.choice("weapon", "carbine", "musket");
musketry.set_cell("musketry-range", "carbine", "1-2", "3+");
musketry.set_cell("musketry-range", "carbine", "2-3", ());
