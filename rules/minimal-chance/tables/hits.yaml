table: minimal-chance/hits
title: A D6 for each hit
label: printed
rows: {by: roll, bands: whole, spans: 1-6}
columns: hit
holds: [dead, wounded, saved]
headings: [whole, half]
cells:
  1:   [dead,    dead]
  2:   [dead,    wounded]
  3:   [dead,    saved]
  4:   [wounded, saved]
  5-6: [saved,   saved]
