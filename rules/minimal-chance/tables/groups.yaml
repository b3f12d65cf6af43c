table: minimal-chance/groups
title: Figures in a firing group
label: printed
rows: weapon
columns: troops
holds: whole 2 to 100
headings: [line, light]
cells:
  musket: [5, 4]
  rifle:  [4, 4]
