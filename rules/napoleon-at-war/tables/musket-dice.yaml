table: napoleon-at-war/musket-dice
title: Infantry dice per base
label: printed
rows: firers
holds: whole 0 to 100
cells:
  stood: 2
  moved: 1
