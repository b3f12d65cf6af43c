table: grand-empire/artillery-light
title: Kills from light guns
label: printed
rows: {by: range, bands: distance}
columns: {by: guns, bands: whole}
holds: number 0 to 1000
blank: out of range
headings: [1, 2, 3, 4]
cells:
  0-1:  [0.7, 1.4, 2.1, 2.8]
  1-3:  [0.4, 0.8, 1.3, 1.7]
  3-5:  [0.4, 0.7, 1.1, 1.4]
  5-8:  [0.2, 0.4, 0.5, 0.7]
  8-12: [0.1, 0.1, 0.2, 0.2]
