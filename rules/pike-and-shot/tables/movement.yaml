table: pike-and-shot/movement
title: Movement points, by stance
label: stand-in
note: >-
  The author's quick reference sheet is not in the text. Horse have the charge points only for a move that ends in
  contact. A stance that does not advance spends its points turning on the spot.
rows: stance
columns: troops
holds: {foot: whole 0 to 12, horse: whole 0 to 12, charge: whole 0 to 12, advances: flag}
headings: [foot, horse, charge, advances]
cells:
  marching:     [2, 3, 0, yes]
  shooting:     [1, 1, 0, yes]
  close-combat: [1, 1, 1, yes]
  defensive:    [1, 0, 0, no]
