table: grand-empire/musketry-formation
title: Musketry, a D6 per kill for the target's formation
label: printed
rows: formation
columns: roll
holds: score
headings: [extra-kill, save]
cells:
  line:        [none, none]
  column:      [5+,   none]
  deep-column: [5+,   none]
  square:      [5+,   none]
  open-order:  [none, 6+]
  skirmish:    [none, 5+]
