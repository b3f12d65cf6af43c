table: minimal-chance/chance
title: Each group's D6
label: printed
rows: {by: roll, bands: whole, spans: 1-6}
holds: number -20 to 20
cells:
  1:   -0.5
  2:   -0.25
  3-4: 0
  5:   0.25
  6:   0.5
