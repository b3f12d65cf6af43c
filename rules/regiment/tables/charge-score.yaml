table: regiment/charge-score
title: D6 to break the target, by the charge's weight per 100 of its men
label: stand-in
rows: {by: weight, bands: whole}
holds: whole 1 to 7
cells:
  0-49:    6
  50-99:   5
  100-149: 4
  150-249: 3
  250+:    2
