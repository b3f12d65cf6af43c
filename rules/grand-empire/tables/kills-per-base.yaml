table: grand-empire/kills-per-base
title: Kills that remove a base
label: printed
rows: {by: ranks, bands: whole, spans: 2-3}
holds: whole 1 to 100
cells:
  2: 3
  3: 4
