table: pike-and-shot/foot-factors
title: Working out the factors of foot and dismounted dragoons
label: printed
rows: item
holds: whole 0 to 10000
cells:
  ranks-counted:     6
  men-in-full-block: 500
  men-in-part-block: 250
  close-combat-base: 1
  full-pike-block:   2
  part-pike-block:   1
  full-shot-block:   1
  men-left-over:     1
  shooting-base:     1
  full-musket-block: 1
  part-musket-block: 1
