table: pike-and-shot/cuirassiers
title: Added to the factor of cuirassiers
label: printed
rows: {by: ranks, bands: whole}
holds: whole 0 to 20
cells:
  1-5:  0
  6-11: 1
  12+:  2
