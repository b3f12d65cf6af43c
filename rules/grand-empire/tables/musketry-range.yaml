table: grand-empire/musketry-range
title: Save per kill for range
label: printed
rows: weapon
columns: {by: range, bands: distance}
holds: score
blank: out of range
headings: [0-1, 1-2, 2-3, 3-4]
cells:
  musket:       [none, 4+, 3+, ~]
  sharpshooter: [none, 4+, 4+, 3+]
  rifle:        [none, 4+, 4+, 3+]
marks:
  - {row: sharpshooter, label: ruling, why: The printed chart is scrambled.}
  - {row: rifle, label: ruling, why: The printed chart is scrambled.}
