table: regiment/charge-formation
title: Weight of each charging trooper, by formation
label: stand-in
note: Multiply the chargers' own figure by their target's. A target with 0 negates the charge.
rows: formation
columns: of
holds: number 0 to 100
blank: cannot charge
headings: [chargers, target]
cells:
  line:     [1,   2]
  column:   [0.5, 3]
  skirmish: [0.5, 6]
  square:   [~,   0]
marks:
  - {row: square, column: target, label: printed, why: A square negates a charge.}
