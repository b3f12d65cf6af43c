table: napoleon-at-war/losses
title: What it takes to remove one
label: printed
rows: loss
holds: whole 1 to 100
cells:
  hits-per-base:   4
  alike-per-stand: 3
