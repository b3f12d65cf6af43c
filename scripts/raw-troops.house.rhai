//! Raw recruits: a new grade that fires as conscripts do, but may loose off too soon.
//! expect performance when grade=raw rolling 4,4, 3: fine
//! expect performance when grade=raw rolling 4,4, 2: pitiful
//! expect performance when grade=raw rolling 1,1: disgraceful
//! expect performance when grade=conscript-line rolling 4,4: fine

let musketry = amend("grand-empire/musketry");
musketry.choice("grade", "raw", "conscript-line");
musketry.after("performance", |shot| {
    // There is nothing to lose if the volley is poor already.
    let poor = shot.like("performance") == "pitiful" || shot.like("performance") == "disgraceful";
    if shot.grade == "raw" && !poor && d(6, "to hold their fire, on 3+") < 3 {
        note("the recruits fire too soon");
        shot.performance = "pitiful";
    }
});
