table: grand-empire/artillery-formation
title: Artillery, a D6 per kill for the target's formation
label: printed
rows: formation
columns: roll
holds: score
headings: [extra-kill, save]
cells:
  line:        [none, none]
  column:      [6+,   none]
  deep-column: [5+,   none]
  square:      [4+,   none]
  open-order:  [none, 5+]
  skirmish:    [none, 4+]
marks:
  - {row: deep-column, column: extra-kill, label: ruling, why: A 5 or a 6 gives one extra kill.}
