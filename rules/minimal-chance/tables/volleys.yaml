table: minimal-chance/volleys
title: Volleys in a turn
label: printed
rows: movement
columns: weapon
holds: whole 0 to 2
headings: [musket, rifle]
cells:
  none: [2, 1]
  half: [1, 1]
  more: [0, 0]
marks:
  - {row: more, label: ruling, why: "The article gives volleys only for no move and half a move."}
