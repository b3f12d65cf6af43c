table: regiment/accuracy
title: Casualties per round fired
label: printed
rows: weapon
holds: number 0 to 1
cells:
  musket: 0.1
  rifle:  0.12
  gun:    0.1
marks:
  - {row: rifle, label: stand-in, why: The draft says only that rifles do a little better.}
  - {row: gun, label: stand-in, why: The draft gives no figures for guns.}
