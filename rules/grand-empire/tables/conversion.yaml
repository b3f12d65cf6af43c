table: grand-empire/conversion
title: From men and yards to bases and inches
label: printed
rows: measure
holds: whole 1 to 10000
cells:
  men-per-base:     360
  yards-per-inch:   100
  minutes-per-turn: 2
marks:
  - {row: yards-per-inch, label: ruling, why: "An inch is 120 paces, taken as 30 inches each."}
  - {row: minutes-per-turn, label: ruling, why: One roll covers a minute or two of volleys.}
