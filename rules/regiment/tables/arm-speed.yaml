table: regiment/arm-speed
title: Cards added to speed in line, by arm
label: stand-in
note: An arm that a house rule adds has its original's column in table speed, and its own row here.
rows: arm
holds: whole -25 to 25
cells:
  infantry:  0
  cavalry:   0
  artillery: 0
