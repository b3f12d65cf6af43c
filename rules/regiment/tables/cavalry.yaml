table: regiment/cavalry
title: Multipliers for cavalry
label: stand-in
rows: case
holds: number 0 to 100
cells:
  troopers-firing-mounted: 0.25
  charging-cavalry:        0.5
  charging-the-disordered: 2
