table: grand-empire/artillery-medium
title: Kills from medium guns
label: printed
rows: {by: range, bands: distance}
columns: {by: guns, bands: whole}
holds: number 0 to 1000
blank: out of range
headings: [1, 2, 3, 4]
cells:
  0-1:   [0.9, 1.8, 2.7, 3.6]
  1-3:   [0.5, 1.1, 1.6, 2.2]
  3-5:   [0.4, 0.8, 1.3, 1.7]
  5-8:   [0.3, 0.6, 0.9, 1.2]
  8-12:  [0.1, 0.2, 0.4, 0.5]
  12-18: [0.1, 0.1, 0.2, 0.2]
