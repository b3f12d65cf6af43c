table: pike-and-shot/horse-factors
title: Working out the factor of horse and mounted dragoons
label: printed
rows: item
holds: whole 0 to 10000
cells:
  ranks-counted:     3
  men-in-full-block: 250
  horse-base:        2
  dragoon-base:      1
  full-block:        1
  firearms-block:    1
