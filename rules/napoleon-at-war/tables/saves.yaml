table: napoleon-at-war/saves
title: Save against the hits left over
label: printed
rows: {by: hits, bands: whole}
holds: whole 1 to 7
cells:
  1: 2
  2: 3
  3: 4
