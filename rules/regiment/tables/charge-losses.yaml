table: regiment/charge-losses
title: Men lost in a charge, per trooper charging
label: stand-in
rows: result
columns: lost_by
holds: number 0 to 10
headings: [target, chargers]
cells:
  broken:   [0.3,  0.03]
  repulsed: [0.05, 0.1]
  negated:  [0,    0]
