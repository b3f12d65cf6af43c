table: grand-empire/conversion-quality
title: Real troops as grades
label: stand-in
rows: real_quality
holds: text
cells:
  elite:   grenadiers
  line:    veteran-line
  militia: trained-militia
