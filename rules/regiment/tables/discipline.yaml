table: regiment/discipline
title: Share of strength lost in a turn that disorders, and the D6 to recover
label: stand-in
rows: quality
columns: discipline
holds: {disordered-by: number 0 to 1, recovers-on: whole 1 to 7}
headings: [disordered-by, recovers-on]
cells:
  elite:     [0.1, 3]
  line:      [0.1, 4]
  light:     [0.1, 4]
  militia:   [0.1, 5]
  irregular: [0.1, 5]
