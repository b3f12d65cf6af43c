table: pike-and-shot/fixed-scores
title: Scores that no stance changes
label: printed
rows: roll
holds: whole 1 to 7
cells:
  defensive-fire: 6
  defence:        6
