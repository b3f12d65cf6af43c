table: grand-empire/performance
title: Performance with two dice
label: printed
rows: {by: lower, bands: whole, spans: 1+}
columns: {by: higher, bands: whole, spans: 1+}
holds: [superb, splendid, fine, reasonable, sporadic, pitiful, disgraceful]
blank: cannot happen
headings: [1, 2-3, 4-5, 6-7, 8+]
cells:
  1:   [disgraceful, pitiful,  pitiful,    reasonable, reasonable]
  2-3: [~,           sporadic, reasonable, reasonable, reasonable]
  4-5: [~,           ~,        fine,       fine,       fine]
  6-7: [~,           ~,        ~,          splendid,   splendid]
  8+:  [~,           ~,        ~,          ~,          superb]
marks:
  - {row: 1, column: 4-5, label: ruling, why: "Two printed rows fit, and the pitiful one is tested first."}
