table: pike-and-shot/field-guns
title: A field battery's fire
label: stand-in
note: Range and scores are on the missing quick reference sheet. A natural 6 always hits.
rows: {by: range, bands: whole}
columns: roll
holds: {dice: whole 0 to 20, score: whole 1 to 7}
headings: [dice, score]
cells:
  1-2: [2, 5]
  3-6: [2, 6]
