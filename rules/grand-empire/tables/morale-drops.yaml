table: grand-empire/morale-drops
title: Levels of performance dropped for morale
label: printed
rows: morale
holds: whole -6 to 6
cells:
  steady: 0
  shaken: 2
  broken: 3
