table: regiment/gunnery
title: Firepower per gun, by cards of range
label: stand-in
rows: {by: range, bands: whole}
holds: whole 0 to 10000
cells:
  1:   100
  2:   50
  3-4: 30
