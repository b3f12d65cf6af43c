table: pike-and-shot/measures
title: Distances in squares, and other numbers
label: printed
note: An army is beaten when its losses, multiplied by the last number, reach the units that it began with.
rows: item
holds: whole 1 to 99
cells:
  musket-range:       2
  deployment-depth:   3
  dragoon-deployment: 5
  gun-factor:         1
  defeat-at-one-in:   3
marks:
  - {row: gun-factor, label: stand-in, why: The text gives guns no close combat factor.}
