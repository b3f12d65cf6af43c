table: napoleon-at-war/scores
title: Scores needed
label: printed
note: An officer rolls 2D6. All else is on one D6.
rows: roll
holds: whole 1 to 13
cells:
  hit:                     4
  ricochet:                6
  officer-falls:           11
  officer-falls-to-rifles: 10
