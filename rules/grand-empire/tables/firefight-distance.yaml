table: grand-empire/firefight-distance
title: Inches that a firefight's loser gives
label: stand-in
note: A unit that retreats also has bad morale.
rows: result
holds: number 0 to 100
cells:
  holds:                  0
  falls-back:             2
  falls-back-in-disorder: 3
  retreats:               4
