table: regiment/firepower
title: Firepower by troops and formation
label: printed
note: Between rows, interpolate and round down. Past the last row, keep its proportions.
rows: troops
columns: formation
holds: whole 0 to 1000000
headings: [column, line, skirmish, square]
cells:
  100:  [10,  60,  20,  25]
  200:  [20,  120, 40,  50]
  300:  [30,  180, 60,  70]
  400:  [40,  240, 80,  100]
  500:  [50,  300, 100, 120]
  600:  [60,  360, 120, 150]
  700:  [70,  420, 140, 175]
  800:  [80,  480, 160, 200]
  900:  [90,  540, 180, 225]
  1000: [100, 600, 200, 250]
