table: minimal-chance/deductions
title: Points off for each group
label: printed
rows: for
holds: number -20 to 20
cells:
  cover:                   -1
  attackers-first-volley:  -1
  attackers-second-volley: -2
