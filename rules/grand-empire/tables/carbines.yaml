table: grand-empire/carbines
title: Cavalry carbines, in inches
label: stand-in
note: Cavalry with carbines may fire a volley when close enough, but the post does not say how close.
rows: distance
holds: number 0 to 1000
cells:
  reach: 2
