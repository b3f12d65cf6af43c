table: grand-empire/firing-dice
title: Firing dice
label: printed
rows: grade
columns: die
holds: die
blank: no second die
headings: [first, second]
cells:
  old-guard:         [d12, d10]
  guards:            [d10, d10]
  grenadiers:        [d10, d8]
  elites:            [d8,  d8]
  crack-line:        [d8,  d6]
  veteran-line:      [d6,  d6]
  conscript-line:    [d6,  d4]
  landwehr:          [d4,  d4]
  trained-militia:   [d6,  ~]
  untrained-militia: [d4,  ~]
