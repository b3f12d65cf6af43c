table: regiment/speed
title: Cards moved in a turn, in line
label: printed
note: Dismounted cavalry move as infantry. Troops who rest never move two turns running.
rows: quality
columns: as
holds: {infantry: whole 0 to 25, cavalry: whole 0 to 25, artillery: whole 0 to 25, rests: flag}
headings: [infantry, cavalry, artillery, rests]
cells:
  elite:     [1, 2, 1, no]
  line:      [1, 2, 1, no]
  light:     [2, 3, 2, no]
  militia:   [1, 2, 1, yes]
  irregular: [1, 3, 1, no]
marks:
  - {column: cavalry, label: stand-in, why: The draft gives cavalry no speed.}
  - {column: artillery, label: stand-in, why: The draft gives guns no speed.}
  - {row: irregular, column: infantry, label: stand-in, why: The draft gives irregulars no speed.}
