table: regiment/quality
title: Firing dice, and the formations allowed
label: printed
rows: quality
columns: may
holds: {dice: whole 0 to 20, skirmish: flag, square: flag}
headings: [dice, skirmish, square]
cells:
  elite:     [3, no,  yes]
  line:      [2, no,  yes]
  light:     [2, yes, yes]
  militia:   [1, no,  no]
  irregular: [1, yes, yes]
marks:
  - {row: light, column: dice, label: stand-in, why: The draft gives light troops no dice.}
  - {row: irregular, column: dice, label: stand-in, why: The draft gives irregulars no dice.}
