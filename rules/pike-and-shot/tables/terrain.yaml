table: pike-and-shot/terrain
title: Deducted from an attack into terrain
label: printed
rows: terrain
columns: attack
holds: whole 0 to 6
headings: [shooting, melee]
cells:
  clear:     [0, 0]
  rough:     [0, 1]
  buildings: [1, 1]
