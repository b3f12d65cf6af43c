table: regiment/terrain
title: Cards of movement spent to enter a square
label: stand-in
note: The draft has no terrain, so all is open until a house rule adds some. Dismounted cavalry pay as infantry.
rows: terrain
columns: arm
holds: whole 1 to 25
blank: closed
headings: [infantry, cavalry, artillery]
cells:
  open: [1, 1, 1]
