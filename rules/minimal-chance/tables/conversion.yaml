table: minimal-chance/conversion
title: Real men and ground
label: stand-in
note: The article gives no scale. These are usual for 25mm games of its day.
rows: measure
holds: whole 1 to 1000
cells:
  men-per-figure:   33
  yards-per-inch:   20
  minutes-per-turn: 2
