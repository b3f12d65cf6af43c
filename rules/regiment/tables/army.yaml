table: regiment/army
title: Staffs, gun crews, surrender and defeat
label: stand-in
rows: rule
holds: whole 1 to 100
cells:
  staff-points-per-order: 3
  gunners-per-gun:        25
  surrenders-at-odds-of:  3
  percent-lost-to-break:  33
marks:
  - {row: surrenders-at-odds-of, label: printed, why: From the advanced rule.}
