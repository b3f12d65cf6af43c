table: napoleon-at-war/conversion-quality
title: Real troops as qualities
label: stand-in
rows: real_quality
holds: [elite, regular, poor]
cells:
  elite:   elite
  line:    regular
  militia: poor
