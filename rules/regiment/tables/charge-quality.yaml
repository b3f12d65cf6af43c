table: regiment/charge-quality
title: Weight of each charging trooper, by quality
label: stand-in
rows: quality
holds: number 0 to 100
cells:
  elite:     1.5
  line:      1
  light:     0.75
  militia:   0.5
  irregular: 0.5
