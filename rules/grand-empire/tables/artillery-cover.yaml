table: grand-empire/artillery-cover
title: Artillery, save per kill for cover
label: printed
rows: cover
holds: score
cells:
  none:   none
  light:  6+
  medium: 4+
  heavy:  3+
