table: {{id}}/to-hit
title: Score to hit
label: printed
rows: quality
columns: {by: range, bands: distance}
holds: whole 1 to 7
headings: [0-4, 4-8]
cells:
  regular: [4, 5]
  elite:   [3, 4]
  raw:     [5, 6]
