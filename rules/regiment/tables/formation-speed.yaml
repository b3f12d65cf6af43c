table: regiment/formation-speed
title: Speed multiplied by formation
label: printed
rows: formation
holds: whole 0 to 10
cells:
  line:     1
  column:   2
  skirmish: 1
  square:   0
marks:
  - {row: square, label: ruling, why: The draft gives a square no speed.}
