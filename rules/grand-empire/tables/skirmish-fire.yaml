table: grand-empire/skirmish-fire
title: Skirmish fire, a D10 per unopposed skirmisher
label: printed
note: The 0 of the die is 10.
rows: {by: range, bands: distance}
holds: score
cells:
  0-4: 10+
