table: grand-empire/skirmishers
title: Skirmishers put out
label: printed
rows: doctrine
columns: per
holds: whole 0 to 100
headings: [battalion, base, figure]
cells:
  none:          [0, 0, 0]
  semi-skirmish: [1, 0, 0]
  light:         [0, 1, 0]
  elite-light:   [0, 0, 1]
