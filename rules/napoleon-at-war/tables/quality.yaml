table: napoleon-at-war/quality
title: Quality
label: printed
rows: quality
columns: effect
holds: {extra-dice: whole -100 to 100, rerolls-hits: flag}
headings: [extra-dice, rerolls-hits]
cells:
  elite:   [1, no]
  regular: [0, no]
  poor:    [0, yes]
marks:
  - {row: elite, column: extra-dice, label: stand-in, why: The summary does not say how many extra dice.}
