table: grand-empire/militia-performance
title: Performance with one die
label: printed
rows: {by: roll, bands: whole, spans: 1-6}
columns: die
holds: [superb, splendid, fine, reasonable, sporadic, pitiful, disgraceful]
blank: cannot happen
headings: [d6, d4]
cells:
  1: [disgraceful, disgraceful]
  2: [pitiful,     pitiful]
  3: [sporadic,    sporadic]
  4: [sporadic,    reasonable]
  5: [sporadic,    ~]
  6: [reasonable,  ~]
