table: grand-empire/men-per-kill
title: Men in each kill
label: printed
rows: fate
holds: whole 0 to 10000
cells:
  dead:          10
  wounded:       20
  out-of-action: 90
