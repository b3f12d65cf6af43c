table: grand-empire/musketry-cover
title: Musketry, save per kill for cover
label: printed
rows: cover
holds: score
cells:
  none:   none
  light:  6+
  medium: 5+
  heavy:  4+
