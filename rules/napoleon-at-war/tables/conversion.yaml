table: napoleon-at-war/conversion
title: From men and yards to bases and inches
label: stand-in
note: The summary gives no scale. Here a battalion of 720 is four bases, and muskets reach 150 yards.
rows: measure
holds: whole 1 to 10000
cells:
  men-per-base:           180
  men-per-skirmish-stand: 45
  yards-per-inch:         25
  minutes-per-turn:       15
