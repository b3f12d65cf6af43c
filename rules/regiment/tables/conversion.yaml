table: regiment/conversion
title: From yards and minutes to cards and turns
label: stand-in
note: The draft counts real men, but gives no scale for ground or time.
rows: measure
holds: whole 1 to 10000
cells:
  yards-per-card:   150
  minutes-per-turn: 15
