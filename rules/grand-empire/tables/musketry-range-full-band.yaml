table: grand-empire/musketry-range-full-band
title: Save per kill for range, by the other reading
label: ruling
note: Used in place of the marksmen's rows when marksman-range is full-band.
rows: weapon
columns: {by: range, bands: distance}
holds: score
blank: out of range
headings: [0-1, 1-2, 2-3, 3-4]
cells:
  sharpshooter: [none, none, 4+, 3+]
  rifle:        [none, none, 4+, 3+]
