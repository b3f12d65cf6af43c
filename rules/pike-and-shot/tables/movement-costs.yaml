table: pike-and-shot/movement-costs
title: Movement points spent
label: printed
note: A terrain's row is the cost of entering a square of it. A turn is of 90 or 180 degrees.
rows: {by: move, includes: terrain}
columns: troops
holds: whole 1 to 24
headings: [foot, horse]
cells:
  clear:     [1, 1]
  rough:     [1, 2]
  buildings: [1, 1]
  turn:      [1, 1]
  mount:     [1, 1]
marks:
  - {row: clear, label: stand-in, why: The cost is on the missing quick reference sheet.}
  - {row: mount, label: stand-in, why: The cost is on the missing quick reference sheet.}
