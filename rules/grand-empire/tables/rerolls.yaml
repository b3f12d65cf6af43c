table: grand-empire/rerolls
title: May reroll one firing die
label: printed
rows: weapon
columns: {by: range, bands: distance}
holds: flag
headings: [0-1, 1-2, 2+]
cells:
  rifle: [no, yes, no]
