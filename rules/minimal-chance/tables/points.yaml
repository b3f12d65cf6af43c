table: minimal-chance/points
title: Points for each group
label: printed
rows: for
holds: number -20 to 20
cells:
  full-group:       1
  group-one-short:  0.5
  first-volley:     0.75
  firer-not-moved:  0.75
  target-not-moved: 0.5
  close-formation:  0.5
  rested:           0.5
  elite:            0.25
  rifles:           0.25
  deep-target:      0.25
  downhill:         0.25
  flank:            0.25
  british:          0.25
