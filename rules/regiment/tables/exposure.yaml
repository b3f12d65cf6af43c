table: regiment/exposure
title: Share of casualties that a target takes
label: printed
rows: formation
holds: number 0 to 10
cells:
  line:     1
  column:   1
  skirmish: 0.5
  square:   1
marks:
  - {row: skirmish, label: stand-in, why: The draft says only that skirmishers suffer less.}
