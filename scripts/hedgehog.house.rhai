//! Horses will not run on to pikes: foot in defensive stance, attacked in front, take two dice off mounted attackers.
//! expect b_steps_lost when a_horse b_stance=defensive rolling 6, 1,1,1, 1,1,1: 1
//! expect b_steps_lost when a_horse b_stance=defensive a_factor=1 rolling 6, 1,1,1, 1,1,1: 1
//! expect b_steps_lost when a_troops=horse b_stance=defensive rolling 6, 1,1,1, 1,1,1: 1
//! expect b_steps_lost when a_horse b_stance=defensive b_troops=dismounted-dragoons rolling 6,6,6, 1,1,1, 1,1,1: 3
//! expect b_steps_lost when a_horse b_stance=shooting rolling 6,6,6, 1,1,1, 1,1,1: 3
//! expect b_steps_lost when a_horse b_stance=defensive flank rolling 6,6,6,6, 1,1: 4

let melee = amend("pike-and-shot/melee");
melee.after("dice", |clash| {
    // Dragoons on foot have no pikes. `like` counts any troops or stance that another house rule copies.
    let pikes = clash.like("b_troops") == "foot" && clash.like("b_stance") == "defensive";
    if clash.a_horse && pikes && !clash.flank && clash.a_dice > 1 {
        // The riders always keep a die, for their pistols.
        clash.a_dice += modifier(-min(2, clash.a_dice - 1), "dice for a hedge of pikes");
    }
});
