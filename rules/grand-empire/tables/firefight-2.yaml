table: grand-empire/firefight-2
title: Firefight table 2, the loser's D100
label: stand-in
note: The post leaves this table out. The bands are from its author's later program, github.com/steveoc64/empireV.
rows: {by: roll, bands: whole, spans: 1-100}
columns: loser
holds: {result: [holds, falls-back, falls-back-in-disorder, retreats], kills: whole 0 to 100}
headings: [result, kills]
cells:
  1-10:   [holds,                  0]
  11-50:  [falls-back,             0]
  51-80:  [falls-back-in-disorder, 1]
  81-100: [retreats,               1]
