//! expect mean hits: 1.5
let hits = count(input("dice", 3), 6, 4, "to hit");
note(`${hits} hit`);
#{ hits: hits, shaken: hits >= 2, verdict: if hits == 3 { "routs" } else { "stands" } }
