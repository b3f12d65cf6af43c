table: napoleon-at-war/dice-changes
title: Dice added for each
label: printed
rows: cause
holds: whole -100 to 100
cells:
  support:        1
  screen-stand:   -1
  flanking-stand: 1
