table: regiment/quality
title: Firing dice, and the formations allowed
label: printed
rows: quality
columns: may
holds: {dice: whole 0 to 20, skirmish: flag, square: flag, skirmish-mounted: flag}
headings: [dice, skirmish, square, skirmish-mounted]
cells:
  elite:     [3, no,  yes, no]
  line:      [2, no,  yes, no]
  light:     [2, yes, yes, no]
  militia:   [1, no,  no,  no]
  irregular: [1, yes, yes, yes]
marks:
  - {row: light, column: dice, label: stand-in, why: The draft gives light troops no dice.}
  - {row: irregular, column: dice, label: stand-in, why: The draft gives irregulars no dice.}
