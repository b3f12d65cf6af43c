table: minimal-chance/range
title: Points off for range
label: printed
note: At 15mm, read the inches as centimetres.
rows: {by: range, bands: distance}
columns: weapon
holds: number -20 to 20
blank: out of range
headings: [musket, rifle]
cells:
  0-2:   [   -1,    -1]
  2-6:   [-1.75,  -1.5]
  6-12:  [   -3, -2.75]
  12-15: [    ~, -2.75]
