table: grand-empire/firefight-1
title: Firefight table 1, the loser's D100
label: stand-in
note: The post leaves this table out. The bands are from its author's later program, github.com/steveoc64/empireV.
rows: {by: roll, bands: whole, spans: 1-100}
columns: loser
holds: {result: [holds, falls-back, falls-back-in-disorder, retreats], kills: whole 0 to 100}
headings: [result, kills]
cells:
  1-40:   [holds,                  0]
  41-90:  [falls-back,             0]
  91-100: [falls-back-in-disorder, 0]
