table: grand-empire/artillery-heavy
title: Kills from heavy guns
label: printed
rows: {by: range, bands: distance}
columns: {by: guns, bands: whole}
holds: number 0 to 1000
blank: out of range
headings: [1, 2, 3, 4]
cells:
  0-1:   [1.2, 2.4, 3.6, 4.8]
  1-3:   [0.9, 1.8, 2.7, 3.6]
  3-5:   [0.6, 1.2, 1.8, 2.4]
  5-8:   [0.4, 0.8, 1.2, 1.6]
  8-12:  [0.2, 0.4, 0.6, 0.8]
  12-18: [0.2, 0.3, 0.5, 0.6]
  18-24: [0.1, 0.2, 0.2, 0.3]
