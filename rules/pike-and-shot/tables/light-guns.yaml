table: pike-and-shot/light-guns
title: Light guns, each rolled on its own
label: printed
note: A gun hits if all of its dice make the score.
rows: {by: range, bands: whole}
columns: roll
holds: {dice: whole 1 to 20, score: whole 1 to 7}
headings: [dice, score]
cells:
  1: [1, 6]
  2: [2, 6]
