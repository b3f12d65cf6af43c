table: pike-and-shot/conversion
title: Pike & Shot in men, yards and minutes
label: stand-in
note: >-
  The author leaves out ground scale, time and casualties on purpose. A steady brigade is gone after four steps, so
  5% a step has it break when a fifth of its men are down.
rows: measure
holds: whole 1 to 100000
cells:
  yards-per-square:        150
  percent-of-men-per-step: 5
  minutes-per-turn:        10
  most-men-in-a-brigade:   2000
marks:
  - {row: yards-per-square, label: ruling, why: The author pictures a square as 100 to 200 yards across.}
  - {row: most-men-in-a-brigade, label: printed, why: The largest brigade of foot in the text.}
