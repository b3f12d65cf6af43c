amend("grand-empire/musketry").after("table", |shot| { shot.kills -= count(shot.kills, 6, 5); });
