//! Wind and rain take points off, and fog hides anything beyond 6".
//! expect hits when weather=fair: 0.5 1/6, 1 1/2, 1.5 1/3
//! expect hits when weather=rain: 0 1/3, 0.5 1/2, 1 1/6
//! expect refused when weather=fog range=7

let volley = amend("minimal-chance/volley");
volley.input("weather", ["rain", "fair", "wind", "fog"], "The weather").kept_by("battle");
volley.after("points", |shot| {
    if shot.like("weather") == "fog" && shot.range > 6 { refuse("in fog, nothing can be seen beyond 6\""); }
    let points = #{ fair: 0, wind: -0.25, fog: -0.5, rain: -0.75 };
    shot.points += modifier(points[shot.weather], shot.weather);
});
