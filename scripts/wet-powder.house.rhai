//! Rain spoils a third of the kills, on average.
//! expect kills when bases=4 rolling 4,4, 5,1,2: 2
//! expect mean kills: 1.259
//! expect mean kills when raining=no: 1.889

let musketry = amend("grand-empire/musketry");
musketry.input("raining", true, "Rain has got at the powder").kept_by("battle");
musketry.after("table", |shot| {
    if shot.raining {
        // A die for each kill: on 5+ that volley flashed in the pan.
        let spoiled = count(shot.kills, 6, 5, "to see if the powder is wet");
        shot.kills -= spoiled;
        note(`wet powder spoils ${spoiled}`);
    }
});
