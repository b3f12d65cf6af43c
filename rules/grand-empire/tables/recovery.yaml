table: grand-empire/recovery
title: Each hour, a D6 per lost base
label: stand-in
note: The post says that lost bases may come back, but not on what score.
rows: {by: roll, bands: whole, spans: 1-6}
holds: [back, in-doubt, gone]
cells:
  1:   gone
  2-4: in-doubt
  5-6: back
