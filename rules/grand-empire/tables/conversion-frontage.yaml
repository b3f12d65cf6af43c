table: grand-empire/conversion-frontage
title: Percentage of bases that can fire, rounded up
label: stand-in
rows: real_formation
holds: whole 1 to 100
cells:
  line:     100
  column:   50
  square:   25
  skirmish: 100
