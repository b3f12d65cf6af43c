table: regiment/fire-dice
title: Reading the firing dice
label: printed
rows: rule
holds: whole 0 to 20
cells:
  highest-damaging-face: 2
  dice-without-an-order: 1
