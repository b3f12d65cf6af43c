table: napoleon-at-war/evasion
title: Score for cavalry to evade
label: stand-in
note: The full rules give each regiment a score of its own.
rows: quality
holds: whole 1 to 7
cells:
  elite:   3
  regular: 4
  poor:    5
