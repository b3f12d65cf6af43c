table: minimal-chance/reach
title: Furthest range after moving
label: printed
rows: weapon
holds: number 0 to 1000
cells:
  musket: 12
  rifle:  12
