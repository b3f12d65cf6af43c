table: napoleon-at-war/distances
title: Distances in inches
label: printed
rows: distance
holds: number 0 to 1000
cells:
  musket-range:    6
  officer-at-risk: 6
