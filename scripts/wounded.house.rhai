//! What becomes of the wounded: some die, and some take a friend with them to the rear.
//! expect helpers when range=2 rolling 3, 4,4, 2,3: 2
//! expect dead when range=2 rolling 3, 4,4, 1,6: 1
//! expect wounded when range=2 rolling 3, 4,4, 1,6: 1

let volley = amend("minimal-chance/volley");
volley.output("helpers", 0, "Unhurt figures who leave the line to help the wounded");
volley.after("fire", |shot| {
    // A die for each wounded figure: he dies on 1, needs help on 2 or 3, and walks on 4+.
    shot.add(times(shot.wounded, || {
        switch d(6, "TARGET: for a wounded figure") {
            1 => #{ dead: 1, wounded: -1 },
            2 | 3 => #{ helpers: 1 },
            _ => #{},
        }
    }));
});
