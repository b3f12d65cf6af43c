table: pike-and-shot/rally
title: Score on 2D6 to recover a step
label: printed
rows: confidence
holds: whole 2 to 13
cells:
  steady:   8
  nervous:  9
  wavering: 10
  breaking: 11
