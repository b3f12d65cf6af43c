table: regiment/ammunition
title: Damaging volleys that a unit can fire before it must resupply
label: stand-in
rows: arm
holds: whole 1 to 100
cells:
  infantry:  6
  cavalry:   3
  artillery: 6
