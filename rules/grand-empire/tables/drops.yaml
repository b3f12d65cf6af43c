table: grand-empire/drops
title: Levels of performance dropped
label: printed
rows: cause
holds: whole -6 to 6
cells:
  open-order:  1
  poor-supply: 1
