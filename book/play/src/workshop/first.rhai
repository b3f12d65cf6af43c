//! Each die hits on 4+, and each hit is saved on 5+.
//! expect mean hits when dice=6: 3

let hits = count(input("dice", 6), 6, 4, "to hit");
let saved = count(hits, 6, 5, "to save");
#{ hits: hits, casualties: hits - saved }
